"""The docking planner's parameters."""

from __future__ import annotations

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


PACES = {
    1: Pace(speed_limit=10.0, braking_share=0.6, approach_height=5.0, settling_time=0.6),
    2: Pace(speed_limit=math.inf, braking_share=0.87, approach_height=4.0, settling_time=0.35),
    3: Pace(speed_limit=math.inf, braking_share=0.93, approach_height=3.5, settling_time=0.32),
}


@dataclass(frozen=True)
class AttitudeGains:
    p: float = setting(5.0, "Attitude PID: rate per radian of error, 1/s", low=0.1, high=20)
    i: float = setting(0.5, "Attitude PID: rate per accumulated error, 1/s²", low=0, high=20)
    d: float = setting(0.05, "Attitude PID: share of the present rate taken off", low=0, high=0.9)


@dataclass(frozen=True)
class DockingSettings:
    target: str = setting("", "Set a name to dock there, or empty to cancel; clears at the end")
    controller: str = setting("classic", "The guidance law", choices=CONTROLLERS.names)
    speed_setting: int = setting(2, "1 is cinematic, 2 classic, 3 breakneck", low=1, high=3)
    top_speed: float = setting(100.0, "Speed limit relative to the dock, m/s", low=0.5, high=10_000)
    clearance: float = setting(0.0, "Extra height for the approach point, m", low=0, high=1000)
    station_radius: float = setting(
        10.0, "Behind its face, the station is solid this far from the axis, m", low=0, high=10_000
    )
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

    @property
    def pace(self) -> Pace:
        """The speed setting, with `top_speed` and `clearance` applied."""
        limit, share, height, settling = PACES[self.speed_setting]
        return Pace(min(limit, self.top_speed), share, height + self.clearance, settling)
