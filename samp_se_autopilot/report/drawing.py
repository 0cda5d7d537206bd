"""Drawing panels on a sheet, from the top down.

Everything is placed by measure: Matplotlib's automatic layouts would double the time.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator

from samp_se_autopilot.report.chapter import Chapter
from samp_se_autopilot.report.columns import Array
from samp_se_autopilot.report.decimation import thinned
from samp_se_autopilot.report.run import LINK, TRACK, Curve, Panel, Role
from samp_se_autopilot.report.style import BAND, COLOURS, INK, MUTED

WIDTH = 12.0  # inches, as is every length here
LEFT, RIGHT, ABOVE, BELOW = 0.7, 0.15, 0.3, 0.3  # round each plot
LETTER = 0.07  # the width of an average one

_BUCKETS, _MAP_BUCKETS, _CROWD_BUCKETS = 600, 1500, 250
_LINES: dict[Role, dict[str, Any]] = {
    "actual": {"zorder": 3},
    "target": {"linestyle": (0, (4, 2.5)), "linewidth": 0.9, "zorder": 2},
    "limit": {"color": MUTED, "linewidth": 0.9, "zorder": 1},
    "marks": {"color": INK, "linestyle": "", "marker": "D", "markersize": 4, "zorder": 4},
}
_MODE_COLOURS = ("#bcd8f5", "#bfe5cf", "#f8dcae", "#dccff3", "#f5c9d8", "#c4e7ea", "#e6e3ae")
_IDLE_COLOURS = {"disengaged": "#e9ecef", "idle": "#e9ecef", "waiting": "#f4b6ad"}


class Sheet:
    """Its height is not known until the end, so each part is drawn by `finish`."""

    def __init__(self) -> None:
        self.height = 0.0
        self._figure = Figure()
        self._parts: list[tuple[tuple[float, float, float, float], Callable[[Axes], object]]] = []

    def row(self, height: float, parts: Sequence[Callable[[Axes], object]]) -> None:
        width = WIDTH / len(parts)
        for column, part in enumerate(parts):
            box = (column * width + LEFT, self.height + ABOVE, width - LEFT - RIGHT, height)
            self._parts.append((box, part))
        self.height += ABOVE + height + BELOW

    def words(self, x: float, text: str, **look: Any) -> None:
        """On the line that begins at the present height."""
        inches = self._figure.dpi_scale_trans
        self._figure.text(x, -self.height, text, transform=inches, va="top", **look)

    def finish(self) -> Figure:
        figure, total = self._figure, self.height
        figure.set_size_inches(WIDTH, total)
        for text in figure.texts:
            text.set_y(total + text.get_position()[1])
        for (left, top, width, height), part in self._parts:
            box = (left / WIDTH, 1 - (top + height) / total, width / WIDTH, height / total)
            part(figure.add_axes(box))
        return figure


def add_panels(
    sheet: Sheet, chapter: Chapter, panels: Sequence[Panel], height: float, columns: int
) -> None:
    def part(panel: Panel) -> Callable[[Axes], None]:
        is_lowest = panels.index(panel) // columns == (len(panels) - 1) // columns
        return lambda axes: _draw(axes, chapter, panel, is_lowest)

    for row in itertools.batched(panels, columns):
        sheet.row(height, [part(panel) for panel in row])
    sheet.height += 0.2


def add_modes(sheet: Sheet, chapter: Chapter) -> None:
    if any(run.modes for run in chapter.runs):
        height = min(0.24 * len(chapter.runs), 1.9)
        sheet.row(height, [lambda axes: _draw_modes(axes, chapter)])
        sheet.height += 0.05


def _draw(axes: Axes, chapter: Chapter, panel: Panel, is_lowest: bool) -> None:
    axes.set_title(panel.title)
    is_map = panel.section == TRACK
    wraps = panel.scale == "compass" and _turns_round(chapter, panel)
    for number, (run, colour) in enumerate(zip(chapter.runs, chapter.colours, strict=True)):
        curves = run.curves.get(panel, [])
        for curve in curves:
            if chapter.is_crowd and curve.role == "target" and not is_map:
                continue
            if panel.scale == "compass":
                curve = curve._replace(y=_on_compass(curve.y, curves[0].y[0], wraps))
            x, y = _placed(curve, chapter, number, panel)
            look = {"color": colour, **_LINES[curve.role]}
            if len(chapter.runs) == 1 and curve.role == "target":
                look.update(color=COLOURS[1])
            if chapter.is_crowd:
                look.update(alpha=0.45, linewidth=0.8, rasterized=True)
            elif len(x) > 1.9 * _BUCKETS and len(curve.x) > 20 * _BUCKETS:
                look.update(linewidth=0.7)
            axes.plot(x, y, **look)
            if is_map and curve.role == "actual" and len(x):
                axes.plot(x[0], y[0], "o", color=look["color"], mfc="white", ms=5, zorder=4)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    if is_map:
        moved = " from time zero" * _is_moved(chapter)
        axes.set(xlabel=panel.labels[0] + moved, ylabel=panel.labels[1] + moved)
        axes.set_aspect("equal", adjustable="datalim")
    else:
        axes.set(xlim=chapter.limits, xlabel=chapter.time_label if is_lowest else "")
        _scale(axes, panel)


def _is_moved(chapter: Chapter) -> bool:
    """Whether the tracks are drawn from one point, since they were flown in different places."""
    return chapter.is_aligned and any(run.origin for run in chapter.runs)


def _placed(curve: Curve, chapter: Chapter, number: int, panel: Panel) -> tuple[Array, Array]:
    x, y, role = curve
    if panel.section == TRACK:
        if _is_moved(chapter) and (origin := chapter.runs[number].origin):
            x, y = x - origin[0], y - origin[1]
        return (x, y) if role == "marks" else thinned(x, y, _MAP_BUCKETS, is_timed=False)
    x = x + chapter.shifts[number]
    shown = x >= chapter.limits[0]
    buckets = _CROWD_BUCKETS if chapter.is_crowd else _BUCKETS
    # In the link's plots, a gap is the very thing to see.
    return thinned(x[shown], y[shown], buckets, is_timed=panel.section != LINK)


def _turns_round(chapter: Chapter, panel: Panel) -> bool:
    return any(np.ptp(run.curves[panel][0].y) > 400 for run in chapter.runs)


def _on_compass(headings: Array, first: float, wraps: bool) -> Array:
    """They run on past north, unless they go round so often that they must be wrapped."""
    if not wraps:
        return headings - 360 * math.floor((first + 22.5) / 360)
    wrapped: Array = (headings + 22.5) % 360 - 22.5  # so that no usual heading is at the seam
    return np.where(abs(np.diff(wrapped, prepend=wrapped[:1])) > 180, math.nan, wrapped)


def _scale(axes: Axes, panel: Panel) -> None:
    low, high = axes.dataLim.intervaly if np.isfinite(axes.dataLim.intervaly).all() else (0, 0)
    if panel.scale == "log":
        floor = min(low * 1.4, -1.4 * panel.band) if low < 0 else 0.0
        ceiling = max(high * 1.4, 1.4 * panel.band)
        axes.set_yscale("symlog", linthresh=panel.band, linscale=0.6)
        axes.axhspan(-panel.band, panel.band, color=BAND, linewidth=0, zorder=0)
        powers = 10.0 ** np.arange(math.ceil(math.log10(panel.band * 4)), 31)
        powers = powers[:: math.ceil(math.log10(max(ceiling, 10) * max(-floor, 1)) / 4.5)]
        ticks = [0, *(sign * tick for tick in (panel.band, *powers) for sign in (-1, 1))]
        axes.set_yticks([tick for tick in ticks if floor <= tick <= ceiling])
        axes.set_ylim(floor, ceiling)
        axes.minorticks_off()
        axes.yaxis.set_major_formatter(FuncFormatter(_plain))
        return
    margin = max(0.06 * (high - low), (panel.least_span - (high - low)) / 2, 1e-9 * abs(high))
    axes.set_ylim(min(0, low) if panel.section == LINK else low - margin, high + margin)
    steps = [1, 1.5, 3, 4.5, 9, 10] if panel.scale == "compass" else [1, 2, 5, 10]
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=steps))
    if panel.scale == "compass":
        axes.yaxis.set_major_formatter(FuncFormatter(lambda y, _: f"{round(y, 6) % 360:g}"))


def _plain(value: float, _: object) -> str:
    return f"{round(value, 1):g}".replace("-", "−")


def _draw_modes(axes: Axes, chapter: Chapter) -> None:
    labels = list(dict.fromkeys(span.label for run in chapter.runs for span in run.modes))
    busy = [label for label in labels if label not in _IDLE_COLOURS]
    colours = {label: _MODE_COLOURS[n % len(_MODE_COLOURS)] for n, label in enumerate(busy)}
    colours |= _IDLE_COLOURS
    first, last = chapter.limits
    letters_a_second = (WIDTH - LEFT - RIGHT) / LETTER / (last - first)
    unnamed = set(labels)  # those that are too brief to hold their name
    for row, (run, shift) in enumerate(zip(chapter.runs, chapter.shifts, strict=True)):
        shown = [
            (max(first, start + shift), end + shift, label)
            for start, end, label in run.modes
            if end + shift > first
        ]
        bars = [(start, end - start) for start, end, _ in shown]
        axes.broken_barh(bars, (row - 0.42, 0.84), facecolors=[colours[s[2]] for s in shown])
        if not chapter.is_crowd:
            edge = axes.get_yaxis_transform()
            axes.plot(-0.012, row, "s", color=chapter.colours[row], transform=edge, clip_on=False)
            for start, end, label in shown:
                if (end - start) * letters_a_second > len(label) + 1:
                    axes.text((start + end) / 2, row, label, ha="center", va="center", size=8)
                    unnamed.discard(label)
    axes.set_title("Modes" if chapter.kind == "flight" else "Phases")
    axes.set(xlim=chapter.limits, ylim=(len(chapter.runs) - 0.5, -0.5), yticks=[])
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.spines["left"].set_visible(False)
    keyed = [label for label in labels if label in unnamed]
    while sum(len(label) + 8 for label in keyed) * LETTER > WIDTH - 1:
        keyed.pop()
    axes.legend(
        handles=[Patch(color=colours[label], label=label) for label in keyed],
        loc="lower right",
        bbox_to_anchor=(1, 1),
        borderaxespad=0,
        ncols=max(1, len(keyed)),
        fontsize=8,
        handlelength=1,
    )
