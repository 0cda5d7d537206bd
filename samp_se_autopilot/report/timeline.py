"""One time axis for a vehicle, whatever its stamps did."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from samp_se_autopilot.freshness import SECOND_NS, STALE_AFTER_S, StateWatch
from samp_se_autopilot.report.columns import Array, Columns
from samp_se_autopilot.report.gathering import Said

_STALE_NS = round(STALE_AFTER_S * SECOND_NS)
_FASTEST_PACE = 20  # of stamps over the recorder's clock, across a gap; any more is a jump
_LONGEST_GAP_NS = 3600 * SECOND_NS  # any more is a jump too: both clocks were set
_FURTHEST_NS = 2 * SECOND_NS  # from where a message was recorded, for its stamp to be believed


class Timed(NamedTuple):
    time: float
    state: int  # the first that it holds for, which may be past the last
    message: Any


class Timeline:
    """The states that a controller would accept, in seconds from the first, with jumps closed up.

    There must be a usable one.
    """

    def __init__(self, states: Columns, is_usable: Array) -> None:
        stamp_ns = states.stamp_ns
        stamp_ns = np.where(stamp_ns == 0, states.log_ns, stamp_ns)  # zero means now
        usable, admit = np.flatnonzero(is_usable), StateWatch().admit
        is_new = [admit(stamp, "", 0.0) is not None for stamp in stamp_ns[usable].tolist()]
        self.kept = usable[is_new]  # places in the stream
        self.unusable, self.repeated = len(states) - len(usable), len(usable) - len(self.kept)
        self.log_ns = np.maximum.accumulate(states.log_ns[self.kept])
        self._stamp_ns = stamp_ns[self.kept]

        steps, waits = np.diff(self._stamp_ns), np.diff(self.log_ns)
        longest = _STALE_NS + _FASTEST_PACE * np.minimum(waits, _LONGEST_GAP_NS)
        is_jump = (steps <= 0) | (steps > np.minimum(longest, _LONGEST_GAP_NS))
        self.jumps = np.flatnonzero(is_jump) + 1  # the states that follow one
        self.jump_sizes = steps[is_jump] / SECOND_NS
        steps[is_jump] = waits[is_jump].clip(SECOND_NS // 1000, SECOND_NS)
        self._time_ns = np.concatenate(([0], np.cumsum(steps)))
        self.time: Array = self._time_ns / SECOND_NS
        self.period = float(np.median(steps)) / SECOND_NS if len(steps) else 1.0

    def __len__(self) -> int:
        return len(self.time)

    def place(self, log_ns: Array, stamp_ns: Array) -> tuple[Array, Array]:
        """The times of other messages, and the state whose stamp each has: -1 if none."""
        newest = (np.searchsorted(self.log_ns, log_ns, "right") - 1).clip(0)
        recorded = self._time_ns[newest] + (log_ns - self.log_ns[newest]).clip(0, _LONGEST_GAP_NS)
        stamped = self._time_ns[newest] + stamp_ns - self._stamp_ns[newest]
        stamped = np.where(stamp_ns == 0, self._time_ns[newest], stamped)
        is_believed = abs(stamped - recorded) <= _FURTHEST_NS
        time_ns = np.where(is_believed, stamped, recorded).clip(0)
        state = np.searchsorted(self._time_ns, stamped).clip(0, len(self) - 1)
        is_answer = (self._time_ns[state] == stamped) & (log_ns >= self.log_ns[0] - _STALE_NS)
        return time_ns / SECOND_NS, np.where(is_answer, state, -1)

    def times(self, stream: Columns) -> Array:
        """Never decreasing."""
        return np.maximum.accumulate(self.place(stream.log_ns, stream.stamp_ns)[0])

    def timed(self, changes: Sequence[Said]) -> list[Timed]:
        log_ns, stamp_ns = np.array([said[:2] for said in changes], np.int64).reshape(-1, 2).T
        times = np.maximum.accumulate(self.place(log_ns, stamp_ns)[0])
        states = np.searchsorted(self.time, times).tolist()
        return list(map(Timed, times.tolist(), states, (said.message for said in changes)))

    def in_force(self, changes: Sequence[Timed], values: Sequence[Any], before: Any) -> Array:
        """For each state, the value that goes with the last change by then."""
        count = np.searchsorted([each.state for each in changes], np.arange(len(self)), "right")
        return np.array([before, *values])[count]
