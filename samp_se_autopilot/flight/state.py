"""What a flight controller is told, and what it answers."""

from __future__ import annotations

import enum
import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from samp_se_autopilot.geometry import Quat, Vec3, is_finite, wrap_angle
from samp_se_autopilot.settings import setting

HeadingConvention = Literal["compass", "gta"]

GRAVITY = 20.0  # m/s², in San Andreas
CEILING = 800.0  # m; above it the game takes away thrust and lift


class VerticalMode(enum.IntEnum):
    ALTITUDE = 0
    VERTICAL_SPEED = 1
    ROUTE = 2
    GLIDE_SLOPE = 3


class LateralMode(enum.IntEnum):
    HEADING = 0
    TRACK = 1
    ROUTE = 2
    CIRCLE = 3  # round the end of a route
    APPROACH = 4
    DOWNWIND = 5  # making room for an approach


class Protection(enum.IntEnum):
    NONE = 0
    LOW_SPEED = 1
    FLOOR = 2
    CEILING = 3


class PlaneState(NamedTuple):
    """One sample. The world is east-north-up, and the body forward-left-up."""

    stamp_ns: int
    position: Vec3
    attitude: Quat
    velocity: Vec3  # in the world frame
    aircraft: str = ""  # empty unless the driver names it

    def fault(self) -> str:
        if math.hypot(*self.position, *self.attitude) < 1e100 and math.hypot(*self.velocity) < 1000:
            return ""
        is_wild = is_finite(self.position, self.attitude, self.velocity)
        return "it is faster than 1000 m/s" if is_wild else "it is not finite, or has no attitude"


@dataclass(frozen=True)
class Controls:
    """What the pilot holds."""

    throttle: float = setting(1.0, "1 accelerates, 0 is no key, -1 brakes", low=-1, high=1)
    gear_up: bool = setting(True, "Whether the gear is raised, where it can be")
    elevator: float = setting(0.0, "Stick: positive is nose up", low=-1, high=1)
    aileron: float = setting(0.0, "Stick: positive is right wing down", low=-1, high=1)
    rudder: float = setting(0.0, "Pedals: positive is nose right", low=-1, high=1)


class Target(NamedTuple):
    """A law that heeds only the first two still flies every mode, if loosely."""

    altitude: float
    yaw: float  # anticlockwise from east
    climb_rate: float = 0.0  # at which `altitude` is moving, m/s
    turn_rate: float = 0.0  # at which `yaw` is moving, rad/s
    vertical_speed: float = math.inf  # the most to climb or descend at, m/s
    is_track: bool = False  # whether `yaw` is for the path over the ground, and not the nose
    floor: float = -math.inf  # not to be sunk through, even to keep up speed


class Internals(NamedTuple):
    """A law's working, for plots. Signs are as in AutopilotInternals.msg; NaN is "not used"."""

    altitude_progress: float = math.nan
    target_pitch: float = math.nan
    pitch_progress: float = math.nan
    heading_offset: float = math.nan
    heading_progress: float = math.nan
    target_roll: float = math.nan
    roll_progress: float = math.nan
    round_trip: float = math.nan


class Steering(NamedTuple):
    rates: Vec3  # body frame, rad/s
    internals: Internals = Internals()
    is_short_of_speed: bool = False  # so it climbs less than it was asked to, or glides


def yaw_from_heading(degrees: float, convention: HeadingConvention = "compass") -> float:
    left_of_north = degrees if convention == "gta" else -degrees
    return wrap_angle(math.radians(90.0 + left_of_north))


def heading_from_yaw(yaw: float, convention: HeadingConvention = "compass") -> float:
    left_of_north = math.degrees(yaw) - 90.0
    # Rounded, so that a hair's breadth short of north reads 0 and not 360.
    return round(left_of_north if convention == "gta" else -left_of_north, 9) % 360.0
