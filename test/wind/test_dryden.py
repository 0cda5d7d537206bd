"""Dryden turbulence against its theory, and against JSBSim's implementation."""

import functools
import math
import random
import tempfile
from pathlib import Path

import jsbsim
import numpy as np
import pytest

from samp_se_autopilot.wind.dryden import FOOT, Dryden, scales

SPAN_FT, SPEED_FPS = 30.0, 240.0
VELOCITIES = "turb-north-fps", "turb-east-fps", "turb-down-fps"
JSBSIM_SEVERITY = {"light": (3, 25), "moderate": (4, 50), "severe": (6, 75)}
WING = f"""<fdm_config name="wing" version="2.0" release="BETA">
<metrics><wingarea unit="FT2">1</wingarea><wingspan unit="FT">{SPAN_FT}</wingspan></metrics>
<mass_balance><ixx>1</ixx><iyy>1</iyy><izz>1</izz><emptywt unit="LBS">100</emptywt>
<location name="CG" unit="IN"><x>0</x><y>0</y><z>0</z></location></mass_balance>
<ground_reactions/><aerodynamics/></fdm_config>"""


def ours(severity, height_ft, hz, seconds):
    """Columns u, v, w in ft/s, and p, q, r."""
    dryden, stride = Dryden(random.Random(1)), SPEED_FPS * FOOT / hz
    step = functools.partial(dryden.advance, severity, height_ft * FOOT, SPAN_FT * FOOT, stride)
    rows = [[*air, *rates] for air, rates in (step() for _ in range(seconds * hz))]
    return np.array(rows) / [FOOT, FOOT, FOOT, 1, 1, 1]


@functools.cache
def jsbsims(severity, height_ft, hz, seconds):
    """The same from its Tustin form, for a wing that is held at one height and speed."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "wing.xml").write_text(WING)
        jsbsim.FGJSBBase().debug_lvl = 0
        model = jsbsim.FGFDMExec(folder)
        model.set_aircraft_path(folder)
        assert model.load_model("wing", False)
    model.set_dt(1 / hz)
    model["ic/h-sl-ft"], model["ic/u-fps"] = height_ft, SPEED_FPS
    model.run_ic()
    for held in ("rate", "position"):
        for motion in ("rotational", "translational"):
            model[f"simulation/integrator/{held}/{motion}"] = 0
    model["atmosphere/turb-type"], model["atmosphere/randomseed"] = 4, 1
    index, wind = JSBSIM_SEVERITY[severity]
    model["atmosphere/turbulence/milspec/severity"] = index
    model["atmosphere/turbulence/milspec/windspeed_at_20ft_AGL-fps"] = wind
    names = [*VELOCITIES, *(f"{each}-turb-rad_sec" for each in "pqr")]
    nodes = [model.get_property_manager().get_node(f"atmosphere/{name}") for name in names]
    reads = [node.get_double_value for node in nodes]
    return np.array([[read() for read in reads] for _ in range(seconds * hz) if model.run()])


def theory(horizontal, vertical, lags):
    """Variances, and correlations by lag, from the spectra. Each scale is (length, intensity)."""
    omega = np.geomspace(1e-4, 3e4, 200_000)

    def along(length, sigma):
        tau = length / SPEED_FPS
        return sigma**2 * 2 * tau / math.pi / (1 + (tau * omega) ** 2)

    def across(length, sigma):
        x = (length / SPEED_FPS * omega) ** 2
        return sigma**2 * length / SPEED_FPS / math.pi * (1 + 3 * x) / (1 + x) ** 2

    def slope(spans):
        return (omega / SPEED_FPS) ** 2 / (1 + (spans * SPAN_FT / math.pi / SPEED_FPS * omega) ** 2)

    spanwise = math.sqrt(vertical[0] * SPAN_FT)
    v, w = across(*horizontal), across(*vertical)
    roll = along(spanwise / 2.6, 1.9 * vertical[1] / spanwise)
    power = np.array([along(*horizontal), v, w, roll, w * slope(4), v * slope(3)])
    power *= np.gradient(omega)
    variances = power.sum(axis=1)
    return variances, np.array([power @ np.cos(omega * lag) / variances for lag in lags])


def statistics_of(samples, hz, lags):
    variances = (samples**2).mean(axis=0)
    shifts = [round(lag * hz) for lag in lags]
    return variances, np.array([(samples[s:] * samples[:-s]).mean(0) / variances for s in shifts])


def assert_alike(measured, expected, channels=6):
    assert measured[0][:channels] == pytest.approx(expected[0][:channels], rel=0.1)
    assert measured[1][:, :channels] == pytest.approx(expected[1][:, :channels], abs=0.03)


@pytest.mark.parametrize("hz", [10, 30, 200])
def test_variance_and_correlation_hold_at_any_rate(hz):
    """Near the ground, where the eddies are shortest: that is hardest on a long step."""
    lags, squeeze = (0.1, 0.2, 0.5, 1.0), 0.177 + 0.000823 * 20
    measured = statistics_of(ours("light", 20, hz, 4000 if hz > 30 else 6000), hz, lags)
    assert_alike(measured, theory((20 / squeeze**1.2, 2.5 / squeeze**0.4), (20, 2.5), lags))
    assert_alike(measured, statistics_of(jsbsims("light", 20, 200, 4000), 200, lags))


def test_variance_and_correlation_hold_aloft():
    lags, scale = (0.1, 0.5, 2.0, 5.0), (1375, 5 + (9.4 - 5) / 2)
    measured = statistics_of(ours("moderate", 1500, 10, 30_000), 10, lags)
    assert_alike(measured, theory(scale, scale, lags))
    theirs = statistics_of(jsbsims("moderate", 1500, 20, 20_000), 20, lags)
    assert_alike(measured, theirs, channels=3)  # its rates need the 200 Hz of the test above


@pytest.mark.parametrize(
    ("severity", "height_ft", "expected"),
    [
        ("moderate", 300, (840.2, 300, 7.05, 5.0)),
        ("severe", 0, (75.6, 10, 14.72, 7.5)),  # as at 10 ft
        ("light", 1000, (1000, 1000, 2.5, 2.5)),
        ("moderate", 3000, (1750, 1750, 10.22, 10.22)),
        ("severe", 2750, (1750, 1750, 20.3, 20.3)),
        ("severe", 1e6, (1750, 1750, 5.1, 5.1)),
    ],
)
def test_scales_follow_the_standard(severity, height_ft, expected):
    in_feet = [each / FOOT for each in scales(severity, height_ft * FOOT)]
    assert in_feet == pytest.approx(expected, rel=0.002)
