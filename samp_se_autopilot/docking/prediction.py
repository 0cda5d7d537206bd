"""Seeing past the link's delay."""

from __future__ import annotations

from collections import deque

from samp_se_autopilot.docking import model
from samp_se_autopilot.docking.state import MAX_COMMAND_DELAY, ShipCommand, ShipState
from samp_se_autopilot.geometry import ZERO


class Predictor:
    """Flies a state through the commands still in transit, to the tick in which its answer acts."""

    def __init__(self) -> None:
        self._sent: deque[ShipCommand] = deque(maxlen=MAX_COMMAND_DELAY + 1)

    def record(self, command: ShipCommand) -> None:
        self._sent.append(command)

    def predict(self, state: ShipState) -> ShipState:
        motion, ship, sent = state.motion, state.ship, self._sent
        for tick in range(state.tick, state.tick + state.command_delay):
            command = next((each for each in reversed(sent) if each.tick <= tick), None)
            if command:
                force, rates = model.thrust(ship, command.throttle), command.rates
            else:
                force, rates = model.dampener_force(ship, motion, state.gravity), ZERO
            ramp = model.gyro_ramp(rates - motion.rates)
            motion = model.advance(motion, ship, state.gravity, state.physics, force, rates, ramp)
        return state._replace(motion=motion)
