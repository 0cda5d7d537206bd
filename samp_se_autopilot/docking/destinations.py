"""From what a user asks for, a name or a pose, to a connector, a dock and the way there."""

from __future__ import annotations

import reprlib
from collections.abc import Sequence

from samp_se_autopilot.docking.goals import Code, Destination, Refusal
from samp_se_autopilot.docking.locations import Location, unknown_location
from samp_se_autopilot.docking.state import Berth, Dock, ShipState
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
            connector_id = connector_id or location.ship_connector
            return Destination(
                name, connector_id, dock, _berth(location, name, connector_id, state)
            )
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


def way_out(name: str, saved: Sequence[Location], state: ShipState) -> Berth:
    """The berth to undock along: that of `name`, or else of the first name here with a route."""
    locked = state.locked_connector
    if locked is None:
        return Berth()
    if name:
        destination = by_name(name, saved, state, locked.id)
        if destination.dock.id != locked.dock_id:
            message = f"the ship is not docked at {reprlib.repr(name)}"
            raise Refusal(Code.DOCKED_ELSEWHERE, message)
        return destination.berth
    here = (each for each in saved if each.dock_connector == locked.dock_id)
    for location in sorted(here, key=lambda each: each.ship_connector != locked.id):
        if routed := [each for each in location.names if location.route(each)]:
            return _berth(location, routed[0], locked.id, state)
    return Berth()


def _berth(location: Location, name: str, connector_id: str, state: ShipState) -> Berth:
    route = location.route_for(name, connector_id, state.connectors)
    # The attitude that mated one connector need not mate another.
    attitude = location.ship_orientation_xyzw if connector_id == location.ship_connector else None
    return Berth(attitude, tuple(each.waypoint() for each in route))


def _first_connector(state: ShipState) -> str:
    if not state.connectors:
        raise Refusal(Code.INCAPABLE, "the ship has no connector")
    return state.connectors[0].id
