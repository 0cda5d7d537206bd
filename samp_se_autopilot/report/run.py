"""What a report knows of one vehicle in one bag, in terms that planes and ships share."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from samp_se_autopilot.report.columns import Array

Role = Literal["actual", "target", "limit", "marks"]

TRACK, TARGETS, INNER = "Track", "Target against actual", "Inner values"
COMMANDS, LINK = "Commands", "Link health"


class Panel(NamedTuple):
    """One plot. Those of the track are maps, and the rest are against time."""

    section: str
    title: str
    least_span: float = 0.0  # of its axis, so that rounding noise is not blown up
    band: float = 0.0  # shaded, each side of zero
    scale: Literal["linear", "compass", "log"] = "linear"  # log is linear near zero
    labels: tuple[str, str] = ("", "")  # of a map's axes


class Curve(NamedTuple):
    x: Array
    y: Array
    role: Role = "actual"


class Span(NamedTuple):
    start: float
    end: float
    label: str


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    owners: Sequence[int] = ()  # the run that each row is of


@dataclass(eq=False)
class Run:
    """Times are in seconds from its first state."""

    name: str = ""
    controllers: list[str] = field(default_factory=list)
    start_ns: int = 0  # on the recorder's clock
    duration: float = 0.0
    anchor: float = 0.0  # the first change of target, or the first goal
    origin: tuple[float, float] | None = None  # where it was then, on a map of the world
    curves: dict[Panel, list[Curve]] = field(default_factory=lambda: defaultdict(list))
    modes: list[Span] = field(default_factory=list)
    summary: dict[str, str] = field(default_factory=dict)
    scores: list[tuple[float, dict[str, str]]] = field(default_factory=list)
    link: dict[str, str] = field(default_factory=dict)
    diagnostics: list[dict[str, str]] = field(default_factory=list)
    parameters: dict[str, str] = field(default_factory=dict)  # at the start
    events: list[tuple[float, str]] = field(default_factory=list)  # with changes of parameters
    warnings: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        controllers = [name for name in self.controllers if name not in self.name.split("/")]
        return f"{self.name} ({', '.join(self.controllers)})" if controllers else self.name

    def plot(self, panel: Panel, x: Array, y: Array, role: Role = "actual") -> None:
        self.curves[panel].append(Curve(x, y, role))


def spans(changes: Iterable[tuple[float, str]], end: float) -> list[Span]:
    """Each label lasts until a different one."""
    starts: list[tuple[float, str]] = []
    for time, label in changes:
        if not starts or label != starts[-1][1]:
            starts.append((time, label))
    ends = [time for time, _ in starts[1:]] + [end] * bool(starts)
    found = (Span(start, stop, label) for (start, label), stop in zip(starts, ends, strict=True))
    return [span for span in found if span.end > span.start]


def figure(value: float, decimals: int = 2) -> str:
    return f"{round(value, decimals) + 0.0:.{decimals}f}" if abs(value) < 1e12 else "–"


def verdict(outcome: str, faults: Sequence[str], message: str = "") -> str:
    """Whether a score is clean, and why not."""
    if not faults:
        return "yes"
    broken = ", ".join(fault for fault in faults if fault != outcome)
    why = "; ".join(filter(None, (broken, message)))
    return f"no: {why}" if why else "no"


def summary(scores: Sequence[Any], figures: dict[str, str]) -> dict[str, str]:
    """How many finished, and the worst of each figure. `figures` names them by heading."""
    counts = {
        "finished": sum(score.finished for score in scores),
        "clean": sum(not score.faults for score in scores),
    }
    return {heading: f"{count} of {len(scores)}" for heading, count in counts.items()} | {
        heading: figure(worst(getattr(score, name) for score in scores))
        for heading, name in figures.items()
    }


def worst(values: Iterable[float]) -> float:
    """The furthest from zero, of those that are known."""
    return max((value for value in values if math.isfinite(value)), key=abs, default=math.nan)


def printable(text: str, longest: int = 300) -> str:
    """Someone else's text, on one line, with anything invisible spelt out."""
    text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[: longest + 1])
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
