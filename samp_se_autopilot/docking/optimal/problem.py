"""What the minimum-time problem is given.

Its frame has the dock's axes and origin at the start, and carries on at the dock's velocity
then. The flight is cut into intervals of any length, in four stretches: through open space,
down the funnel, into the capture zone, and to rest there. Only the first three are timed.
"""

from __future__ import annotations

from typing import NamedTuple

from samp_se_autopilot.geometry import Quat, Vec3

# The node at which each stretch begins, and the last.
FUNNEL, CAPTURE, CAPTURED, END = 16, 18, 19, 21
HULL_PLANES = 3  # the most in one interval
MOST_TURN = 0.7  # rad² in an interval, beyond which Simpson's rule is too coarse


class Limits(NamedTuple):
    """What a plan may use of the ship."""

    positive: Vec3  # m/s²
    negative: Vec3
    last_thrust: list[float]  # both of those, from the interval before the funnel on
    inertia: Vec3  # over the torque: times the angular acceleration, it is at most 1
    turning: float  # rad/s²
    rate: float
    damping: float
    speed_cap: float  # in the world
    top_speed: float  # relative to the dock


class Gate(NamedTuple):
    """Where a plan ends, in the dock's frame. Heights are of the face, above `position`."""

    is_dock: bool  # or else the feedback law flies on from here
    position: Vec3
    axis: Vec3
    attitude: Quat
    entry_height: float  # at which the funnel begins
    entry_speed: float  # the most, in it
    slope: float  # its radius is this times the height,
    throat: float  # plus this
    tilt: float  # the most from `attitude` in it, in radians,
    twist: float  # and the most about the axis by the time of capture
    entry_twist: float  # and before that
    capture_height: float  # from which the ship is slow
    capture_speed: float
    capture_rate: float
    rest_height: float
    end_speed: float  # not zero at the start of a route

    @property
    def is_shaft(self) -> bool:
        """Whether the funnel is a tube, that leads into the station's outline."""
        return not self.slope


class Problem(NamedTuple):
    limits: Limits
    gate: Gate
    connector: Vec3
    hull_centre: Vec3
    hull_half: Vec3
    frame_velocity: Vec3  # in the world
    orbit: tuple[Vec3, Vec3, Vec3, Vec3]  # the dock's, as in `Dock.orbit`
