"""What planes and ships have in common: a stream of states, which may stop or jump."""

from __future__ import annotations

from typing import Any, ClassVar, NamedTuple

from samp_se_autopilot.display.inbox import Inbox, Moment
from samp_se_autopilot.display.shapes import Picture, Shape
from samp_se_autopilot.display.trail import Trail
from samp_se_autopilot.display.viewpoint import Viewpoint
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.geometry import IDENTITY, ZERO, Quat, Vec3
from samp_se_autopilot.topics import Topic

JUMP_S = 1.0
JUMP_STEPS = 10  # a fast replay takes long steps, so a jump is also this many of the last one
JUMP_M = 50.0  # further than its speed accounts for: it has respawned, or been carried off


class Fix(NamedTuple):
    stamp_ns: int
    world_frame: str
    position: Vec3
    attitude: Quat
    velocity: Vec3


NO_FIX = Fix(0, "", ZERO, IDENTITY, ZERO)


class Vehicle:
    STATE: ClassVar[Topic]
    REASONING: ClassVar[tuple[Topic, ...]]  # needed only of the vehicle that is followed
    TRAIL_WIDTH_M: ClassVar[float]

    def __init__(self, namespace: str) -> None:
        self.namespace = namespace
        self.inbox = Inbox()
        self.trail = Trail()
        self.fix: Fix | None = None
        self.heard = Moment()
        self.jumps = self.rejected = 0
        self._time = self._step = 0.0

    def advance(self, now: Moment, trail_duration: float) -> float:
        """Take in the newest state, and return the time flown since the last."""
        if (message := self.inbox.unread.pop(self.STATE, None)) is None:
            return 0.0
        if (fix := self.read_state(message)) is None:
            self.rejected += 1
            return 0.0
        time = fix.stamp_ns / SECOND_NS or now.real  # a zero stamp means now
        step = time - self._time
        is_continuous = self._leads_to(fix, step)
        if not is_continuous:
            self.trail, self.jumps = Trail(), self.jumps + 1
        self._step = max(step, 0.0) if self.fix else 0.0
        self.fix, self.heard, self._time = fix, now, time
        self.trail.extend(time, fix.position, trail_duration)
        return step if is_continuous else 0.0

    def _leads_to(self, fix: Fix, step: float) -> bool:
        if not self.fix or not 0 <= step <= JUMP_S + JUMP_STEPS * self._step:
            return False
        reach = (self.fix.velocity.length() + fix.velocity.length()) * step
        return (fix.position - self.fix.position).length() <= reach + JUMP_M

    def read_state(self, message: Any) -> Fix | None:
        """Keep the state, unless it is unusable."""
        raise NotImplementedError

    def body(self) -> list[Shape]:
        raise NotImplementedError

    def viewpoint(self, previous: Viewpoint | None, now: Moment) -> Viewpoint:
        """The best one from which to watch it."""
        raise NotImplementedError

    def reasoning(self, view: Viewpoint, now: Moment, name: str) -> Picture:
        """Its surroundings, what its controller means to do, and a caption that begins `name`."""
        raise NotImplementedError
