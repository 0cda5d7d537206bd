import itertools
import math
import random
import statistics
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.geometry import Z_AXIS
from samp_se_autopilot.sim.aircraft import fleet
from samp_se_autopilot.sim.flight_case import Event, FlightCase
from samp_se_autopilot.sim.flight_run import fly
from samp_se_autopilot.sim.originals import original_times
from samp_se_autopilot.sim.scenarios import load_cases
from support.flight import Flight, turn

DEFAULT, CLASSIC = AutopilotSettings(), AutopilotSettings(controller="classic")
BENCHMARK = load_cases("flight")
any_aircraft = st.sampled_from(list(fleet()))


def sharpest_change(commands):
    return max(math.degrees((b - a).length()) for a, b in itertools.pairwise(commands))


def round_trip(flight):
    while not (states := flight.world.arrivals()):
        flight.world.advance()
    return flight.autopilot.step(states[-1], flight.world.time).internals.round_trip


def test_the_benchmark_is_all_clean_at_three_times_the_originals_speed():
    scores, originals = [fly(case, DEFAULT) for case in BENCHMARK], original_times(BENCHMARK)
    assert {score.id: score.faults for score in scores if score.faults} == {}
    assert statistics.geometric_mean(originals[s.id] / s.settle_s for s in scores) >= 3


@settings(max_examples=40)
@given(
    any_aircraft,
    st.integers(30, 120),
    st.floats(0.04, 0.2),
    st.booleans(),
    st.floats(-1, 1),
    st.sampled_from([{"climb_m": 120}, {"turn_left_deg": 180}, {"turn_left_deg": 15}]),
)
def test_any_step_is_clean_on_any_usual_machine(aircraft, fps, round_trip_s, gear_up, size, step):
    link = {"fps": fps, "round_trip_s": round_trip_s, "gear_up": gear_up}
    step = {name: size * most for name, most in step.items()}
    case = FlightCase(aircraft=aircraft, hold_s=10, duration_s=38, **link, **step)
    assert fly(case, DEFAULT).faults == []


def test_it_beats_the_original_on_a_half_second_link():
    cases = [replace(case, round_trip_s=0.5, hold_s=20, duration_s=50) for case in BENCHMARK[::7]]
    ours, theirs = ([fly(case, each) for case in cases] for each in (DEFAULT, CLASSIC))
    assert {score.outcome for score in ours} == {"settled"}
    ratios = [
        min(b.settle_s, b.settle_own_s) / a.settle_s for a, b in zip(ours, theirs, strict=True)
    ]
    assert statistics.geometric_mean(ratios) >= 1.5


@pytest.mark.parametrize("round_trip_s", [0.0, 0.04, 0.15, 0.3, 0.5, 0.9])
def test_it_measures_the_round_trip_and_knows_no_aircraft_by_name(round_trip_s):
    flight = Flight(FlightCase(round_trip_s=round_trip_s, fps=100), target_altitude=320)
    flight.fly(15, lambda state: state._replace(aircraft=""))
    assert round_trip(flight) == pytest.approx(round_trip_s, abs=0.02)
    assert flight.plane.position.z == pytest.approx(320, abs=0.1)


@pytest.mark.parametrize("aircraft", fleet())
def test_it_holds_on_a_ragged_link_while_the_gear_and_the_throttle_move(aircraft):
    moves = {"gear_up": "no"}, {"gear_up": "yes"}, {"throttle": "0"}
    events = tuple(Event(12 + 5 * i, plane_sim=move) for i, move in enumerate(moves))
    ragged = {"jitter_s": 0.05, "loss": 0.05, "hold_s": 10, "duration_s": 35}
    score = fly(FlightCase(aircraft=aircraft, events=events, **ragged), DEFAULT)
    assert score.worst_altitude_error_m < 1
    assert score.worst_heading_error_deg < 0.5


@pytest.mark.parametrize("aircraft", ["beagle", "shamal", "at-400"])
def test_turbulence_moves_it_under_half_as_much_as_classic(aircraft):
    case = FlightCase(aircraft=aircraft, turbulence="moderate", hold_s=10, duration_s=40)
    assert fly(case, DEFAULT).rms_altitude_error_m < fly(case, CLASSIC).rms_altitude_error_m / 2


@settings(max_examples=25)
@given(any_aircraft, st.floats(-180, 180) | st.just(180), st.floats(-90, 90), st.floats(35, 75))
def test_engaging_in_any_attitude_recovers_to_level(aircraft, bank, pitch, speed):
    start = {"bank_deg": bank, "pitch_deg": pitch, "speed": speed, "altitude_m": 500}
    flight = Flight(FlightCase(aircraft=aircraft, **start))
    moments = flight.watch(12)
    assert min(each.position.z for each in moments) > 250
    assert max(abs(moments[-1].bank), abs(moments[-1].pitch)) < 15.5
    flight.fly(30)
    assert flight.plane.position.z == pytest.approx(flight.status.target_altitude, abs=0.5)
    assert abs(flight.now.bank) < 1
    assert max(math.degrees(rates.length()) for rates in flight.commands) <= 45


