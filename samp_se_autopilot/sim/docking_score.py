"""How well a ship docked."""

from __future__ import annotations

import math
from typing import NamedTuple

from samp_se_autopilot.docking.goals import Code, Outcome
from samp_se_autopilot.docking.state import ConnectorStatus
from samp_se_autopilot.sim.docking_world import DockingWorld

STATION_DEPTH_M = 0.1
FUNNEL_GAP_M = 3.0
FUNNEL_ANGLE_DEG = 10.0
FUNNEL_THROAT_M = 0.3


class DockingScore(NamedTuple):
    id: str
    outcome: str  # docked; crashed; refused; failed; timeout
    time_to_lock_s: float
    time_to_capture_s: float
    contact_speed_mps: float  # these three are at first capture
    lateral_miss_m: float
    contact_angle_deg: float
    peak_speed_mps: float
    faults: list[str]  # why the docking is not clean
    message: str

    @property
    def finished(self) -> bool:
        return self.outcome == "docked"

    @property
    def time_s(self) -> float:
        return self.time_to_lock_s


class DockingScorer:
    """Is shown the world at the start of every tick."""

    def __init__(self, world: DockingWorld) -> None:
        self._world = world
        self._capture = (math.inf, math.nan, math.nan, math.nan)
        self._lock_time = math.inf
        self._peak_speed = 0.0
        self._faults: set[str] = set()
        self._has_been_outside = False
        self._crashed = False

    def observe(self) -> None:
        world, model = self._world, self._world.case.model
        gap, height, lateral, angle, speed = world.contact
        if world.status == ConnectorStatus.CONNECTED:  # in the tick before this one
            self._lock_time = min(self._lock_time, max(0, world.tick - 1) / model.tick_hz)
            return
        relative = world.body.motion.velocity - world.dock.velocity
        self._peak_speed = max(self._peak_speed, relative.length())

        if height < -STATION_DEPTH_M and lateral <= model.near_radius_m:
            self._faults.add("inside_station")
            self._crashed |= self._has_been_outside
        else:
            self._has_been_outside = True
        crooked = math.degrees(angle) > FUNNEL_ANGLE_DEG
        if gap < FUNNEL_GAP_M and (crooked or lateral > max(height, FUNNEL_THROAT_M)):
            self._faults.add("outside_funnel")
        if world.status == ConnectorStatus.CONNECTABLE and self._capture[0] == math.inf:
            self._capture = (world.time, speed, lateral, math.degrees(angle))
            if speed > model.soft_speed_mps:
                self._faults.add("contact_speed")
                self._crashed = True

    def score(self, ending: Outcome | None) -> DockingScore:
        """`ending` is None if the goal was still in progress at the time limit."""
        if self._crashed:
            outcome = "crashed"
        elif ending is None:
            outcome = "timeout"
        elif ending.code == Code.SUCCEEDED:
            outcome = "docked"
        else:
            outcome = "failed" if self._world.tick else "refused"
        return DockingScore(
            self._world.case.id,
            outcome,
            self._lock_time,
            *self._capture,
            self._peak_speed,
            sorted(self._faults if outcome == "docked" else {outcome, *self._faults}),
            ending.message if ending and ending.code != Code.SUCCEEDED else "",
        )
