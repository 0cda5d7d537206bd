"""Bags that `samp-se up` and `samp-se sim` write while they run."""

import itertools
import signal
from contextlib import closing

import psutil
import pytest

from games.samp.python_script import PythonScript
from samp_se_autopilot import topics
from samp_se_autopilot.action import Dock, Undock
from samp_se_autopilot.graph.description import describe
from samp_se_autopilot.graph.processes import node_command
from samp_se_autopilot.msg import AutopilotStatus, DockingStatus, Outcome
from samp_se_autopilot.recording.reading import open_bag
from samp_se_autopilot.settings import InputError
from support.data import SAMP_SE
from support.recording import messages, replayed
from support.ros import free_port
from support.samp import Game


def up(ros, kind, bag, *arguments):
    words = f"namespace:={ros.namespace}", f"record:={bag}", *arguments
    return ros.spawn([SAMP_SE, "up", kind, *words])


def times_recorded(bag, topic, namespace):
    """So far, in a bag that is still being written."""
    try:
        return len(messages(bag, topic, namespace))
    except InputError:
        return 0


def test_a_flight_and_its_changes_are_recorded_from_the_first_state_to_ctrl_c(ros, tmp_path):
    bag, status = tmp_path / "a flight", ros.listen(AutopilotStatus, "autopilot/status", True)
    commands = ros.listen(*ros.named(topics.RATE_COMMAND))
    flight = up(ros, "flight", bag, "turbulence:=light", "target_altitude:=320")
    for change in ({"target_heading_deg": 30}, {"controller": "classic"}, {"floor": 10}):
        ros.until(lambda heard=len(commands): len(commands) > heard + 20)
        assert ros.set("autopilot", **change).successful
    for topic in (topics.WIND, topics.DIAGNOSTICS, topics.PARAMETER_EVENTS):
        ros.until(lambda topic=topic: times_recorded(bag, topic, ros.namespace))
    assert ros.interrupt(flight) == 0

    found = replayed(bag)
    assert found.identical == found.commands >= len(commands)
    assert found.controllers == ["predictive", "classic"]
    assert messages(bag, topics.AUTOPILOT_STATUS, ros.namespace)[-1].mode == status[0].DISENGAGED
    with open_bag(bag) as opened:
        assert not opened.is_cut


def test_goals_are_recorded_and_a_killed_recorder_leaves_a_bag_and_the_ship_flying(ros, tmp_path):
    bag, status = tmp_path / "bag", ros.listen(DockingStatus, "docking_planner/status", True)
    docking = up(ros, "docking", bag, "real_time_factor:=2", "use_sim_time:=true")
    ros.until(lambda: status and status[-1].ready)
    assert ros.outcome(ros.send_goal(Dock, "dock", name="home")).code == Outcome.SUCCEEDED
    leaving = ros.send_goal(Undock, "undock")
    (file,) = bag.glob("*.mcap")
    for _ in range(2):  # the second flush began after the goal did
        ros.until(lambda size=file.stat().st_size: file.stat().st_size > size)
    children = psutil.Process(docking.pid).children()
    next(each for each in children if each.cmdline()[2].endswith(".recorder")).kill()
    assert ros.outcome(leaving).code == Outcome.SUCCEEDED
    assert ros.interrupt(docking) == 1

    found = replayed(bag)
    assert found.identical == found.commands > 300
    assert any(each.undocking for each in messages(bag, topics.DOCKING_SETUP, ros.namespace))


def test_a_servers_pilots_are_recorded_and_each_replays(ros, tmp_path):
    bag, pattern = tmp_path / "bag", topics.recorded_pattern("flight", ros.namespace, is_fleet=True)
    recorder = ros.spawn(node_command("recorder", ros.namespace, {}, str(bag), pattern))
    pilots = {number: f"{ros.namespace}/pilot_{number}" for number in (0, 7)}
    sources = list(
        itertools.product((topics.PILOT_INPUT, topics.AUTOPILOT_STATUS), pilots.values())
    )
    with closing(Game(ros, tmp_path, PythonScript)) as game:
        players = [game.server.board(number, "shamal") for number in pilots]
        # Discovery can take seconds, and goes process by process. Both of these are latched and
        # repeated, so a third shows that the recorder has been listening to that process.
        ros.until(lambda: all(times_recorded(bag, *source) > 2 for source in sources))
        for number in pilots:
            ros.until(lambda number=number: game.say(number, "/ap on") == "Autopilot on")
        game.say(7, "/hdg 90")
        ros.until(lambda: all(len(player.spins) > 60 for player in players))
        assert ros.interrupt(recorder) == 0
    for namespace in pilots.values():
        found = replayed(bag, namespace)
        assert found.identical == found.commands > 50


@pytest.mark.parametrize(
    "cases",
    [
        "  - {id: a, duration_s: 3600}\n",
        "  - {id: b, duration_s: 3600}\n  - {id: a, duration_s: 3600}\n",
    ],
)
def test_ctrl_c_leaves_whole_headless_bags(ros, tmp_path, cases):
    (tmp_path / "long.yaml").write_text(f"format: flight-cases/1\ncases:\n{cases}")
    sim = ros.spawn([SAMP_SE, "sim", tmp_path / "long.yaml", "--bag", tmp_path / "bags"])
    ros.until(lambda: any(file.stat().st_size for file in tmp_path.glob("bags/*/*.mcap")))
    assert ros.interrupt(sim) == 128 + signal.SIGINT
    bag = max(tmp_path.glob("bags/*/*.mcap"), key=lambda file: file.stat().st_size).parent
    assert (bag / "metadata.yaml").exists()
    found = replayed(bag)
    assert found.identical == found.commands > 100


def test_an_existing_folder_is_refused_before_anything_starts(tmp_path):
    with pytest.raises(InputError, match="exists already, and a bag is never overwritten"):
        describe("flight", {"record": str(tmp_path)})
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="file is not a folder"):
        describe("docking", {"record": str(tmp_path / "file/bag")})


def test_no_bridge_runs_where_bags_are_played(ros):
    bridge = ros.spawn(node_command("samp_bridge", "/replay/server", {"port": free_port()}))
    assert ros.exit_status(bridge) == 1
    assert "a bridge cannot run in /replay" in ros.output(bridge)
