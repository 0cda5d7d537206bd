"""Where a plane will be when the next command reaches it."""

from __future__ import annotations

from math import dist, hypot

from samp_se_autopilot.flight.airframe import Airframe, Forecast
from samp_se_autopilot.flight.delay import CommandLog
from samp_se_autopilot.flight.state import GRAVITY, PlaneState
from samp_se_autopilot.geometry import ZERO, Quat, Vec3

SAME_MOMENT_S = 1e-3
MOST_JITTER_S = 0.15
MOST_FORCE = 150.0  # m/s²; more is a collision, or a script moving the plane
SETTLING_S = 1.0  # after someone else has steered, while their doing still shows


class Predictor:
    """Call `observe` with each state, and then `record` the answer to it."""

    def __init__(self) -> None:
        self.airframe, self.log = Airframe(), CommandLog()
        self.time = 0.0  # the plane's own, since the first state
        self.period = 1 / 30  # between states
        self.roughness = 0.0  # rad/s; how much the rates differ from one state to the next
        self._achieved = ZERO
        self._last: PlaneState | None = None
        self._velocity = ZERO
        self._learn_from = 0.0

    def elapsed(self, state: PlaneState, dt: float) -> float:
        """The plane's time since the last state; negative for one that was overtaken.

        A stamp says when a state arrived, so it has the link's jitter. Distance over speed has not.
        """
        if self._last is None:
            return dt
        (x, y, z), (x0, y0, z0) = state.position, self._last.position
        east, north, up = state.velocity + self._last.velocity
        flown = 2 * ((x - x0) * east + (y - y0) * north + (z - z0) * up)
        elapsed = flown / (east * east + north * north + up * up + 1e-9)
        if abs(elapsed) < SAME_MOMENT_S:
            return 0.0
        return elapsed if -MOST_JITTER_S < elapsed < dt + MOST_JITTER_S else dt

    def observe(self, state: PlaneState, dt: float) -> Forecast:
        x, y, z, w = state.attitude
        up = Vec3(2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y))
        velocity = state.attitude.unrotate(state.velocity)
        if self._last is not None and dt > 0:
            self.time += dt
            self.period += 0.2 * (dt - self.period)
            self._learn(self._last, state, velocity, dt)
        self._last, self._velocity = state, velocity
        pending = self.log.in_force(self.time, self.time + self.log.delay)
        return self.airframe.forecast(velocity, up, pending)

    def record(self, rates: Vec3) -> None:
        self.log.record(self.time, rates)

    def distrust_rates(self) -> None:
        """The stick turns a plane by itself too, which must not be taken for its nature."""
        self._learn_from = self.time + SETTLING_S

    def _learn(self, last: PlaneState, state: PlaneState, velocity: Vec3, dt: float) -> None:
        (ax, ay, az, aw), (bx, by, bz, bw) = last.attitude, state.attitude
        if ax * bx + ay * by + az * bz + aw * bw < 0:
            ax, ay, az, aw = -ax, -ay, -az, -aw
        size = hypot(ax + bx, ay + by, az + bz, aw + bw)
        half_way = Quat((ax + bx) / size, (ay + by) / size, (az + bz) / size, (aw + bw) / size)
        (vx, vy, vz), (ux, uy, uz) = state.velocity, last.velocity
        force = half_way.unrotate(Vec3((vx - ux) / dt, (vy - uy) / dt, (vz - uz) / dt + GRAVITY))
        mean_velocity = (velocity + self._velocity) * 0.5
        if force.length() < MOST_FORCE:
            self.airframe.learn_forces(mean_velocity, force, dt)

        if self.log.is_idle(self.time):
            return
        scale = 2 / dt  # the turn between two states is small, so its sine will do
        achieved = Vec3(
            scale * (aw * bx - ax * bw - ay * bz + az * by),
            scale * (aw * by + ax * bz - ay * bw - az * bx),
            scale * (aw * bz - ax * by + ay * bx - az * bw),
        )
        self.roughness += 0.1 * (dist(achieved, self._achieved) - self.roughness)
        self._achieved = achieved
        is_trusted = self.time >= self._learn_from
        self.log.learn(self.time, dt, achieved, is_trusted)
        if not is_trusted:
            return
        roll = pitch = yaw = 0.0
        for seconds, (p, q, r) in self.log.in_force(self.time - dt, self.time):
            roll, pitch, yaw = roll + p * seconds, pitch + q * seconds, yaw + r * seconds
        self.airframe.learn_rates(mean_velocity, Vec3(roll / dt, pitch / dt, yaw / dt), achieved)
