"""Ships that no controller was tuned on."""

from __future__ import annotations

from collections.abc import Iterator

from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.bench.headless import scores, shipped_dockings
from samp_se_autopilot.sim.batch import run_cases, settings_for


def measure() -> Iterator[Figure]:
    cases = shipped_dockings("docking_random")
    yield from scores("random ships with faults", cases, {}, conditions=["faults"])
    # The original has not flown these, so they are set against the feedback law.
    few = cases[-200:]
    classic = run_cases(few, settings_for(few[0], {"controller": "classic"}))
    times = {score.id: score.time_s for score in classic}
    yield from scores("random ships, against classic", few, {}, baseline=times)
