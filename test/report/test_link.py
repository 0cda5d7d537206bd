import math

import pytest

from samp_se_autopilot import topics
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.recording.definitions import typestore
from samp_se_autopilot.report.analysis import analyse
from samp_se_autopilot.sim.flight_case import Event, FlightCase


def run_of(bag):
    return analyse([bag]).chapters[0].runs[0]


@pytest.mark.parametrize(
    ("fault", "counted"), [("garbage", "unusable"), ("stuck", "repeated"), ("off", None)]
)
def test_a_second_of_bad_states_is_counted_and_is_a_gap(record, fault, counted):
    events = Event(1, plane_sim={"fault": fault}), Event(2, plane_sim={"fault": "none"})
    link = run_of(record(FlightCase(duration_s=4, events=events))[0]).link
    for heading in ("unusable", "repeated"):
        assert int(link[heading]) == (30 if heading == counted else 0)
    assert (link["gaps over 0.5 s"], link["time jumps"], link["unanswered"]) == ("1", "0", "0")
    assert int(link["longest interval ms"]) == pytest.approx(1033, abs=20)


def test_late_and_missing_answers_are_measured(flight, messages, rewrite):
    said = messages(flight)
    commands = [each for each in said if each[0] is topics.RATE_COMMAND]
    for number, command in enumerate(commands):
        command[1] += 90_000_000 if number == 50 else 2_000_000  # behind two more states
    link = run_of(rewrite([m for m in said if not any(m is c for c in commands[60:67])])).link
    assert (link["median latency ms"], link["worst latency ms"]) == ("2.00", "90.00")
    assert link["unanswered"] == "7"


@pytest.mark.parametrize("jump_s", [-3, -500, 100_000])
def test_a_jump_in_the_stamps_is_closed_up(flight, messages, rewrite, jump_s):
    said = messages(flight)
    for _, log_ns, message in said:
        message.header.stamp.sec += 1000 + jump_s * (log_ns > 6 * SECOND_NS)
    run = run_of(rewrite(said))
    assert (run.link["time jumps"], run.link["unanswered"]) == ("1", "0")
    assert run.duration == pytest.approx(run_of(flight).duration, abs=0.04)
    assert any("jump" in warning for warning in run.warnings)


def test_zero_stamps_mean_the_time_of_recording(flight, messages, rewrite):
    said = messages(flight)
    for _, _, message in said:
        message.header.stamp.sec = message.header.stamp.nanosec = 0
    run, stamped = run_of(rewrite(said)), run_of(flight)
    assert (run.link["repeated"], run.link["unanswered"]) == ("0", "0")
    settle_s = float(stamped.summary["settle s"])
    assert float(run.summary["settle s"]) == pytest.approx(settle_s, abs=0.04)


def test_bags_are_aligned_on_their_first_change_of_target(flight, record, messages, rewrite):
    later = messages(record(FlightCase(hold_s=15, turn_left_deg=10, duration_s=6))[0])
    for each in later:
        each[1] += 1_800_000_000 * SECOND_NS
        each[2].header.stamp.sec += 1_800_000_000
    (chapter,) = analyse([flight, rewrite(later, "later")]).chapters
    assert [run.label for run in chapter.runs] == ["turn (predictive)", "later (classic)"]
    assert chapter.shifts == pytest.approx([-2, -15], abs=0.15)
    assert chapter.limits == pytest.approx((-10, 6), abs=0.1)
    assert "controller" in chapter.differing_parameters.headings


def test_each_vehicle_gets_its_own_diagnostics_and_its_bridges(flight, messages, rewrite):
    types, said = typestore().types, messages(flight)
    statuses = [
        types["diagnostic_msgs/msg/DiagnosticStatus"](level, name, "stale", "", [])
        for level, name in ((1, "/a/autopilot"), (0, "/b/autopilot"), (0, "/samp_bridge"))
    ]
    said.append(
        (topics.DIAGNOSTICS, 1, types[topics.DIAGNOSTICS.type](said[0][2].header, statuses))
    )
    bag = rewrite(said, namespaces=("/a", "/b"))
    run = analyse([bag], "a").chapters[0].runs[0]
    assert [(row["node"], row["troubles"]) for row in run.diagnostics] == [
        ("/a/autopilot", "warning ×2: stale"),
        ("/samp_bridge", "none"),
    ]


def test_what_cannot_be_decoded_or_flown_is_left_out_with_a_warning(flight, messages, rewrite):
    junk = [(t, 3 * SECOND_NS, b"\0\1\0\0junk") for t in (topics.ODOMETRY, topics.AUTOPILOT_STATUS)]
    said = messages(flight)
    [m for m in said if m[0] is topics.ODOMETRY][-1][2].pose.pose.position.z = math.inf
    report = analyse([rewrite(said + junk)])
    assert sorted(report.warnings) == [
        f"bag: Left out 1 on {name} that could not be decoded."
        for name in ("autopilot/status", "odom")
    ]
    assert report.chapters[0].runs[0].summary["settle s"] == run_of(flight).summary["settle s"]
