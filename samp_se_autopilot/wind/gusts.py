"""Separate gusts, each shaped 1 − cos, from random directions and at random times."""

from __future__ import annotations

import math
import random

from samp_se_autopilot.geometry import ZERO, Vec3
from samp_se_autopilot.wind.settings import TurbulenceSettings

STEEPEST = math.radians(30)  # above or below the horizontal


class Gusts:
    """Progress is kept as a share of the gust or the lull, so that settings change smoothly."""

    def __init__(self, generator: random.Random) -> None:
        self._generator = generator
        self._progress = 0.0  # to 1 through the gust, and on to 2 through the lull
        self._begin()

    def advance(self, settings: TurbulenceSettings, dt: float) -> tuple[Vec3, Vec3]:
        """The air's velocity and acceleration, in the world frame."""
        while True:
            is_blowing = self._progress < 1
            length = settings.gust_duration if is_blowing else settings.gust_lull * self._lull
            left = ((1 if is_blowing else 2) - self._progress) * length
            if dt < left:
                self._progress += dt / length
                break
            dt -= left
            if is_blowing:
                self._progress = 1.0
            else:
                self._begin()
        if not is_blowing:
            return ZERO, ZERO
        peak, angle = self._direction * settings.gust_speed, math.tau * self._progress
        return peak * ((1 - math.cos(angle)) / 2), peak * (math.pi * math.sin(angle) / length)

    def _begin(self) -> None:
        uniform = self._generator.uniform
        bearing, tilt = uniform(0, math.tau), uniform(-STEEPEST, STEEPEST)
        self._direction = Vec3(math.cos(bearing), math.sin(bearing), math.tan(tilt)).unit()
        self._lull, self._progress = uniform(0.5, 1.5), 0.0
