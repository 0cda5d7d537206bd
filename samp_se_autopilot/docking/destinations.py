"""From what a user asks for, a name or a pose, to a connector and a dock."""

from __future__ import annotations

from collections.abc import Sequence

from samp_se_autopilot.docking.goals import Code, Destination, Refusal
from samp_se_autopilot.docking.locations import Location, unknown_location
from samp_se_autopilot.docking.state import Dock, ShipState
from samp_se_autopilot.geometry import Quat, Vec3

SAME_DOCK_M = 0.5


def by_name(
    name: str, saved: Sequence[Location], state: ShipState, connector_id: str = ""
) -> Destination:
    """A saved location, or else a dock that the driver reports under that name."""
    for location in saved:
        if name in location.names:
            pose = location.dock_position_m, location.dock_orientation_xyzw
            dock = Dock(location.dock_connector, name, *pose)
            return Destination(name, connector_id or location.ship_connector, dock)
    for dock in state.docks:
        if name and dock.name == name:
            return Destination(name, connector_id or _first_connector(state), dock)
    known = [each for location in saved for each in location.names]
    raise unknown_location(name, sorted({*known, *(d.name for d in state.docks if d.name)}))


def by_pose(
    position: Vec3, orientation: Quat, state: ShipState, connector_id: str = ""
) -> Destination:
    """A dock that stands still, unless the driver reports one there: then it is followed."""
    dock = Dock("", "", position, orientation)
    if dock.fault():
        raise Refusal(Code.INVALID_GOAL, "the pose is not finite, or has no orientation")
    for reported in state.docks:
        same_place = (reported.position - position).length() < SAME_DOCK_M
        if same_place and reported.axis.dot(dock.axis) > 0.9:
            return Destination(reported.name, connector_id or _first_connector(state), reported)
    return Destination("", connector_id or _first_connector(state), dock)


def _first_connector(state: ShipState) -> str:
    if not state.connectors:
        raise Refusal(Code.INCAPABLE, "the ship has no connector")
    return state.connectors[0].id
