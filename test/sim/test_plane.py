import itertools
import math

import pytest

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.sim import flight_run
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_world import FlightWorld
from samp_se_autopilot.sim.scenarios import load_cases
from support.data import DATA, read_trace, vector
from support.flight import Flight

TRACED = pytest.mark.parametrize(
    "case", load_cases(str(DATA / "flight_traces/cases.json")), ids=lambda case: case.id
)


@TRACED
def test_the_physics_reproduces_a_reference_trace_to_a_centimetre(case):
    plane = FlightWorld(case).plane
    for row in read_trace(DATA / f"flight_traces/{case.id}.csv"):
        assert (plane.position - vector(row, "p")).length() < 0.01
        if row["spin_written"]:
            plane.spin = vector(row, "spin_")
        plane.advance(1 / case.fps, case)


@TRACED
def test_the_link_and_the_law_write_what_the_reference_wrote_in_the_same_frames(case):
    rows = []
    flight_run.fly(case, AutopilotSettings(controller="classic"), rows.append)
    ours = [dict(zip(flight_run.TRACE_HEADER.split(","), row, strict=True)) for row in rows]
    for row, reference in zip(ours, read_trace(DATA / f"flight_traces/{case.id}.csv"), strict=True):
        assert row["spin_written"] == reference["spin_written"]
        assert (vector(row, "spin_") - vector(reference, "spin_")).length() < 0.001
        assert (vector(row, "p") - vector(reference, "p")).length() < 0.01


@pytest.mark.parametrize(
    ("aircraft", "gear_up", "km_per_hour"),
    [("dodo", True, 147), ("dodo", False, 147), ("shamal", False, 185), ("nevada", True, 207)],
)
def test_level_speed_depends_on_the_aircraft_and_its_gear(aircraft, gear_up, km_per_hour):
    flight = Flight(FlightCase(aircraft=aircraft, gear_up=gear_up))
    flight.fly(120)
    assert flight.plane.velocity.length() * 3.6 == pytest.approx(km_per_hour, abs=2)


@pytest.mark.parametrize(("fps", "nose_down_deg"), [(30, 3.89), (60, 3.40), (90, 3.23)])
def test_level_pitch_depends_on_the_frame_rate(fps, nose_down_deg):
    flight = Flight(FlightCase(fps=fps))
    flight.fly(90)
    assert math.degrees(flight.plane.attitude.euler()[1]) == pytest.approx(nose_down_deg, abs=0.05)


@pytest.mark.parametrize(
    ("control", "axis", "sign"), [("aileron", 0, 1), ("elevator", 1, -1), ("rudder", 2, -1)]
)
def test_the_stick_turns_the_plane_the_right_way(control, axis, sign):
    flight = Flight(engaged=False)
    start = flight.plane.attitude
    flight.hold(**{control: 1.0})
    flight.fly(0.5)
    assert sign * (start.inverse() * flight.plane.attitude).rotation_vector()[axis] > 0.05


def test_the_gear_takes_a_second_and_the_throttle_sets_the_speed():
    flight = Flight(FlightCase(aircraft="shamal"))
    flight.hold(gear_up=False, throttle=0.0)
    flight.fly(0.5)
    assert flight.plane.gear_extension == pytest.approx(0.5)
    flight.fly(60)
    assert flight.plane.velocity.length() * 3.6 < 150


def test_no_plane_stays_far_above_the_ceiling():
    case = FlightCase(aircraft="hydra", altitude_m=750)
    flight = Flight(case, controller="classic", ceiling=2000, target_altitude=2000)
    heights = [flight.plane.position.z for _ in range(90) if flight.fly(1) is not None]
    assert 800 < max(heights) < 950  # it zooms through, runs out of thrust, and falls back
    assert min(heights[45:]) < 820


def test_jitter_and_loss_act_each_way_and_repeat_with_the_seed():
    def trips(seed):
        world, stamps, written = FlightWorld(FlightCase(jitter_s=0.05, loss=0.1, seed=seed)), [], 0
        for _ in range(6000):
            for state in world.arrivals():
                stamps.append(state.stamp_ns / 1e9)
                world.command(Vec3(0, 0, 0), state.stamp_ns)
            written += world.advance() is not None
        return stamps, written

    stamps, written = trips(1)
    gaps = [later - earlier for earlier, later in itertools.pairwise(stamps)]
    assert len(stamps) == pytest.approx(0.9 * 3000, rel=0.02)
    assert 0.6 * 3000 < written < 0.83 * 3000  # some also arrive in the same frame
    assert 0 < min(gaps) < 0.005
    assert trips(1) == (stamps, written) != trips(2)


def test_late_and_non_finite_commands_are_refused():
    world = FlightWorld(FlightCase(), start_ns=10**9)
    assert not world.command(Vec3(math.nan, 0, 0), world.now_ns)
    assert not world.command(Vec3(1, 0, 0), world.now_ns - 6 * 10**8)
    assert not any(world.advance() for _ in range(60))
