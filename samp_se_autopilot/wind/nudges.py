"""The random nudges of Southclaws' samp-aviation, without their bias to one side."""

from __future__ import annotations

import random

from samp_se_autopilot.geometry import ZERO, Vec3

RATE_NUDGE = 0.025  # rad/s, drawn anew for every state
PUSH_PERIOD_S = 0.7
PUSH = 2.5  # m/s; planes feel a fifth of the wind, which makes the original's 0.5 m/s nudge


class Nudges:
    def __init__(self, generator: random.Random) -> None:
        self._generator = generator
        self._push = ZERO
        self._push_left = 0.0

    def advance(self, strength: float, dt: float) -> tuple[Vec3, Vec3]:
        """The air's velocity and rates."""
        self._push_left -= dt
        if self._push_left <= 0:
            self._push, self._push_left = self._draw(), PUSH_PERIOD_S
        return self._push * (PUSH * strength), self._draw() * (RATE_NUDGE * strength)

    def _draw(self) -> Vec3:
        uniform = self._generator.uniform
        return Vec3(uniform(-1, 1), uniform(-1, 1), uniform(-1, 1))
