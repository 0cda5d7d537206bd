"""Scoring cases, and timing the simulators."""

from __future__ import annotations

import math
import statistics
import time
from collections.abc import Iterator, Mapping, Sequence

from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.sim.batch import run_case, run_cases, settings_for
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.originals import original_times
from samp_se_autopilot.sim.scenarios import Case


def scores(
    name: str, cases: Sequence[Case], changes: Mapping[str, object], original_setting: int = 3
) -> Iterator[Figure]:
    flown = list(run_cases(cases, settings_for(cases[0], changes)))
    yield Figure(f"{name}: clean", sum(not each.faults for each in flown), f"of {len(cases)}")
    if originals := original_times(cases, original_setting):
        timed = [score for score in flown if score.time_s < math.inf]
        name += f", the {len(timed)} that settle" if len(timed) < len(flown) else ""
        ours = statistics.geometric_mean(score.time_s for score in timed)
        theirs = statistics.geometric_mean(originals[score.id] for score in timed)
        yield Figure(f"{name}: geometric mean time", ours, "s", theirs)


def pace(name: str, cases: Sequence[Case]) -> Figure:
    simulated, started = 0.0, time.process_time()
    for case in cases:
        score = run_case(case, settings_for(case, {}))
        simulated += case.hold_s + case.duration_s if isinstance(case, FlightCase) else score.time_s
    return Figure(f"headless {name}", simulated / (time.process_time() - started), "x real time")
