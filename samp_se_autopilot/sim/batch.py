"""Running many cases, on every core."""

from __future__ import annotations

import csv
import functools
import multiprocessing
import os
import re
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.documents import blaming
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.settings import updated
from samp_se_autopilot.sim import docking_run, flight_run
from samp_se_autopilot.sim.docking_score import DockingScore
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_score import FlightScore
from samp_se_autopilot.sim.scenarios import Case

type Score = FlightScore | DockingScore
type Settings = AutopilotSettings | DockingSettings


def settings_for(case: Case, changes: Mapping[str, object]) -> Settings:
    if isinstance(case, FlightCase):
        return updated(AutopilotSettings(), changes)
    return updated(DockingSettings(), changes)


def file_name(case_id: str) -> str:
    """An id as one part of a path: whatever it says, it cannot lead out of its folder."""
    return re.sub(r"^\.|[/\\%\x00-\x1f]", lambda found: f"%{ord(found[0]):02X}", case_id)


def run_case(
    case: Case, settings: Any, trace_folder: Path | None = None, graph: Any = None
) -> Score:
    """`graph` takes the place of `HeadlessFlight` or `HeadlessDocking`."""
    run: Any = flight_run.fly if isinstance(case, FlightCase) else docking_run.dock
    if graph:
        run = functools.partial(run, graph=graph)
    if trace_folder is None:
        return run(case, settings)  # type: ignore[no-any-return]
    header = (flight_run if isinstance(case, FlightCase) else docking_run).TRACE_HEADER
    path = trace_folder / f"{file_name(case.id)}.csv"
    with blaming(path):
        trace_folder.mkdir(parents=True, exist_ok=True)
        with path.open("w", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(header.split(","))
            return run(case, settings, writer.writerow)  # type: ignore[no-any-return]


def run_cases(
    cases: Sequence[Case],
    settings: Settings,
    trace_folder: Path | None = None,
    run_one: Callable[..., Score] = run_case,
) -> Iterator[Score]:
    """Scores, in the order of the cases."""
    run = functools.partial(run_one, settings=settings, trace_folder=trace_folder)
    workers = min(len(cases), len(os.sched_getaffinity(0)))
    if workers == 1:
        yield from map(run, cases)
        return
    # Spawned, since the caller may have threads; and Ctrl-C is the caller's to handle.
    context = multiprocessing.get_context("spawn")
    ignore_interrupt = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(workers, context, signal.signal, ignore_interrupt) as pool:
        try:
            for running in [pool.submit(run, case) for case in cases]:
                yield running.result()
        except BaseException:
            for worker in context.active_children():  # or the pool would wait for them
                worker.terminate()
            raise