def test_a_half_turn_keeps_its_side_however_the_target_wavers():
    flight = Flight(target_heading_deg=0, target_altitude=300)
    flight.fly(10)
    moments = []
    for heading in [178, 182] * 10:
        flight.set(target_heading_deg=heading)
        flight.fly(1 / 30)
        moments.append(flight.now)
    moments += flight.watch(15)
    assert all(each.bank > -0.1 for each in moments)
    assert all(abs(each.position.z - 300) < 0.5 for each in moments)


def test_a_half_turn_keeps_its_side_however_the_compass_wavers():
    flight, draw = Flight(target_heading_deg=0, target_altitude=300), random.Random(1)

    def noisy(state):
        return state._replace(attitude=state.attitude.turned(Z_AXIS * draw.uniform(-0.035, 0.035)))

    flight.fly(10, noisy)
    flight.set(target_heading_deg=180)
    banks = [flight.now.bank for _ in range(40) if flight.fly(0.3, noisy)][3:]
    assert all(10 < abs(bank) < 17 and bank * banks[0] > 0 for bank in banks)
    assert flight.plane.position.z == pytest.approx(300, abs=1)


def test_the_measured_round_trip_outlasts_a_long_steady_turn_and_follows_a_change():
    case = FlightCase(aircraft="nevada", fps=41, round_trip_s=0.2)
    flight = Flight(case, lateral_mode="route", route="0 0 300")
    flight.fly(60)
    assert round_trip(flight) == pytest.approx(0.21, abs=0.02)
    flight.hold(fault="delayed")
    flight.set(lateral_mode="heading", target_altitude=330)
    flight.fly(5)
    assert round_trip(flight) == pytest.approx(0.61, abs=0.03)


def test_a_turn_across_north_goes_the_short_way():
    flight = Flight(FlightCase(heading_deg=10), target_heading_deg=350)
    assert all(abs(turn(each.heading, 0)) < 10.5 for each in flight.watch(8))
    assert flight.now.heading == pytest.approx(350, abs=0.1)


@pytest.mark.parametrize(
    "change",
    [
        {"target_altitude": 100, "target_heading_deg": 250},
        {"vertical_mode": "vertical_speed", "vertical_speed": 1},
        {"lateral_mode": "route", "route": "-2000 0 250"},
        {"lateral_mode": "approach"},
        {"controller": "classic"},
    ],
    ids=lambda change: str(next(iter(change.values()))),
)
def test_no_change_makes_the_command_jump(change):
    flight = Flight(target_altitude=300, target_heading_deg=0)
    flight.fly(10)
    flight.set(target_altitude=400, target_heading_deg=90)
    flight.fly(0.3)  # in the thick of it
    flight.set(**change)
    flight.fly(2)
    flight.set(controller="predictive")
    flight.fly(2)
    assert sharpest_change(flight.commands) < 11.5


def test_its_limits_are_parameters():
    limits = {"predictive.max_bank_deg": 30, "predictive.max_pitch_deg": 8}
    moments = Flight(target_heading_deg=170, target_altitude=350, **limits).watch(8)
    assert max(each.bank for each in moments) == pytest.approx(30, abs=1)
    assert max(each.pitch for each in moments) == pytest.approx(8, abs=0.5)


def test_a_state_that_was_overtaken_changes_nothing():
    flight, states = Flight(target_altitude=350), []
    last = flight.fly(3, lambda state: states.append(state) or state)[-1]
    late = states[-3]._replace(stamp_ns=states[-1].stamp_ns + 10**6)
    assert flight.autopilot.step(late, flight.world.time).rates == last


@pytest.mark.parametrize("fault", ["commands_off", "commands_garbage"])
@pytest.mark.parametrize("aircraft", ["dodo", "shamal"])
def test_commands_that_do_not_arrive_release_the_plane_and_teach_nothing_lasting(fault, aircraft):
    flight = Flight(FlightCase(aircraft=aircraft), target_altitude=300, target_heading_deg=0)
    flight.fly(10)
    flight.set(target_heading_deg=90)
    flight.fly(1)
    flight.hold(fault=fault)
    flight.fly(0.2)
    for _ in range(200):
        flight.fly(1 / 60)
        assert flight.world.advance() is None  # the last good command is not repeated
    flight.hold(fault="none")
    moments = flight.watch(20)
    assert max(max(abs(each.bank), abs(each.pitch)) for each in moments) < 30
    assert all(abs(each.position.z - 300) < 0.2 for each in moments[-50:])
    assert flight.now.heading == pytest.approx(90, abs=0.2)
