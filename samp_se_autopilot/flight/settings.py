"""The autopilot's parameters."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

from samp_se_autopilot.flight.controller import CONTROLLERS
from samp_se_autopilot.flight.state import CEILING, HeadingConvention
from samp_se_autopilot.settings import InputError, setting

HIGHEST = 10_000.0  # m


def _rate(per_game_step: float, description: str) -> float:
    """The original gives its rates in radians per fiftieth of a second."""
    default = round(math.degrees(per_game_step * 50), 2)
    return setting(default, f"{description}, °/s", low=0, high=90)  # type: ignore[no-any-return]


@dataclass(frozen=True)
class ClassicSettings:
    altitude_window: float = setting(
        76.2, "Altitude error inside which the climb eases off, m", low=1, high=1000
    )
    max_pitch_deg: float = setting(15.0, "Pitch outside the altitude window", low=0, high=60)
    pitch_window_deg: float = setting(
        10.0, "Pitch error inside which the pitch rate eases off", low=0.1, high=90
    )
    pitch_rate_deg: float = _rate(0.010, "Pitch rate outside the pitch window")
    heading_window_deg: float = setting(
        15.0, "Heading error inside which the turn eases off", low=0.1, high=180
    )
    max_roll_deg: float = setting(15.0, "Bank outside the heading window", low=0, high=60)
    roll_window_deg: float = setting(
        3.0, "Bank error inside which the roll rate eases off", low=0.1, high=90
    )
    roll_rate_deg: float = _rate(0.006, "Roll rate outside the roll window")
    yaw_rate_deg: float = _rate(0.002, "Yaw rate outside the heading window")
    back_pressure_deg: float = _rate(0.001, "Nose-up rate added while rolling")
    trim_deg: float | Literal["auto"] = setting(
        "auto", "Nose-down pitch of level flight; auto goes by the aircraft", low=-20, high=20
    )


@dataclass(frozen=True)
class PredictiveSettings:
    max_pitch_deg: float = setting(15.1, "Steepest pitch, up or down", low=6, high=40)
    max_bank_deg: float = setting(15.2, "Steepest bank", low=5, high=45)
    max_slip_deg: float = setting(4.65, "Most sideslip, which quickens a turn", low=0.5, high=10)
    max_rate_deg: float = setting(44.9, "Fastest rotation commanded, °/s", low=10, high=90)
    max_acceleration_deg: float = setting(
        300.0, "Fastest change of the command, °/s²", low=60, high=1000
    )
    release_speed: float = setting(
        22.0, "Once it has flown the plane, it keeps it down to this speed, m/s", low=0, high=100
    )


@dataclass(frozen=True)
class AutopilotSettings:
    engaged: bool = setting(False, "Whether the autopilot flies the plane")
    target_altitude: float | Literal["hold"] = setting(
        "hold", "Altitude to fly at, m; hold keeps the present one", low=0, high=HIGHEST
    )
    target_heading_deg: float | Literal["hold"] = setting(
        "hold", "Heading or track to fly; hold keeps the present one", low=-360, high=360
    )
    heading_convention: HeadingConvention = setting(
        "compass", "How target_heading_deg is read: 90 is east by compass, and west in gta"
    )
    vertical_mode: Literal["auto", "altitude", "vertical_speed"] = setting(
        "auto", "auto takes a route's or an approach's altitudes, and is otherwise altitude"
    )
    vertical_speed: float = setting(
        5.0,
        "Of that mode, m/s. Its sign counts only while target_altitude is hold",
        low=-30,
        high=30,
    )
    lateral_mode: Literal["heading", "track", "route", "approach"] = setting(
        "heading", "What steers left and right"
    )
    route: str = setting("", "A route's name, or waypoints as x y z; x y z, in metres")
    runway: str = setting("easter_bay", "The name of the runway to approach")
    decision_height: float = setting(
        30.0, "Height above the runway at which an approach hands back, m", low=5, high=300
    )
    navigation_file: str = setting("", "A file of your own runways and routes", read_only=True)
    floor: float = setting(0.0, "Altitude never to descend through, m", low=0, high=HIGHEST)
    ceiling: float = setting(
        CEILING, "Highest target accepted, m; the default is the game's", low=10, high=HIGHEST
    )
    takeover: bool = setting(True, "Whether the pilot's stick is blended in")
    controller: str = setting("predictive", "The control law", choices=CONTROLLERS.names)
    min_speed: float = setting(
        25.72, "Steering starts above this speed, and a climb keeps it, m/s", low=0, high=100
    )
    resume_within: float = setting(
        6.0, "Longest loss of state after which control resumes by itself, s", low=0, high=60
    )
    predictive: PredictiveSettings = PredictiveSettings()
    classic: ClassicSettings = ClassicSettings()

    def __post_init__(self) -> None:
        if self.target_altitude != "hold":
            self.check_altitude(self.target_altitude, "a target of")
        self.check_altitude(self.floor, "a floor of")

    def check_altitude(self, altitude: float, what: str) -> None:
        if altitude > self.ceiling:
            why = ", where the game takes away thrust and lift" * (self.ceiling == CEILING)
            raise InputError(
                f"{what} {altitude:g} m is above the ceiling of {self.ceiling:g} m{why}"
            )

    @property
    def release_speed(self) -> float:
        """At or below this, a plane that is being flown is left to its pilot."""
        if self.controller == "predictive":
            return min(self.min_speed, self.predictive.release_speed)
        return self.min_speed

    @property
    def path(self) -> str:
        """The route or the runway, if the lateral mode follows one."""
        mode = self.lateral_mode
        return self.route if mode == "route" else self.runway if mode == "approach" else ""
