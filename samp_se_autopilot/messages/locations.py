"""Saved locations and their routes."""

from __future__ import annotations

from samp_se_autopilot import msg
from samp_se_autopilot.docking.locations import Location, Route
from samp_se_autopilot.messages.berths import quaternion_to_ros, waypoint_to_ros
from samp_se_autopilot.messages.common import fill_pose


def location_to_ros(location: Location) -> msg.Location:
    message = msg.Location(
        names=list(location.names),
        connector_id=location.ship_connector,
        dock_id=location.dock_connector,
        ship_orientation=quaternion_to_ros(location.ship_orientation_xyzw),
        routes=[_route_to_ros(route) for route in location.routes if route.waypoints],
    )
    fill_pose(message.dock_pose, location.dock_position_m, location.dock_orientation_xyzw)
    return message


def _route_to_ros(route: Route) -> msg.Route:
    return msg.Route(
        name=route.name, waypoints=[waypoint_to_ros(each.waypoint()) for each in route.waypoints]
    )
