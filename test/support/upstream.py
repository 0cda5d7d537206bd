"""Upstream's own commands. Source a ROS installation to have them."""

import importlib.util
import shutil

import pytest


def needs_ros2(module="ros2cli"):
    is_there = shutil.which("ros2") and importlib.util.find_spec(module)
    return [pytest.mark.skipif(not is_there, reason=f"ros2, with {module}, is not installed")]


def ros2(ros, *words):
    process = ros.spawn(["ros2", *words])
    ros.exit_status(process)
    return ros.output(process)


def launch(ros, kind, *arguments):
    words = ("samp_se_autopilot", f"{kind}.launch.py", f"namespace:={ros.namespace}", *arguments)
    return ros.spawn(["ros2", "launch", *words])
