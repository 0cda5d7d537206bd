"""The flight benchmark."""

from __future__ import annotations

from collections.abc import Iterator

from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.bench.headless import pace, scores
from samp_se_autopilot.sim.scenarios import load_cases, shipped


def measure() -> Iterator[Figure]:
    cases = load_cases(str(shipped()["flight"]))
    yield from scores("flight, classic", cases, {"controller": "classic"})
    yield pace("flight", cases[::6])
