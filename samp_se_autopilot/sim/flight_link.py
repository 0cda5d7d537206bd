"""The link between a player and the server: slow, uneven, lossy, and faulty on request."""

from __future__ import annotations

import math
import random

from samp_se_autopilot.flight.state import Controls, PlaneState
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.sim.flight_case import PlaneSetup
from samp_se_autopilot.sim.link import DelayLine

WRONG_BY = Vec3(0.0, 0.0, 30.0)
SLOW_KEEPS_ONE_IN = 6
DELAYED_BY_S = 0.4
INTERMITTENT_SAMPLES = 21  # on, and then as many off: long enough for the state to go stale

Report = tuple[PlaneState, Controls]


class FlightLink:
    """Jitter and loss act each way."""

    def __init__(self, seed: int) -> None:
        self.up: DelayLine[Report] = DelayLine()
        self.down: DelayLine[Vec3] = DelayLine()
        self._random = random.Random(f"link {seed}").random
        self._samples = self._due = 0
        self._last: PlaneState | None = None

    def send_state(self, state: PlaneState, setup: PlaneSetup) -> None:
        """It is stamped as it leaves, and arrives stamped with its arrival."""
        self._samples += 1
        fault, trip_ns = setup.fault, self._trip_ns(setup)
        if trip_ns is None or (fault != "none" and self._is_dropped(fault)):
            return
        if fault == "delayed":
            trip_ns += round(DELAYED_BY_S * SECOND_NS)
        self._due = max(state.stamp_ns + trip_ns, self._due + 1)  # none overtakes another
        state = PlaneState(self._due, *state[1:])
        if fault == "stuck" and self._last:
            state = self._last
        elif fault == "garbage":
            state = state._replace(position=state.position * math.nan)
        elif fault == "wrong":
            state = state._replace(position=state.position + WRONG_BY)
        self._last = state
        self.up.send((state, setup), self._due)

    def send_spin(self, spin: Vec3, sent_ns: int, setup: PlaneSetup) -> None:
        if (trip_ns := self._trip_ns(setup)) is not None and setup.fault != "commands_off":
            self.down.send(spin, sent_ns + trip_ns)

    def _trip_ns(self, setup: PlaneSetup) -> int | None:
        """None for a message that is lost."""
        if setup.loss and self._random() < setup.loss:
            return None
        jitter_s = setup.jitter_s and setup.jitter_s * self._random()
        return round((setup.round_trip_s / 2 + jitter_s) * SECOND_NS)

    def _is_dropped(self, fault: str) -> bool:
        if fault == "slow":
            return self._samples % SLOW_KEEPS_ONE_IN > 0
        if fault == "intermittent":
            return self._samples // INTERMITTENT_SAMPLES % 2 > 0
        return fault == "off"
