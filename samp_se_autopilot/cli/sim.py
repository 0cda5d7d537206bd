"""samp-se sim"""

from __future__ import annotations

import functools
import json
import math
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from samp_se_autopilot.cli.options import parameter_changes
from samp_se_autopilot.paths import check_unused
from samp_se_autopilot.report.output import check_output
from samp_se_autopilot.sim.batch import Score, run_case, run_cases, settings_for
from samp_se_autopilot.sim.conditions import under
from samp_se_autopilot.sim.originals import original_times, speed_up
from samp_se_autopilot.sim.scenarios import Case, load_cases, pick

HEADINGS = {
    "settle_s": "settle s",
    "overshoot": "overshoot",
    "steady_error": "error",
    "excursion_m": "excursion m",
    "time_to_lock_s": "lock s",
    "contact_speed_mps": "contact m/s",
    "lateral_miss_m": "miss m",
    "original_s": "original s",
}


def run(options: Namespace) -> int:
    cases = load_cases(options.file)
    if options.plot:
        check_output(options.plot, (".png",))
    if options.only:
        cases = list(dict.fromkeys(pick(cases, case_id) for case_id in options.only))
    settings = settings_for(cases[0], parameter_changes(options))

    originals = original_times(cases)
    if options.conditions:
        cases = [under(options.conditions, case) for case in cases]

    errors = Console(stderr=True)
    run_one = _recording(cases, options.bag.expanduser()) if options.bag else run_case
    running = run_cases(cases, settings, options.trace, run_one)
    scores = list(track(running, "Flying", len(cases), console=errors, transient=True))
    report = summarize(settings.controller, scores, originals)
    if options.plot:
        from samp_se_autopilot.report.speed_up import write_plot  # Matplotlib is slow to load

        write_plot(report, options.plot)
    if options.json:
        print(json.dumps(report, indent=1))
    else:
        _print(report)
    return 0 if all(score.finished for score in scores) else 1


def _recording(cases: Sequence[Case], folder: Path) -> Callable[..., Score]:
    from samp_se_autopilot.recording.headless import bag_of, record_case  # it loads ROS

    for case in cases:
        check_unused(bag_of(case, folder))
    return functools.partial(record_case, folder)


def summarize(
    controller: str, scores: Sequence[Score], originals: dict[str, float]
) -> dict[str, Any]:
    def row(score: Score) -> dict[str, object]:
        values = {**score._asdict(), "clean": not score.faults, "faults": score.faults}
        values["original_s"] = originals.get(score.id)
        return {k: None if _is_missing(v) else v for k, v in values.items()}  # JSON has no inf

    return {
        "controller": controller,
        "total": len(scores),
        "finished": sum(score.finished for score in scores),
        "clean": sum(not score.faults for score in scores),
        "speed_up": speed_up({score.id: score.time_s for score in scores}, originals),
        "cases": [row(score) for score in scores],
    }


def _is_missing(value: object) -> bool:
    return isinstance(value, float) and not math.isfinite(value)


def _print(report: dict[str, Any]) -> None:
    cases = report["cases"]
    columns = [key for key in HEADINGS if any(case.get(key) is not None for case in cases)]
    table = Table(box=None, pad_edge=False)
    table.add_column("case", overflow="fold")
    table.add_column("outcome")
    for key in columns:
        table.add_column(HEADINGS[key], justify="right")
    table.add_column("clean", overflow="fold")
    for case in cases:
        figures = ["-" if case[key] is None else f"{case[key]:.2f}" for key in columns]
        broken = ", ".join(fault for fault in case["faults"] if fault != case["outcome"])
        why = "; ".join(filter(None, (broken, case["message"])))
        verdict = (
            Text("yes", "green") if case["clean"] else Text(f"no: {why}".rstrip(": "), "yellow")
        )
        name = "".join(c if c.isprintable() else repr(c)[1:-1] for c in case["id"])
        table.add_row(Text(name), case["outcome"], *figures, verdict)

    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = 200  # one line a case, for grep
    console.print(table)
    summary = "{controller}: {finished} of {total} finished, {clean} clean".format(**report)
    if report["speed_up"]:
        summary += f"; {report['speed_up']:.2f}x the original's speed"
    console.print(Text(summary, "bold"))
