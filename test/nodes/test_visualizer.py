import os
import re
import shutil
import subprocess

import psutil
import pytest
from diagnostic_msgs.msg import DiagnosticArray
from nav_msgs.msg import Odometry
from rclpy.qos import ReliabilityPolicy
from tf2_msgs.msg import TFMessage
from visualization_msgs.msg import MarkerArray

from samp_se_autopilot.display.settings import rviz_arguments
from samp_se_autopilot.display.shapes import AMBER, GREEN, MAGENTA, RED
from samp_se_autopilot.graph.processes import node_command
from samp_se_autopilot.messages.common import stamp_from_ros
from samp_se_autopilot.nodes import qos
from support.display import odometry, texts


def watch(ros, topic="markers"):
    heard = []
    return heard, ros.node.create_subscription(MarkerArray, topic, heard.append, qos.STREAM)


def newest(pictures, layer):
    return [each for each in pictures[-1].markers if each.ns == layer] if pictures else []


def framers(ros, messages):
    """Which frames each visualizer sends, by its view, without the test's own namespace."""
    home = f"{ros.namespace[1:]}/"
    sent = ([each.child_frame_id for each in message.transforms] for message in messages)
    ours = ([name.removeprefix(home) for name in names] for names in sent if home in names[0])
    return {view: set(bodies) for view, *bodies in ours}


def test_it_draws_a_flight_only_while_watched_and_stays_out_of_the_way(ros):
    states, reports = ros.listen(Odometry, "odom"), ros.listen(DiagnosticArray, "/diagnostics")
    ros.start("plane_sim")
    ros.start("autopilot", engaged=True, target_altitude=350)
    process = ros.start("visualizer")

    def listening():
        found = ros.node.get_subscriptions_info_by_topic(f"{ros.namespace}/odom")
        return [each.qos_profile.reliability for each in found if each.node_name == "visualizer"]

    def says(words):
        name = f"{ros.namespace}/visualizer"
        return (name, words) in [(each.status[0].name, each.status[0].message) for each in reports]

    ros.until(lambda: states and says("nobody is watching"))
    assert not listening()
    assert psutil.Process(process.pid).nice() == min(os.nice(0) + 10, 19)

    pictures, subscription = watch(ros)
    ros.until(lambda: "350 m" in texts(newest(pictures, "altitude")))
    assert ros.until(listening) == [ReliabilityPolicy.BEST_EFFORT]
    fixed_frame = rviz_arguments("flight", ros.namespace)[3]
    assert {each.header.frame_id for each in pictures[-1].markers} == {fixed_frame}

    assert ros.set("visualizer", follow="pilot_9", frame_rate=5).successful
    ros.until(lambda: says(f"following {ros.namespace}, since there is no pilot_9"))
    assert "namespace" in ros.set("visualizer", follow="the red one").reason
    ros.node.destroy_subscription(subscription)
    ros.until(lambda: not listening())

    frames, body = ros.listen(TFMessage, "/tf"), f"{ros.namespace[1:]}/base_link"

    def agreeing():
        places = {stamp_from_ros(each.header.stamp): each.pose.pose.position for each in states}
        for each in (each for message in frames for each in message.transforms):
            place = places.get(stamp_from_ros(each.header.stamp))
            if place and each.child_frame_id == body:
                return each.header.frame_id, each.transform.translation.y - place.y
        return None

    assert ros.until(agreeing) == ("map", 0.0)
    assert ros.interrupt(process) == 0


def test_vehicles_come_and_go_and_no_frame_has_two_senders(ros):
    names = "pilot_3", "pilot_12", "wing"
    planes = {name: ros.node.create_publisher(Odometry, f"{name}/odom", 1) for name in names}
    outsider = ros.node.create_publisher(Odometry, f"{ros.namespace}_2/odom", 1)
    ticks = iter(range(1, 10**6))

    def fly():
        state = odometry(next(ticks) / 20)
        for publisher in (*planes.values(), outsider):
            publisher.publish(state)

    ros.node.create_timer(0.05, fly)
    (pictures, _), frames = watch(ros), ros.listen(TFMessage, "/tf")
    ros.start("visualizer", follow="pilot_12")
    ros.spawn(node_command("visualizer", f"{ros.namespace}/wing", {}))
    expected = {
        "view": {"pilot_3/base_link", "pilot_12/base_link"},
        "wing/view": {"wing/base_link"},
    }
    ros.until(lambda: framers(ros, frames) == expected)
    ros.until(lambda: texts(newest(pictures, "others")) == "pilot_3 | wing")
    assert texts(newest(pictures, "mode")).startswith("pilot_12,")

    ros.node.destroy_publisher(planes.pop("pilot_12"))
    ros.until(lambda: framers(ros, frames)["view"] == {"pilot_3/base_link"})
    ros.until(lambda: not ros.node.count_subscribers(f"{ros.namespace}/pilot_12/odom"))
    ros.until(lambda: len(newest(pictures, "others")) == 3)  # one shape, trail and name


@pytest.mark.skipif(
    not all(map(shutil.which, ("rviz2", "Xvfb", "import"))),
    reason="RViz, Xvfb or ImageMagick is not installed",
)
@pytest.mark.parametrize(
    ("kind", "nodes", "colours"),
    [
        (
            "flight",
            {"plane_sim": {"scenario": "approach"}, "autopilot": {"engaged": True}},
            (MAGENTA, AMBER),
        ),
        ("docking", {"ship_sim": {"scenario": "obstacles"}, "docking_planner": {}}, (GREEN, RED)),
    ],
)
def test_the_real_rviz_shows_each_view(ros, tmp_path, kind, nodes, colours):
    from matplotlib.image import imread

    screen = ros.spawn(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    )
    number = ros.until(lambda: re.search(r"^\d+$", ros.output(screen), re.MULTILINE))[0]
    environment = os.environ | {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
    rviz = ros.spawn(["rviz2", *rviz_arguments(kind, ros.namespace)], env=environment)
    for node, parameters in {**nodes, "visualizer": {}}.items():
        ros.start(node, **parameters)

    def shows_every_colour():
        shot = tmp_path / "shot.png"
        subprocess.run(["import", "-window", "root", f"PNG24:{shot}"], env=environment, check=True)
        pixels = imread(shot)[80:760, 30:1250, :3]
        return all((abs(pixels - each[:3]).max(axis=2) < 0.15).sum() > 20 for each in colours)

    ros.until(shows_every_colour)
    assert rviz.poll() is None
    assert not re.search(r"\[(ERROR|WARN)", ros.output(rviz))
