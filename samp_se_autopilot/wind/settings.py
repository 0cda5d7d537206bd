"""The turbulence node's parameters."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from samp_se_autopilot.settings import setting

Severity = Literal["light", "moderate", "severe"]


@dataclass(frozen=True)
class TurbulenceSettings:
    strength: float | Severity = setting(
        1.0,
        "A word is Dryden turbulence. A number scales the original's nudges, and 0 is none",
        low=0,
        high=20,
    )
    seed: int = setting(0, "The same seed gives the same wind", low=0, high=2**31 - 1)
    wind_speed: float = setting(0.0, "Of the steady wind, m/s", low=0, high=50)
    wind_from_deg: float = setting(
        270.0, "Where the steady wind comes from, by compass", low=-360, high=360
    )
    gust_speed: float = setting(0.0, "The peak of each gust, m/s; 0 is none", low=0, high=30)
    gust_duration: float = setting(4.0, "How long a gust lasts, s", low=1, high=60)
    gust_lull: float = setting(10.0, "Mean time from one gust to the next, s", low=0, high=3600)
    wingspan: float = setting(
        9.144, "A longer wing is rotated less by Dryden turbulence, m", low=3, high=100
    )
    gusts_only: bool = setting(
        False, "Leave out the steady wind; true for a game's pilots", read_only=True
    )

    @property
    def is_calm(self) -> bool:
        return not (self.strength or self.gust_speed or (self.wind_speed and not self.gusts_only))


def strength_from_word(text: str) -> str:
    """People say off and on, as well as a strength."""
    return {"off": "0", "false": "0", "on": "1", "true": "1"}.get(text.casefold(), text)
