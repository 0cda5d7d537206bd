"""What the plane's link and the ship's share: delay, and the faults that can be asked for."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Collection
from typing import Literal

from samp_se_autopilot.geometry import Vec3

CAPACITY = 256  # a flood loses its oldest messages, and cannot fill memory

StateFault = Literal["off", "stuck", "garbage", "wrong", "slow", "delayed", "intermittent"]
Fault = Literal["none", StateFault, "commands_off", "commands_garbage"]

GARBAGE = Vec3(math.nan, math.nan, math.nan)
WRONG_BY = Vec3(0.0, 0.0, 30.0)
SLOW_KEEPS_ONE_IN = 6
DELAYED_BY_S = 0.4
INTERMITTENT_S = 0.7  # on, and then as long off: enough for the state to go stale


class DelayLine[T]:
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


class Spoiler[T]:
    """Does to a stream of states what each `StateFault` says."""

    def __init__(self, displaced: Callable[[T, Vec3], T]) -> None:
        self._displaced = displaced
        self._count = 0
        self._last: T | None = None

    @staticmethod
    def delay_s(faults: Collection[Fault]) -> float:
        """To add to the trip of a state that is sent now."""
        return DELAYED_BY_S if "delayed" in faults else 0.0

    def spoil(self, state: T, faults: Collection[Fault], time: float) -> T | None:
        """What is sent in the state's place, if anything is."""
        self._count += 1
        if (
            "off" in faults
            or ("slow" in faults and self._count % SLOW_KEEPS_ONE_IN)
            or ("intermittent" in faults and time // INTERMITTENT_S % 2)
        ):
            return None
        if "stuck" in faults and self._last is not None:
            return self._last
        if "garbage" in faults:
            state = self._displaced(state, GARBAGE)
        elif "wrong" in faults:
            state = self._displaced(state, WRONG_BY)
        self._last = state
        return state
