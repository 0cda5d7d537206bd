"""Docking one case headless, as fast as the processor allows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain

from samp_se_autopilot.docking.goals import Code, Destination, Outcome, Refusal
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import ConnectorStatus
from samp_se_autopilot.docking.supervisor import DockingSupervisor
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.docking_score import DockingScore, DockingScorer
from samp_se_autopilot.sim.docking_world import DockingWorld

TRACE_HEADER = (
    "tick,px,py,pz,vx,vy,vz,qx,qy,qz,qw,wx,wy,wz,"
    "u+x,u-x,u+y,u-y,u+z,u-z,rate_x,rate_y,rate_z,rate_written,dampeners"
)


def dock(
    case: DockingCase,
    settings: DockingSettings,
    trace: Callable[[Sequence[float]], object] | None = None,
) -> DockingScore:
    world = DockingWorld(case)
    scorer, planner = DockingScorer(world), DockingSupervisor(settings, world.command)
    endings: list[Outcome] = []
    planner.step(world.state(), world.time)
    try:
        destination = Destination(case.dock.name, case.connector.id, case.dock)
        planner.dock(destination, endings.append, world.time)
    except Refusal as refusal:
        endings.append(refusal.outcome)

    scorer.observe()
    while not endings and world.time < case.model.time_limit_s:
        tick, motion = world.tick, world.body.motion
        positive, negative, rates, written, dampeners = world.advance()
        if trace and world.status != ConnectorStatus.CONNECTED:
            throttles = chain(*zip(positive, negative, strict=True))
            trace((tick, *chain(*motion), *throttles, *rates, int(written), int(dampeners)))
        scorer.observe()
        planner.step(world.state(), world.time)

    if planner.settings.controller != settings.controller:  # the score would be its stand-in's
        return scorer.score(Outcome(Code.CONTROLLER_FAILED, planner.reason))
    return scorer.score(endings[0] if endings else None)
