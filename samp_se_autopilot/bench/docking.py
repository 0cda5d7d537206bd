"""The docking benchmark."""

from __future__ import annotations

from collections.abc import Iterator

from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.bench.headless import pace, scores
from samp_se_autopilot.sim.random_cases import random_case
from samp_se_autopilot.sim.scenarios import load_cases, shipped


def measure() -> Iterator[Figure]:
    cases, hard = (load_cases(str(shipped()[name])) for name in ("docking", "docking_hard"))
    for setting in (1, 2, 3):
        changes = {"controller": "classic", "speed_setting": setting}
        yield from scores(f"docking, classic at setting {setting}", cases, changes, setting)
    yield from scores("hard docking, classic", hard, {"controller": "classic"})
    unseen = [random_case(seed) for seed in range(200)]
    yield from scores("random ships, classic", unseen, {"controller": "classic"})
    yield pace("docking", cases[::6])
