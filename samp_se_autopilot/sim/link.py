"""A link that delivers late."""

from __future__ import annotations

from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")

CAPACITY = 256  # a flood loses its oldest messages, and cannot fill memory


class DelayLine(Generic[T]):
    """Hands messages over in the order sent, each no sooner than it is due."""

    def __init__(self) -> None:
        self._in_transit: deque[tuple[int, T]] = deque(maxlen=CAPACITY)

    def send(self, message: T, due: int) -> None:
        self._in_transit.append((due, message))

    def arrivals(self, now: int) -> list[T]:
        arrived = []
        while self._in_transit and self._in_transit[0][0] <= now:
            arrived.append(self._in_transit.popleft()[1])
        return arrived
