"""Choosing the attitude to dock in, and turning to it without falling."""

from __future__ import annotations

import functools
import math

from samp_se_autopilot.docking.envelope import Envelope, approach_speed
from samp_se_autopilot.docking.model import UNRAMPED_RATE_STEP
from samp_se_autopilot.docking.settings import AttitudeGains
from samp_se_autopilot.docking.state import Connector, Dock, Ship, ShipState
from samp_se_autopilot.geometry import X_AXIS, ZERO, Quat, Vec3, clamp

ROLLS = tuple(Quat.from_rotation_vector(X_AXIS * (math.tau * i / 24)) for i in range(24))
GOOD_ENOUGH = 0.8  # of the best hover margin; among such rolls, the nearest will do
TORQUE_SHARE = 0.85  # the rest is for correcting a turn that has been planned with this
LEVEL_FIRST = math.radians(30)  # tilt beyond which the heading waits
INTEGRATE_WITHIN = math.radians(2)
WEIGHTLESS = 0.1  # m/s²


def docking_attitude(state: ShipState, connector: Connector, dock: Dock) -> Quat:
    """Points the connector at the dock, at the recorded heading or the nearest that can hover."""
    inward, weight = -dock.axis, state.gravity - dock.acceleration
    if dock.berth.attitude:
        near = dock.orientation * dock.berth.attitude
    elif weight.across(inward).length() < WEIGHTLESS:  # then every roll hovers equally well
        near = state.motion.attitude
    else:
        return _nearest_hovering(state, connector, Quat.facing(inward, -weight), weight)
    return Quat.between(near.rotate(connector.axis), inward) * near


def _nearest_hovering(state: ShipState, connector: Connector, upright: Quat, weight: Vec3) -> Quat:
    mass, _, positive, negative, _, _ = state.ship
    figures = (positive / mass, negative / mass, upright.unrotate(weight))
    rounded = [Vec3(round(x, 1), round(y, 1), round(z, 1)) for x, y, z in figures]  # to be cached
    present = upright.inverse() * state.motion.attitude
    choices = _hovering_rolls(connector.orientation, *rounded)
    return upright * max(choices, key=lambda each: abs(sum(map(float.__mul__, each, present))))


@functools.lru_cache(maxsize=64)
def _hovering_rolls(mounting: Quat, positive: Vec3, negative: Vec3, weight: Vec3) -> list[Quat]:
    ship = Ship(1.0, ZERO, positive, negative, 0.0, 0.0)
    attitudes = [roll * mounting.inverse() for roll in ROLLS]
    margins = [Envelope(ship, attitude, weight).margin for attitude in attitudes]
    enough = min(max(margins), GOOD_ENOUGH * max(margins)) - 1e-6
    return [each for each, margin in zip(attitudes, margins, strict=True) if margin >= enough]


def turn_towards(attitude: Quat, target: Quat, gravity: Vec3) -> Vec3:
    """The rotation vector, in the body frame, to follow to the target.

    The shortest turn may pass through a bank in which the ship cannot hover. So in gravity
    this levels the ship first, and then turns it about the vertical.
    """
    remaining = attitude.inverse() * target
    if gravity.length() < WEIGHTLESS:
        return remaining.rotation_vector()
    down = gravity.unit()
    levelling = Quat.between(target.unrotate(down), attitude.unrotate(down))
    tilt, heading = levelling.rotation_vector(), (remaining * levelling.inverse()).rotation_vector()
    return tilt + heading * clamp(1 - tilt.length() / LEVEL_FIRST, 0.0, 1.0)


def agility(state: ShipState, axis: Vec3) -> float:
    """The angular acceleration about a body axis that a turn can count on."""
    ship = state.ship
    by_torque = ship.gyro_torque / axis.times(ship.inertia).length()
    return max(TORQUE_SHARE * min(by_torque, UNRAMPED_RATE_STEP / state.physics.tick_period), 1e-9)


def turning_time(state: ShipState, turn: Vec3) -> float:
    """From rest to rest, for a rotation vector in the body frame."""
    angle = turn.length()
    if not angle:
        return 0.0
    return max(2 * math.sqrt(angle / agility(state, turn / angle)), angle / state.ship.max_rate)


def gyro_command(ship: Ship, present: Vec3, wanted: Vec3) -> Vec3:
    """The step towards the wanted rates that gets the most torque out of the gyros."""
    return present.towards(wanted.limited(ship.max_rate), UNRAMPED_RATE_STEP)


class AttitudePid:
    """Turns an attitude error into a gyro command, never faster than the gyros can stop."""

    def __init__(self) -> None:
        self._integral = ZERO

    def step(
        self, error: Vec3, spin: Vec3, state: ShipState, gains: AttitudeGains, dt: float
    ) -> Vec3:
        """`spin` is that of the target attitude, in the world frame."""
        angle, carried = error.length(), state.motion.attitude.unrotate(spin)
        self._integral = self._integral + error * dt if angle < INTEGRATE_WITHIN else ZERO

        axis = error / angle if angle else X_AXIS
        # This is p × error, except where that would be too fast to stop from.
        proportional = axis * approach_speed(angle, agility(state, axis), 1 / gains.p)
        damping = (state.motion.rates - carried) * gains.d
        wanted = (carried + proportional - damping).plus(self._integral, gains.i)
        return gyro_command(state.ship, state.motion.rates, wanted)
