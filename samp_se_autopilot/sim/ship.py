"""A ship's thrusters, dampeners and gyros, driven by the inputs that the game holds."""

from __future__ import annotations

from typing import NamedTuple

from samp_se_autopilot.docking import model
from samp_se_autopilot.geometry import ZERO, Vec3
from samp_se_autopilot.sim.docking_case import DockingCase


class Inputs(NamedTuple):
    positive: Vec3 = ZERO  # throttles along +x, +y and +z, from 0 to 1
    negative: Vec3 = ZERO
    rates: Vec3 = ZERO
    rates_written: bool = False  # in this tick, which restarts the gyros' ramp
    dampeners: bool = True


RELEASED = Inputs()


class ShipBody:
    def __init__(self, case: DockingCase) -> None:
        self.motion = case.start
        self.ship, self._gravity, self._physics = case.ship, case.gravity, case.physics
        self._ramp_ticks = 0

    def advance(self, inputs: Inputs) -> None:
        ship, motion = self.ship, self.motion
        force = inputs.positive.times(ship.thrust_positive)
        force -= inputs.negative.times(ship.thrust_negative)
        if inputs.dampeners:
            damping = model.dampener_force(ship, motion, self._gravity)
            axes = zip(force, damping, inputs.positive + inputs.negative, strict=True)
            force = Vec3(*[own if overridden else damped for own, damped, overridden in axes])

        if inputs == RELEASED:  # gyros that nobody overrides brake with all their torque
            self._ramp_ticks = 1
        elif inputs.rates_written or not self._ramp_ticks:
            self._ramp_ticks = model.gyro_ramp(inputs.rates, motion.rates)
        else:
            self._ramp_ticks = max(1, self._ramp_ticks - 1)
        self.motion = model.advance(
            motion, ship, self._gravity, self._physics, force, inputs.rates, self._ramp_ticks
        )
