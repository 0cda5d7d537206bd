"""Saved locations."""

from __future__ import annotations

from samp_se_autopilot import msg
from samp_se_autopilot.docking.locations import Location
from samp_se_autopilot.messages.common import fill_pose


def location_to_ros(location: Location) -> msg.Location:
    message = msg.Location(
        names=list(location.names),
        connector_id=location.ship_connector,
        dock_id=location.dock_connector,
    )
    fill_pose(message.dock_pose, location.dock_position_m, location.dock_orientation_xyzw)
    return message
