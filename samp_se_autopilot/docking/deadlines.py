"""The limits that keep a try at a goal from going on for ever."""

from __future__ import annotations

from samp_se_autopilot.docking.goals import Code, Outcome
from samp_se_autopilot.docking.state import Dock, Motion, Phase
from samp_se_autopilot.geometry import IDENTITY, ZERO

STALL_S = 15.0  # in which a ship must move
STALL_M = 0.2  # this far,
STALL_RAD = 0.1  # or turn this much
STALL_CHECK_S = 0.5


class Deadlines:
    """Times are summed from state stamps."""

    def __init__(self) -> None:
        self.phase_limit = 0.0
        self._stalled, self._pose = 0.0, (ZERO, IDENTITY)
        self.restart()

    def restart(self) -> None:
        self._time_in: dict[Phase, float] = {}
        self._waited = 0.0

    def waited_too_long(self, dt: float, limit: float) -> bool:
        """Count a step spent waiting on the connector."""
        self._waited, self._stalled = self._waited + dt, 0.0
        return self._waited > limit

    def overrun(self, phase: Phase, motion: Motion, dock: Dock, dt: float) -> Outcome | None:
        """Count any other step, and say if it was one too many."""
        self._time_in[phase] = spent = self._time_in.get(phase, 0.0) + dt
        if spent > self.phase_limit:
            return Outcome(Code.TIMED_OUT, f"{phase.label} took over {self.phase_limit:.0f} s")
        self._stalled += dt
        if self._stalled < STALL_CHECK_S:
            return None
        position = dock.orientation.unrotate(motion.position - dock.position)
        attitude = dock.orientation.inverse() * motion.attitude
        moved, turned = position - self._pose[0], attitude.turn_to(self._pose[1])
        if moved.length() > STALL_M or turned.length() > STALL_RAD:
            self._stalled, self._pose = 0.0, (position, attitude)
        elif self._stalled > STALL_S:
            self._stalled = 0.0
            return Outcome(Code.TIMED_OUT, f"{phase.label} made no way for {STALL_S:.0f} s")
        return None
