"""The docking planner's parameters."""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass
from typing import NamedTuple

from samp_se_autopilot.docking.controller import CONTROLLERS
from samp_se_autopilot.settings import setting


class Pace(NamedTuple):
    """What a speed setting means."""

    speed_limit: float  # relative to the dock, m/s
    braking_share: float  # of the greatest reverse thrust, that a burn is planned with
    approach_height: float  # of the waypoint above the dock's face, m
    settling_time: float  # of the last stretch, s; speed at contact is the gap divided by this
    plan_share: float  # of the thrust and torque that the ship has shown, that a plan may use
    contact_speed: float  # that a plan arrives with, m/s


PACES = {
    1: Pace(10.0, 0.60, 5.0, 0.60, 0.60, 1.00),
    2: Pace(math.inf, 0.89, 4.0, 0.35, 0.95, 1.70),
    3: Pace(math.inf, 0.93, 3.5, 0.32, 0.98, 1.85),
}


@dataclass(frozen=True)
class AttitudeGains:
    p: float = setting(5.0, "Attitude PID: rate per radian of error, 1/s", low=0.1, high=20)
    i: float = setting(0.5, "Attitude PID: rate per accumulated error, 1/s²", low=0, high=20)
    d: float = setting(0.05, "Attitude PID: share of the present rate taken off", low=0, high=0.9)


@dataclass(frozen=True)
class DockingSettings:
    target: str = setting("", "Set a name to dock there, or empty to cancel; clears at the end")
    controller: str = setting("optimal", "The guidance law", choices=CONTROLLERS.names)
    speed_setting: int = setting(2, "1 is cinematic, 2 classic, 3 breakneck", low=1, high=3)
    top_speed: float = setting(100.0, "Speed limit relative to the dock, m/s", low=0.5, high=10_000)
    clearance: float = setting(0.0, "Extra height for the approach point, m", low=0, high=1000)
    station_radius: float = setting(
        10.0, "Behind its face, the station is solid this far from the axis, m", low=0, high=10_000
    )
    avoid_obstacles: bool = setting(
        True, "Keep the hull clear of the station, ground and obstacles that the driver reports"
    )
    keep_heading: bool = setting(True, "Dock at the heading that a location was saved with")
    retries: int = setting(2, "How often a failed docking is tried again", low=0, high=10)
    phase_time_limit: float = setting(
        60.0, "Time a phase may take beyond thrice the estimated flight, s", low=0, high=3600
    )
    lock_time_limit: float = setting(
        5.0, "Time for a connector to lock at the dock, or to unlock, s", low=1, high=600
    )
    resume_within: float = setting(
        2.0, "Longest loss of state that a goal survives, s", low=0, high=60
    )
    locations_file: str = setting(
        "", "Where locations are saved; empty is the user's data folder", read_only=True
    )
    attitude: AttitudeGains = AttitudeGains()

    @functools.cached_property
    def pace(self) -> Pace:
        """The speed setting, with `top_speed` and `clearance` applied."""
        pace = PACES[self.speed_setting]
        limit, height = min(pace.speed_limit, self.top_speed), pace.approach_height + self.clearance
        return pace._replace(speed_limit=limit, approach_height=height)
