"""The ship's motion over one interval of a plan, as CasADi expressions.

An interval has a length, a steady thrust in the body frame and a steady angular acceleration.
"""

from __future__ import annotations

import functools
from typing import Any, NamedTuple

import casadi as ca
import numpy as np
from numpy.typing import NDArray

type Symbols = Any  # CasADi's matrices
type Array = NDArray[np.float64]

POSITION, VELOCITY, ATTITUDE, RATES, TIME = slice(3), slice(3, 6), slice(6, 10), slice(10, 13), 13
LENGTH, THRUST, TURNING = 0, slice(1, 4), slice(4, 7)
NODE_SIZE, INTERVAL_SIZE = 14, 7


class Trajectory(NamedTuple):
    """Rows of nodes, and of the intervals between them. The slices above name the columns."""

    nodes: Array
    intervals: Array
    gravity: Array

    def sample(self, times: Array) -> tuple[Array, Array]:
        """Nodes at these times, and the interval that each falls in."""
        starts = self.nodes[:-1, TIME]
        index = np.clip(np.searchsorted(starts, times, side="right") - 1, 0, len(starts) - 1)
        parts = self.intervals[index]
        parts[:, LENGTH] = np.minimum(times - starts[index], parts[:, LENGTH])
        given = self.nodes[index], parts, np.tile(self.gravity, (len(times), 1))
        inputs = [np.ascontiguousarray(rows, np.float64) for rows in given]
        nodes = np.empty((len(times), NODE_SIZE))
        # Through a buffer, since converting to CasADi's matrices takes longer than the sums.
        buffer, evaluate = _advance().map(len(times)).buffer()
        for slot, rows in enumerate(inputs):
            buffer.set_arg(slot, rows.data)
        buffer.set_res(0, nodes.data)
        evaluate()
        return nodes, self.intervals[index]


def product(a: Symbols, b: Symbols) -> Symbols:
    vector = a[3] * b[:3] + b[3] * a[:3] + ca.cross(a[:3], b[:3])
    return ca.vertcat(vector, a[3] * b[3] - ca.dot(a[:3], b[:3]))


def inverse(q: Symbols) -> Symbols:
    return ca.vertcat(-q[:3], q[3])


def rotate(q: Symbols, vector: Symbols) -> Symbols:
    twice = 2 * ca.cross(q[:3], vector)
    return vector + q[3] * twice + ca.cross(q[:3], twice)


def turned(node: Symbols, interval: Symbols, share: float) -> Symbols:
    """The attitude part of the way through an interval."""
    rates, turning, s = node[RATES], interval[TURNING], interval[LENGTH] * share
    turn = s * (rates + s * (turning / 2 + ca.cross(rates, turning) * (s / 12)))
    square = ca.sumsqr(turn)  # series, as the closed form has no derivative at zero
    sine, cosine = 0.5 - square * (1 / 48 - square / 3840), 1 - square * (1 / 8 - square / 384)
    return product(node[ATTITUDE], ca.vertcat(turn * sine, cosine))


def accelerations(node: Symbols, interval: Symbols, gravity: Symbols) -> list[Symbols]:
    """At the start, the middle and the end."""
    attitudes = node[ATTITUDE], turned(node, interval, 0.5), turned(node, interval, 1.0)
    return [rotate(attitude, interval[THRUST]) + gravity for attitude in attitudes]


def advance(node: Symbols, interval: Symbols, gravity: Symbols) -> Symbols:
    """The next node, by Simpson's rule."""
    first, middle, last = accelerations(node, interval, gravity)
    length = interval[LENGTH]
    return ca.vertcat(
        node[POSITION] + length * (node[VELOCITY] + (first + 2 * middle) * (length / 6)),
        node[VELOCITY] + (first + 4 * middle + last) * (length / 6),
        turned(node, interval, 1.0),
        node[RATES] + length * interval[TURNING],
        node[TIME] + length,
    )


@functools.cache
def _advance() -> Any:
    inputs = [ca.SX.sym("input", size) for size in (NODE_SIZE, INTERVAL_SIZE, 3)]
    return ca.Function("advance", inputs, [advance(*inputs)], {"cse": True})
