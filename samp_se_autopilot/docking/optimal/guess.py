"""Where the solver starts from. It finds the best flight near its guess, and no other."""

from __future__ import annotations

import itertools
import math
from typing import NamedTuple

import numpy as np

from samp_se_autopilot.docking import detour
from samp_se_autopilot.docking.approach import Approach
from samp_se_autopilot.docking.attitude import turning_time
from samp_se_autopilot.docking.course import Mark
from samp_se_autopilot.docking.doors import way_in
from samp_se_autopilot.docking.leaning import strongest_push
from samp_se_autopilot.docking.optimal.dynamics import (
    ATTITUDE,
    LENGTH,
    POSITION,
    TIME,
    VELOCITY,
    Array,
    Trajectory,
)
from samp_se_autopilot.docking.optimal.problem import END, FUNNEL, Gate, Problem
from samp_se_autopilot.docking.state import Motion, ShipState
from samp_se_autopilot.geometry import ZERO, Quat, Vec3


class Burns(NamedTuple):
    """A flight along a path: speeding up, cruising, and braking."""

    first: Vec3  # the two directions of thrust
    second: Vec3
    speeds: tuple[float, float]  # at the start and at the peak
    speeding: float  # seconds
    cruising: float
    braking: float


class Stretch(NamedTuple):
    intervals: int
    seconds: float
    attitude: Quat  # at its end


def start_of(approach: Approach) -> Motion:
    """In the problem's frame. The tick model runs half a tick ahead of a smooth flight."""
    dock, half_tick = approach.dock, approach.state.physics.tick_period / 2
    position, velocity, attitude, rates = approach.state.motion
    velocity = dock.orientation.unrotate(velocity - dock.velocity)
    position = dock.orientation.unrotate(position - dock.position) - velocity * half_tick
    attitude = dock.orientation.inverse() * attitude.turned(rates * -half_tick)
    return Motion(position, velocity, attitude, rates)


def flip_and_burn(approach: Approach, problem: Problem, daring: float) -> Trajectory | None:
    """Round whatever is in the way, turning by a share, `daring`, towards the strongest burns."""
    gate, start = problem.gate, start_of(approach)
    points = _path(approach, gate)
    if points is None:
        return None
    path, gravity = (
        [start.position, *points],
        approach.dock.orientation.unrotate(approach.state.gravity),
    )
    along = np.cumsum([0.0, *[(b - a).length() for a, b in itertools.pairwise(path)]])
    burns = _burns(approach, problem, path, along[-1], daring)

    attitudes, lengths = [start.attitude], []
    ends = start.attitude, gate.attitude
    for count, seconds, target in _stretches(approach.state, gravity, burns, *ends, daring):
        origin = attitudes[-1]
        turn = origin.turn_to(target)
        attitudes += [origin.turned(turn * _eased((i + 1) / count)) for i in range(count)]
        lengths += [seconds / count] * count
    distances = _progress(burns, np.cumsum([0.0, *lengths])) * along[-1]
    positions = [
        Vec3(*[float(np.interp(each, along, axis)) for axis in zip(*path, strict=True)])
        for each in distances
    ]

    heights, arm = _heights(gate), gate.attitude.rotate(problem.connector)
    positions += [gate.position + gate.axis * height - arm for height in heights[1:]]
    lengths += [
        (heights[0] - heights[2]) / (2 * min(2 * gate.capture_speed, gate.entry_speed))
    ] * 2 + [0.2 / gate.capture_speed] * 3
    attitudes += [attitudes[-1]] * (END - FUNNEL)
    return _through(start, positions, attitudes, lengths, gravity, problem)


