"""Joining a line over the ground, on an arc that the plane can fly, and staying on it."""

from __future__ import annotations

import math
from typing import NamedTuple

from samp_se_autopilot.flight.state import GRAVITY
from samp_se_autopilot.geometry import Triple, Vec3, clamp

BANK_USED = 0.9  # of the limit; the rest, and sideslip, are for wind and for catching up
CLOSING_S = 1.5  # the time constant of the last few metres
SQUARE = math.pi / 2


class Line:
    def __init__(self, through: Vec3, yaw: float) -> None:
        self.through, self.yaw = through, yaw
        self._east, self._north = math.cos(yaw), math.sin(yaw)

    def resolve(self, vector: Triple) -> tuple[float, float]:
        """A vector's parts along the line and to its left."""
        x, y = vector[0], vector[1]
        return x * self._east + y * self._north, y * self._east - x * self._north

    def locate(self, position: Vec3) -> tuple[float, float]:
        return self.resolve((position.x - self.through.x, position.y - self.through.y, 0.0))


class Turning(NamedTuple):
    """How a plane turns at its present speed over the ground."""

    speed: float
    radius: float

    @staticmethod
    def of(velocity: Vec3, bank_deg: float) -> Turning:
        speed = clamp(math.hypot(velocity.x, velocity.y), 1.0, math.inf)
        pull = BANK_USED * GRAVITY * math.tan(math.radians(bank_deg))
        return Turning(speed, speed * speed / pull)

    @property
    def _easing(self) -> float:
        """The last part of an arc is left off, so that its end is a gentle one."""
        return clamp(self.speed * CLOSING_S / self.radius, 0.0, 0.6)

    def intercept(self, left: float, steepest: float = SQUARE) -> tuple[float, float]:
        """The angle at which to head for a line, and how fast that changes with `left`."""
        easing = self._easing
        cosine = math.cos(easing) - abs(left) / self.radius
        if cosine <= math.cos(steepest + easing):
            return -math.copysign(steepest, left), 0.0
        arc = math.acos(cosine)
        return -math.copysign(arc - easing, left), -1 / (self.radius * math.sin(arc))

    def follow(
        self, line: Line, position: Vec3, velocity: Vec3, steepest: float = SQUARE
    ) -> tuple[float, float]:
        """The track to fly, and its rate of change."""
        angle, per_metre = self.intercept(line.locate(position)[1], steepest)
        return line.yaw + angle, per_metre * line.resolve(velocity)[1]

    def lead(self, corner: float) -> float:
        """How far before a corner of that angle to start turning."""
        easing = self._easing
        return self.radius * (math.tan(abs(corner) / 2) * math.cos(easing) + math.sin(easing))
