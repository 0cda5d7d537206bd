import json
import random
from dataclasses import replace

import pytest
import yaml

from samp_se_autopilot import topics
from samp_se_autopilot.cli.main import main
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.recording.headless import bag_of, record_case
from samp_se_autopilot.recording.reading import open_bag
from samp_se_autopilot.recording.writing import BagWriter
from samp_se_autopilot.sim.batch import run_case, settings_for
from samp_se_autopilot.sim.conditions import under
from samp_se_autopilot.sim.flight_case import Event, FlightCase
from samp_se_autopilot.sim.scenarios import load_cases
from support.data import DATA
from support.docking import docking_case
from support.recording import replayed

EVENTFUL = FlightCase(
    id="eventful",
    hold_s=0,
    duration_s=30,
    jitter_s=0.05,
    loss=0.05,
    turbulence="light",
    events=(
        Event(1, autopilot={"target_altitude": "340", "target_heading_deg": "hold"}),
        Event(4, plane_sim={"aileron": "0.7"}),
        Event(5, plane_sim={"aileron": "0", "fault": "garbage"}),
        Event(6, plane_sim={"fault": "stuck"}),
        Event(7, plane_sim={"fault": "none"}),
        Event(9, autopilot={"controller": "classic", "classic.max_roll_deg": "25"}),
        Event(11, autopilot={"engaged": "false"}),
        Event(12, autopilot={"engaged": "true", "controller": "predictive"}),
        Event(14, plane_sim={"fault": "off"}),
        Event(21, plane_sim={"fault": "none"}),
        Event(23, autopilot={"engaged": "true", "lateral_mode": "approach"}),
    ),
)
TURN = FlightCase(id="turn", hold_s=2, duration_s=8, turn_left_deg=40)


def recorded(case, folder, **parameters):
    record_case(folder, case, settings_for(case, parameters), None)
    return bag_of(case, folder)


def entries_of(bag):
    with open_bag(bag) as opened:
        return list(opened.read(topics.VEHICLES[opened.vehicles()[0].kind].recorded, ""))


def rewritten(entries, folder):
    with BagWriter(folder) as writer:
        for topic, log_ns, message in entries:
            writer.write(topic, message, log_ns)
    return folder


def assert_exact(found, at_least):
    assert found.identical == found.commands >= at_least
    assert found.max_command_difference == 0


def with_faults(**faults):
    case = docking_case()
    return case._replace(faults=replace(case.faults, **faults))


@pytest.mark.parametrize(
    "case",
    [
        EVENTFUL,
        under(["faults", "station"], docking_case()),
        with_faults(solver="late"),
        with_faults(solver="failing"),
        docking_case()._replace(cancel_at=3.0),
        next(case for case in load_cases("hangar") if case.undocking),
    ],
    ids=["flight", "bad link", "late plans", "failing solver", "canceled", "undocking by a route"],
)
def test_the_recorded_controller_gives_the_recorded_commands_exactly(case, tmp_path):
    assert_exact(replayed(recorded(case, tmp_path)), at_least=150)


def test_recording_does_not_change_the_flight(tmp_path):
    ship = docking_case()
    assert record_case(tmp_path, ship, settings_for(ship, {}), None) == run_case(
        ship, settings_for(ship, {})
    )
    settings = settings_for(TURN, {})
    with_bag, without = record_case(tmp_path, TURN, settings, None), run_case(TURN, settings)
    assert with_bag == pytest.approx(without, abs=1e-6)


def test_a_bag_needs_no_file_of_the_machine_that_made_it(tmp_path):
    file = tmp_path / "charts.yaml"
    file.write_text(
        "format: flight-navigation/1\nroutes: {Mine: [[90, 200, 320], [900, 900, 300]]}"
    )
    case = replace(TURN, events=(Event(1, autopilot={"lateral_mode": "route", "route": "MINE"}),))
    bag = recorded(case, tmp_path, navigation_file=str(file))
    file.unlink()
    assert_exact(replayed(bag), at_least=290)


@pytest.mark.parametrize("case", [EVENTFUL, with_faults(solver="late")], ids=["plane", "ship"])
def test_the_order_in_which_a_recorder_hears_the_topics_does_not_matter(case, tmp_path):
    entries, draw = entries_of(recorded(case, tmp_path)), random.Random(0)
    is_input = (topics.ODOMETRY, topics.SHIP_STATE, topics.PILOT_INPUT).__contains__
    lags = {topic: 0 if is_input(topic) else draw.randint(-80, 80) for topic, _, _ in entries}
    heard = [(topic, log_ns + lags[topic] * 10**6, message) for topic, log_ns, message in entries]
    bag = rewritten(sorted(heard, key=lambda entry: entry[1]), tmp_path / "heard")
    assert_exact(replayed(bag), at_least=150)


