"""The solids as a plan sees them: each kept off by a plane in every interval."""

from __future__ import annotations

from operator import itemgetter
from typing import NamedTuple

import numpy as np

from samp_se_autopilot.docking.approach import Approach
from samp_se_autopilot.docking.cuboid import Cuboid
from samp_se_autopilot.docking.optimal.dynamics import ATTITUDE, POSITION, TIME, Array, Trajectory
from samp_se_autopilot.docking.optimal.problem import END, FUNNEL, HULL_PLANES, MOST_TURN, Gate
from samp_se_autopilot.docking.state import Dock
from samp_se_autopilot.docking.surroundings import MARGIN_M, Kind, Solid, column, terrain_margin
from samp_se_autopilot.geometry import ZERO, Quat, Vec3, distance_to_segment

COLUMN_MARGIN_M = 0.35
FUNNEL_MARGIN_M = 0.15
LAST_INTERVALS = 3  # before the funnel, in which a margin gives way to a tight berth
NO_PLANE = (0.0,) * 6 + (-10.0, 0.0)


class Sighting(NamedTuple):
    """A ship's pose some seconds from now, and the dock as it will be then."""

    seconds: float
    dock: Dock
    position: Vec3
    attitude: Quat

    def pose(self, solid: Solid, dock_now: Dock) -> tuple[Vec3, Quat]:
        """Against the solid where it is now: moving the ship back is as moving the solid on."""
        seconds, later, position, attitude = self
        if not solid.moves_with_dock:
            return position - solid.drift(seconds), attitude
        if later is dock_now:
            return position, attitude
        back = dock_now.orientation * later.orientation.inverse()
        return dock_now.position + back.rotate(position - later.position), back * attitude

    def body(self, solid: Solid, dock_now: Dock) -> Cuboid:
        return Cuboid.carried(solid.part, *self.pose(solid, dock_now))


class Plane(NamedTuple):
    room: float  # that the guess leaves
    row: tuple[float, ...]  # as the problem reads it


def planes(approach: Approach, gate: Gate, guess: Trajectory, wariness: float) -> Array:
    """By interval: the column's, then those of the nearest solids. `wariness` widens margins."""
    dock, connector, radius = approach.dock, approach.connector, approach.settings.station_radius
    solids = approach.solids[1:]
    nodes = [_sighting(dock, row) for row in guess.nodes.tolist()]
    out = dock.orientation.rotate(gate.axis) * (gate.entry_height + 3)
    mouth = nodes[END]._replace(position=nodes[END].position + out)
    from_ends = [
        min((each.position - nodes[end].position).length() for end in (0, END)) for each in nodes
    ]

    def plane(index: int, solid: Solid, margin: float) -> Plane:
        room, normal = _parting(solid, [end.body(solid, dock) for end in nodes[index : index + 2]])
        margin = wariness * (margin + solid.arm * MOST_TURN / 32)  # it swings between checks
        if index >= FUNNEL:
            margin = FUNNEL_MARGIN_M
        elif index < FUNNEL // 2:  # a ship that starts near a solid cannot leap away
            start = nodes[0].body(solid, dock).ahead_of(solid.shape, normal)
            margin = min(margin, start * (0.6 + 0.2 * index)) if start > 0 else margin
        elif index >= FUNNEL - LAST_INTERVALS:
            berth = mouth.body(solid, dock).ahead_of(solid.shape, normal)
            margin = min(margin, 0.8 * berth) if berth > 0 else margin
        if solid.kind == Kind.GROUND and index < FUNNEL - LAST_INTERVALS:
            margin += terrain_margin(min(from_ends[index : index + 2]))
        if solid.kind == Kind.GROUND:
            margin += max(solid.drift(end.seconds).length() for end in nodes[index : index + 2])
            solid = solid._replace(velocity=ZERO)
        return Plane(room, _row(solid, dock, normal, margin))

    def nearest(index: int, among: list[Solid]) -> list[Plane]:
        found: list[Plane] = []
        bounds = [_least_room(solid, nodes[index : index + 2], dock) for solid in among]
        for bound, solid in sorted(zip(bounds, among, strict=True), key=itemgetter(0)):
            if len(found) == HULL_PLANES and bound > found[-1].room:
                break
            found = sorted([*found, plane(index, solid, MARGIN_M)])[:HULL_PLANES]
        return found

    anywhere = column(dock, radius, connector, dock.position)
    faces = [node.body(anywhere, dock).centre for node in nodes]
    table = np.tile(NO_PLANE, (END, 1 + min(HULL_PLANES, len(solids)), 1))
    for index in range(END):
        if index < FUNNEL:
            facing = column(dock, radius, connector, (faces[index] + faces[index + 1]) / 2)
            table[index, 0] = plane(index, facing, COLUMN_MARGIN_M).row
        is_trusted = index >= FUNNEL and gate.is_shaft
        binding = [each for each in solids if not is_trusted or each.kind == Kind.OBSTACLE]
        for slot, (_, row) in enumerate(nearest(index, binding), start=1):
            table[index, slot] = row
    return table


def _sighting(dock: Dock, node: list[float]) -> Sighting:
    seconds, offset = node[TIME], dock.orientation.rotate(Vec3(*node[POSITION]))
    attitude = dock.orientation * Quat(*node[ATTITUDE]).normalized()
    return Sighting(
        seconds, dock.after(seconds), dock.position + dock.velocity * seconds + offset, attitude
    )


def _least_room(solid: Solid, ends: list[Sighting], dock: Dock) -> float:
    """A quick bound on what `_parting` could find, from the balls round the two."""
    start, end = (each.pose(solid, dock)[0] for each in ends)
    shape = solid.shape
    return distance_to_segment(shape.centre, start, end) - shape.half.length() - solid.arm


def _parting(solid: Solid, bodies: list[Cuboid]) -> tuple[float, Vec3]:
    """The normal that leaves the most room at both ends of an interval, after that room."""
    shape, normals = solid.shape, [solid.shape.axes[0]]
    if solid.kind != Kind.GROUND:
        first, last = (body.centre for body in bodies)
        grown = shape.grown(bodies[0]._replace(centre=ZERO))
        normals += [grown.outward(first.plus(last - first, step / 4)) for step in range(5)]
        normals += grown.faces_towards(first)
    # The same face is often found several times over.
    return max((min(body.ahead_of(shape, each) for body in bodies), each) for each in set(normals))


def _row(solid: Solid, dock: Dock, normal: Vec3, margin: float) -> tuple[float, ...]:
    offset = (solid.shape.centre - dock.position).dot(normal) + solid.shape.reach(normal) + margin
    local = dock.orientation.unrotate(normal)
    if solid.moves_with_dock:
        return (*local, *ZERO, offset, 0.0)
    return (*ZERO, *local, offset, (solid.velocity - dock.velocity).dot(normal))
