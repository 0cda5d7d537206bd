"""Scoring cases, and timing the simulators."""

from __future__ import annotations

import math
import statistics
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.sim.batch import run_case, run_cases, settings_for
from samp_se_autopilot.sim.conditions import under
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.originals import original_times
from samp_se_autopilot.sim.scenarios import Case, load_cases, shipped


def shipped_dockings(name: str) -> Sequence[DockingCase]:
    return cast(Sequence[DockingCase], load_cases(str(shipped()[name])))


def scores(
    name: str,
    cases: Sequence[Case],
    changes: Mapping[str, object],
    original_setting: int = 3,
    conditions: Sequence[str] = (),
    baseline: Mapping[str, float] | None = None,
) -> Iterator[Figure]:
    """The times are set against the original's, unless others are given."""
    baseline = baseline or original_times(cases, original_setting)
    if conditions:
        cases = [under(conditions, case) for case in cases]
    flown, total = list(run_cases(cases, settings_for(cases[0], changes))), f"of {len(cases)}"
    if conditions:
        yield Figure(f"{name}: docked unharmed", sum(each.finished for each in flown), total)
    yield Figure(f"{name}: clean", sum(not each.faults for each in flown), total)
    if baseline:
        timed = [score for score in flown if score.time_s < math.inf]
        name += f", the {len(timed)} that settle" if len(timed) < len(flown) else ""
        ours = statistics.geometric_mean(score.time_s for score in timed)
        theirs = statistics.geometric_mean(baseline[score.id] for score in timed)
        yield Figure(f"{name}: geometric mean time", ours, "s", theirs)


def pace(name: str, cases: Sequence[Case]) -> Figure:
    """A docking that does not lock costs its time, and counts for none."""
    simulated, started = 0.0, time.process_time()
    for case in cases:
        score = run_case(case, settings_for(case, {}))
        if isinstance(case, FlightCase):
            simulated += case.hold_s + case.duration_s
        elif score.time_s < math.inf:
            simulated += score.time_s
    return Figure(f"headless {name}", simulated / (time.process_time() - started), "x real time")


def step_costs(name: str, seconds: Sequence[float]) -> Iterator[Figure]:
    cuts = statistics.quantiles(seconds, n=1000)
    for label, cut in (("median", 499), ("p99", 989), ("p99.9", 998)):
        yield Figure(f"{name}: step, {label}", 1000 * cuts[cut], "ms")