def test_states_that_a_busy_node_skipped_are_skipped(tmp_path):
    entries, extra = entries_of(recorded(TURN, tmp_path)), []
    for topic, log_ns, message in entries_of(tmp_path / "turn")[100::70]:
        if topic is topics.ODOMETRY:
            message.header.stamp.nanosec += 1000
            extra.append((topic, log_ns + 1000, message))
    assert extra
    bag = rewritten(sorted(entries + extra, key=lambda entry: entry[1]), tmp_path / "busy")
    assert_exact(replayed(bag), at_least=290)


def test_time_that_jumps_back_on_the_bag_is_replayed_exactly(tmp_path):
    first = entries_of(recorded(TURN, tmp_path, controller="classic"))
    other = replace(TURN, id="other", turn_left_deg=-20)
    second = entries_of(recorded(other, tmp_path, controller="classic"))
    later = [(topic, log_ns + 10 * SECOND_NS, message) for topic, log_ns, message in second]
    # The second flight's first setup has no stamp, as it came before any state.
    assert_exact(replayed(rewritten(first + later, tmp_path / "both")), at_least=590)


def test_a_recording_begun_in_flight_takes_up_the_route_and_the_held_altitude(tmp_path):
    route = {"lateral_mode": "route", "route": "0 200 300; 100 3000 300"}
    held = {"vertical_mode": "altitude", "target_altitude": "hold"}
    case = replace(TURN, events=(Event(1, autopilot=route | held),))
    entries = entries_of(recorded(case, tmp_path, controller="classic"))
    late = [entry for entry in entries if entry[1] >= 8 * SECOND_NS]
    found = replayed(rewritten(late, tmp_path / "late"))
    assert found.commands > 80
    assert found.only_recorded == found.only_replayed == 0
    assert found.max_command_difference < 0.05  # its new leg starts from where the plane is


def test_another_controller_or_gain_differs_where_there_is_work_to_do(tmp_path):
    bag = recorded(TURN, tmp_path, controller="classic")
    found = replayed(bag, **{"classic.max_roll_deg": 25})
    assert 2 <= found.stretches[0].from_s < 3
    assert (found.stretches[0].component, found.controllers) == ("roll rate", ["classic"])
    found = replayed(bag, controller="predictive")
    assert (found.recorded_controllers, found.controllers) == (["classic"], ["predictive"])
    assert 0.1 < found.max_command_difference < 1


def test_the_command_prints_the_differences(tmp_path, capsys):
    assert main(["sim", "landing_pad", "--bag", str(tmp_path)]) == 0
    capsys.readouterr()
    bag = str(tmp_path / "landing_pad")
    assert main(["replay", bag, "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert (summary["max_command_difference"], summary["exact"]) == (0, True)
    assert main(["replay", bag, "--controller", "Classic"]) == 0
    assert "classic against the recorded optimal" in capsys.readouterr().out
    assert main(["replay", bag, "--controller", "predictive"]) == 2
    assert "controller must be classic" in capsys.readouterr().err


def test_a_bag_is_never_overwritten_and_nothing_is_flown_if_one_would_be(tmp_path, capsys):
    (tmp_path / "M06").mkdir()
    assert main(["sim", "docking", "--only", "M05", "--only", "M06", "--bag", str(tmp_path)]) == 2
    assert "M06 exists already" in capsys.readouterr().err
    assert not (tmp_path / "M05").exists()


def test_a_bag_without_the_setup_says_what_it_lacks(tmp_path, capsys):
    entries = entries_of(recorded(TURN, tmp_path))
    bag = rewritten([each for each in entries if each[0] is topics.ODOMETRY], tmp_path / "bare")
    assert main(["replay", str(bag)]) == 2
    assert "lacks /autopilot/setup" in capsys.readouterr().err


@pytest.mark.parametrize(("name", "commands"), [("flight", 58), ("M05", 157)])
def test_bags_of_an_earlier_release_still_open_whole(name, commands, tmp_path):
    bag = DATA / "bags-0.3" / name
    stated = yaml.safe_load((bag / "metadata.yaml").read_text())["rosbag2_bagfile_information"]
    assert len(entries_of(bag)) == stated["message_count"]
    found = replayed(bag)
    assert (found.commands, found.only_recorded, found.only_replayed) == (commands, 0, 0)
    assert main(["report", str(bag), "-o", str(tmp_path / "report.html")]) == 0
