"""Flying one case headless, as fast as the processor allows."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import Target, heading_from_yaw
from samp_se_autopilot.flight.supervisor import FlightSupervisor
from samp_se_autopilot.geometry import ZERO
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_score import FlightScore, FlightScorer
from samp_se_autopilot.sim.flight_world import SYNC_HZ, FlightWorld
from samp_se_autopilot.wind.turbulence import Turbulence

TRACE_HEADER = "t,px,py,pz,vx,vy,vz,qx,qy,qz,qw,spin_x,spin_y,spin_z,spin_written"


def fly(
    case: FlightCase,
    settings: AutopilotSettings,
    trace: Callable[[Sequence[float]], object] | None = None,
) -> FlightScore:
    world, scorer = FlightWorld(case), FlightScorer(case)
    autopilot = FlightSupervisor(_aimed(replace(settings, engaged=True), case.first_target))
    turbulence = Turbulence(random.Random(case.seed))
    plane, step_frame = world.plane, round(case.hold_s * case.fps)

    for frame in range(step_frame + round(case.duration_s * case.fps)):
        if frame == step_frame:
            autopilot.configure(_aimed(autopilot.settings, case.stepped_target))
        if frame >= step_frame:
            scorer.observe(plane.position, plane.attitude, plane.velocity)
        for state in world.arrivals():
            if case.turbulence:
                world.blow(turbulence.step(case.turbulence, 1 / SYNC_HZ))
            if steering := autopilot.step(state, world.time):
                world.command(steering.rates, state.stamp_ns)
                if frame >= step_frame:
                    scorer.observe_command(steering.rates)
        before = (world.time, *plane.position, *plane.velocity, *plane.attitude) if trace else ()
        spin = world.advance()
        if trace:
            trace((*before, *(spin or ZERO), int(spin is not None)))
        if world.has_crashed:
            break

    score, reason = scorer.score(world.has_crashed), autopilot.status.reason
    if autopilot.settings.controller != settings.controller:  # the score is its stand-in's
        return score._replace(outcome="failed", message=reason)
    return score._replace(message=reason)


def _aimed(settings: AutopilotSettings, target: Target) -> AutopilotSettings:
    heading = heading_from_yaw(target.yaw, settings.heading_convention)
    return replace(settings, target_altitude=target.altitude, target_heading_deg=heading)
