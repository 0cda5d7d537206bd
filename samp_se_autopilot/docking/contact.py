"""Where the connector's face is from the dock's, and the rules that make a docking clean."""

from __future__ import annotations

import math
from typing import NamedTuple

from samp_se_autopilot.docking.state import Connector, Dock, Motion, face_offset
from samp_se_autopilot.geometry import ZERO

CAPTURE_M = math.sqrt(0.35)  # the game's connectors can lock inside this
HARMLESS_MPS = 2.0  # the game damages nothing below this
STATION_DEPTH_M = 0.1
FUNNEL_GAP_M = 3.0
FUNNEL_ANGLE = math.radians(10)
FUNNEL_THROAT_M = 0.3


class Contact(NamedTuple):
    gap: float
    height: float
    lateral: float
    angle: float
    speed: float

    @staticmethod
    def between(motion: Motion, connector: Connector, dock: Dock) -> Contact:
        _, velocity, attitude, rates = motion
        offset, axis = face_offset(motion, connector, dock), dock.axis
        velocity += attitude.rotate(rates.cross(connector.position))
        carried = dock.velocity if dock.spin == ZERO else dock.velocity + dock.spin.cross(offset)
        return Contact(
            offset.length(),
            offset.dot(axis),
            offset.across(axis).length(),
            math.pi - attitude.rotate(connector.axis).angle_to(axis),
            math.dist(velocity, carried),
        )

    def is_inside_station(self, radius: float) -> bool:
        return self.height < -STATION_DEPTH_M and self.lateral <= radius

    @property
    def is_outside_funnel(self) -> bool:
        """Near the dock, but crooked or off to one side."""
        astray = self.angle > FUNNEL_ANGLE or self.lateral > max(self.height, FUNNEL_THROAT_M)
        return self.gap < FUNNEL_GAP_M and astray
