"""The autopilot's parameters."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

from samp_se_autopilot.flight.controller import CONTROLLERS
from samp_se_autopilot.flight.state import HeadingConvention
from samp_se_autopilot.settings import setting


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
class AutopilotSettings:
    engaged: bool = setting(False, "Whether the autopilot flies the plane")
    target_altitude: float | Literal["hold"] = setting(
        "hold", "Altitude to fly at, m; hold keeps the present one", low=0, high=10_000
    )
    target_heading_deg: float | Literal["hold"] = setting(
        "hold", "Heading to fly; hold keeps the present one", low=-360, high=360
    )
    heading_convention: HeadingConvention = setting(
        "compass", "How target_heading_deg is read: 90 is east by compass, and west in gta"
    )
    controller: str = setting("classic", "The control law", choices=CONTROLLERS.names)
    min_speed: float = setting(
        25.72, "No commands are sent at or below this speed, m/s", low=0, high=100
    )
    resume_within: float = setting(
        6.0, "Longest loss of state after which control resumes by itself, s", low=0, high=60
    )
    classic: ClassicSettings = ClassicSettings()
