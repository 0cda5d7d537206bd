"""The runs of one kind of vehicle, side by side on one time axis."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from samp_se_autopilot.report.run import Panel, Run, Table, figure
from samp_se_autopilot.report.style import COLOURS

LEAD_IN_S = 10.0  # shown before the moment on which bags are aligned


class Chapter(NamedTuple):
    kind: str
    runs: list[Run]
    shifts: list[float]  # from each run's own time to the chapter's
    is_aligned: bool  # whether they come from several bags
    panels: list[Panel]  # that have something to show

    @property
    def is_crowd(self) -> bool:
        """Too many to tell apart: they are coloured by controller, and their details left out."""
        return len(self.runs) > len(COLOURS)

    @property
    def colours(self) -> list[str]:
        if not self.is_crowd:
            return list(COLOURS[: len(self.runs)])
        laws = [run.controllers[:1] for run in self.runs]
        distinct = [law for number, law in enumerate(laws) if laws.index(law) == number]
        return [COLOURS[distinct.index(law) % len(COLOURS)] for law in laws]

    @property
    def limits(self) -> tuple[float, float]:
        start = max(min(self.shifts), -LEAD_IN_S)
        end = max(run.duration + shift for run, shift in zip(self.runs, self.shifts, strict=True))
        return start, max(end, start + 1.0)

    @property
    def time_label(self) -> str:
        if not self.is_aligned:
            return "time, s"
        return f"s from the first {'change of target' if self.kind == 'flight' else 'goal'}"

    @property
    def summaries(self) -> Table:
        runs = enumerate(self.runs) if any(run.summary for run in self.runs) else ()
        return _table((number, {"run": run.label, **run.summary}) for number, run in runs)

    @property
    def links(self) -> Table:
        return _table((n, {"run": run.label, **run.link}) for n, run in enumerate(self.runs))

    @property
    def scores(self) -> Table:
        return _table(
            (number, {"at s": figure(time + self.shifts[number], 1), **row})
            for number, run in self._detailed
            for time, row in run.scores
        )

    @property
    def log(self) -> Table:
        return _table(
            (number, {"at s": figure(time + self.shifts[number]), "what happened": words})
            for number, run in self._detailed
            for time, words in run.events
        )

    @property
    def diagnostics(self) -> Table:
        """Of a crowd, only the nodes in trouble. One that serves several is listed once."""
        rows = {
            tuple(row.values()): (number, row)
            for number, run in enumerate(self.runs)
            for row in run.diagnostics
            if not (self.is_crowd and row["troubles"] == "none")
        }
        return _table(rows.values())

    @property
    def shared_parameters(self) -> dict[str, str]:
        known = [run.parameters for run in self.runs if run.parameters] or [{}]
        return {k: v for k, v in known[0].items() if all(each.get(k) == v for each in known)}

    @property
    def differing_parameters(self) -> Table:
        shared = self.shared_parameters
        return _table(
            (number, {"run": run.name} | own)
            for number, run in enumerate(self.runs)
            if (own := {k: v for k, v in run.parameters.items() if k not in shared})
        )

    @property
    def _detailed(self) -> list[tuple[int, Run]]:
        return [] if self.is_crowd else list(enumerate(self.runs))


def _table(owned: Iterable[tuple[int, dict[str, str]]]) -> Table:
    """From rows by heading, of which some may lack some."""
    rows = list(owned)
    headings = list(dict.fromkeys(heading for _, row in rows for heading in row))
    cells = [[row.get(heading, "–") for heading in headings] for _, row in rows]
    return Table(headings, cells, [number for number, _ in rows])
