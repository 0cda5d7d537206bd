"""Our time against the original's, for every case of a benchmark."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from samp_se_autopilot.report.output import check_output, write_output
from samp_se_autopilot.report.picture import as_png
from samp_se_autopilot.report.run import printable
from samp_se_autopilot.report.style import COLOURS, MUTED, styled
from samp_se_autopilot.settings import InputError

SUFFIXES = (".png",)
_TICKS = [digit * 10.0**power for power in range(-1, 5) for digit in (1, 2, 5)]
_RATIOS = {1: "1×", 2: "2×", 4: "4×", 8: "8×"}


def write_plot(summary: dict[str, Any], output: Path) -> None:
    """`summary` is what `samp-se sim --json` prints."""
    check_output(output, SUFFIXES)
    cases = [case for case in summary["cases"] if case["original_s"]]
    if not cases:
        raise InputError("nothing to plot: only the benchmarks' cases have an original's time")
    with styled():
        figure = Figure(figsize=(4.4, 3.7))
        _draw(figure.add_axes((0.13, 0.125, 0.8, 0.72)), summary, cases)
        content = as_png(figure, dpi=200)
    write_output(output, content)


def _draw(axes: Axes, summary: dict[str, Any], cases: list[dict[str, Any]]) -> None:
    is_flight, controller = "settle_s" in cases[0], printable(summary["controller"], 20)
    kind, verb = ("Flight", "settle") if is_flight else ("Docking", "dock")
    ours = [case["settle_s" if is_flight else "time_to_lock_s"] for case in cases]
    theirs = [case["original_s"] for case in cases]
    left, right = min(theirs) / 1.4, max(theirs) * 1.4
    low, high = min(filter(None, [*ours, left])) / 1.3, max(filter(None, [*ours, right])) * 1.1

    groups: dict[str, list[tuple[float, float]]] = {"clean": [], "not clean": [], "never": []}
    for case, time, original in zip(cases, ours, theirs, strict=True):
        group = "never" if time is None else "clean" if case["clean"] else "not clean"
        groups[group].append((original, high if time is None else max(time, low)))
    for (name, points), marker, colour in zip(
        groups.items(), "oD^", COLOURS[:2] + COLOURS[3:4], strict=True
    ):
        if points:
            label = f"{len(points)} {name}" + f" {verb}" * (name == "never")
            look: Any = {"color": colour, "mec": "white", "mew": 0.5, "ms": 5.5, "clip_on": False}
            axes.plot(*zip(*points, strict=True), marker, label=label, alpha=0.85, zorder=3, **look)
    for ratio, name in _RATIOS.items():
        if right / ratio > low * 1.3:
            dashes = "-" if ratio == 1 else (0, (3, 3))
            axes.plot((left, right), (left / ratio, right / ratio), c=MUTED, lw=0.7, ls=dashes)
            at = (right, right / ratio)
            axes.annotate(name, at, (3, 0), textcoords="offset points", va="center", c=MUTED)

    axes.set(xscale="log", yscale="log")
    axes.minorticks_off()
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(_TICKS, [f"{tick:g}" for tick in _TICKS])
    axes.set(xlim=(left, right), xlabel=f"the original's time to {verb}, s")
    axes.set(ylim=(low, high), ylabel=f"{controller}, s")
    axes.legend(loc="upper left", handletextpad=0.1, frameon=True, framealpha=1, fontsize=8)
    speed_up = summary["speed_up"]
    title = f"{kind}: {speed_up:.1f}× as fast as the original" if speed_up else kind
    axes.figure.text(0.03, 0.935, title, size=11.5, weight="bold")
    axes.figure.text(0.03, 0.885, f"{len(cases)} simulated cases; lower is faster", c=MUTED)
