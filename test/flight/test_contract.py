"""What every flight controller must do."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samp_se_autopilot.flight.controller import CONTROLLERS
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import PlaneState, Target, heading_from_yaw
from samp_se_autopilot.geometry import IDENTITY, Vec3
from samp_se_autopilot.sim.flight_case import FlightCase
from support.flight import Flight
from support.strategies import angles, attitudes, vectors

pytestmark = pytest.mark.parametrize("name", CONTROLLERS.built_in)


@given(vectors(1e6), attitudes, vectors(75), st.floats(0, 10_000), angles)
def test_any_state_gets_a_bounded_and_repeatable_answer(name, where, attitude, velocity, high, yaw):
    step = PlaneState(1, where, attitude, velocity), Target(high, yaw), AutopilotSettings(), 0.0
    first, second = (CONTROLLERS.load(name)().step(*step).rates for _ in range(2))
    assert first == second
    assert math.degrees(first.length()) <= 45


MODES = st.sampled_from(
    [{}, {"lateral_mode": "approach"}, {"lateral_mode": "route", "route": "0 0 300; 1 0 300"}]
)
SAMPLES = st.tuples(
    st.integers(1, 4 * 10**8), vectors(1e4) | vectors(1e30), attitudes, vectors(80) | vectors(900)
)


@given(MODES, st.lists(SAMPLES, max_size=12))
def test_no_stream_of_finite_states_breaks_it_in_any_mode(name, mode, samples):
    autopilot, stamp_ns = Flight(controller=name, **mode).autopilot, 0
    for step_ns, *sample in samples:
        stamp_ns += step_ns
        if steering := autopilot.step(PlaneState(stamp_ns, *sample), stamp_ns / 1e9):
            assert math.degrees(steering.rates.length()) <= 45
    assert not autopilot.has_fallen_back


def test_a_plane_that_never_responds_is_still_steered_the_right_way(name):
    autopilot = Flight(controller=name, target_altitude=400, target_heading_deg=0).autopilot
    for tick in range(1, 90):
        eastbound = PlaneState(tick * 33_000_000, Vec3(0, 0, 300), IDENTITY, Vec3(50, 0, 0))
        roll, nose_down, left = autopilot.step(eastbound, tick * 0.033).rates
        assert max(roll, nose_down, -left) < 0


@pytest.mark.parametrize("aircraft", ["dodo", "hydra", "andromada"])
def test_it_reaches_both_targets(name, aircraft):
    case = FlightCase(aircraft=aircraft)
    flight = Flight(case, controller=name, target_altitude=360, target_heading_deg=120)
    flight.fly(60)
    assert flight.plane.position.z == pytest.approx(360, abs=2)
    assert heading_from_yaw(flight.plane.attitude.euler()[2]) == pytest.approx(120, abs=1)


def test_engaging_again_leaves_nothing_over(name):
    used = Flight(controller=name, target_altitude=700, target_heading_deg=170)
    used.fly(10)
    used.set(engaged=False)
    used.set(engaged=True)
    fresh = Flight(controller=name, target_altitude=700, target_heading_deg=170)
    pairs = []

    def to_both(state):
        pairs.append(fresh.autopilot.step(state, used.world.time).rates)
        return state

    assert used.fly(2, to_both) == pairs
