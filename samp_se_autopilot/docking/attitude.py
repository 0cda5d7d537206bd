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


def docking_attitude(state: ShipState, connector: Connector, dock: Dock) -> Quat:
    """The nearest attitude that points the connector at the dock and carries the ship's weight."""
    attitude, inward = state.motion.attitude, -dock.axis
    if state.gravity.across(inward).length() < 0.01:  # then every roll hovers equally well
        return Quat.between(attitude.rotate(connector.axis), inward) * attitude
    choices = _hovering_attitudes(state.ship, state.gravity, connector.orientation, inward)
    return max(choices, key=lambda choice: abs((choice.inverse() * attitude).w))


@functools.lru_cache(maxsize=16)
def _hovering_attitudes(ship: Ship, gravity: Vec3, mounting: Quat, inward: Vec3) -> list[Quat]:
    upright = Quat.facing(inward, -gravity)
    attitudes = [upright * roll * mounting.inverse() for roll in ROLLS]
    margins = [Envelope(ship, attitude, gravity).margin for attitude in attitudes]
    enough = min(max(margins), GOOD_ENOUGH * max(margins))
    return [each for each, margin in zip(attitudes, margins, strict=True) if margin >= enough]


def turn_towards(attitude: Quat, target: Quat, gravity: Vec3) -> Vec3:
    """The rotation vector, in the body frame, to follow to the target.

    The shortest turn may pass through a bank in which the ship cannot hover. So in gravity
    this levels the ship first, and then turns it about the vertical.
    """
    remaining = attitude.inverse() * target
    if gravity.length() < 0.01:
        return remaining.rotation_vector()
    down = gravity.unit()
    levelling = Quat.between(target.unrotate(down), attitude.unrotate(down))
    tilt, heading = levelling.rotation_vector(), (remaining * levelling.inverse()).rotation_vector()
    return tilt + heading * clamp(1 - tilt.length() / LEVEL_FIRST, 0.0, 1.0)


class AttitudePid:
    """Turns an attitude error into a gyro command, never faster than the gyros can stop."""

    def __init__(self) -> None:
        self._integral = ZERO

    def step(self, error: Vec3, state: ShipState, gains: AttitudeGains, dt: float) -> Vec3:
        ship, rates, angle = state.ship, state.motion.rates, error.length()
        self._integral = self._integral + error * dt if angle < INTEGRATE_WITHIN else ZERO

        axis = error.unit() if angle else X_AXIS
        strongest = min(
            ship.gyro_torque / axis.times(ship.inertia).length(),
            UNRAMPED_RATE_STEP / state.physics.tick_period,
        )
        # This is p × error, except where that would be too fast to stop from.
        proportional = axis * approach_speed(angle, TORQUE_SHARE * strongest, 1 / gains.p)
        wanted = proportional + self._integral * gains.i - rates * gains.d
        return rates + (wanted.limited(ship.max_rate) - rates).limited(UNRAMPED_RATE_STEP)