def remainder(
    flown: Trajectory, seconds: float, approach: Approach, frame: Quat
) -> Trajectory | None:
    """What is left of an earlier plan, whose axes were `frame`, cut up as a new one is."""
    times = [seconds, *[t for t in flown.nodes[: FUNNEL + 1, TIME] if t > seconds + 0.03]]
    if len(times) < 2:
        return None
    while len(times) <= FUNNEL:
        longest = int(np.argmax(np.diff(times)))
        times.insert(longest + 1, (times[longest] + times[longest + 1]) / 2)
    moments = np.append(times[-FUNNEL - 1 :], flown.nodes[FUNNEL + 1 :, TIME])
    nodes, _ = flown.sample(moments)
    _, intervals = flown.sample((moments[:-1] + moments[1:]) / 2)
    intervals[:, LENGTH], nodes[:, TIME] = np.diff(moments), moments - moments[0]

    start, change = _node(start_of(approach)), approach.dock.orientation.inverse() * frame
    turn = np.array(change.axes())
    nodes[:, POSITION], nodes[:, VELOCITY] = nodes[:, POSITION] @ turn, nodes[:, VELOCITY] @ turn
    nodes[:, ATTITUDE] = [change * Quat(*row) for row in nodes[:, ATTITUDE].tolist()]
    nodes[:, ATTITUDE] *= math.copysign(1.0, nodes[0, ATTITUDE] @ start[ATTITUDE])
    if approach.dock.acceleration != ZERO:  # then the frame's origin has moved too
        shift = start - nodes[0]
        nodes[:, POSITION] += shift[POSITION] + np.outer(nodes[:, TIME], shift[VELOCITY])
        nodes[:, VELOCITY] += shift[VELOCITY]
    nodes[0] = start
    gravity = approach.dock.orientation.unrotate(approach.state.gravity)
    return Trajectory(nodes, intervals, np.array(gravity))


def _path(approach: Approach, gate: Gate) -> list[Vec3] | None:
    """For the centre of mass, in the dock's frame, up to the funnel's mouth."""
    dock = approach.dock
    attitude = dock.orientation * gate.attitude
    face = dock.position + dock.orientation.rotate(gate.position + gate.axis * _heights(gate)[0])
    centre = face - attitude.rotate(approach.connector.position)
    mouth, boxes = way_in(approach, Mark(centre, attitude))
    points = detour.find(approach.state.motion.position, mouth, boxes)
    if points is None:
        return None
    return [dock.orientation.unrotate(point - dock.position) for point in (*points, mouth)]


def _heights(gate: Gate) -> list[float]:
    """At the nodes from the funnel's mouth on."""
    entry, slow, rest = max(gate.entry_height + 0.5, 3.5), gate.capture_height, gate.rest_height
    return [entry, (entry + slow) / 2, slow + 0.1, rest + 0.15, rest + 0.05, rest]


def _burns(
    approach: Approach, problem: Problem, path: list[Vec3], length: float, daring: float
) -> Burns:
    limits, velocity, dock = problem.limits, start_of(approach).velocity, approach.dock
    out = (path[1] - path[0]).unit()
    back = ((path[-2] - path[-1]).unit() * 2 + (path[0] - path[-1]).unit()).unit()
    strongest = (
        math.hypot(*map(max, limits.positive, limits.negative)) - approach.weight.length() / 2
    )
    plain = approach.greatest(dock.orientation.rotate(back))
    push = max(daring * 0.7 * strongest + (1 - daring) * plain, 0.05)
    capped = approach.within_limits(dock.orientation.rotate(out) * limits.top_speed, math.inf)
    peak = min(
        max(0.97 * capped.length(), 0.1), math.sqrt(push * length + velocity.dot(velocity) / 2)
    )

    change, onward = out * peak - velocity, velocity.dot(out)
    speeding, braking = change.length() / push, peak / push
    covered = (onward + peak) / 2 * speeding + peak / 2 * braking
    cruising = max(0.0, length - covered) / peak
    return Burns(change.unit(), back, (max(onward, 0.0), peak), speeding, cruising, braking)


