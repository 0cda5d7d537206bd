"""Saved locations and their routes."""

from __future__ import annotations

from geometry_msgs.msg import Quaternion

from samp_se_autopilot import msg
from samp_se_autopilot.docking.locations import Location, Route, WaypointSpec
from samp_se_autopilot.geometry import IDENTITY, Quat
from samp_se_autopilot.messages.common import fill_pose, fill_vector


def location_to_ros(location: Location) -> msg.Location:
    message = msg.Location(
        names=list(location.names),
        connector_id=location.ship_connector,
        dock_id=location.dock_connector,
        ship_orientation=_quaternion(location.ship_orientation_xyzw),
        routes=[_route_to_ros(route) for route in location.routes if route.waypoints],
    )
    fill_pose(message.dock_pose, location.dock_position_m, location.dock_orientation_xyzw)
    return message


def _route_to_ros(route: Route) -> msg.Route:
    return msg.Route(name=route.name, waypoints=list(map(_waypoint_to_ros, route.waypoints)))


def _waypoint_to_ros(waypoint: WaypointSpec) -> msg.Waypoint:
    message = msg.Waypoint(
        has_orientation=waypoint.orientation_xyzw is not None,
        orientation=_quaternion(waypoint.orientation_xyzw or IDENTITY),
        speed=float(waypoint.speed_mps or 0),
    )
    fill_vector(message.position, waypoint.position_m)
    return message


def _quaternion(rotation: Quat) -> Quaternion:
    x, y, z, w = map(float, rotation)
    return Quaternion(x=x, y=y, z=z, w=w)
