"""The command lines of ROS's own programs."""

from __future__ import annotations

import shutil
from collections.abc import Mapping
from pathlib import Path

from samp_se_autopilot.display.settings import rviz_arguments
from samp_se_autopilot.paths import config_folder
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.topics import REPLAY

LISTENERS_START_S = 2


def rviz(kind: str, namespace: str) -> list[str]:
    if not shutil.which("rviz2"):
        raise InputError("rviz:=true needs rviz2, which comes with ROS and is not on the PATH")
    return ["rviz2", *rviz_arguments(kind, namespace)]


def bag_record(node_name: str, folder: Path, pattern: str, use_sim_time: bool) -> list[str]:
    return [
        *("ros2", "bag", "record", f"--output={folder}", f"--regex={pattern}"),
        *("--storage=mcap", f"--storage-config-file={config_folder() / 'mcap.yaml'}"),
        *(f"--node-name={node_name}", "--disable-keyboard-controls"),
        *["--use-sim-time"] * use_sim_time,
    ]


def bag_play(
    bag: Path, names: Mapping[str, str], rate: float, loop: bool, start_offset: float, paused: bool
) -> list[str]:
    """Only the topics in `names` are played, each under its new name."""
    return [
        *("ros2", "bag", "play", str(bag), "--topics", *names),
        *("--remap", f"__ns:={REPLAY}", *[f"{old}:={new}" for old, new in names.items()]),
        *("--clock=100", f"--rate={rate}", f"--start-offset={start_offset}"),
        "--disable-keyboard-controls",
        "--start-paused" if paused else f"--delay={LISTENERS_START_S}",
        *["--loop"] * loop,
    ]


def bag_resume() -> list[str]:
    service = f"{REPLAY}/rosbag2_player/resume"
    return ["ros2", "service", "call", service, "rosbag2_interfaces/srv/Resume"]
