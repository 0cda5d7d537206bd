"""Learning what a ship can really do, from how it answers its commands."""

from __future__ import annotations

import numpy as np

from samp_se_autopilot.docking import model
from samp_se_autopilot.docking.state import Ship, ShipCommand, ShipState
from samp_se_autopilot.geometry import Vec3, clamp

# Standard deviations. A gain is a thruster group's true acceleration over its reported one.
MASS_DOUBT = 0.07  # shared by all six gains
THRUST_DOUBT = 0.07  # of each
GAIN_DRIFT = 0.0005  # in a tick
DAMAGE_DOUBT = 0.3  # of the gains in use, after a surprise
VELOCITY_NOISE = 0.025  # m/s
DISTURBANCE = 0.002  # m/s in a tick

SURE_WITHIN = 2.0  # standard deviations
SURPRISE = 25.0  # a squared error, in variances, that noise does not explain
SPENT = 0.01  # m/s²; a group that gives nothing is still fired, so that its return is noticed
GREATEST_GAIN = 1.6
GYRO_MEMORY = 0.2

_DRIFT = np.diag([DISTURBANCE**2] * 3 + [GAIN_DRIFT**2] * 6)
_NOISE = np.eye(3) * VELOCITY_NOISE**2


class ThrustEstimator:
    """A Kalman filter on the ship's velocity and on the gains of its six groups of thrusters."""

    def __init__(self) -> None:
        self._estimate = np.array([0.0] * 3 + [1.0] * 6)
        self._covariance = np.zeros((9, 9))
        self._covariance[3:, 3:] = MASS_DOUBT**2 + np.eye(6) * THRUST_DOUBT**2
        self._transition = np.eye(9)

    @property
    def velocity(self) -> Vec3:
        return Vec3(*self._estimate[:3].tolist())

    def restart(self, velocity: Vec3) -> None:
        """For a state whose cause is not known. What has been learnt of the gains is kept."""
        self._estimate[:3] = velocity
        self._covariance[:3, :] = self._covariance[:, :3] = 0.0
        self._covariance[:3, :3] = _NOISE

    def update(self, before: ShipState, command: ShipCommand, velocity: Vec3) -> None:
        dt, transition = before.physics.tick_period, self._transition
        pushes = model.thrust(before.ship, command.throttle) * (dt / before.ship.mass)
        transition[:3, 3:] = 0.0
        for index, (axis, push) in enumerate(
            zip(before.motion.attitude.axes(), pushes, strict=True)
        ):
            transition[:3, index + (3 if push > 0 else 6)] = axis * push

        covariance = transition @ self._covariance @ transition.T + _DRIFT
        estimate = transition @ self._estimate
        estimate[:3] += before.gravity * dt
        error = velocity - Vec3(*estimate[:3].tolist())
        weights = np.linalg.inv(covariance[:3, :3] + _NOISE)
        if weights.dot(error).dot(error) > SURPRISE:  # a knock, or a thruster lost
            in_use = transition[:3].any(axis=0)
            self._covariance += np.diag(in_use * DAMAGE_DOUBT**2)
            self.restart(velocity)
            return
        gain = covariance[:, :3] @ weights
        self._estimate = estimate + gain.dot(error)
        self._covariance = covariance - gain @ covariance[:3]

    def corrected(self, ship: Ship) -> tuple[Vec3, Vec3, Vec3, Vec3]:
        """The positive and negative thrusts, and the share of each that is sure."""
        reported = (*ship.thrust_positive, *ship.thrust_negative)
        gains, variances = self._estimate[3:].tolist(), self._covariance.diagonal()[3:].tolist()
        forces = [
            max(force * min(gain, GREATEST_GAIN), min(force, SPENT * ship.mass))
            for force, gain in zip(reported, gains, strict=True)
        ]
        sure = [
            max(0.3, 1 - SURE_WITHIN * abs(variance) ** 0.5 / max(gain, 0.01))
            for gain, variance in zip(gains, variances, strict=True)
        ]
        return Vec3(*forces[:3]), Vec3(*forces[3:]), Vec3(*sure[:3]), Vec3(*sure[3:])


class GyroEstimator:
    """The share of their reported torque that the gyros give when flat out."""

    def __init__(self) -> None:
        self.share = 1.0

    def update(self, before: ShipState, command: ShipCommand, rates: Vec3) -> None:
        ship, dt, start = before.ship, before.physics.tick_period, before.motion.rates
        if not ship.gyro_torque or rates.length() > 0.98 * ship.max_rate:
            return
        wanted = command.rates - start
        made = rates / (1 - before.physics.angular_damping * dt) - start
        most = ship.gyro_torque * dt
        asked = wanted.times(ship.inertia).length() / (most * model.gyro_ramp(wanted))
        given = made.times(ship.inertia).length() / most
        if given > self.share or (asked > 0.3 and given < 0.97 * asked):
            self.share += GYRO_MEMORY * (clamp(given, 0.05, 1.0) - self.share)
