"""Where a vehicle has been."""

from __future__ import annotations

from collections import deque

from samp_se_autopilot.display.shapes import Colour, Shape, line
from samp_se_autopilot.geometry import ZERO, Vec3

MOST_POINTS = 240
ANCHOR_WITHIN_M = 5000.0  # float32 is good to a millimetre there


class Trail:
    """Its points are kept about an anchor, which moves seldom so that they seldom change."""

    def __init__(self) -> None:
        self._anchor = ZERO
        self._times: deque[float] = deque(maxlen=MOST_POINTS)
        self._points: deque[Vec3] = deque(maxlen=MOST_POINTS)
        self._head = ZERO

    def extend(self, time: float, position: Vec3, duration: float) -> None:
        if (shift := self._anchor - position).length() > ANCHOR_WITHIN_M:
            self._points = deque((each + shift for each in self._points), MOST_POINTS)
            self._anchor = position
        self._head = position - self._anchor
        if not self._times or time - self._times[-1] >= duration / MOST_POINTS:
            self._times.append(time)
            self._points.append(self._head)
        while self._times and time - self._times[0] >= duration:
            self._times.popleft()
            self._points.popleft()

    def shapes(self, colour: Colour, width: float, most: int = MOST_POINTS) -> list[Shape]:
        """The newest `most` points, and on to the vehicle."""
        points = list(self._points)[-most:]
        if points and points[-1] != self._head:
            points.append(self._head)
        return [line(points, colour, width, self._anchor)] if len(points) > 1 else []
