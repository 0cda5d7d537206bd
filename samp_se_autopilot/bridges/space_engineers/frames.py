"""Between the game's axes and ours.

The game's world is right-handed and has no fixed up, so it is kept as it is. A grid's axes
are X right, Y up and Z backward; ours are x forward, y left and z up.
"""

from __future__ import annotations

import math

from samp_se_autopilot.docking.state import Box
from samp_se_autopilot.geometry import Quat, Vec3


def vector_from_grid(vector: Vec3) -> Vec3:
    return Vec3(-vector.z, -vector.x, vector.y)


def vector_to_grid(vector: Vec3) -> Vec3:
    return Vec3(-vector.y, vector.z, -vector.x)


def sizes_from_grid(sizes: Vec3) -> Vec3:
    """For what has no sign along an axis: lengths, and moments of inertia."""
    return Vec3(sizes.z, sizes.x, sizes.y)


def thrusts_from_grid(positive: Vec3, negative: Vec3) -> tuple[Vec3, Vec3]:
    return Vec3(negative.z, negative.x, positive.y), Vec3(positive.z, positive.x, negative.y)


def attitude_from_axes(forward: Vec3, up: Vec3) -> Quat:
    """From a world matrix's Forward and Up. NaN unless they are unit vectors at right angles."""
    if not math.isclose(forward.cross(up).length(), 1.0, abs_tol=0.01):
        return Quat(math.nan, math.nan, math.nan, math.nan)
    return Quat.facing(forward.unit(), up)


def relative_to(origin: tuple[Vec3, Quat], pose: tuple[Vec3, Quat]) -> tuple[Vec3, Quat]:
    """A pose in the world, as seen from another."""
    return origin[1].unrotate(pose[0] - origin[0]), origin[1].inverse() * pose[1]


def box_from_grid(origin: tuple[Vec3, Quat], pose: tuple[Vec3, Quat], size: Vec3) -> Box:
    return Box(*relative_to(origin, pose), sizes_from_grid(size))
