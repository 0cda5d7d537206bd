"""Flying one case headless, as fast as the processor allows."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from samp_se_autopilot.flight.settings import HIGHEST, AutopilotSettings
from samp_se_autopilot.flight.state import PlaneState, Steering
from samp_se_autopilot.flight.supervisor import HANDED_BACK, FlightSupervisor
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.geometry import ZERO
from samp_se_autopilot.settings import InputError, updated
from samp_se_autopilot.sim import START_NS
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_score import FlightScore, FlightScorer
from samp_se_autopilot.sim.flight_world import FlightWorld
from samp_se_autopilot.wind.settings import TurbulenceSettings
from samp_se_autopilot.wind.turbulence import CALM, Turbulence

TRACE_HEADER = "t,px,py,pz,vx,vy,vz,qx,qy,qz,qw,spin_x,spin_y,spin_z,spin_written"


class HeadlessFlight:
    """The flight graph without ROS: the plane, the wind and the autopilot."""

    def __init__(self, case: FlightCase, settings: AutopilotSettings) -> None:
        self.world, self.autopilot = FlightWorld(case, START_NS), FlightSupervisor(settings)
        self._wind = TurbulenceSettings(strength=case.turbulence, seed=case.seed)
        self._turbulence = Turbulence(random.Random(case.seed))
        self._is_calm, self._blown_at = self._wind.is_calm, 0.0
        self.wind = CALM  # as last blown

    def change(self, node: str, changes: Mapping[str, object]) -> None:
        """Set a node's parameters. Raises `InputError` if it refuses them."""
        if node == "autopilot":
            settings = updated(self.autopilot.settings, changes)
            self.autopilot.check(settings, self.world.now_ns / SECOND_NS)
            self.autopilot.configure(settings)
        elif node == "plane_sim":
            self.world.setup = updated(self.world.setup, changes)
        else:
            self._wind = updated(self._wind, changes)
            self._is_calm = self._wind.is_calm
            if self._is_calm:
                self.wind = CALM
                self.world.blow(CALM)
            if "seed" in changes:
                self._turbulence = Turbulence(random.Random(self._wind.seed))

    def answer(self, state: PlaneState) -> Steering | None:
        """Give a state that has arrived to the wind and the autopilot."""
        world, now = self.world, self.world.now_ns / SECOND_NS  # as a bag would have it
        if not self._is_calm and not state.fault():
            dt = min(world.time - self._blown_at, 1.0)
            self.wind = self._turbulence.step(self._wind, state.position.z, state.velocity, dt)
            world.blow(self.wind)
        self._blown_at = world.time
        self.autopilot.takeover.hear(world.reported_controls, now)
        if steering := self.autopilot.step(state, now):
            world.command(steering.rates, state.stamp_ns)
        return steering

    def poll(self) -> None:
        self.autopilot.poll(self.world.now_ns / SECOND_NS)


def fly(
    case: FlightCase,
    settings: AutopilotSettings,
    trace: Callable[[Sequence[float]], object] | None = None,
    graph: Callable[[FlightCase, AutopilotSettings], HeadlessFlight] = HeadlessFlight,
) -> FlightScore:
    if settings.controller == "classic":  # it stands in for the original, which knows no ceiling
        settings = replace(settings, ceiling=HIGHEST)
    flight = graph(case, updated(settings, case.first_parameters(settings)))
    world, plane, autopilot = flight.world, flight.world.plane, flight.autopilot
    scorer, step_frame = FlightScorer(case), round(case.hold_s * case.fps)
    script, refusal = case.script(settings.heading_convention), ""

    for frame in range(step_frame + round(case.duration_s * case.fps)):
        while script and round(script[0].at_s * case.fps) <= frame:
            try:
                flight.change(*script.popleft()[1:])
            except InputError as error:
                refusal = refusal or str(error)
        if frame >= step_frame:
            scorer.observe(plane, autopilot)
        for state in world.arrivals():
            if (steering := flight.answer(state)) and frame >= step_frame:
                scorer.observe_command(steering.rates)
        before = (world.time, *plane.position, *plane.velocity, *plane.attitude) if trace else ()
        spin = world.advance()
        if trace:
            trace((*before, *(spin or ZERO), int(spin is not None)))
        if world.has_crashed or (
            not autopilot.settings.engaged and autopilot.status.reason == HANDED_BACK
        ):
            break

    flight.poll()
    score, reason = scorer.score(world.has_crashed), autopilot.status.reason
    if autopilot.has_fallen_back:  # the score is its stand-in's
        return score._replace(outcome="failed", message=reason)
    if refusal and not world.has_crashed:
        return score._replace(outcome="refused", settle_s=math.inf, message=refusal)
    return score._replace(message=reason)
