"""Our bags under upstream's `ros2 bag`, and its bags under our commands."""

import shutil

import pytest
from rosgraph_msgs.msg import Clock

from samp_se_autopilot import topics
from samp_se_autopilot.cli.main import main
from samp_se_autopilot.messages.common import stamp_from_ros
from samp_se_autopilot.msg import AutopilotStatus, DockingStatus
from support.recording import messages, replayed
from support.upstream import launch, needs_ros2, ros2

pytestmark = [*needs_ros2("ros2bag"), pytest.mark.usefixtures("sourced")]


def headless_bag(scenario, folder, *options):
    assert main(["sim", scenario, "--bag", str(folder), *options]) == 0
    return folder / scenario


def replay(ros, bag, *arguments):
    words = ("samp_se_autopilot", "replay.launch.py", f"bag:={bag}", "rviz:=false", *arguments)
    return ros.spawn(["ros2", "launch", *words])


def stamps(heard):
    return [stamp_from_ros(message.header.stamp) for message in heard]


@pytest.mark.parametrize("use_sim_time", ["false", "true"])
def test_launch_records_a_docking_that_replays_exactly(ros, tmp_path, use_sim_time):
    status = ros.listen(DockingStatus, "docking_planner/status", latched=True)
    arguments = "scenario:=landing_pad", "record:=my bag", f"use_sim_time:={use_sim_time}"
    running = launch(ros, "docking", *arguments)
    ros.until(lambda: status and status[-1].docked)
    assert ros.interrupt(running) == 0
    found = replayed(tmp_path / "my bag")
    assert found.identical == found.commands > 300
    assert "never overwritten" in ros.output(_ended(ros, launch(ros, "docking", *arguments)))


def _ended(ros, process):
    ros.exit_status(process)
    return process


@pytest.mark.parametrize(
    ("storage", "killed"), [("sqlite3", False), ("sqlite3", True), ("mcap", True)]
)
def test_a_bag_recorded_by_hand_in_mid_flight_is_reported_and_replayed(
    ros, tmp_path, storage, killed
):
    status = ros.listen(AutopilotStatus, "autopilot/status", latched=True)
    launch(ros, "flight", "controller:=classic", "turbulence:=1", "real_time_factor:=4")
    ros.until(lambda: status and status[-1].mode == AutopilotStatus.FLYING)
    words = ("-s", storage, "-o", "bag", "-e", ros.namespace, "--disable-keyboard-controls")
    recorder = ros.spawn(["ros2", "bag", "record", "--exclude-regex", "markers", *words])
    ros.until(lambda: sum(file.stat().st_size for file in tmp_path.glob("bag/*")) > 900_000)
    recorder.kill() if killed else ros.interrupt(recorder)
    ros.exit_status(recorder)
    found = replayed(tmp_path / "bag")
    assert found.identical > 50
    assert all(each.to_s < 3 for each in found.stretches)  # it finds the topics one by one
    assert main(["report", "bag", "-o", "bag.html"]) == 0


def test_upstream_reads_and_plays_our_bag(ros, tmp_path):
    bag = headless_bag("landing_pad", tmp_path)
    recorded = messages(bag, topics.SHIP_STATE)
    line = f"/ship_state | Type: samp_se_autopilot/msg/ShipState | Count: {len(recorded)}"
    assert line in ros2(ros, "bag", "info", bag)
    heard = ros.listen(*ros.named(topics.SHIP_STATE))
    remap = f"/ship_state:={ros.namespace}/ship_state"
    ros2(ros, "bag", "play", bag, "-d", "2", "-r", "3", "--topics", "/ship_state", "--remap", remap)
    ros.until(lambda: stamps(heard[-1:]) == stamps(recorded[-1:]))
    assert heard[-1].pose.position.z == recorded[-1].pose.position.z


