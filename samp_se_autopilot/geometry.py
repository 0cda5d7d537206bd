"""Vectors and rotations, in SI units and REP 103 axes.

These are tuples of floats because a control step is about a hundred operations on three
numbers, where NumPy's cost per call outweighs the arithmetic several times over. Constants are
floats too, since the interpreter has a fast path only for two of a kind.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import NamedTuple

_new = tuple.__new__  # skips the generated constructor, a third of an operation's cost

type Triple = tuple[float, float, float]  # a Vec3, or the plain tuple of an inner loop
type Quaternion = tuple[float, float, float, float]  # likewise for a Quat


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def wrap_angle(angle: float) -> float:
    """The same direction, within ±π."""
    return math.remainder(angle, math.tau)


class Vec3(NamedTuple):
    x: float
    y: float
    z: float

    def __add__(self, other: Vec3) -> Vec3:  # type: ignore[override]
        return _new(Vec3, (self[0] + other[0], self[1] + other[1], self[2] + other[2]))

    def __sub__(self, other: Vec3) -> Vec3:
        return _new(Vec3, (self[0] - other[0], self[1] - other[1], self[2] - other[2]))

    def __mul__(self, scale: float) -> Vec3:  # type: ignore[override]
        return _new(Vec3, (self[0] * scale, self[1] * scale, self[2] * scale))

    def __truediv__(self, scale: float) -> Vec3:
        return _new(Vec3, (self[0] / scale, self[1] / scale, self[2] / scale))

    def __neg__(self) -> Vec3:
        return _new(Vec3, (-self[0], -self[1], -self[2]))

    def plus(self, other: Vec3, scale: float) -> Vec3:
        """`self + other * scale`, in half the time."""
        (x, y, z), (dx, dy, dz) = self, other
        return _new(Vec3, (x + dx * scale, y + dy * scale, z + dz * scale))

    def dot(self, other: Vec3) -> float:
        return self[0] * other[0] + self[1] * other[1] + self[2] * other[2]

    def cross(self, other: Vec3) -> Vec3:
        ax, ay, az = self
        bx, by, bz = other
        return _new(Vec3, (ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx))

    def times(self, other: Vec3) -> Vec3:
        """The product, component by component."""
        return _new(Vec3, (self[0] * other[0], self[1] * other[1], self[2] * other[2]))

    def length(self) -> float:
        return math.hypot(self[0], self[1], self[2])

    def unit(self) -> Vec3:
        """The direction. The zero vector has none, and stays zero."""
        x, y, z = self
        length = math.hypot(x, y, z)
        return _new(Vec3, (x / length, y / length, z / length)) if length else self

    def limited(self, longest: float) -> Vec3:
        length = math.hypot(self[0], self[1], self[2])
        return self * (longest / length) if length > longest else self

    def towards(self, goal: Vec3, longest: float) -> Vec3:
        """The goal, or as far that way as the longest step goes."""
        distance = math.dist(self, goal)
        return goal if distance <= longest else self.plus(goal - self, longest / distance)

    def clamped(self, low: float, high: float) -> Vec3:
        """With each component kept within the bounds."""
        x, y, z = self
        return _new(Vec3, (clamp(x, low, high), clamp(y, low, high), clamp(z, low, high)))

    def across(self, axis: Vec3) -> Vec3:
        """The part at right angles to a unit axis."""
        (x, y, z), (ax, ay, az) = self, axis
        along = x * ax + y * ay + z * az
        return _new(Vec3, (x - ax * along, y - ay * along, z - az * along))

    def angle_to(self, other: Vec3) -> float:
        return math.atan2(math.hypot(*self.cross(other)), self.dot(other))

    def perpendicular(self) -> Vec3:
        """A unit vector at right angles to this unit vector: the most upward, or else forward."""
        return (Z_AXIS if abs(self.z) < 0.99 else X_AXIS).across(self).unit()


as_vec3: Callable[[Triple], Vec3] = functools.partial(_new, Vec3)
"""`Vec3(*triple)` in half the time, for what runs in every frame."""

ZERO = Vec3(0.0, 0.0, 0.0)
X_AXIS = Vec3(1.0, 0.0, 0.0)
Y_AXIS = Vec3(0.0, 1.0, 0.0)
Z_AXIS = Vec3(0.0, 0.0, 1.0)


class Quat(NamedTuple):
    """A rotation. As an attitude, it turns body vectors into the world frame."""

    x: float
    y: float
    z: float
    w: float

    @staticmethod
    def from_rotation_vector(rotation: Triple) -> Quat:
        return _new(Quat, _from_vector(rotation))

    @staticmethod
    def from_euler(roll: float, pitch: float, yaw: float) -> Quat:
        """Angles as in REP 103: positive pitch is nose down, and yaw is zero at east."""
        turn = Quat.from_rotation_vector
        return turn(Z_AXIS * yaw) * turn(Y_AXIS * pitch) * turn(X_AXIS * roll)

    @staticmethod
    def between(start: Vec3, end: Vec3) -> Quat:
        """The shortest rotation that takes one unit vector to another."""
        axis = start.cross(end)
        axis = axis.unit() if axis.length() > 1e-12 else start.perpendicular()
        return Quat.from_rotation_vector(axis * start.angle_to(end))

    @staticmethod
    def facing(forward: Vec3, up: Vec3) -> Quat:
        """The attitude with its x axis along `forward` and its z axis nearest to `up`."""
        pointed = Quat.between(X_AXIS, forward)
        _, left, above = pointed.unrotate(up)
        return pointed * Quat.from_rotation_vector(X_AXIS * math.atan2(-left, above))

    def __mul__(self, other: Quat) -> Quat:  # type: ignore[override]
        return _new(Quat, _product(self, other))

    def inverse(self) -> Quat:
        return _new(Quat, (-self[0], -self[1], -self[2], self[3]))

    def normalized(self) -> Quat:
        """At unit length. One of zero length is no rotation at all, and becomes NaN."""
        return _normalized(self)

    def rotate(self, vector: Triple) -> Vec3:
        """From the body frame to the world."""
        return _rotate(self, vector, 1.0)

    def unrotate(self, vector: Triple) -> Vec3:
        """From the world frame to the body."""
        return _rotate(self, vector, -1.0)

    def forward(self) -> Vec3:
        """The body's x, in the world frame."""
        x, y, z, w = self
        return _new(
            Vec3, (1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w))
        )

    def upward(self) -> Triple:
        """The world's z, in the body frame."""
        x, y, z, w = self
        return 2.0 * (x * z - w * y), 2.0 * (y * z + w * x), 1.0 - 2.0 * (x * x + y * y)

    def axes(self) -> tuple[Vec3, Vec3, Vec3]:
        """The body's x, y and z, in the world frame."""
        x, y, z, w = self
        xx, yy, zz, x2, y2 = 2.0 * x * x, 2.0 * y * y, 2.0 * z * z, 2.0 * x, 2.0 * y
        xy, xz, yz, xw, yw, zw = x2 * y, x2 * z, y2 * z, x2 * w, y2 * w, 2.0 * z * w
        return (
            _new(Vec3, (1.0 - yy - zz, xy + zw, xz - yw)),
            _new(Vec3, (xy - zw, 1.0 - xx - zz, yz + xw)),
            _new(Vec3, (xz + yw, yz - xw, 1.0 - xx - yy)),
        )

    def turn_to(self, other: Quaternion) -> Vec3:
        """The rotation vector, in the body frame, that makes this attitude the other."""
        x, y, z, w = self
        return _to_vector(_product((-x, -y, -z, w), other))

    def turned(self, rotation: Triple) -> Quat:
        """This attitude after turning by a rotation vector given in the body frame."""
        return _normalized(_product(self, _from_vector(rotation)))

    def rotation_vector(self) -> Vec3:
        """Axis times angle, the short way round."""
        return _to_vector(self)

    def euler(self) -> tuple[float, float, float]:
        """Roll, pitch and yaw: the inverse of `from_euler`."""
        ahead, left, above = self.upward()
        return math.atan2(left, above), -math.asin(clamp(ahead, -1.0, 1.0)), self.yaw()

    def yaw(self) -> float:
        x, y, z, w = self
        return math.atan2(2.0 * (w * z + x * y), 1.0 - 2.0 * (y * y + z * z))


