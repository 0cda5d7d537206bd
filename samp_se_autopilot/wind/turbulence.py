"""The random nudges of Southclaws' samp-aviation, without their bias to one side."""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import NamedTuple

from samp_se_autopilot.geometry import ZERO, Vec3
from samp_se_autopilot.settings import setting

RATE_NUDGE = 0.025  # rad/s, drawn anew for every state
GUST_PERIOD_S = 0.7
GUST = 2.5  # m/s; planes feel a fifth of the wind, which makes the original's 0.5 m/s nudge


@dataclass(frozen=True)
class TurbulenceSettings:
    strength: float = setting(1.0, "0 is still air, and 1 the original's nudges", low=0, high=20)
    seed: int = setting(0, "The same seed gives the same nudges", low=0, high=2**31 - 1)


def strength_from_word(text: str) -> str:
    """People say off and on, as well as a number."""
    return {"off": "0", "false": "0", "on": "1", "true": "1"}.get(text.casefold(), text)


class Wind(NamedTuple):
    velocity: Vec3 = ZERO  # of the air, in the world frame
    rates: Vec3 = ZERO  # world frame; added to whatever rate is commanded


CALM = Wind()


class Turbulence:
    def __init__(self, generator: random.Random) -> None:
        self._generator = generator
        self._gust = ZERO
        self._gust_left = 0.0

    def step(self, strength: float, dt: float) -> Wind:
        self._gust_left -= dt
        if self._gust_left <= 0:
            self._gust, self._gust_left = self._draw(), GUST_PERIOD_S
        return Wind(self._gust * (GUST * strength), self._draw() * (RATE_NUDGE * strength))

    def _draw(self) -> Vec3:
        uniform = self._generator.uniform
        return Vec3(uniform(-1, 1), uniform(-1, 1), uniform(-1, 1))
