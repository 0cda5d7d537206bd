"""The frame that a picture is drawn in.

RViz works in float32, whose steps are 6 cm long at 1,000 km. So this frame's origin is the
vehicle that is followed, and all that is near the camera has small coordinates.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from samp_se_autopilot.display.shapes import Colour, Shape, text
from samp_se_autopilot.geometry import X_AXIS, Z_AXIS, Quat, Vec3

TURNING_S = 1.5  # the time constant with which it swings round
LETTERING = 0.024  # rad, as the camera sees a label


class Viewpoint(NamedTuple):
    position: Vec3
    attitude: Quat  # level, and facing where the vehicle is going
    standoff: float  # about how far off the camera is, m

    @property
    def forward(self) -> Vec3:
        return self.attitude.rotate(X_AXIS)

    @property
    def up(self) -> Vec3:
        return self.attitude.rotate(Z_AXIS)

    def following(self, wanted: Viewpoint, dt: float) -> Viewpoint:
        turn = self.attitude.turn_to(wanted.attitude) * -math.expm1(-dt / TURNING_S)
        return wanted._replace(attitude=self.attitude.turned(turn))

    def scale_at(self, point: Vec3) -> float:
        """A length that looks the same there as it would anywhere else: a label's height."""
        return LETTERING * (point - self.position + self.forward * self.standoff).length()

    def label(self, words: str, point: Vec3, colour: Colour, lines_above: float = 1.0) -> Shape:
        height = max(self.scale_at(point), LETTERING * self.standoff / 2)
        return text(words, point + self.up * (height * lines_above), height, colour)

    def caption(self, lines: list[tuple[str, Colour]], below: float) -> list[Shape]:
        """Lines of text, from some metres under the vehicle."""
        height = 1.15 * LETTERING * self.standoff
        top, step = self.position - self.up * below, self.up * (-1.35 * height)
        shown = [(words, colour) for words, colour in lines if words]
        return [text(w, top + step * row, height, colour) for row, (w, colour) in enumerate(shown)]
