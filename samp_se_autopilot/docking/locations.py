"""Saved locations and their routes, and the file that they are kept in."""

from __future__ import annotations

import fcntl
import math
import reprlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

from samp_se_autopilot.docking.goals import Code, Refusal
from samp_se_autopilot.docking.state import (
    MAX_WAYPOINTS,
    Connector,
    ConnectorStatus,
    ShipState,
    Waypoint,
    face_in_dock_frame,
)
from samp_se_autopilot.documents import blaming, read_document, write_document
from samp_se_autopilot.geometry import Quat, Vec3
from samp_se_autopilot.settings import InputError, file_keys, parse, setting

MAX_NAMES = 500
MAX_NAME_LENGTH = 1000
MAX_WAYPOINTS_IN_FILE = 1000  # the planner reads it all between two control steps
MAX_VALUES = 100_000  # more than those limits allow, so that a wrong file is soon refused
LEAST_SPACING_M = 0.5


@dataclass(frozen=True)
class WaypointSpec:
    """A waypoint as it is written in a file."""

    position_m: Vec3 = setting(description="Of the ship's connector's face, in the dock's frame")
    orientation_xyzw: Quat | None = setting(
        None, "Of the ship there, in the dock's frame; the docking attitude if left out"
    )
    speed_mps: float | None = setting(
        None, "The limit from here to the next waypoint; none if left out", low=0.5, high=10_000
    )

    def waypoint(self) -> Waypoint:
        return Waypoint(self.position_m, self.orientation_xyzw, self.speed_mps or math.inf)


def check_route(waypoints: Sequence[WaypointSpec]) -> None:
    """Raise `InputError` if there are too many, or if two make no leg to fly."""
    if len(waypoints) > MAX_WAYPOINTS:
        raise InputError(f"a route has more waypoints than the limit of {MAX_WAYPOINTS}")
    for number, (before, after) in enumerate(pairwise(waypoints), 2):
        if (after.position_m - before.position_m).length() < LEAST_SPACING_M:
            raise InputError(f"waypoint {number} is within {LEAST_SPACING_M} m of the one before")


@dataclass(frozen=True)
class Route:
    name: str
    waypoints: tuple[WaypointSpec, ...]  # in the order flown on the way in

    def __post_init__(self) -> None:
        check_route(self.waypoints)


@dataclass(frozen=True)
class Location:
    names: tuple[str, ...]
    ship_connector: str
    dock_connector: str
    dock_position_m: Vec3
    dock_orientation_xyzw: Quat
    ship_orientation_xyzw: Quat  # as it was docked, in the dock's frame
    routes: tuple[Route, ...] = ()

    def __post_init__(self) -> None:
        names = set(self.names)
        for name, uses in Counter(route.name for route in self.routes).items():
            if name not in names:
                raise InputError(f"there is a route for {name!r}, which is not among the names")
            if uses > 1:
                raise InputError(f"there are two routes for {name!r}")

    def route(self, name: str) -> tuple[WaypointSpec, ...]:
        return next((route.waypoints for route in self.routes if route.name == name), ())

    def route_for(
        self, name: str, connector_id: str, connectors: Sequence[Connector]
    ) -> tuple[WaypointSpec, ...]:
        """The route of any of the ship's connectors that takes the hull along the same path."""
        mounts = {each.id: each.position for each in connectors}
        # A connector that has gone was most likely rebuilt where it stood.
        if connector_id == self.ship_connector or {connector_id, self.ship_connector} - set(mounts):
            return self.route(name)
        shift = mounts[connector_id] - mounts[self.ship_connector]

        def moved(old: WaypointSpec) -> WaypointSpec:
            attitude = old.orientation_xyzw or self.ship_orientation_xyzw
            return WaypointSpec(old.position_m + attitude.rotate(shift), attitude, old.speed_mps)

        return tuple(map(moved, self.route(name)))

    def with_route(self, name: str, waypoints: tuple[WaypointSpec, ...]) -> Location:
        others = tuple(route for route in self.routes if route.name != name)
        return replace(self, routes=(*others, Route(name, waypoints)) if waypoints else others)


@dataclass(frozen=True)
class _Contents:
    format: Literal["docking-locations/1"]
    locations: tuple[Location, ...]

    def __post_init__(self) -> None:
        names = Counter(name for location in self.locations for name in location.names)
        if len(names) > MAX_NAMES:
            raise InputError(f"more names than the limit of {MAX_NAMES}")
        for name, uses in names.items():
            if len(name) > MAX_NAME_LENGTH:
                raise InputError(f"a name is longer than the limit of {MAX_NAME_LENGTH} characters")
            if uses > 1:
                raise InputError(f"the name {name!r} is given twice")
        routes = (route for location in self.locations for route in location.routes)
        if sum(len(route.waypoints) for route in routes) > MAX_WAYPOINTS_IN_FILE:
            raise InputError(f"more waypoints in all than the limit of {MAX_WAYPOINTS_IN_FILE}")


def location_here(state: ShipState, name: str) -> Location:
    """Where the ship is docked, or is near enough to lock."""
    for connector in sorted(state.connectors, key=lambda each: each.status, reverse=True):
        dock = state.dock(connector.dock_id)
        if dock and connector.status != ConnectorStatus.UNCONNECTED:
            docked = dock.orientation.inverse() * state.motion.attitude
            return Location((name,), connector.id, dock.id, dock.position, dock.orientation, docked)
    raise InputError("the ship is not docked, so there is no location to save")


