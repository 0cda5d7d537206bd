"""The visualizer's parameters, the names of its frames, and how to open RViz on them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from samp_se_autopilot.paths import config_folder
from samp_se_autopilot.settings import InputError, setting


@dataclass(frozen=True)
class VisualizerSettings:
    follow: str = setting(
        "", "The vehicle that the camera follows, such as pilot_3; empty is the first found"
    )
    frame_rate: float = setting(20.0, "Most pictures drawn in a second", low=1, high=60)
    trail_duration: float = setting(
        60.0, "How far back a trail goes, s; 0 draws none", low=0, high=3600
    )

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[\w/]*", self.follow, re.ASCII):
            allowed = "a vehicle's namespace, such as pilot_3"
            raise InputError(f"follow must be {allowed}, not {self.follow[:40]!r}")


def view_frame(namespace: str) -> str:
    """The frame of the picture, which moves with the vehicle that is followed."""
    return f"{namespace}/view".lstrip("/")


def body_frame(namespace: str) -> str:
    return f"{namespace}/base_link".lstrip("/")


def rviz_arguments(kind: str, namespace: str) -> list[str]:
    """All that follows `rviz2`. It ends among the ROS arguments, so that more can be added."""
    view, namespace = config_folder() / "rviz" / f"{kind}.rviz", namespace.strip("/")
    return ["-d", str(view), "-f", view_frame(namespace), "--ros-args", "-r", f"__ns:=/{namespace}"]
