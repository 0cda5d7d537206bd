"""The benchmarks' scores, and how fast the simulators run."""

from __future__ import annotations

import math
import statistics
import time
from collections.abc import Iterator, Mapping, Sequence

from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.sim.batch import run_case, run_cases, settings_for
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.originals import original_times
from samp_se_autopilot.sim.random_cases import random_case
from samp_se_autopilot.sim.scenarios import Case, load_cases, shipped


def measure() -> Iterator[Figure]:
    flight, docking, hard = (
        load_cases(str(shipped()[name])) for name in ("flight", "docking", "docking_hard")
    )
    yield from _scores("flight, classic", flight, {"controller": "classic"})
    for pace in (1, 2, 3):
        changes = {"controller": "classic", "speed_setting": pace}
        yield from _scores(f"docking, classic at setting {pace}", docking, changes, pace)
    yield from _scores("hard docking, classic", hard, {"controller": "classic"})
    unseen = [random_case(seed) for seed in range(200)]
    yield from _scores("random ships, classic", unseen, {"controller": "classic"})
    yield _pace("flight", flight[::6])
    yield _pace("docking", docking[::6])


def _scores(
    name: str, cases: Sequence[Case], changes: Mapping[str, object], original_setting: int = 3
) -> Iterator[Figure]:
    scores = list(run_cases(cases, settings_for(cases[0], changes)))
    yield Figure(f"{name}: clean", sum(not each.faults for each in scores), f"of {len(cases)}")
    if originals := original_times(cases, original_setting):
        timed = [score for score in scores if score.time_s < math.inf]
        name += f", the {len(timed)} that settle" if len(timed) < len(scores) else ""
        ours = statistics.geometric_mean(score.time_s for score in timed)
        theirs = statistics.geometric_mean(originals[score.id] for score in timed)
        yield Figure(f"{name}: geometric mean time", ours, "s", theirs)


def _pace(name: str, cases: Sequence[Case]) -> Figure:
    simulated, started = 0.0, time.process_time()
    for case in cases:
        score = run_case(case, settings_for(case, {}))
        simulated += case.hold_s + case.duration_s if isinstance(case, FlightCase) else score.time_s
    return Figure(f"headless {name}", simulated / (time.process_time() - started), "x real time")
