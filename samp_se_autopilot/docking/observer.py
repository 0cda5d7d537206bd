"""From what a driver reports to what a controller should believe."""

from __future__ import annotations

import math

from samp_se_autopilot.docking.estimation import GyroEstimator, ThrustEstimator
from samp_se_autopilot.docking.prediction import Predictor
from samp_se_autopilot.docking.state import (
    ConnectorStatus,
    Dock,
    Motion,
    Ship,
    ShipCommand,
    ShipState,
    Trust,
)
from samp_se_autopilot.geometry import ZERO, clamp

# Each of these makes a link as rough as it is ever taken to be.
ROUGH_SCATTER_M = 0.03  # between a position and where the last one and the velocity put it
ROUGH_MISSES = 0.05
ROUGH_EXTRA_TICKS = 6
ROUGH_SWERVE = 1.0  # m/s²; the recent changes in a dock's acceleration, summed

SCATTER_MEMORY = 0.1
DOCK_SMOOTHING_S = 0.05
SWERVE_MEMORY_S = 5.0
GROUND_SMOOTHING_S = 0.2
LEVEL_GROUND = 0.5  # m/s
STEADY_DOCK = 1e-3  # m/s²


class Observer:
    def __init__(self) -> None:
        self._predictor = Predictor()
        self._thrust, self._gyros = ThrustEstimator(), GyroEstimator()
        self._last: ShipState | None = None
        self._last_dock: Dock | None = None
        self._scatter = self._swerve = self._ground_rise = 0.0

    def record(self, command: ShipCommand, answered: int) -> None:
        self._predictor.record(command, answered)

    def foresee(self, state: ShipState) -> ShipState:
        """The state in the tick in which its answer acts, with the ship as it has proved to be."""
        self._learn(state)
        mass, inertia, _, _, torque, max_rate = state.ship
        positive, negative = self._thrust.corrected(state.ship)
        ship = Ship(mass, inertia, positive, negative, torque * self._gyros.share, max_rate)
        position, _, attitude, rates = state.motion
        motion = Motion(position, self._thrust.velocity, attitude, rates)
        motion, delay = self._predictor.predict(state, motion, ship)

        roughness = max(
            self._scatter / ROUGH_SCATTER_M,
            self._swerve / ROUGH_SWERVE,
            self._predictor.missed / ROUGH_MISSES,
            (delay - state.command_delay) / ROUGH_EXTRA_TICKS,
        )
        trust = Trust(*self._thrust.sure, clamp(roughness, 0.0, 1.0))
        rise = self._ground_rise if self._ground_rise > LEVEL_GROUND else 0.0
        seconds = delay * state.physics.tick_period
        return state.moved_on(
            seconds, motion, ship=ship, command_delay=delay, trust=trust, ground_rise=rise
        )

    def forget_dock(self) -> None:
        self._last_dock = None

    def follow(self, dock: Dock, dt: float) -> Dock:
        """The dock with its acceleration, which no driver reports."""
        last = self._last_dock
        self._swerve *= 1 - dt / SWERVE_MEMORY_S
        if last and dt and (last.velocity != dock.velocity or last.acceleration != ZERO):
            expected = last.after(dt)
            surprise = (dock.velocity - expected.velocity) / max(dt, DOCK_SMOOTHING_S)
            acceleration = expected.acceleration + surprise
            self._swerve = min(self._swerve + surprise.length(), 2 * ROUGH_SWERVE)
            steady = acceleration.length() < STEADY_DOCK and surprise.dot(acceleration) < 0
            dock = dock._replace(acceleration=ZERO if steady else acceleration)
        self._last_dock = dock
        return dock

    def _learn(self, state: ShipState) -> None:
        before, self._last = self._last, state
        command, motion = self._predictor.observe(before, state), state.motion
        if before and before.tick == state.tick - 1:
            moved = motion.position - before.motion.position
            stray = (moved - motion.velocity * state.physics.tick_period).length()
            self._scatter += SCATTER_MEMORY * (min(stray, 2 * ROUGH_SCATTER_M) - self._scatter)
        if before and max(before.height_above_ground, state.height_above_ground) < math.inf:
            self._watch_ground(before, state)

        # Connectors pull on each other, and the speed cap hides what the thrusters do.
        free = all(each.status == ConnectorStatus.UNCONNECTED for each in state.connectors)
        capped = motion.velocity.length() > state.physics.speed_cap - 0.08
        if before and command and free:
            self._gyros.update(before, command, motion.rates)
        if before and command and free and not capped:
            self._thrust.update(before, command, motion.velocity)
        else:
            self._thrust.restart(motion.velocity)

    def _watch_ground(self, before: ShipState, state: ShipState) -> None:
        seconds = max(state.tick - before.tick, 1) * state.physics.tick_period
        down, velocity = state.gravity.unit(), state.motion.velocity
        closing = (before.height_above_ground - state.height_above_ground) / seconds
        steepest = velocity.across(down).length()  # a cliff's edge says nothing of what follows
        rise = clamp(closing - velocity.dot(down), -steepest, steepest)
        self._ground_rise += (rise - self._ground_rise) * min(seconds / GROUND_SMOOTHING_S, 1.0)
