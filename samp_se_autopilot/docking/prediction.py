"""Seeing past the link's delay, and finding out how long that is."""

from __future__ import annotations

from samp_se_autopilot.docking import model
from samp_se_autopilot.docking.state import MAX_COMMAND_DELAY, Motion, Ship, ShipCommand, ShipState
from samp_se_autopilot.geometry import ZERO

REMEMBERED = 4 * MAX_COMMAND_DELAY  # commands
CALM_TICKS = 300  # without a late command, after which the delay is tried a tick shorter
MISS_MEMORY = 0.01  # the weight of each tick in `missed`


class Predictor:
    """Flies a state through the commands still in transit, to the tick in which its answer acts.

    A command that comes late spoils that. So commands are dated as far ahead as the slowest
    has lately needed, and the driver holds each until its tick: jitter becomes a known delay.
    """

    def __init__(self) -> None:
        self.missed = 0.0  # the share of recent ticks in which the wrong command acted
        self._sent: dict[int, tuple[ShipCommand, int]] = {}  # by tick, with the tick it answered
        self._needed = self._calm_since = 0

    def record(self, command: ShipCommand, answered: int) -> None:
        self._sent[command.tick] = command, answered
        if len(self._sent) > REMEMBERED:
            del self._sent[next(iter(self._sent))]

    def observe(self, last: ShipState | None, state: ShipState) -> ShipCommand | None:
        """The command that took the last state to this one, if that is known."""
        if not state.command_tick or state.command_tick not in self._sent:
            return None
        command, answered = self._sent[state.command_tick]
        self.missed += MISS_MEMORY * ((command.tick != state.tick - 1) - self.missed)
        if last is None or last.tick != state.tick - 1:
            return None
        if last.command_tick != command.tick < last.tick:
            self._needed, self._calm_since = max(self._needed, state.tick - answered), state.tick
        elif state.tick - self._calm_since > CALM_TICKS:
            self._needed, self._calm_since = max(0, self._needed - 1), state.tick
        return command

    def predict(self, state: ShipState, motion: Motion, ship: Ship) -> tuple[Motion, int]:
        """The motion when the answer acts, and the ticks until then, given our best estimates."""
        delay = min(max(state.command_delay, self._needed), MAX_COMMAND_DELAY)
        sent = self._sent
        due = state.tick if state.tick in sent else max(filter(state.tick.__gt__, sent), default=-1)
        for tick in range(state.tick, state.tick + delay):
            due = tick if tick in sent else due
            if due in sent:
                command = sent[due][0]
                throttle, rates = command.throttle, command.rates
            else:
                force = model.dampener_force(ship, motion, state.gravity)
                throttle, rates = model.throttle_for(ship, force), ZERO
            motion = model.respond(motion, ship, state, throttle, rates)
        return motion, delay
