"""Where a plane will be when the next command reaches it."""

from __future__ import annotations

from math import dist, hypot

from samp_se_autopilot.flight.airframe import Airframe, Forecast
from samp_se_autopilot.flight.delay import CommandLog
from samp_se_autopilot.flight.state import GRAVITY, PlaneState
from samp_se_autopilot.geometry import Z_AXIS, ZERO, Triple, Vec3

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
        self._achieved: Triple = ZERO
        self._last: PlaneState | None = None
        self._velocity: Triple = ZERO  # these two are the last state's, in its body frame
        self._up: Triple = Z_AXIS
        self._learn_from = 0.0

    def elapsed(self, state: PlaneState, dt: float) -> float:
        """The plane's time since the last state; negative for one that was overtaken.

        A stamp says when a state arrived, so it has the link's jitter. Distance over speed has not.
        """
        if self._last is None:
            return dt
        (x, y, z), (x0, y0, z0) = state.position, self._last.position
        (vx, vy, vz), (ux, uy, uz) = state.velocity, self._last.velocity
        east, north, up = vx + ux, vy + uy, vz + uz
        flown = 2.0 * ((x - x0) * east + (y - y0) * north + (z - z0) * up)
        elapsed = flown / (east * east + north * north + up * up + 1e-9)
        if abs(elapsed) < SAME_MOMENT_S:
            return 0.0
        return elapsed if -MOST_JITTER_S < elapsed < dt + MOST_JITTER_S else dt

    def observe(self, state: PlaneState, dt: float) -> Forecast:
        up, velocity = state.attitude.upward(), state.attitude.unrotate(state.velocity)
        if self._last is not None and dt > 0.0:
            self.time += dt
            self.period += 0.2 * (dt - self.period)
            p, q, r = self._last.attitude.turn_to(state.attitude)
            self._learn(velocity, up, (p / dt, q / dt, r / dt), dt)
        self._last, self._velocity, self._up = state, velocity, up
        pending = self.log.in_force(self.time, self.time + self.log.delay)
        return self.airframe.forecast(velocity, up, pending)

    def record(self, rates: Vec3) -> None:
        self.log.record(self.time, rates)

    def distrust_rates(self) -> None:
        """The stick turns a plane by itself too, which must not be taken for its nature."""
        self._learn_from = self.time + SETTLING_S

    def _learn(self, velocity: Triple, up: Triple, achieved: Triple, dt: float) -> None:
        """From the change since the last state, over which it turned at the `achieved` rates."""
        (u1, v1, w1), (u0, v0, w0), (p, q, r) = velocity, self._velocity, achieved
        u, v, w = mean_velocity = (u0 + u1) * 0.5, (v0 + v1) * 0.5, (w0 + w1) * 0.5
        force = (  # by Newton's law in a frame that turns
            (u1 - u0) / dt + q * w - r * v + (up[0] + self._up[0]) * 0.5 * GRAVITY,
            (v1 - v0) / dt + r * u - p * w + (up[1] + self._up[1]) * 0.5 * GRAVITY,
            (w1 - w0) / dt + p * v - q * u + (up[2] + self._up[2]) * 0.5 * GRAVITY,
        )
        if hypot(*force) < MOST_FORCE:
            self.airframe.learn_forces(mean_velocity, force, dt)

        if self.log.is_idle(self.time):
            return
        self.roughness += 0.1 * (dist(achieved, self._achieved) - self.roughness)
        self._achieved = achieved
        is_trusted = self.time >= self._learn_from
        self.log.learn(self.time, dt, achieved, is_trusted)
        if is_trusted:
            commanded = self.log.mean_in_force(self.time - dt, self.time)
            self.airframe.learn_rates(mean_velocity, commanded, achieved)
