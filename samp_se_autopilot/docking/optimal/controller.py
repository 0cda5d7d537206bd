"""When to ask for a plan, when to fly it, and what flies when there is none."""

from __future__ import annotations

import math
from collections.abc import Callable
from concurrent.futures import Future

from samp_se_autopilot.docking.classic import ClassicDocking
from samp_se_autopilot.docking.contact import FUNNEL_GAP_M
from samp_se_autopilot.docking.optimal.keeper import Keeper, Verdict
from samp_se_autopilot.docking.optimal.plan import Plan
from samp_se_autopilot.docking.optimal.planning import Request, make_plan
from samp_se_autopilot.docking.optimal.problem import HULL_PLANES
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import (
    Connector,
    ConnectorStatus,
    Dock,
    Guidance,
    ShipState,
    face_offset,
)
from samp_se_autopilot.docking.status import SolverStanding
from samp_se_autopilot.docking.surroundings import solids

type Solver = Callable[[Request], Future[Plan | None]]

HANDOVER_S = 0.3  # from asking for a plan to flying it,
HANDOVER_PER_SOLID_S = 0.05  # and more for each that the hull must clear
MOST_PATIENCE = 16  # the hand-over doubles with each late plan, up to this many times
DASHES = 2  # requests for a first plan, during which the ship sets off regardless
LAST_REPLAN_S = 0.7  # a plan must have this long to run
# A plan gains nothing on a cruise, so far out the feedback law flies. In seconds at top speed:
NEAREST_S, FURTHEST_S = 30.0, 200.0
WEAK_THRUST = 0.5  # m/s²; to the first is added the time that this takes to reach top speed
MOST_LOST = 4  # plans that the ship could not keep to, after which it does without


def solve_now(request: Request) -> Future[Plan | None]:
    """For headless runs, which wait for each plan and so repeat exactly."""
    answer: Future[Plan | None] = Future()
    answer.set_result(make_plan(request))
    return answer


class OptimalDocking:
    def __init__(self, solver: Solver = solve_now) -> None:
        self.solver_standing = SolverStanding.ON_TIME
        self._solver = solver
        self._feedback = ClassicDocking()
        self._keeper: Keeper | None = None
        self._asked: tuple[Request, Future[Plan | None]] | None = None
        self._not_before = 0  # tick
        self._patience = 1
        self._failures = self._lost = 0
        self._is_late = self._has_arrived = False
        self._dashes = DASHES

    @property
    def plan(self) -> Plan | None:
        """The one being flown."""
        return self._keeper.plan if self._keeper else None

    def step(
        self,
        state: ShipState,
        connector: Connector,
        dock: Dock,
        settings: DockingSettings,
        dt: float,
    ) -> Guidance:
        self._collect(state, connector, dock)
        is_free = connector.status == ConnectorStatus.UNCONNECTED
        if self.plan and not (is_free and self.plan.covers(state.acting_tick)):
            self._has_arrived = self.plan.gate.is_dock
            self._drop()

        guidance, verdict = None, Verdict.STALE
        if self._keeper:
            guidance, verdict = self._keeper.follow(state, connector, dock, settings)
        if verdict in (Verdict.VOID, Verdict.LOST):
            guidance, self._lost = None, self._lost + (verdict == Verdict.LOST)
            self._drop()
        if verdict != Verdict.GOOD and not self._asked:
            self._ask(state, connector, dock, settings)
        if guidance:
            return guidance
        is_dashing = self._asked and self._asked[0].dashing and not self._is_late
        law = self._feedback.dash if is_dashing else self._feedback.step
        return law(state, connector, dock, settings, dt)

    def _ask(
        self, state: ShipState, connector: Connector, dock: Dock, settings: DockingSettings
    ) -> None:
        if self._has_arrived or dock.berth.passed or self._lost >= MOST_LOST:
            return
        if state.tick < self._not_before:
            return
        found = solids(state, connector, dock, settings)
        position, velocity, attitude, _ = state.motion
        seconds = HANDOVER_S + HANDOVER_PER_SOLID_S * min(len(found) - 1, HULL_PLANES)
        ticks = _ticks(seconds * self._patience, state)
        if self.plan:
            is_worthwhile = self.plan.seconds_left(state) > seconds * self._patience + LAST_REPLAN_S
        else:  # the feedback law lands a ship that is near, and frees one that is inside a solid
            distance = face_offset(state.motion, connector, dock).length()
            top = min(settings.pace.speed_limit, state.physics.speed_cap)
            reach = top * min(NEAREST_S + top / WEAK_THRUST, FURTHEST_S)
            is_outside = all(each.gap(position, attitude) > 0 for each in found)
            is_slow = (velocity - dock.velocity).length() < 1.01 * settings.pace.speed_limit
            is_worthwhile = is_outside and is_slow and 2 * FUNNEL_GAP_M < distance < reach
        if not is_worthwhile:
            self._not_before = state.tick + ticks
            return
        meanwhile = self.plan, self._feedback.fork(), self._dashes > 0
        request = Request(
            state, connector, dock, settings, ticks, *meanwhile, self._lost, self._failures
        )
        self._asked, self._is_late = (request, self._solver(request)), False
        self._dashes -= 1

    def _collect(self, state: ShipState, connector: Connector, dock: Dock) -> None:
        """A plan takes over in the tick that was fixed when it was asked for, and no sooner."""
        self.solver_standing = SolverStanding.ON_TIME
        if self._asked is None:
            return
        request, answer = self._asked
        if state.acting_tick < request.state.acting_tick + request.ticks:
            return
        if not answer.done():
            if not self._is_late:
                self._is_late, self._patience = True, min(2 * self._patience, MOST_PATIENCE)
                self._dashes = 0
            self.solver_standing = SolverStanding.OVERDUE
            return
        self._asked = None
        if answer.cancelled() or answer.exception():
            plan, self.solver_standing = None, SolverStanding.FAILED
        else:
            plan = answer.result()
        if plan is None:
            self._failures, self._dashes = self._failures + 1, 0
            pause = HANDOVER_S * (2 ** min(self._failures, 6) - 2)
            self._not_before = state.tick + _ticks(pause, state)
        elif (keeper := Keeper(plan, request)).fits(state, connector, dock):
            self._keeper, self._failures, self._dashes = keeper, 0, 0

    def _drop(self) -> None:
        if self._asked:
            self._asked[1].cancel()
        self._keeper, self._asked, self._feedback = None, None, ClassicDocking()


def _ticks(seconds: float, state: ShipState) -> int:
    return math.ceil(seconds / state.physics.tick_period - 1e-6)
