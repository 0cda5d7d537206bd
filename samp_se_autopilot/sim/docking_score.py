"""How well a ship docked."""

from __future__ import annotations

import math
from typing import NamedTuple

from samp_se_autopilot.docking.cuboid import Cuboid
from samp_se_autopilot.docking.goals import Code, Outcome
from samp_se_autopilot.docking.state import ConnectorStatus
from samp_se_autopilot.geometry import ZERO
from samp_se_autopilot.sim.docking_world import DockingWorld

GRAZE_M = 0.1  # of overlap between boxes, which is no collision
HEADING_DEG = 5.0


class DockingScore(NamedTuple):
    id: str
    outcome: str  # docked; undocked; crashed; refused; failed; canceled; timeout
    time_to_lock_s: float
    time_to_capture_s: float
    contact_speed_mps: float  # these three are at first capture
    lateral_miss_m: float
    contact_angle_deg: float
    peak_speed_mps: float
    faults: list[str]  # why the docking is not clean
    message: str
    finished: bool  # whether it ended as the case expects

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
        self._has_been_outside = self._has_been_clear = False
        self._crashed = False

    def observe(self) -> None:
        world, model, contact = self._world, self._world.case.model, self._world.contact
        if world.status == ConnectorStatus.CONNECTED:  # in the tick before this one
            if self._lock_time == math.inf and not world.case.undocking:
                self._lock_time = max(0, world.tick - 1) / model.tick_hz
                self._check_heading()
            return
        relative = world.body.motion.velocity - world.dock.velocity
        self._peak_speed = max(self._peak_speed, relative.length())

        if contact.is_inside_station(model.near_radius_m):
            self._faults.add("inside_station")
            self._crashed |= self._has_been_outside
        else:
            self._has_been_outside = True
        if not self._is_colliding():
            self._has_been_clear = True
        elif self._has_been_clear:
            self._faults.add("collision")
            self._crashed = True
        if contact.is_outside_funnel:
            self._faults.add("outside_funnel")
        angle = math.degrees(contact.angle)
        if contact.gap < model.capture_distance_m and angle <= model.capture_angle_deg:
            if self._capture[0] == math.inf:
                self._capture = (world.time, contact.speed, contact.lateral, angle)
            if contact.speed > model.soft_speed_mps and self._capture[0] == world.time:
                self._faults.add("contact_speed")
                self._crashed = True

    def score(self, ending: Outcome | None) -> DockingScore:
        """`ending` is None if the goal was still in progress at the time limit."""
        case = self._world.case
        if self._crashed:
            outcome = "crashed"
        elif ending is None:
            outcome = "timeout"
        elif ending.code == Code.SUCCEEDED:
            outcome = "undocked" if case.undocking else "docked"
        elif ending.code == Code.CANCELED:
            outcome = "canceled"
        else:
            outcome = "failed" if self._world.tick else "refused"
        finished = outcome == case.expect
        return DockingScore(
            case.id,
            outcome,
            self._lock_time,
            *self._capture,
            self._peak_speed,
            sorted(self._faults if finished else {outcome, *self._faults}),
            ending.message if ending and ending.code != Code.SUCCEEDED else "",
            finished,
        )

    def _is_colliding(self) -> bool:
        world, case, dock = self._world, self._world.case, self._world.dock
        if not (
            case.obstacles or case.walls or dock.hull.size != ZERO or case.ground_level > -math.inf
        ):
            return False
        position, _, attitude, _ = world.body.motion
        hull = Cuboid.carried(case.hull, position, attitude)
        up = -case.gravity.unit()
        if hull.centre.dot(up) - hull.reach(up) < case.ground_level - GRAZE_M:
            return True
        walls = case.walls or (dock.hull,) * (dock.hull.size != ZERO)
        boxes = [Cuboid.carried(wall, dock.position, dock.orientation) for wall in walls]
        for obstacle in case.obstacles:
            box = obstacle.after(world.time).box
            if 2 * math.dist(box.centre, hull.centre) < box.size.length() + case.hull.size.length():
                boxes.append(Cuboid.of(box))
        return any(box.gap_to(hull) < -GRAZE_M for box in boxes)

    def _check_heading(self) -> None:
        dock, attitude = self._world.dock, self._world.body.motion.attitude
        if dock.berth.attitude:
            turn = attitude.turn_to(dock.orientation * dock.berth.attitude)
            if math.degrees(abs(attitude.rotate(turn).dot(dock.axis))) > HEADING_DEG:
                self._faults.add("heading")
