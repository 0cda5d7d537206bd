"""The link between a player and the server: slow, uneven, lossy, and faulty on request."""

from __future__ import annotations

import random

from samp_se_autopilot.flight.state import Controls, PlaneState
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.sim.flight_case import PlaneSetup
from samp_se_autopilot.sim.link import DelayLine, Spoiler

type Report = tuple[PlaneState, Controls]


class FlightLink:
    """Jitter and loss act each way."""

    def __init__(self, seed: int) -> None:
        self.up: DelayLine[Report] = DelayLine()
        self.down: DelayLine[Vec3] = DelayLine()
        self._random = random.Random(f"link {seed}").random
        self._spoiler = Spoiler(_displaced)
        self._due = 0

    def send_state(self, state: PlaneState, setup: PlaneSetup) -> None:
        """It is stamped as it leaves, and arrives stamped with its arrival."""
        faults, trip_ns = (setup.fault,), self._trip_ns(setup)
        if trip_ns is None:
            return
        trip_ns += round(self._spoiler.delay_s(faults) * SECOND_NS)
        due = max(state.stamp_ns + trip_ns, self._due + 1)  # none overtakes another
        if sent := self._spoiler.spoil(PlaneState(due, *state[1:]), faults, due / SECOND_NS):
            self._due = due
            self.up.send((sent, setup), due)

    def send_spin(self, spin: Vec3, sent_ns: int, setup: PlaneSetup) -> None:
        if (trip_ns := self._trip_ns(setup)) is not None and setup.fault != "commands_off":
            self.down.send(spin, sent_ns + trip_ns)

    def _trip_ns(self, setup: PlaneSetup) -> int | None:
        """None for a message that is lost."""
        if setup.loss and self._random() < setup.loss:
            return None
        jitter_s = setup.jitter_s and setup.jitter_s * self._random()
        return round((setup.round_trip_s / 2 + jitter_s) * SECOND_NS)


def _displaced(state: PlaneState, offset: Vec3) -> PlaneState:
    return state._replace(position=state.position + offset)
