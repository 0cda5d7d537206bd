"""Whether a ship can make a docking at all, and how long it might take."""

from __future__ import annotations

import itertools
import math

from samp_se_autopilot.docking.approach import Approach
from samp_se_autopilot.docking.course import mark_of
from samp_se_autopilot.docking.detour import WIDE_M
from samp_se_autopilot.docking.doors import indoors
from samp_se_autopilot.docking.envelope import DIRECTIONS, LEAST_MARGIN, Envelope
from samp_se_autopilot.docking.goals import Code, Outcome, Refusal
from samp_se_autopilot.docking.leaning import can_hover
from samp_se_autopilot.docking.state import face_offset
from samp_se_autopilot.docking.surroundings import Kind
from samp_se_autopilot.geometry import Quat


def check_capable(approach: Approach) -> None:
    """Raise `Refusal` unless the ship could come to rest at the dock, and stay there."""
    state, dock = approach.state, approach.dock
    if not (state.ship.gyro_torque and state.ship.max_rate):
        raise Refusal(Code.INCAPABLE, "the ship has no working gyroscope to hold its attitude")
    if dock.velocity.length() >= state.physics.speed_cap:
        raise Refusal(Code.INCAPABLE, "the dock moves as fast as the ship can fly")
    if dock.spin.length() >= state.ship.max_rate / 2:
        raise Refusal(Code.INCAPABLE, "the dock spins too fast for the ship to hold its attitude")
    _check_hover(approach, approach.attitude, "its docking attitude")
    for number, waypoint in enumerate(dock.berth.route, start=1):
        attitude = mark_of(waypoint, approach).attitude
        _check_hover(approach, attitude, f"the attitude of waypoint {number}")
    if not approach.tilts and approach.envelope.greatest(approach.up) < LEAST_MARGIN / 2:
        message = "the ship cannot brake: it has no thrust away from the dock when it faces that"
        raise Refusal(Code.INCAPABLE, message)


def can_hover_at_all(approach: Approach) -> bool:
    ship = approach.state.ship
    corner = math.hypot(*map(max, ship.thrust_positive, ship.thrust_negative)) / ship.mass
    return corner > approach.weight.length() and bool(ship.gyro_torque)


def check_vacant(approach: Approach) -> None:
    obstacles = (solid for solid in approach.solids if solid.kind == Kind.OBSTACLE)
    if any(solid.gap(approach.docked, approach.attitude) < 0 for solid in obstacles):
        raise Refusal(Code.BLOCKED, "an obstacle stands where the ship would be docked")


def explained(failure: Outcome, approach: Approach) -> Outcome:
    """A ship that ran out of time with an obstacle before it was blocked."""
    position, _, attitude, _ = approach.state.motion
    if indoors(approach) and not approach.dock.berth.route:
        advice = "it is inside a grid's outline, and may need a route"
        return Outcome(Code.BLOCKED, f"the ship is held up: {advice}")
    for solid in approach.solids:
        if solid.kind == Kind.OBSTACLE:
            box = solid.for_centre(approach.attitude)
            if solid.gap(position, attitude) < WIDE_M or box.crossing(position, approach.docked):
                return Outcome(Code.BLOCKED, f"an obstacle is in the way: {failure.message}")
    return failure


def estimate_duration(approach: Approach) -> float:
    """A generous time to stop, turn and fly there, on the weakest thrusters alone."""
    state, dock, ship = approach.state, approach.dock, approach.state.ship
    weakest = min(approach.greatest(approach.attitude.rotate(way)) for way in DIRECTIONS)
    weakest = max(weakest, LEAST_MARGIN)
    speed = min(
        approach.pace.speed_limit, max(state.physics.speed_cap - dock.velocity.length(), 0.5)
    )

    def flying(distance: float, limit: float) -> float:
        return distance / limit + 2 * math.sqrt(distance / weakest) + 10 * approach.leaning_time

    stopping = approach.velocity.length() / weakest
    distance = face_offset(state.motion, approach.connector, dock).length()
    distance += weakest * stopping**2 / 2 + dock.hull.size.length()
    turning = 2 * math.sqrt(math.pi * max(ship.inertia) / max(ship.gyro_torque, 1e-9))
    route = dock.berth.route
    legs = [((b.position - a.position).length(), a.speed) for a, b in itertools.pairwise(route)]
    legs += [(end.position.length(), end.speed) for end in (*route[:1], *route[-1:])]
    along_route = sum(flying(length, min(limit, speed)) + turning for length, limit in legs)
    backing_out = approach.standoff_height(indoors=False)  # at over 1 m/s
    return stopping + turning + flying(distance, speed) + along_route + backing_out


def _check_hover(approach: Approach, attitude: Quat, which: str) -> None:
    ship, weight = approach.state.ship, approach.weight
    if not can_hover(ship, attitude, weight):
        short = max(-Envelope(ship, attitude, weight).margin, 0.01)
        message = f"the ship cannot hover in {which}: it is {short:.2f} m/s² short"
        raise Refusal(Code.INCAPABLE, message)
