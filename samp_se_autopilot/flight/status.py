"""What the autopilot says of itself."""

from __future__ import annotations

import enum
from typing import NamedTuple

from samp_se_autopilot.flight.state import HeadingConvention, LateralMode, Protection, VerticalMode


class Mode(enum.IntEnum):
    DISENGAGED = 0
    WAITING = 1  # engaged, but sending nothing, for the reason given
    FLYING = 2


class FlightStatus(NamedTuple):
    mode: Mode
    reason: str
    controller: str
    target_altitude: float | None  # None until one is set, or is being held
    target_yaw: float | None
    heading_convention: HeadingConvention
    vertical_mode: VerticalMode = VerticalMode.ALTITUDE
    lateral_mode: LateralMode = LateralMode.HEADING
    vertical_speed: float = 0.0  # as set, in that mode
    path: str = ""  # the route or the runway, as set, in those modes
    waypoint: int = 0  # the one being flown to, counted from 1; 0 off a route
    protection: Protection = Protection.NONE
    takeover: bool = False

    @property
    def summary(self) -> str:
        return ": ".join(filter(None, (self.mode.name.lower(), self.reason)))

    @property
    def modes(self) -> str:
        words = [self.vertical_mode.name, self.lateral_mode.name]
        words += [f"waypoint {self.waypoint}"] * bool(self.waypoint)
        words += [f"{self.protection.name} protection"] * bool(self.protection)
        words += ["pilot has the stick"] * self.takeover
        return ", ".join(words).lower().replace("_", " ")
