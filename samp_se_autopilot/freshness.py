"""Deciding whether a stream of vehicle states can be flown on."""

from __future__ import annotations

import math

STALE_AFTER_S = 0.5
"""How long any state or command is trusted for, by controllers and drivers alike."""

SECOND_NS = 1_000_000_000


class StateWatch:
    """Admits states that are usable and new, and knows how long ago the last one came.

    `now` is always the caller's steady clock, in seconds: a state's own clock stops when
    its source dies.
    """

    def __init__(self) -> None:
        self.accepted = 0
        self.rejected = 0
        self.stamp_ns = 0
        self._arrival = -math.inf
        self._fault = ""

    def admit(self, stamp_ns: int, fault: str, now: float) -> float | None:
        """The time step since the last state, or None if this one must be ignored.

        The step is zero for the first state and after a jump in time: start afresh then.
        """
        step = (stamp_ns - self.stamp_ns) / SECOND_NS
        if not fault and self.accepted and -STALE_AFTER_S < step <= 0:
            fault = "its stamp does not advance"
        self._fault = fault
        if fault:
            self.rejected += 1
            return None
        continuous = self.is_fresh(now) and 0 < step <= STALE_AFTER_S
        self.accepted += 1
        self.stamp_ns, self._arrival = stamp_ns, now
        return step if continuous else 0.0

    def age(self, now: float) -> float:
        return now - self._arrival

    def is_fresh(self, now: float) -> bool:
        return now - self._arrival <= STALE_AFTER_S

    @property
    def trouble(self) -> str:
        """Why there is no fresh state, when there is none."""
        if self._fault:
            return f"the state is unusable: {self._fault}"
        return "the state is stale" if self.accepted else "no state has arrived"
