"""What a flight controller is told, and what it answers."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from samp_se_autopilot.geometry import Quat, Vec3, is_finite, wrap_angle
from samp_se_autopilot.settings import setting

HeadingConvention = Literal["compass", "gta"]


class PlaneState(NamedTuple):
    """One sample. The world is east-north-up, and the body forward-left-up."""

    stamp_ns: int
    position: Vec3
    attitude: Quat
    velocity: Vec3  # in the world frame
    aircraft: str = ""  # empty unless the driver names it

    def fault(self) -> str:
        usable = is_finite(self.position, self.attitude, self.velocity)
        return "" if usable else "it is not finite, or has no attitude"


@dataclass(frozen=True)
class Controls:
    """What the pilot holds."""

    throttle: float = setting(1.0, "1 accelerates, 0 is no key, -1 brakes", low=-1, high=1)
    gear_up: bool = setting(True, "Whether the gear is raised, where it can be")
    elevator: float = setting(0.0, "Stick: positive is nose up", low=-1, high=1)
    aileron: float = setting(0.0, "Stick: positive is right wing down", low=-1, high=1)
    rudder: float = setting(0.0, "Pedals: positive is nose right", low=-1, high=1)


class Target(NamedTuple):
    altitude: float
    yaw: float  # anticlockwise from east


class Internals(NamedTuple):
    """A law's working, for plots. Signs are as in AutopilotInternals.msg; NaN is "not used"."""

    altitude_progress: float = math.nan
    target_pitch: float = math.nan
    pitch_progress: float = math.nan
    heading_offset: float = math.nan
    heading_progress: float = math.nan
    target_roll: float = math.nan
    roll_progress: float = math.nan


class Steering(NamedTuple):
    rates: Vec3  # body frame, rad/s
    internals: Internals = Internals()


def yaw_from_heading(degrees: float, convention: HeadingConvention = "compass") -> float:
    left_of_north = degrees if convention == "gta" else -degrees
    return wrap_angle(math.radians(90.0 + left_of_north))


def heading_from_yaw(yaw: float, convention: HeadingConvention = "compass") -> float:
    left_of_north = math.degrees(yaw) - 90.0
    # Rounded, so that a hair's breadth short of north reads 0 and not 360.
    return round(left_of_north if convention == "gta" else -left_of_north, 9) % 360.0
