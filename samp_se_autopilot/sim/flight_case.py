"""The schema of a file of flight cases."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

from samp_se_autopilot.flight.state import Controls, Target
from samp_se_autopilot.settings import InputError, setting
from samp_se_autopilot.sim.aircraft import fleet

NORTH = math.pi / 2
START_SPEED = 50.0  # m/s


@dataclass(frozen=True)
class PlaneSetup(Controls):
    """A plane that starts level and heading north, and the player's machine and link."""

    aircraft: str = setting("dodo", "Which plane", choices=fleet, read_only=True)
    altitude_m: float = setting(300.0, "Where it starts", low=1, high=5000, read_only=True)
    fps: float = setting(
        60.0, "The game's frame rate, which changes its physics", low=17, high=500, read_only=True
    )
    round_trip_s: float = setting(
        0.15, "Time from a sample to its command", low=0, high=2, read_only=True
    )


@dataclass(frozen=True)
class FlightCase(PlaneSetup):
    """The targets hold the starting altitude and heading, and then take one step."""

    id: str = setting("flight", "Names the case, and its trace")
    description: object = None
    hold_s: float = setting(0.0, "Time before the step", low=0, high=3600)
    climb_m: float = setting(0.0, "The step in altitude", low=-5000, high=5000)
    turn_left_deg: float = setting(0.0, "The step in heading", low=-180, high=180)
    duration_s: float = setting(70.0, "Time after the step", low=1, high=3600)
    turbulence: float = setting(0.0, "Strength of the turbulence", low=0, high=20)
    seed: int = setting(0, "Seed of the turbulence", low=0, high=2**31 - 1)

    @property
    def first_target(self) -> Target:
        return Target(self.altitude_m, NORTH)

    @property
    def stepped_target(self) -> Target:
        return Target(self.altitude_m + self.climb_m, NORTH + math.radians(self.turn_left_deg))

    def __post_init__(self) -> None:
        if self.stepped_target.altitude < 0:
            raise InputError("climb_m takes the target below the ground")


@dataclass(frozen=True)
class FlightFile:
    format: Literal["flight-cases/1"]
    cases: tuple[FlightCase, ...]
    description: object = None
    conventions: object = None
