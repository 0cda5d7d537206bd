"""Boxes in space: how far apart two are, and whether one is in the way."""

from __future__ import annotations

import itertools
from math import copysign, dist
from typing import NamedTuple

from samp_se_autopilot.docking.state import Box
from samp_se_autopilot.geometry import IDENTITY, ZERO, Quat, Triple, Vec3


class Cuboid(NamedTuple):
    centre: Vec3
    axes: tuple[Vec3, Vec3, Vec3]
    half: Vec3  # of its size along each axis

    @staticmethod
    def of(box: Box) -> Cuboid:
        return Cuboid(box.centre, box.orientation.axes(), box.size * 0.5)

    @staticmethod
    def carried(box: Box, position: Vec3, attitude: Quat) -> Cuboid:
        """A box that is given in the frame of something with this pose."""
        centre, orientation, size = box
        axes = (attitude if orientation == IDENTITY else attitude * orientation).axes()
        centre = position if centre == ZERO else position + attitude.rotate(centre)
        return Cuboid(centre, axes, size * 0.5)

    def local(self, point: Vec3) -> Triple:
        centre = self.centre
        return self._resolved((point.x - centre.x, point.y - centre.y, point.z - centre.z))

    def vector(self, components: Vec3) -> Vec3:
        x, y, z = self.axes
        return (x * components.x).plus(y, components.y).plus(z, components.z)

    def reach(self, direction: Vec3) -> float:
        """How far it extends from its centre along a unit vector."""
        (x, y, z), (long, wide, tall) = self._resolved(direction), self.half
        return abs(x) * long + abs(y) * wide + abs(z) * tall

    def ahead_of(self, other: Cuboid, direction: Vec3) -> float:
        """The room between the two along a unit vector. Negative if they overlap along it."""
        between = self.centre.dot(direction) - other.centre.dot(direction)
        return between - self.reach(direction) - other.reach(direction)

    def outside_by(self, point: Vec3) -> float:
        """How far a point is past the nearest face's plane. Negative inside."""
        (x, y, z), half = self.local(point), self.half
        return max(abs(x) - half.x, abs(y) - half.y, abs(z) - half.z)

    def beyond_ball(self, point: Vec3) -> float:
        """How far a point is from the ball round the box: quick, and never too much."""
        return dist(point, self.centre) - self.half.length()

    def contains(self, point: Vec3) -> bool:
        return self.beyond_ball(point) < 0.0 and self.outside_by(point) < 0.0

    def faces_towards(self, point: Vec3) -> list[Vec3]:
        """The normals of the three faces on the point's side."""
        sides = zip(self.axes, self.local(point), strict=True)
        return [axis if side >= 0 else -axis for axis, side in sides]

    def outward(self, point: Vec3) -> Vec3:
        """The way in which a point's distance from the box grows fastest."""
        (x, y, z), half = self.local(point), self.half
        excess = abs(x) - half.x, abs(y) - half.y, abs(z) - half.z
        most = max(excess)
        a, b, c = [max(each, 0.0) if most > 0.0 else float(each == most) for each in excess]
        return self.vector(Vec3(copysign(a, x), copysign(b, y), copysign(c, z))).unit()

    def gap_to(self, other: Cuboid) -> float:
        """At most the distance between the two, and negative only if they overlap."""
        (x, y, z), (first, second, third), half = self.local(other.centre), self.axes, self.half
        gap = max(
            abs(x) - half.x - other.reach(first),
            abs(y) - half.y - other.reach(second),
            abs(z) - half.z - other.reach(third),
        )
        if gap > 0.0:
            return gap
        between = other.centre - self.centre

        def along(axis: Vec3) -> float:
            return abs(between.dot(axis)) - self.reach(axis) - other.reach(axis)

        crosses = (a.cross(b) for a, b in itertools.product(self.axes, other.axes))
        edges = [each.unit() for each in crosses if each.length() > 1e-6]
        return max(gap, *map(along, (*other.axes, *edges)))

    def grown(self, body: Cuboid) -> Cuboid:
        """Holds every place for a body's origin at which it could touch this box."""
        (x, y, z), (long, wide, tall) = self.axes, self.half
        half = Vec3(long + body.reach(x), wide + body.reach(y), tall + body.reach(z))
        return Cuboid(self.centre - body.centre, self.axes, half)

    def moved(self, offset: Vec3) -> Cuboid:
        return Cuboid(self.centre + offset, self.axes, self.half)

    def padded(self, margin: float) -> Cuboid:
        return Cuboid(self.centre, self.axes, self.half + Vec3(margin, margin, margin))

    def crossing(self, start: Vec3, end: Vec3, margin: float = 0.0) -> tuple[float, float] | None:
        """The shares of a segment at which it enters and leaves the padded box, if it does."""
        enters, leaves, first, last = 0.0, 1.0, self.local(start), self.local(end)
        for axis in range(3):
            origin, step, half = first[axis], last[axis] - first[axis], self.half[axis] + margin
            if abs(step) > 1e-12:
                half = copysign(half, step)
                enters = max(enters, (-half - origin) / step)
                leaves = min(leaves, (half - origin) / step)
                if enters >= leaves:
                    return None
            elif abs(origin) >= half:
                return None
        return enters, leaves

    def _resolved(self, vector: Triple) -> Triple:
        """A vector's components along the axes."""
        (x, y, z), ((ax, ay, az), (bx, by, bz), (cx, cy, cz)) = vector, self.axes
        return x * ax + y * ay + z * az, x * bx + y * by + z * bz, x * cx + y * cy + z * cz
