"""Headings and waypoints, in a dock's frame."""

from __future__ import annotations

import math

from geometry_msgs.msg import Quaternion

from samp_se_autopilot import msg
from samp_se_autopilot.docking.state import Berth, Waypoint
from samp_se_autopilot.geometry import IDENTITY, Quat
from samp_se_autopilot.messages.common import fill_vector, quaternion_from_ros, vector_from_ros


def fill_berth(message: msg.DockConnector, berth: Berth) -> None:
    if berth.attitude:
        message.has_ship_orientation = True
        message.ship_orientation = quaternion_to_ros(berth.attitude)
    if berth.route:
        message.route = list(map(waypoint_to_ros, berth.route))


def berth_from_ros(message: msg.DockConnector) -> Berth:
    attitude = (
        quaternion_from_ros(message.ship_orientation) if message.has_ship_orientation else None
    )
    return Berth(attitude, tuple(map(_waypoint_from_ros, message.route)))


def waypoint_to_ros(waypoint: Waypoint) -> msg.Waypoint:
    message = msg.Waypoint(
        has_orientation=waypoint.attitude is not None,
        orientation=quaternion_to_ros(waypoint.attitude or IDENTITY),
        speed=float(waypoint.speed) if waypoint.speed < math.inf else 0.0,
    )
    fill_vector(message.position, waypoint.position)
    return message


def _waypoint_from_ros(message: msg.Waypoint) -> Waypoint:
    attitude = quaternion_from_ros(message.orientation) if message.has_orientation else None
    speed = message.speed if message.speed > 0 else math.inf
    return Waypoint(vector_from_ros(message.position), attitude, speed)


def quaternion_to_ros(rotation: Quat) -> Quaternion:
    x, y, z, w = map(float, rotation)
    return Quaternion(x=x, y=y, z=z, w=w)