IDENTITY = Quat(0.0, 0.0, 0.0, 1.0)


def _product(first: Quaternion, second: Quaternion) -> Quaternion:
    (ax, ay, az, aw), (bx, by, bz, bw) = first, second
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def _from_vector(rotation: Triple) -> Quaternion:
    x, y, z = rotation
    angle = math.hypot(x, y, z)
    scale = math.sin(angle * 0.5) / angle if angle else 0.5
    return x * scale, y * scale, z * scale, math.cos(angle * 0.5)


def _to_vector(turn: Quaternion) -> Vec3:
    x, y, z, w = turn
    sine = math.hypot(x, y, z)
    scale = math.copysign(2.0 * math.atan2(sine, abs(w)) / sine, w) if sine else 0.0
    return _new(Vec3, (x * scale, y * scale, z * scale))


def _normalized(turn: Quaternion) -> Quat:
    x, y, z, w = turn
    length = math.hypot(x, y, z, w) or math.nan
    return _new(Quat, (x / length, y / length, z / length, w / length))


def _rotate(turn: Quat, vector: Triple, sense: float) -> Vec3:
    x, y, z, w = turn
    vx, vy, vz = vector
    w *= sense
    tx, ty, tz = 2.0 * (y * vz - z * vy), 2.0 * (z * vx - x * vz), 2.0 * (x * vy - y * vx)
    return _new(
        Vec3,
        (
            vx + w * tx + y * tz - z * ty,
            vy + w * ty + z * tx - x * tz,
            vz + w * tz + x * ty - y * tx,
        ),
    )


def distance_to_segment(point: Vec3, start: Vec3, end: Vec3) -> float:
    leg = end - start
    share = clamp((point - start).dot(leg) / (leg.dot(leg) or 1.0), 0.0, 1.0)
    return (start.plus(leg, share) - point).length()


def is_finite(*groups: tuple[float, ...]) -> bool:
    """Whether every number is finite, and small enough that squaring it stays so."""
    total = 0.0
    for group in groups:
        total += math.hypot(*group)
    return total < 1e100