def _stretches(
    state: ShipState, gravity: Vec3, burns: Burns, start: Quat, end: Quat, daring: float
) -> list[Stretch]:
    def towards(origin: Quat, direction: Vec3, seconds: float) -> Quat:
        turn = origin.turn_to(strongest_push(state, origin, gravity, direction, seconds).attitude)
        in_time = min(1.0, (seconds / (turning_time(state, turn) or 1.0)) ** 2)
        return origin.turned(turn * (daring * in_time))

    def turning(origin: Quat, target: Quat) -> float:
        return max(turning_time(state, origin.turn_to(target)), 0.1 * burns.braking)

    first, second = (
        towards(start, burns.first, burns.speeding),
        towards(end, burns.second, burns.braking),
    )
    opening, flip, closing = turning(start, first), turning(first, second), turning(second, end)
    speeding = max(burns.speeding - (opening + flip) / 2, 0.15 * burns.speeding, 0.02)
    braking = max(burns.braking - (flip + closing) / 2, 0.15 * burns.braking)
    if burns.cruising < flip:
        counts, middle = (4, 2), [Stretch(4, flip + burns.cruising, second)]
    else:  # it cruises half way through the flip, but the right way up
        level = first.turned(first.turn_to(second) * 0.5)
        if gravity != ZERO:
            level = Quat.between(level.rotate(end.unrotate(gravity.unit())), gravity.unit()) * level
        cruise = Stretch(2, burns.cruising, level)
        counts = 3, 1
        middle = [
            Stretch(3, turning(first, level), level),
            cruise,
            Stretch(3, turning(level, second), second),
        ]
    turns, steady = counts
    return [
        Stretch(turns, opening, first),
        Stretch(steady, speeding, first),
        *middle,
        Stretch(steady, braking, second),
        Stretch(turns, closing, end),
    ]


def _progress(burns: Burns, times: Array) -> Array:
    """The share of the path flown by each time, the burns being stretched to end at the last."""
    spare = max(times[-1] - burns.speeding - burns.cruising - burns.braking, 0.0)
    corners = np.cumsum(
        [0.0, burns.speeding + spare / 2, burns.cruising + 1e-6, burns.braking + spare / 2]
    )
    fine, (first, peak) = np.linspace(0.0, 1.0, 400), burns.speeds
    speeds = np.interp(fine, corners / corners[-1], [first, peak, peak, 0.1 * peak])
    flown: Array = np.interp(times / times[-1], fine, np.cumsum(speeds) - speeds[0])
    flown /= flown[-1]
    return flown


def _through(
    start: Motion,
    positions: list[Vec3],
    attitudes: list[Quat],
    lengths: list[float],
    gravity: Vec3,
    problem: Problem,
) -> Trajectory:
    """Carries the poses along with the dock, and fills in what moves the ship through them."""
    times, limits = np.cumsum([0.0, *lengths]), problem.limits
    spin, arm, drift, straight = problem.orbit
    for index, time in enumerate(times.tolist()):
        turn = Quat.from_rotation_vector(spin * time)
        moved = (drift + straight * (time / 2)) * time - arm
        positions[index] = moved + turn.rotate(arm + positions[index])
        attitudes[index] = turn * attitudes[index]

    steps = [a.turn_to(b) for a, b in itertools.pairwise(attitudes)]
    rates = np.gradient(np.cumsum([ZERO, *steps], axis=0), times, axis=0)
    velocities = np.gradient(np.array(positions), times, axis=0)
    nodes = np.column_stack([positions, velocities, attitudes, rates, times])
    nodes[0] = _node(start)

    spans = np.array(lengths)[:, None]
    pushes = (np.diff(nodes[:, VELOCITY], axis=0) / spans - gravity).tolist()
    thrusts = [each.unrotate(Vec3(*push)) for each, push in zip(attitudes, pushes, strict=False)]
    thrust = np.clip(thrusts, -limits.negative * 0.9, limits.positive * 0.9)
    most = 0.7 * np.minimum(1 / np.array(limits.inertia), limits.turning)
    turning = np.clip(np.diff(rates, axis=0) / spans, -most, most)
    return Trajectory(nodes, np.hstack([spans, thrust, turning]), np.array(gravity))


def _node(motion: Motion) -> Array:
    return np.array([*itertools.chain(*motion), 0.0])


def _eased(share: float) -> float:
    return 2 * share * share if share < 0.5 else 1 - 2 * (1 - share) ** 2
