"""Attitude as an actuator: turning a ship so that the thrusters it has push where it needs."""

from __future__ import annotations

import itertools
import math
from typing import NamedTuple

from samp_se_autopilot.docking.attitude import turning_time
from samp_se_autopilot.docking.envelope import DIRECTIONS, LEAST_MARGIN, Envelope
from samp_se_autopilot.docking.model import throttle_for, thrust
from samp_se_autopilot.docking.state import Ship, ShipState
from samp_se_autopilot.geometry import ZERO, Quat, Vec3

TILTS_ABOVE = 0.4  # m/s² of weight, from which a ship can steer as a helicopter does
STEERING_TILT = math.radians(4)


class Push(NamedTuple):
    attitude: Quat
    acceleration: float  # along the direction asked for, with the weight carried


def strongest_push(
    state: ShipState, attitude: Quat, weight: Vec3, direction: Vec3, seconds: float
) -> Push:
    """The attitude that gains most speed along a unit vector in the time, turn included.

    A box of thrust is strongest at its corners, where three groups of thrusters fire at once.
    """
    ship, best, most = state.ship, Push(attitude, 0.0), -math.inf
    along, across = weight.dot(direction), weight.across(direction)
    sides = zip(ship.thrust_positive / ship.mass, -ship.thrust_negative / ship.mass, strict=True)
    for corner in itertools.starmap(Vec3, itertools.product(*sides)):
        spare = corner.dot(corner) - across.dot(across)
        if spare <= 0:
            continue
        push = direction * math.sqrt(spare) - across
        turn = Quat.between(corner.unit(), attitude.unrotate(push).unit())
        rotation = turn.rotation_vector()
        lost = turning_time(state, rotation) * (1 - math.cos(rotation.length())) / 2
        gain = (math.sqrt(spare) + max(along, 0.0)) * seconds / (seconds + lost)
        if gain > most:
            best, most = Push(attitude * turn, math.sqrt(spare) + along), gain
    return best


def tilt_for(ship: Ship, attitude: Quat, push: Vec3) -> Vec3:
    """The rotation vector, in the body frame, that brings a push within the ship's thrust."""
    wanted = attitude.unrotate(push) * ship.mass
    possible = thrust(ship, throttle_for(ship, wanted))
    if possible == ZERO:
        return ZERO
    return Quat.between(possible.unit(), wanted.unit()).rotation_vector()


def can_hover(ship: Ship, attitude: Quat, weight: Vec3) -> bool:
    """Thrusters that it lacks across its weight may be made up for by a slight tilt."""
    if weight.length() < TILTS_ABOVE:
        return Envelope(ship, attitude, weight).margin > -LEAST_MARGIN / 10
    tilt = tilt_for(ship, attitude, -weight).limited(STEERING_TILT / 2)
    tilted = Envelope(ship, attitude.turned(tilt), weight)
    return tilted.margin > -LEAST_MARGIN / 10 and tilted.utmost(-weight.unit()) > LEAST_MARGIN


def thrusting_ways(ship: Ship) -> list[Vec3]:
    """The body's directions that have thrusters."""
    forces = zip(DIRECTIONS, ship.thrusts, strict=True)
    return [way for way, force in forces if force / ship.mass >= LEAST_MARGIN]
