"""The package under upstream's own tools. Source a ROS installation to run these."""

import os
import shutil
import subprocess

import pytest
from nav_msgs.msg import Odometry

from samp_se_autopilot.msg import AutopilotStatus, DockingStatus
from samp_se_autopilot.paths import install_prefix
from support.data import ROOT
from support.ros import free_port
from support.upstream import launch, needs_ros2, ros2

pytestmark = [*needs_ros2(), pytest.mark.usefixtures("sourced")]


def set_parameter(ros, node, name, value):
    def attempt():  # each command is a new participant, which may not have found the node yet
        words = ("param", "set", "--no-daemon", "--spin-time", "2", f"{ros.namespace}/{node}")
        output = ros2(ros, *words, name, value)
        return "Node not found" not in output and output

    return ros.until(attempt)


def test_launch_a_flight_and_set_its_targets(ros, tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "/**:\n  ros__parameters: {strength: 1, target_altitude: 310}"
    )
    odometry = ros.listen(Odometry, "odom")
    status = ros.listen(AutopilotStatus, "autopilot/status", latched=True)
    arguments = ("aircraft:=shamal", "params_file:=mine.yaml", "use_sim_time:=true")
    running = launch(ros, "flight", *arguments, "real_time_factor:=2")
    ros.until(lambda: status and status[-1].target_altitude == 310)
    assert ros.get("turbulence", "strength") == 1

    assert "Setting parameter failed" in set_parameter(ros, "autopilot", "target_altitude", ".nan")
    assert "successful" in set_parameter(ros, "autopilot", "target_altitude", "350")
    ros.until(lambda: abs(odometry[-1].pose.pose.position.z - 350) < 2)
    assert ros.interrupt(running) == 0
    assert ros.output(running).count("process has finished cleanly") == 4


def test_launch_a_ship_and_send_it_goals(ros):
    status = ros.listen(DockingStatus, "docking_planner/status", latched=True)
    running = launch(ros, "docking", "real_time_factor:=2")
    ros.until(lambda: status and status[-1].ready)

    def send_goal(action, goal):
        kind = f"samp_se_autopilot/action/{action.title()}"
        return ros2(ros, "action", "send_goal", "-f", f"{ros.namespace}/{action}", kind, goal)

    output = send_goal("dock", "{name: home}")
    assert f"phase: {DockingStatus.LANDING}" in output
    assert "status: SUCCEEDED" in output
    save = (f"{ros.namespace}/docking_planner/save_location", "samp_se_autopilot/srv/SaveLocation")
    assert "success=True" in ros2(ros, "service", "call", *save, "{name: '1'}")
    assert "status: SUCCEEDED" in send_goal("undock", "{}")
    assert "successful" in set_parameter(ros, "docking_planner", "target", "1")
    ros.until(lambda: status[-1].docked)
    assert ros.interrupt(running) == 0
    assert ros.output(running).count("process has finished cleanly") == 3


@pytest.mark.parametrize(("kind", "driver"), [("flight", "samp"), ("docking", "space_engineers")])
def test_launch_a_bridge(ros, kind, driver):
    port = free_port()
    running = launch(ros, kind, f"driver:={driver}", f"port:={port}")
    ros.until(lambda: f"listening on 127.0.0.1:{port}" in ros.output(running))
    ros.until(
        lambda: (
            sum(
                name.endswith("_fleet") and ns == ros.namespace
                for name, ns in ros.node.get_node_names_and_namespaces()
            )
            == (2 if driver == "samp" else 1)
        )
    )
    assert ros.interrupt(running) == 0
    assert "process has died" not in ros.output(running)


def test_arguments_are_described_and_checked(ros):
    command = ("launch", "samp_se_autopilot", "flight.launch.py")
    assert "'turbulence':\n        off, or" in ros2(ros, *command, "--show-args")
    assert "aircraft must be dodo" in ros2(ros, *command, "aircraft:=747")


@pytest.mark.skipif(not shutil.which("colcon"), reason="colcon is not installed")
def test_colcon_builds_a_working_workspace(monkeypatch):
    for name in ("AMENT_PREFIX_PATH", "LD_LIBRARY_PATH", "PYTHONPATH"):
        ours = (str(install_prefix()), str(ROOT))
        kept = [each for each in os.environ[name].split(os.pathsep) if not each.startswith(ours)]
        monkeypatch.setenv(name, os.pathsep.join(kept))
    subprocess.run(["colcon", "build", "--paths", ROOT], check=True)
    script = "source install/setup.bash && ros2 pkg executables samp_se_autopilot && which samp-se"
    output = subprocess.check_output(["bash", "-c", script], text=True)
    assert "samp_se_autopilot docking_planner" in output
    assert "install/samp_se_autopilot/bin/samp-se" in output
