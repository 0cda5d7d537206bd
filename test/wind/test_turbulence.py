import random
import statistics

import pytest

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_run import fly
from samp_se_autopilot.wind.turbulence import CALM, Turbulence


def blow(seed, strength, count=3000):
    turbulence = Turbulence(random.Random(seed))
    return [turbulence.step(strength, 1 / 30) for _ in range(count)]


def test_a_seed_repeats_and_another_differs():
    assert blow(1, 1) == blow(1, 1) != blow(2, 1)


def test_no_strength_is_still_air():
    assert set(blow(1, 0)) == {CALM}


@pytest.mark.parametrize("strength", [1, 4])
def test_rate_nudges_have_the_originals_size_and_no_bias(strength):
    rates = [rate for wind in blow(3, strength) for rate in wind.rates]
    assert max(map(abs, rates)) == pytest.approx(0.0005 * 50 * strength, rel=0.01)
    assert abs(statistics.fmean(rates)) < 0.0005 * strength


def test_it_nudges_the_planes_velocity_but_the_autopilot_holds():
    def climb_rates(strength):
        rows = []
        score = fly(FlightCase(hold_s=20, turbulence=strength), AutopilotSettings(), rows.append)
        assert score.excursion_m < 4
        return [row[6] for row in rows[1200:]]

    assert statistics.pstdev(climb_rates(0)) < 0.05
    assert 0.15 < statistics.pstdev(climb_rates(1)) < 0.8
