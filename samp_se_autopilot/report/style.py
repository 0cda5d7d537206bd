"""The look that every plot shares."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style

INK, MUTED, RULE, BAND = "#1c2530", "#66717e", "#e3e7ec", "#dff1e4"
WARNING = "#a3480a"
COLOURS = ("#0b6bcb", "#e2711d", "#12906b", "#c2408f", "#7556c9", "#a68a00", "#3aa7d9", "#5b6470")

_STYLE: Any = {
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "text.color": INK,
    "text.parse_math": False,  # a dock may be called $5
    "svg.fonttype": "none",
    "svg.hashsalt": "report",  # so that the same bag gives the same page
    "axes.edgecolor": "#b9c1cb",
    "axes.labelcolor": MUTED,
    "axes.labelsize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titlesize": 9,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # which spares a search for room
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-5, 8),
    "grid.color": RULE,
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "lines.linewidth": 1.3,
    **{f"{axis}tick.{key}": MUTED for axis in "xy" for key in ("color", "labelcolor")},
    **{f"{axis}tick.labelsize": 8 for axis in "xy"},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
}


@contextmanager
def styled() -> Iterator[None]:
    """Whatever the user's own matplotlibrc says."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # a name in another script
        yield
