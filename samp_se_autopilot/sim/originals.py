"""The two original scripts' times on the benchmarks."""

from __future__ import annotations

import csv
import statistics
from collections.abc import Iterator, Sequence

from samp_se_autopilot.paths import config_folder
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.scenarios import Case, load_cases


def original_times(cases: Sequence[Case], speed_setting: int = 3) -> dict[str, float]:
    """By id, for those cases that are exactly a benchmark's.

    A flight is given the lesser of its two settling times, so that a wrong trim is not
    counted against it. Docking's setting 3 is the fastest.
    """
    if isinstance(cases[0], FlightCase):
        kind = "flight"
        times = {
            row["case"]: min(float(row["settle_s"]), float(row["settle_own_s"]))
            for row in _results(kind)
        }
    else:
        kind = "docking"
        rows = (row for row in _results(kind) if int(row["speed_setting"]) == speed_setting)
        times = {row["case"]: float(row["time_to_lock_s"]) for row in rows}
    if not any(case.id in times for case in cases):
        return {}
    benchmark = set(load_cases(str(config_folder() / "benchmarks" / f"{kind}.json")))
    return {case.id: times[case.id] for case in cases if case in benchmark}


def speed_up(ours: dict[str, float], originals: dict[str, float]) -> float | None:
    """The geometric mean of their time over ours; None unless we have a time for each of theirs."""
    ratios = [originals[case] / ours[case] if ours[case] else 0.0 for case in originals]
    return statistics.geometric_mean(ratios) if ratios and all(ratios) else None


def _results(kind: str) -> Iterator[dict[str, str]]:
    text = (config_folder() / "benchmarks" / f"{kind}_original.csv").read_text("ascii")
    return csv.DictReader(text.splitlines())
