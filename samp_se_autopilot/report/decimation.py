"""Thinning a curve to what a plot can show, without losing a peak or bridging a gap."""

from __future__ import annotations

import math

import numpy as np

from samp_se_autopilot.freshness import STALE_AFTER_S
from samp_se_autopilot.report.columns import Array


def thinned(x: Array, y: Array, buckets: int, is_timed: bool) -> tuple[Array, Array]:
    """The extremes of each stretch of points, and the ends of each unbroken piece.

    A NaN breaks a line. One goes in each gap of a curve whose `x` is time.
    """
    is_known = (abs(x) < 1e30) & (abs(y) < 1e30)  # more would overflow a plot's arithmetic
    piece = np.cumsum(~is_known)
    if is_timed:
        piece += np.cumsum(np.diff(x, prepend=x[:1]) > STALE_AFTER_S)
    x, y, piece = x[is_known], y[is_known], piece[is_known]
    if len(x) > 2 * buckets:
        size = math.ceil(len(x) / buckets)
        firsts = np.arange(0, len(x), size)
        kept = [np.array([0, len(x) - 1])]
        for values in (y,) if is_timed else (x, y):
            rows = np.pad(values, (0, -len(x) % size), "edge").reshape(-1, size)
            kept += [firsts + rows.argmin(axis=1), firsts + rows.argmax(axis=1)]
        ends = np.flatnonzero(np.diff(piece))
        if len(ends) > buckets:  # too many to see, and each would leave a point standing alone
            piece, ends = np.zeros_like(piece), ends[:0]
        chosen = np.unique(np.concatenate([*kept, ends, ends + 1]))
        x, y, piece = x[chosen], y[chosen], piece[chosen]
    breaks = np.flatnonzero(np.diff(piece)) + 1
    return np.insert(x, breaks, math.nan), np.insert(y, breaks, math.nan)
