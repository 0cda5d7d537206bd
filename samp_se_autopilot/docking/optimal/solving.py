"""Solving the minimum-time problem from a guess."""

from __future__ import annotations

import math

import numpy as np

from samp_se_autopilot.docking.optimal.dynamics import (
    INTERVAL_SIZE,
    LENGTH,
    NODE_SIZE,
    POSITION,
    RATES,
    THRUST,
    TIME,
    TURNING,
    VELOCITY,
    Array,
    Trajectory,
)
from samp_se_autopilot.docking.optimal.problem import (
    END,
    FUNNEL,
    Limits,
    Problem,
)
from samp_se_autopilot.docking.optimal.transcription import transcribe
from samp_se_autopilot.geometry import Vec3

SHORTEST_S = 0.01


def solve(problem: Problem, guess: Trajectory, planes: Array) -> Trajectory | None:
    """`planes` are by interval. The first of each bars the face, and any others the hull."""
    limits, scales = problem.limits, _scales(guess, problem.limits)
    spin, arm, drift, straight = problem.orbit
    velocity = Vec3(*guess.nodes[0, VELOCITY])
    values = {
        **limits._asdict(),
        **problem.gate._asdict(),
        **problem._asdict(),
        "start": guess.nodes[0],
        "gravity": guess.gravity,
        "planes": planes,
        "scales": scales,
        "spin_axis": spin.unit(),
        "spin_rate": spin.length(),
        "arm": arm,
        "drift": drift,
        "straight": straight,
        # A ship that starts at its very limit has an interval in which to come under ours.
        "first_top_speed": max(limits.top_speed, velocity.length() + 0.05),
        "first_speed_cap": max(
            limits.speed_cap, (velocity + problem.frame_velocity).length() + 0.02
        ),
    }
    free = np.full_like(guess.nodes, math.inf)
    low = np.tile([SHORTEST_S, *-limits.negative, *[-math.inf] * 3], (END, 1))
    high = np.tile([0.0, *limits.positive, *[math.inf] * 3], (END, 1))
    high[FUNNEL - 1 :, THRUST], low[FUNNEL - 1 :, THRUST] = np.reshape(
        limits.last_thrust, (2, 3)
    ) * [[1], [-1]]
    high[:, LENGTH] = 3 * guess.intervals[:, LENGTH] + guess.nodes[-1, TIME] / 4 + 1

    program = transcribe(planes.shape[1] - 1, any(map(Vec3.length, problem.orbit)))
    packed = _packed(guess.nodes, guess.intervals), _packed(-free, low), _packed(free, high)
    found = program.solve(values, *[each / scales for each in packed])
    if found is None:
        return None
    stages = np.append(found * scales, np.zeros(INTERVAL_SIZE)).reshape(END + 1, -1)
    return Trajectory(stages[:, :NODE_SIZE], stages[:-1, NODE_SIZE:], guess.gravity)


def _scales(guess: Trajectory, limits: Limits) -> Array:
    """A typical size for each variable. Unscaled, the solver takes twice as many steps."""
    nodes, intervals = np.ones_like(guess.nodes), np.ones_like(guess.intervals)
    lengths = guess.intervals[:, LENGTH, None]
    beside = np.maximum(np.vstack([lengths, [0.0]]), np.vstack([[0.0], lengths]))
    turning = np.minimum(1 / np.array(limits.inertia), limits.turning)
    for columns in (POSITION, VELOCITY):
        nodes[:, columns] = 0.3 * np.linalg.norm(guess.nodes[:, columns], axis=1, keepdims=True) + 2
    nodes[:, RATES] = np.minimum(np.sqrt(turning), 1 / beside)
    nodes[:, TIME] = guess.nodes[-1, TIME]
    intervals[:, LENGTH] = guess.intervals[:, LENGTH] + 0.1
    intervals[:, THRUST] = (limits.positive + limits.negative) / 2
    intervals[:, TURNING] = np.minimum(turning, 1 / lengths**2)
    return _packed(nodes, intervals)


def _packed(nodes: Array, intervals: Array) -> Array:
    return np.append(np.hstack([nodes[:-1], intervals]), nodes[-1])
