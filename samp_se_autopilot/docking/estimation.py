"""Learning what a ship can really do, from how it answers its commands."""

from __future__ import annotations

import math

import numpy as np

from samp_se_autopilot.docking import model
from samp_se_autopilot.docking.state import Ship, ShipCommand, ShipState
from samp_se_autopilot.geometry import ZERO, Vec3, clamp

# Standard deviations. A gain is a thruster group's true acceleration over its reported one.
MASS_DOUBT = 0.07  # shared by all six gains
THRUST_DOUBT = 0.07  # of each
GAIN_DRIFT = 0.0005  # in a tick
DAMAGE_DOUBT = 0.3  # of the gains in use, after a surprise
VELOCITY_NOISE = 0.025  # m/s
DISTURBANCE = 0.002  # m/s in a tick

UPDATE_TICKS = 3  # the filter's algebra would be much of a control step, so it is done this seldom
SURE_WITHIN = 2.0  # standard deviations
LEAST_SURE = 0.3
SURPRISE = 25.0  # a squared error, in variances, that noise does not explain
SPENT = 0.01  # m/s²; a group that gives nothing is still fired, so that its return is noticed
GREATEST_GAIN = 1.6
TELLING = 0.3  # of the torque; how the gyros answer less says nothing of their limit
GYRO_MEMORY = 0.2

_DRIFT = np.diag([DISTURBANCE**2] * 3 + [GAIN_DRIFT**2] * 6) * UPDATE_TICKS
_STEADY = np.eye(9)
_NOISE = np.eye(3) * VELOCITY_NOISE**2


class ThrustEstimator:
    """A Kalman filter on the ship's velocity and on the gains of its six groups of thrusters."""

    def __init__(self) -> None:
        self.velocity = ZERO
        self._gains = [1.0] * 6
        self._covariance = np.zeros((9, 9))
        self._covariance[3:, 3:] = MASS_DOUBT**2 + np.eye(6) * THRUST_DOUBT**2
        self._pushes = [ZERO] * 6  # the velocity that each group is said to have added
        self._ticks = 0
        self._reported: Ship | None = None
        self._corrected = ZERO, ZERO
        self._weigh()

    def restart(self, velocity: Vec3) -> None:
        """For a state whose cause is not known. What has been learnt of the gains is kept."""
        self.velocity, self._pushes, self._ticks = velocity, [ZERO] * 6, 0
        self._covariance[:3, :] = self._covariance[:, :3] = 0.0
        self._covariance[:3, :3] = _NOISE

    def update(self, before: ShipState, command: ShipCommand, velocity: Vec3) -> None:
        dt, ship = before.physics.tick_period, before.ship
        forces = model.thrust(ship, command.throttle)
        expected, pushes = self.velocity.plus(before.gravity, dt), self._pushes
        for index, axis in enumerate(before.motion.attitude.axes()):
            speed = forces[index] * dt / ship.mass
            group = index if speed > 0.0 else index + 3
            pushes[group] = pushes[group].plus(axis, speed)
            expected = expected.plus(axis, speed * self._gains[group])
        self.velocity = expected
        self._ticks += 1
        if self._ticks >= UPDATE_TICKS or math.dist(velocity, expected) > 5 * VELOCITY_NOISE:
            self._correct(velocity - expected, velocity)
            self._weigh()

    def corrected(self, ship: Ship) -> tuple[Vec3, Vec3]:
        """The positive and the negative thrusts."""
        if ship != self._reported:  # which `_weigh` forgets when the gains change
            groups, spent = zip(ship.thrusts, self._gains, strict=True), SPENT * ship.mass
            forces = [clamp(f * gain, min(f, spent), f * GREATEST_GAIN) for f, gain in groups]
            self._reported, self._corrected = ship, (Vec3(*forces[:3]), Vec3(*forces[3:]))
        return self._corrected

    def _correct(self, error: Vec3, measured: Vec3) -> None:
        transition, miss = _STEADY.copy(), np.array(error[:])
        transition.T[3:, :3] = [push[:] for push in self._pushes]  # NumPy is slow with a Vec3
        covariance = transition.dot(self._covariance).dot(transition.T) + _DRIFT
        weights = np.linalg.inv(covariance[:3, :3] + _NOISE)
        if weights.dot(miss).dot(miss) > SURPRISE:  # a knock, or a thruster lost
            self._covariance += np.diag(transition[:3].any(axis=0) * DAMAGE_DOUBT**2)
            self.restart(measured)
            return
        gain = covariance[:, :3].dot(weights)
        x, y, z, *changes = gain.dot(miss).tolist()
        self._covariance = covariance - gain.dot(covariance[:3])
        self._gains = [each + change for each, change in zip(self._gains, changes, strict=True)]
        self.velocity, self._pushes, self._ticks = self.velocity + Vec3(x, y, z), [ZERO] * 6, 0

    def _weigh(self) -> None:
        """`sure` is the share of each positive and each negative thrust that can be counted on."""
        groups = zip(self._gains, self._covariance.diagonal()[3:].tolist(), strict=True)
        sure = [
            max(LEAST_SURE, 1 - SURE_WITHIN * math.sqrt(abs(variance)) / max(gain, 0.01))
            for gain, variance in groups
        ]
        self.sure = Vec3(*sure[:3]), Vec3(*sure[3:])
        self._reported = None


class GyroEstimator:
    """The share of their reported torque that the gyros give when flat out."""

    def __init__(self) -> None:
        self.share = 1.0

    def update(self, before: ShipState, command: ShipCommand, rates: Vec3) -> None:
        ship, dt, start = before.ship, before.physics.tick_period, before.motion.rates
        if not ship.gyro_torque or rates.length() > 0.98 * ship.max_rate:
            return
        wanted, most = command.rates - start, ship.gyro_torque * dt
        ramp = model.gyro_ramp(command.rates, start)
        asked = wanted.times(ship.inertia).length() / (most * ramp)
        if asked < TELLING:
            return
        made = rates / (1 - before.physics.angular_damping * dt) - start
        given = made.times(ship.inertia).length() / most
        if given > self.share or given < 0.97 * asked:
            self.share += GYRO_MEMORY * (clamp(given, 0.05, 1.0) - self.share)
