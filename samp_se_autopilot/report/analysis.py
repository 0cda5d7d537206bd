"""From bags to what a report shows: for each kind of vehicle, its runs on one time axis."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import numpy as np

from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.recording.reading import Bag, open_bag
from samp_se_autopilot.report import docking, flight, link
from samp_se_autopilot.report.chapter import Chapter
from samp_se_autopilot.report.gathering import Recording, gather
from samp_se_autopilot.report.run import Run
from samp_se_autopilot.report.timeline import Timeline
from samp_se_autopilot.settings import InputError

_KINDS = {"flight": flight, "docking": docking}


class Report(NamedTuple):
    names: list[str]  # of the bags
    warnings: list[str]
    chapters: list[Chapter]


def analyse(paths: Sequence[Path], namespace: str | None = None) -> Report:
    with ExitStack() as stack:
        bags = [stack.enter_context(open_bag(path)) for path in paths]
        vehicles = [bag.vehicles(namespace) for bag in bags]  # so that any refusal comes early
        names = _names([bag.path for bag in bags])
        warnings: list[str] = []
        found: dict[str, dict[int, list[Run]]] = {kind: {} for kind in _KINDS}
        for number, (bag, name) in enumerate(zip(bags, names, strict=True)):
            if bag.is_cut:
                warnings.append(f"{name} was cut short. This is all that could be read of it.")
            for kind, run in _runs(bag, gather(bag, vehicles[number]), name, len(bags) == 1):
                warnings += [f"{run.name}: {warning}" for warning in run.warnings]
                if run.curves:
                    found[kind].setdefault(number, []).append(run)
    chapters = [_chapter(kind, list(by_bag.values())) for kind, by_bag in found.items() if by_bag]
    return Report(names, warnings, chapters)


def _names(paths: Sequence[Path]) -> list[str]:
    """Just enough of each path to tell them apart."""
    parts = [path.resolve().parts for path in paths]
    for depth in range(1, max(map(len, parts)) + 1):
        names = [str(Path(*each[-depth:])) for each in parts]
        if len(set(names)) == len(set(parts)):
            break
    counts = Counter(names)
    return [name + f" #{number}" * (counts[name] > 1) for number, name in enumerate(names, 1)]


def _runs(
    bag: Bag, recordings: list[Recording], bag_name: str, is_only_bag: bool
) -> list[tuple[str, Run]]:
    runs = []
    for recording in sorted(recordings, key=_natural_order):
        namespace, kind = recording.vehicle
        if len(recordings) == 1:
            run = Run(bag_name)
        else:
            run = Run(namespace or "/" if is_only_bag else f"{bag_name} {namespace}".strip())
        _describe(run, recording)
        runs.append((kind, run))
    if not any(run.curves for _, run in runs):
        raise InputError(f"{bag.path} has no usable state: none is finite and of this version")
    return runs


def _natural_order(recording: Recording) -> str:
    return re.sub("[0-9]+", lambda found: found[0].zfill(20), recording.vehicle.namespace)


def _describe(run: Run, recording: Recording) -> None:
    kind = _KINDS[recording.vehicle.kind]
    for topic, count in recording.undecodable.items():
        run.warnings.append(f"Left out {count:,} on {topic} that could not be decoded.")
    if not (is_usable := kind.usable(recording)).any():
        run.warnings.append("None of its states is usable.")
        return
    timeline = Timeline(recording.states, is_usable)
    run.start_ns, run.duration = int(timeline.log_ns[0]), float(timeline.time[-1])
    if len(timeline.jumps):
        run.warnings.append(
            "Its stamps jump. The plots close up each jump, and the log lists them."
        )
    _add_parameters(run, recording, timeline)
    kind.describe(run, recording, timeline)
    run.events.sort(key=lambda event: event[0])


def _add_parameters(run: Run, recording: Recording, timeline: Timeline) -> None:
    now: dict[str, str] = {}
    controllers = []
    for time, _, setup in timeline.timed(recording.changes[recording.topics.setup]):
        before, now = now, {pair.key: pair.value for pair in setup.parameters}
        run.parameters = run.parameters or now
        controllers.append(now.get("controller"))
        for name, value in now.items():
            if (old := before.get(name, value)) != value:
                run.events.append((time, f"{name}: {old or 'empty'} → {value or 'empty'}"))
    status = recording.topics.reports[0]
    controllers = controllers or [said.message.controller for said in recording.changes[status]]
    run.controllers = list(dict.fromkeys(filter(None, controllers)))


def _chapter(kind: str, by_bag: list[list[Run]]) -> Chapter:
    """Vehicles in one bag keep their times. Bags began whenever they did, so are aligned."""
    runs, is_aligned = [run for each in by_bag for run in each], len(by_bag) > 1
    first = min(run.start_ns for run in runs)
    shifts = [-run.anchor if is_aligned else (run.start_ns - first) / SECOND_NS for run in runs]
    shown = dict.fromkeys(
        panel
        for run in runs
        for panel, curves in run.curves.items()
        if any((np.isfinite(each.x) & np.isfinite(each.y)).any() for each in curves)
    )
    panels = [panel for panel in (*_KINDS[kind].PANELS, *link.PANELS) if panel in shown]
    return Chapter(kind, runs, shifts, is_aligned, panels)
