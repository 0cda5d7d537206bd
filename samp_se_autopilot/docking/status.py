"""What the planner says of itself."""

from __future__ import annotations

import enum
from typing import NamedTuple

from samp_se_autopilot.docking.state import Phase
from samp_se_autopilot.geometry import ZERO, Vec3


class SolverStanding(enum.IntEnum):
    """As of one state. As in msg/DockingPlan.msg, which explains each."""

    ON_TIME = 0
    OVERDUE = 1
    FAILED = 2


class Progress(NamedTuple):
    phase: Phase = Phase.IDLE
    target: str = ""
    elapsed: float = 0.0
    distance: float = 0.0
    speed: float = 0.0
    waypoint: Vec3 = ZERO
    retries: int = 0
    on_plan: bool = False
    late_plans: int = 0


class DockingStatus(NamedTuple):
    progress: Progress
    ready: bool
    docked: bool
    controller: str
    reason: str

    @property
    def summary(self) -> str:
        phase = self.progress.phase
        doing = phase.label if phase or not self.docked else "docked"
        return ": ".join(filter(None, (doing, self.reason)))
