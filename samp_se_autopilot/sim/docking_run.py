"""Docking one case headless, as fast as the processor allows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from itertools import chain

from samp_se_autopilot.docking.goals import (
    CANCELED,
    Code,
    Destination,
    Event,
    EventKind,
    Outcome,
    Refusal,
)
from samp_se_autopilot.docking.optimal.controller import Solver, solve_now
from samp_se_autopilot.docking.optimal.plan import Plan
from samp_se_autopilot.docking.optimal.planning import Request, make_plan
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import ConnectorStatus, ShipState
from samp_se_autopilot.docking.supervisor import DockingSupervisor
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.sim import START_NS
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.docking_score import DockingScore, DockingScorer
from samp_se_autopilot.sim.docking_world import DockingWorld

TRACE_HEADER = (
    "tick,px,py,pz,vx,vy,vz,qx,qy,qz,qw,wx,wy,wz,"
    "u+x,u-x,u+y,u-y,u+z,u-z,rate_x,rate_y,rate_z,rate_written,dampeners"
)


LATE_S = 1.0


class FaultySolver:
    """Solves at once, unless the case has it fail, come late, or never answer."""

    def __init__(self, world: DockingWorld) -> None:
        self._world = world
        self._held: list[tuple[float, Request, Future[Plan | None]]] = []

    def __call__(self, request: Request) -> Future[Plan | None]:
        fault = self._world.case.faults.solver
        if fault == "working":
            return solve_now(request)
        answer: Future[Plan | None] = Future()
        if fault == "failing":
            answer.set_exception(RuntimeError("the solver failed"))
        elif fault == "late":
            self._held.append((self._world.time + LATE_S, request, answer))
        return answer

    def deliver(self) -> None:
        while self._held and self._held[0][0] <= self._world.time:
            _, request, answer = self._held.pop(0)
            if not answer.cancelled():
                answer.set_result(make_plan(request))


class HeadlessDocking:
    """The docking graph without ROS: the ship, the planner and its solver."""

    def __init__(self, case: DockingCase, settings: DockingSettings) -> None:
        self.world = DockingWorld(case, START_NS)
        self.solver = FaultySolver(self.world)
        self.planner = self.make_planner(settings, self.solver)

    @property
    def now(self) -> float:
        return self.world.now_ns / SECOND_NS  # as a bag would have it

    def make_planner(self, settings: DockingSettings, solver: Solver) -> DockingSupervisor:
        return DockingSupervisor(settings, self.world.command, solver=solver)

    def answer(self, state: ShipState) -> None:
        self.planner.step(state, self.now)

    def poll(self) -> None:
        self.planner.poll(self.now)


def dock(
    case: DockingCase,
    settings: DockingSettings,
    trace: Callable[[Sequence[float]], object] | None = None,
    graph: Callable[[DockingCase, DockingSettings], HeadlessDocking] = HeadlessDocking,
) -> DockingScore:
    docking = graph(case, settings)
    world, planner, scorer = docking.world, docking.planner, DockingScorer(docking.world)
    endings: list[Outcome] = []
    docking.answer(world.state())
    try:
        if case.undocking:
            planner.undock(endings.append, docking.now)
        else:
            destination = Destination(case.dock.name, case.connector.id, case.dock)
            planner.dock(destination, endings.append, docking.now)
    except Refusal as refusal:
        planner.announce(Event(EventKind.FAILED, case.dock.name, refusal.outcome))
        endings.append(refusal.outcome)

    docking.poll()
    scorer.observe()
    while not endings and world.time < case.model.time_limit_s:
        tick, motion = world.tick, world.body.motion
        positive, negative, rates, written, dampeners = world.advance()
        if trace and world.status != ConnectorStatus.CONNECTED:
            throttles = chain(*zip(positive, negative, strict=True))
            trace((tick, *chain(*motion), *throttles, *rates, int(written), int(dampeners)))
        scorer.observe()
        docking.solver.deliver()
        if state := world.report():
            docking.answer(state)
        if world.time >= case.cancel_at:
            planner.end(CANCELED)
        docking.poll()

    if planner.settings.controller != settings.controller:  # the score would be its stand-in's
        return scorer.score(Outcome(Code.CONTROLLER_FAILED, planner.reason))
    return scorer.score(endings[0] if endings else None)
