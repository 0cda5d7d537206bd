"""The docking benchmark, and what a step and a plan cost."""

from __future__ import annotations

import statistics
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future

from samp_se_autopilot.bench.clutter import cluttered
from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.bench.headless import pace, scores, shipped_dockings, step_costs
from samp_se_autopilot.docking.goals import Destination
from samp_se_autopilot.docking.optimal.controller import solve_now
from samp_se_autopilot.docking.optimal.plan import Plan
from samp_se_autopilot.docking.optimal.planning import Request, preparations
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.supervisor import DockingSupervisor
from samp_se_autopilot.sim.conditions import under
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.docking_world import DockingWorld


def measure() -> Iterator[Figure]:
    cases = shipped_dockings("docking")
    for controller in ("optimal", "classic"):
        name, chosen = f"docking, {controller}", {"controller": controller}
        yield from scores(name, cases, chosen)
        for setting in (1, 3):
            changes = {**chosen, "speed_setting": setting}
            yield from scores(f"{name} at setting {setting}", cases, changes, setting)
        yield from scores(f"hard {name}", shipped_dockings("docking_hard"), chosen)
    for conditions in (["faults"], ["station"], ["faults", "station"]):
        name = f"docking with {' and '.join(conditions)}"
        yield from scores(name, cases, {}, conditions=conditions)

    for prepare in preparations():
        prepare()
    stationed = [under(["station"], case) for case in cases]
    strewn = {count: [cluttered(case, count) for case in cases[::4]] for count in (8, 32)}
    yield pace("docking", cases)
    yield pace("docking, with station", stationed)
    yield pace("docking, random ships", shipped_dockings("docking_random")[:60])
    for count, among in strewn.items():
        yield pace(f"docking, among {count} obstacles", among)

    classic = DockingSettings(controller="classic")
    yield from _costs("optimal", cases[::2], DockingSettings())
    yield from _costs("optimal with station", stationed[::2], DockingSettings())
    yield from _costs("classic", cases[::6], classic)
    for count, among in strewn.items():
        yield from _costs(f"optimal among {count} obstacles", among, DockingSettings())
        yield from _costs(f"classic among {count} obstacles", among[::2], classic)


def _costs(name: str, cases: Sequence[DockingCase], settings: DockingSettings) -> Iterator[Figure]:
    """In processor time. A step is all that the supervisor does with a state, but for planning."""
    steps: list[float] = []
    plans: list[float] = []

    def solver(request: Request) -> Future[Plan | None]:
        started = time.process_time()
        answer = solve_now(request)
        plans.append(time.process_time() - started)
        return answer

    for case in cases:
        world = DockingWorld(case)
        planner = DockingSupervisor(settings, world.command, solver=solver)
        planner.step(world.state(), 0.0)
        planner.dock(Destination("", case.connector.id, case.dock), lambda _: None, 0.0)
        while planner.goal:
            world.advance()
            state, made, started = world.state(), len(plans), time.process_time()
            planner.step(state, world.time)
            steps.append(time.process_time() - started - sum(plans[made:]))

    yield from step_costs(name, steps)
    if plans:
        cuts = statistics.quantiles(plans, n=10)
        yield Figure(f"{name}: plan, median", cuts[4], "s")
        yield Figure(f"{name}: plan, p90", cuts[8], "s")