def waypoint_here(state: ShipState, location: Location, speed: float) -> WaypointSpec:
    """Where the ship is now, seen from the location's dock. A speed of 0 is no limit."""
    limit = file_keys(WaypointSpec)["speed_mps"].parse(speed or None, "the speed limit, in m/s,")
    connector, dock = state.connector(location.ship_connector), state.dock(location.dock_connector)
    if connector is None:
        raise InputError("the connector that the location was saved with is gone, or switched off")
    if dock is None:
        raise InputError("that dock is not being reported: dock there or set off for it, first")
    if connector.status == ConnectorStatus.CONNECTED:
        raise InputError("the ship is docked: fly out to where the route begins, and record inward")
    x, y, z = face_in_dock_frame(state.motion, connector, dock)
    position = Vec3(round(x, 3), round(y, 3), round(z, 3))
    return WaypointSpec(position, dock.orientation.inverse() * state.motion.attitude, limit)


def unknown_location(name: str, known: list[str]) -> Refusal:
    listing = reprlib.Repr()
    listing.maxlist = 20
    message = f"no location is named {reprlib.repr(name)}; the names are {listing.repr(known)}"
    return Refusal(Code.UNKNOWN_LOCATION, message)


class LocationStore:
    """The file is the only copy. It is read for each use, so that edits by hand count."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def locations(self) -> tuple[Location, ...]:
        try:
            with blaming(self.path):
                if not self.path.exists():
                    return ()
                return parse(_Contents, read_document(self.path, MAX_VALUES)).locations
        except InputError as error:
            advice = "The file has been left as it is: mend it, or move it away"
            raise Refusal(Code.LOCATIONS_UNREADABLE, f"{error}. {advice}") from None

    def save(self, new: Location, connectors: Sequence[Connector] = ()) -> None:
        """Add a location, or names to it. Any other that had those names loses them.

        A name that stays at its dock keeps its route, even with another of the `connectors`.
        """

        def add(locations: list[Location]) -> list[Location]:
            others, saved = [], new
            for old in (each for each in locations if each.dock_connector == new.dock_connector):
                for name in (each for each in new.names if old.route(each)):
                    route = old.route_for(name, new.ship_connector, connectors)
                    saved = saved.with_route(name, route)
            for old in _without(locations, new.names):
                if (old.ship_connector, old.dock_connector) == pair:
                    names, routes = old.names + saved.names, old.routes + saved.routes
                    saved = replace(saved, names=names, routes=routes)
                else:
                    others.append(old)
            return [*others, saved]

        pair = new.ship_connector, new.dock_connector
        self._update(add)

    def forget(self, name: str) -> None:
        def remove(locations: list[Location]) -> list[Location]:
            _named(locations, name)
            return _without(locations, (name,))

        self._update(remove)

    def add_waypoint(self, name: str, state: ShipState, speed: float) -> int:
        """Add where the ship is to the end of a name's route, and return the route's length."""

        def extended(old: Location) -> tuple[WaypointSpec, ...]:
            return (*old.route(name), waypoint_here(state, old, speed))

        return len(self._reroute(name, extended))

    def clear_route(self, name: str) -> None:
        self._reroute(name, lambda _: ())

    def clear(self) -> None:
        self._update(lambda _: [])

    def _reroute(
        self, name: str, route: Callable[[Location], tuple[WaypointSpec, ...]]
    ) -> tuple[WaypointSpec, ...]:
        def change(locations: list[Location]) -> list[Location]:
            old = _named(locations, name)
            return [old.with_route(name, route(old)) if each is old else each for each in locations]

        return _named(self._update(change), name).route(name)

    def _update(self, change: Callable[[list[Location]], list[Location]]) -> tuple[Location, ...]:
        path = self.path.resolve()  # so that a symbolic link is written through, not replaced
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.with_name(f".{path.name}.lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)  # planners may share a file
                contents = _Contents("docking-locations/1", tuple(change(list(self.locations()))))
                write_document(path, asdict(contents, dict_factory=_as_written))
        except OSError as error:
            raise InputError(f"{self.path} cannot be written: {error.strerror}") from None
        return contents.locations


def _named(locations: Sequence[Location], name: str) -> Location:
    for location in locations:
        if name in location.names:
            return location
    raise unknown_location(name, [each for location in locations for each in location.names])


def _without(locations: list[Location], names: tuple[str, ...]) -> list[Location]:
    """A route goes with its name, and a location with its last name."""
    left = []
    for old in locations:
        if kept := tuple(name for name in old.names if name not in names):
            routes = tuple(route for route in old.routes if route.name in kept)
            left.append(replace(old, names=kept, routes=routes))
    return left


def _as_written(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """Without what is optional and absent, and with waypoints short enough to edit."""
    record = {key: value for key, value in fields if value is not None}
    if record.get("routes") == ():
        del record["routes"]
    if "orientation_xyzw" in record:
        record["orientation_xyzw"] = [round(each, 6) for each in record["orientation_xyzw"]]
    return record
