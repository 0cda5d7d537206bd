"""Boxes in space: how far apart two are, and whether one is in the way."""

from __future__ import annotations

import itertools
import math
from typing import NamedTuple

from samp_se_autopilot.docking.state import Box
from samp_se_autopilot.geometry import Quat, Vec3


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
        axes = (attitude * orientation).axes()
        return Cuboid(position + attitude.rotate(centre), axes, size * 0.5)

    def local(self, point: Vec3) -> Vec3:
        return (point - self.centre).along(self.axes)

    def vector(self, components: Vec3) -> Vec3:
        x, y, z = self.axes
        return x * components.x + y * components.y + z * components.z

    def reach(self, direction: Vec3) -> float:
        """How far it extends from its centre along a unit vector."""
        (x, y, z), (long, wide, tall) = direction.along(self.axes), self.half
        return abs(x) * long + abs(y) * wide + abs(z) * tall

    def ahead_of(self, other: Cuboid, direction: Vec3) -> float:
        """The room between the two along a unit vector. Negative if they overlap along it."""
        between = (self.centre - other.centre).dot(direction)
        return between - self.reach(direction) - other.reach(direction)

    def outside_by(self, point: Vec3) -> float:
        """How far a point is past the nearest face's plane. Negative inside."""
        (x, y, z), half = self.local(point), self.half
        return max(abs(x) - half.x, abs(y) - half.y, abs(z) - half.z)

    def faces_towards(self, point: Vec3) -> list[Vec3]:
        """The normals of the three faces on the point's side."""
        sides = zip(self.axes, self.local(point), strict=True)
        return [axis if side >= 0 else -axis for axis, side in sides]

    def outward(self, point: Vec3) -> Vec3:
        """The way in which a point's distance from the box grows fastest."""
        local = self.local(point)
        excess = Vec3(*map(abs, local)) - self.half
        most = max(excess)
        shares = [max(each, 0.0) if most > 0 else float(each == most) for each in excess]
        return self.vector(Vec3(*map(math.copysign, shares, local))).unit()

    def gap_to(self, other: Cuboid) -> float:
        """At most the distance between the two, and negative only if they overlap."""
        between = other.centre - self.centre

        def along(axis: Vec3) -> float:
            return abs(between.dot(axis)) - self.reach(axis) - other.reach(axis)

        gap = max(map(along, self.axes))
        if gap > 0:
            return gap
        crosses = (a.cross(b) for a, b in itertools.product(self.axes, other.axes))
        edges = [each.unit() for each in crosses if each.length() > 1e-6]
        return max(gap, *map(along, (*other.axes, *edges)))

    def grown(self, body: Cuboid) -> Cuboid:
        """Holds every place for a body's origin at which it could touch this box."""
        extra = Vec3(*map(body.reach, self.axes))
        return Cuboid(self.centre - body.centre, self.axes, self.half + extra)

    def padded(self, margin: float) -> Cuboid:
        return Cuboid(self.centre, self.axes, self.half + Vec3(margin, margin, margin))

    def crossing(self, start: Vec3, end: Vec3) -> tuple[float, float] | None:
        """The shares of a segment at which it enters and leaves the box, if it does."""
        enters, leaves = 0.0, 1.0
        steps = zip(self.local(start), (end - start).along(self.axes), self.half, strict=True)
        for origin, step, half in steps:
            if abs(step) > 1e-12:
                first, second = (-half - origin) / step, (half - origin) / step
                enters = max(enters, min(first, second))
                leaves = min(leaves, max(first, second))
            elif abs(origin) >= half:
                return None
        return (enters, leaves) if enters < leaves else None
