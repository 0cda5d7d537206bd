import math

import pytest

from samp_se_autopilot import topics
from samp_se_autopilot.docking.goals import Code, EventKind
from samp_se_autopilot.report.analysis import analyse
from samp_se_autopilot.sim.flight_case import Event, FlightCase
from samp_se_autopilot.sim.scenarios import load_cases, pick

DOCKING_FIGURES = {
    "time s": "time_to_lock_s",
    "contact m/s": "contact_speed_mps",
    "miss m": "lateral_miss_m",
    "angle °": "contact_angle_deg",
    "peak m/s": "peak_speed_mps",
}


def rows(bag):
    return [row for _, row in analyse([bag]).chapters[0].runs[0].scores]


def number(cell):
    return math.nan if cell == "–" else float(cell)


@pytest.mark.parametrize(
    ("case", "controller"),
    [
        (FlightCase(hold_s=5, climb_m=30, duration_s=25), "predictive"),
        (FlightCase(aircraft="hydra", turn_left_deg=-179, duration_s=45), "predictive"),
        (FlightCase(aircraft="shamal", hold_s=2, climb_m=100, turn_left_deg=90), "classic"),
        (FlightCase(hold_s=5, turn_left_deg=10, duration_s=30, round_trip_s=0.4), "classic"),
        (FlightCase(climb_m=300, duration_s=12), "classic"),
        (load_cases("approach")[0], "predictive"),
        (load_cases("route")[0], "predictive"),
    ],
)
def test_a_flight_scores_as_it_does_in_the_simulator(record, case, controller):
    bag, score = record(case, controller)
    row = rows(bag)[-1]
    assert row["outcome"] == score.outcome
    assert (row["clean"] == "yes") == (not score.faults)
    if score.outcome == "settled":
        late_s = case.round_trip_s / 2 + 2 / 30
        assert number(row["settle s"]) == pytest.approx(score.settle_s, abs=late_s)
        assert number(row["steady error"]) == pytest.approx(score.steady_error, abs=0.12)
    assert number(row["overshoot"]) == pytest.approx(score.overshoot, abs=0.02)
    assert number(row["command °/s"]) == pytest.approx(score.rate_deg_per_s, abs=0.01)
    for angle in ("pitch", "bank", "slip"):
        assert number(row[f"{angle} °"]) == pytest.approx(getattr(score, f"{angle}_deg"), abs=0.1)


def test_a_climb_that_a_turn_interrupts_is_scored_with_the_turn(record):
    turn = Event(3, autopilot={"target_heading_deg": "5"})
    bag, score = record(FlightCase(climb_m=100, duration_s=30, events=(turn,)), "predictive")
    climb, both = rows(bag)
    assert (climb["outcome"], climb["clean"]) == ("interrupted", "–")
    assert both["target"] == "400 m, heading 5°"
    assert 3 + number(both["settle s"]) == pytest.approx(score.settle_s, abs=0.15)


def test_a_route_is_not_scored_without_its_waypoints(record, messages, rewrite):
    route = Event(0, autopilot={"lateral_mode": "route", "route": "500 500 350"})
    bag, _ = record(FlightCase(duration_s=5, events=(route,)))
    (row,) = rows(rewrite([m for m in messages(bag) if m[0] is not topics.AUTOPILOT_SETUP]))
    assert (row["outcome"], row["settle s"]) == ("not scored", "–")
    assert number(row["bank °"]) > 10


@pytest.mark.parametrize(
    ("file", "case_id"),
    [
        ("docking", "M07"),
        ("turning_dock", "spinning_station"),
        ("retries", "locks_at_the_second_try"),
        ("docking_faults", "one_nan_state"),
        ("docking_faults", "canceled"),
        ("docking_faults", "just_behind_the_face"),
    ],
)
def test_a_docking_scores_as_it_does_in_the_simulator(record, file, case_id):
    bag, score = record(pick(load_cases(file), case_id))
    (row,) = rows(bag)
    assert row["outcome"] == score.outcome
    for heading, name in DOCKING_FIGURES.items():
        expected = getattr(score, name) if math.isfinite(getattr(score, name)) else math.nan
        assert number(row[heading]) == pytest.approx(expected, abs=0.006, nan_ok=True), heading


@pytest.mark.parametrize(
    "kept",
    [(), (topics.SHIP_COMMAND,), (topics.DOCKING_STATUS,), (topics.DOCKING_EVENTS,)],
)
def test_a_docking_is_found_from_any_one_topic(docking, messages, rewrite, kept):
    (whole,) = rows(docking)
    (row,) = rows(rewrite([m for m in messages(docking) if m[0] in (topics.SHIP_STATE, *kept)]))
    assert row["outcome"] == "docked"
    for heading in DOCKING_FIGURES:
        assert number(row[heading]) == pytest.approx(number(whole[heading]), abs=0.04)


def test_the_dock_is_found_wherever_the_list_has_it(docking, messages, rewrite):
    said, others = messages(docking), messages(docking)
    decoy = next(message for topic, _, message in others if topic is topics.SHIP_STATE).docks[0]
    decoy.id, decoy.pose.position.x = "decoy", decoy.pose.position.x + 0.2
    for number, (topic, _, message) in enumerate(said):
        if topic is topics.SHIP_STATE and number % 3:
            message.docks.insert(number % 2, decoy)
    assert rows(rewrite(said)) == rows(docking)


def test_a_bag_may_begin_or_end_part_way_through_a_goal(docking, messages, rewrite):
    said = messages(docking)
    (first,), (second,) = (rows(rewrite(half)) for half in (said[:150], said[150:]))
    assert (first["outcome"], second["outcome"]) == ("unfinished", "docked")
    assert second["miss m"] == rows(docking)[0]["miss m"]


def test_a_refusal_does_not_end_the_goal_in_progress(docking, messages, rewrite):
    said = messages(docking)
    refusal = next(m for topic, _, m in messages(docking) if topic is topics.DOCKING_EVENTS)
    refusal.kind, refusal.target, refusal.header = EventKind.FAILED, "typo", said[100][2].header
    refusal.outcome.code, refusal.outcome.message = Code.UNKNOWN_LOCATION, "no such place"
    goal, refused = rows(rewrite([*said, (topics.DOCKING_EVENTS, said[100][1], refusal)]))
    assert [goal] == rows(docking)
    assert (refused["outcome"], refused["clean"]) == ("refused", "no: no such place")


def test_a_fast_contact_is_a_crash(docking, messages, rewrite):
    said = messages(docking)
    for topic, _, message in said:
        if topic is topics.SHIP_STATE:
            message.velocity.x += 5
    (row,) = rows(rewrite(said))
    assert (row["outcome"], row["clean"]) == ("crashed", "no: contact_speed")
