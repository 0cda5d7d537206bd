"""Making a plan: fly on to the hand-over, guess, solve, and check the answer."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from samp_se_autopilot.docking import model
from samp_se_autopilot.docking.approach import Approach
from samp_se_autopilot.docking.classic import ClassicDocking
from samp_se_autopilot.docking.contact import FUNNEL_GAP_M
from samp_se_autopilot.docking.optimal import guess, scene, task
from samp_se_autopilot.docking.optimal.dynamics import TIME, Trajectory
from samp_se_autopilot.docking.optimal.plan import Plan, track
from samp_se_autopilot.docking.optimal.problem import HULL_PLANES, Problem
from samp_se_autopilot.docking.optimal.rehearsal import rehearse
from samp_se_autopilot.docking.optimal.solving import solve
from samp_se_autopilot.docking.optimal.transcription import transcribe
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import (
    Connector,
    Dock,
    ShipState,
    face_in_dock_frame,
)

DARING = (1.0, 0.5, 0.0)  # of the guesses, in the order tried
GUESSES = 2  # for one request
LONGEST_S = 300.0


class Request(NamedTuple):
    """For a plan that begins some ticks after this state. It says what flies until then."""

    state: ShipState
    connector: Connector
    dock: Dock
    settings: DockingSettings
    ticks: int
    plan: Plan | None
    feedback: ClassicDocking
    dashing: bool
    caution: int  # how many plans the ship has failed to keep to
    failures: int  # of the requests just before this one


def preparations() -> list[Callable[[], object]]:
    """Work that would otherwise make a first plan late: the programs for a steady dock."""
    return [functools.partial(transcribe, planes, False) for planes in range(HULL_PLANES + 1)]


def make_plan(request: Request) -> Plan | None:
    """The same request always gives the same plan."""
    approach = _at_handover(request)
    problem = task.pose(approach, request.caution)
    face = face_in_dock_frame(approach.state.motion, approach.connector, approach.dock)
    if (face - problem.gate.position).length() < FUNNEL_GAP_M + 1:
        return None
    for start in _guesses(request, approach, problem):
        for wariness in (1, 2):  # the second time, with planes that fit the first answer
            planes = scene.planes(approach, problem.gate, start, wariness + request.caution)
            found = solve(problem, start, planes)
            if found is None or found.nodes[-1, TIME] > LONGEST_S:
                break
            if plan := rehearse(found, approach, problem):
                return plan
            start = found
    return None


def _at_handover(request: Request) -> Approach:
    state, connector, dock, settings, ticks, plan, feedback, dashing, _, _ = request
    law, dt = feedback.dash if dashing else feedback.step, state.physics.tick_period
    for _ in range(ticks):
        if plan and plan.covers(state.acting_tick):
            guidance = track(plan, state, connector, dock)[0]
        else:
            guidance = law(state, connector, dock, settings, dt)
        motion = model.respond(state.motion, state.ship, state, guidance.throttle, guidance.rates)
        state, dock = state.moved_on(dt, motion, tick=state.tick + 1), dock.after(dt)
    settled = dock.orientation * plan.gate.attitude if plan and plan.gate.is_dock else None
    return Approach(state, connector, dock, settings, settled)


def _guesses(request: Request, approach: Approach, problem: Problem) -> Iterator[Trajectory]:
    state, old = approach.state, request.plan
    if old and not request.failures and old.gate.is_dock == problem.gate.is_dock:
        seconds = (state.acting_tick - old.first_tick) * state.physics.tick_period
        if left := guess.remainder(old.trajectory, seconds, approach, old.dock.orientation):
            yield left
        return
    for index in range(GUESSES):
        daring = DARING[(request.failures * GUESSES + index) % len(DARING)]
        if fresh := guess.flip_and_burn(approach, problem, daring):
            yield fresh
