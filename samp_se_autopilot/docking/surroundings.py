"""All that a ship must keep clear of, as boxes in the world frame."""

from __future__ import annotations

import enum
import itertools
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from samp_se_autopilot.docking.cuboid import Cuboid
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import Box, Connector, Dock, ShipState
from samp_se_autopilot.geometry import ZERO, Quat, Vec3

ENDLESS_M = 1e6
GROUND_HALF = Vec3(1.0, 100.0, 100.0) * ENDLESS_M
BEHIND_M = 0.3  # less than this below the face is no reason to go around
RISING_S = 4.0
MARGIN_M = 1.0  # kept from everything, except on the last stretch


class Kind(enum.Enum):
    COLUMN = enum.auto()  # what is taken to stand behind every dock; it bars the connector's face
    STATION = enum.auto()  # the hull that the driver reports for it
    GROUND = enum.auto()
    OBSTACLE = enum.auto()


class Solid(NamedTuple):
    kind: Kind
    shape: Cuboid
    part: Box  # of the ship that must stay out of it, in the body frame
    velocity: Vec3 = ZERO  # of those that do not move with the dock

    @property
    def moves_with_dock(self) -> bool:
        return self.kind in (Kind.COLUMN, Kind.STATION)

    @property
    def arm(self) -> float:
        """How far from the centre of mass the part reaches."""
        return self.part.centre.length() + self.part.size.length() / 2

    def drift(self, seconds: float) -> Vec3:
        """Where it will have gone. Ground that is rising is not expected to for long."""
        is_over = self.kind == Kind.GROUND and seconds > RISING_S
        return ZERO if is_over else self.velocity * seconds

    def for_centre(self, attitude: Quat) -> Cuboid:
        """What the centre of mass must stay out of, for a ship in this attitude."""
        return for_centre([self], attitude)[0]

    def gap(self, position: Vec3, attitude: Quat) -> float:
        return self.shape.gap_to(Cuboid.carried(self.part, position, attitude))


def for_centre(solids: Iterable[Solid], attitude: Quat) -> list[Cuboid]:
    """`Solid.for_centre` of each. Most bar the same part, which is then turned only once."""
    boxes = []
    for part, alike in itertools.groupby(solids, attrgetter("part")):
        if part.size == ZERO:
            arm = attitude.rotate(part.centre)
            boxes += [each.shape.moved(-arm) for each in alike]
        else:
            body = Cuboid.carried(part, ZERO, attitude)
            boxes += [each.shape.grown(body) for each in alike]
    return boxes


def solids(
    state: ShipState, connector: Connector, dock: Dock, settings: DockingSettings
) -> list[Solid]:
    """The column comes first."""
    position, _, attitude, _ = state.motion
    face = position + attitude.rotate(connector.position)
    found = [column(dock, settings.station_radius, connector, face)]
    return found + reported(state, dock) if settings.avoid_obstacles else found


def column(dock: Dock, radius: float, connector: Connector, seen_from: Vec3) -> Solid:
    """A square column that holds the round one, and turns a flat side to the viewer."""
    up = dock.axis
    aside = (seen_from - dock.position).across(up)
    outward = aside.unit() if aside.length() > 0.1 else up.perpendicular()
    axes = up, outward, up.cross(outward)
    shape = Cuboid(dock.position - up * ENDLESS_M, axes, Vec3(ENDLESS_M, radius, radius))
    return Solid(Kind.COLUMN, shape, Box(connector.position))


def reported(state: ShipState, dock: Dock) -> list[Solid]:
    """What the driver tells of: the station, the ground and obstacles."""
    hull = state.hull
    found = [Solid(Kind.OBSTACLE, Cuboid.of(box), hull, drift) for box, drift in state.obstacles]
    for other in state.docks:
        if other.id != dock.id and other.hull.size != ZERO:
            shape = Cuboid.carried(other.hull, other.position, other.orientation)
            found.append(Solid(Kind.OBSTACLE, shape, hull, other.velocity))
    # Whatever the dock's own block lies in is its station, unless the driver has named that.
    block = dock.position - dock.axis * BEHIND_M if found else ZERO
    hosts = [solid for solid in found if solid.shape.contains(block)]
    if dock.hull.size != ZERO:
        station = Cuboid.carried(dock.hull, dock.position, dock.orientation)
        found = [s for s in found if s not in hosts or (s.shape.half - station.half).length() > 0.1]
        found.append(Solid(Kind.STATION, station, hull))
    elif hosts:
        found = [s._replace(kind=Kind.STATION) if s in hosts else s for s in found]
    if 0 <= state.height_above_ground < ENDLESS_M and state.gravity != ZERO:
        found.append(_ground(state))
    return found


def terrain_margin(distance: float) -> float:
    """The height to keep this far from either end of a flight: only the ground below is known."""
    return min(distance / 10, 25.0)


def _ground(state: ShipState) -> Solid:
    """Level, at the height of what is straight below."""
    up, depth = -state.gravity.unit(), state.height_above_ground + GROUND_HALF.x
    aside, centre = up.perpendicular(), state.motion.position.plus(up, -depth)
    shape = Cuboid(centre, (up, aside, up.cross(aside)), GROUND_HALF)
    return Solid(Kind.GROUND, shape, state.hull, up * state.ground_rise)
