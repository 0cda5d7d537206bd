"""Stamps, vectors and poses.

Messages are filled in place, since building one builds all that is nested in it. Every
number goes through `float`: an int in a float field is silently corrupted.
"""

from __future__ import annotations

import importlib
import math
from typing import Any

from builtin_interfaces.msg import Time
from geometry_msgs.msg import Point, Pose, Quaternion, Vector3
from std_msgs.msg import Header

from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.geometry import Quat, Vec3
from samp_se_autopilot.topics import Topic


def message_type(topic: Topic) -> Any:
    module, _, name = topic.type.replace("/", ".").rpartition(".")
    return getattr(importlib.import_module(module), name)


def stamp_from_ros(stamp: Time) -> int:
    return int(stamp.sec * SECOND_NS + stamp.nanosec)


def fill_stamp(stamp: Time, stamp_ns: int) -> None:
    stamp.sec, stamp.nanosec = divmod(stamp_ns, SECOND_NS)


def fill_header(header: Header, stamp_ns: int, frame: str) -> None:
    fill_stamp(header.stamp, stamp_ns)
    header.frame_id = frame


def vector_from_ros(vector: Vector3 | Point) -> Vec3:
    return Vec3(vector.x, vector.y, vector.z)


def fill_vector(target: Vector3 | Point, vector: Vec3) -> None:
    target.x, target.y, target.z = float(vector[0]), float(vector[1]), float(vector[2])


def quaternion_from_ros(quaternion: Quaternion) -> Quat:
    """One that is of unit length keeps its last bits, so that a replay is exact."""
    rotation = Quat(quaternion.x, quaternion.y, quaternion.z, quaternion.w)
    return rotation if abs(math.hypot(*rotation) - 1) < 1e-12 else rotation.normalized()


def pose_from_ros(pose: Pose) -> tuple[Vec3, Quat]:
    return vector_from_ros(pose.position), quaternion_from_ros(pose.orientation)


def fill_pose(target: Pose, position: Vec3, orientation: Quat) -> None:
    fill_vector(target.position, position)
    quaternion = target.orientation
    quaternion.x, quaternion.y, quaternion.z, quaternion.w = map(float, orientation)