def test_a_bag_plays_only_under_replay_and_one_cut_short_plays_too(ros, tmp_path):
    bag = headless_bag("climbing_turn", tmp_path)
    (bag / "metadata.yaml").unlink()
    (file,) = bag.glob("*.mcap")
    file.write_bytes(file.read_bytes()[: file.stat().st_size * 9 // 10])
    kind, name = ros.named(topics.RATE_COMMAND)
    played, leaked = ros.listen(kind, f"/replay/{name}"), ros.listen(kind, f"/{name}")
    markers = ros.listen(*ros.named(topics.MARKERS, "/replay"))
    assert ros.exit_status(replay(ros, bag, "rate:=8")) == 0
    assert len(played) > 500
    assert markers
    assert not leaked


@pytest.mark.parametrize(("scenario", "rate"), [("climbing_turn", 10), ("landing_pad", 2)])
def test_a_live_controller_answers_a_bag_as_the_recorded_one_did(ros, tmp_path, scenario, rate):
    # `predictive` learns, and in open loop never forgets a change that it heard one state late.
    options = ["--controller", "classic"] * (scenario == "climbing_turn")
    bag = headless_bag(scenario, tmp_path, *options)
    topic = topics.RATE_COMMAND if scenario == "climbing_turn" else topics.SHIP_COMMAND
    heard = ros.listen(*ros.named(topic, "/replay"))
    assert ros.exit_status(replay(ros, bag, "controller:=recorded", f"rate:={rate}")) == 0
    recorded = dict(zip(stamps(all_of := messages(bag, topic)), all_of, strict=True))
    assert len(heard) > 0.9 * len(recorded)

    def pitch_rate(command):
        return (
            command.twist.angular if scenario == "climbing_turn" else command.angular_velocity
        ).y

    gaps = [
        abs(pitch_rate(m) - pitch_rate(recorded[s]))
        for s, m in zip(stamps(heard), heard, strict=True)
    ]
    assert sorted(gaps)[len(gaps) // 2] < 0.01


def test_a_live_controller_flies_on_through_seeks_a_crawl_and_a_loop(ros, tmp_path):
    bag = headless_bag("climbing_turn", tmp_path)
    heard = ros.listen(*ros.named(topics.RATE_COMMAND, "/replay"))
    status = ros.listen(*ros.named(topics.AUTOPILOT_STATUS, "/replay"), latched=True)
    clock = ros.listen(Clock, "/clock")
    running = replay(ros, bag, "controller:=classic", "loop:=true")

    def tell(service, kind, request):
        call = (f"/replay/rosbag2_player/{service}", f"rosbag2_interfaces/srv/{kind}", request)
        assert "success=True" in ros2(ros, "service", "call", *call)

    def is_at(low, high):
        return heard and low < heard[-1].header.stamp.sec < high

    ros.until(lambda: heard)
    assert ros.set("/replay/autopilot", floor=5).successful
    tell("seek", "Seek", "{time: {sec: 30}}")
    ros.until(lambda: is_at(31, 48) and status[-1].target_altitude == 400)
    assert abs(clock[-1].clock.sec - heard[-1].header.stamp.sec) <= 1

    tell("set_rate", "SetRate", "{rate: 0.04}")  # a state in 0.8 s, which no watchdog would bear
    before = len(status)
    ros.until(lambda count=len(heard): len(heard) > count + 3)
    assert {each.mode for each in status[before:]} == {AutopilotStatus.FLYING}

    tell("set_rate", "SetRate", "{rate: 5}")
    ros.until(lambda: is_at(0, 20))
    assert (status[-1].controller, ros.get("/replay/autopilot", "floor")) == ("classic", 5)
    assert ros.interrupt(running) == 0


def test_a_live_planner_takes_up_the_goal_again_on_each_loop(ros, tmp_path):
    bag = headless_bag("landing_pad", tmp_path)
    events = ros.listen(*ros.named(topics.DOCKING_EVENTS, "/replay"))
    running = replay(ros, bag, "controller:=classic", "loop:=true", "rate:=4", "start_offset:=2")
    ros.until(lambda: sum(each.kind == each.DOCKED for each in events) == 2)
    assert [each.kind for each in events[:2]] == [events[0].STARTED, events[0].DOCKED]
    assert ros.interrupt(running) == 0


def test_mistakes_are_named(ros, tmp_path):
    shutil.copytree(headless_bag("landing_pad", tmp_path), "bag")
    for argument, cause in [
        ("controller:=predictive", "controller must be classic"),
        ("namespace:=other", "no vehicle in 'other'"),
        ("bag:=nowhere", "no such bag"),
    ]:
        assert cause in ros.output(_ended(ros, replay(ros, "bag", argument)))
