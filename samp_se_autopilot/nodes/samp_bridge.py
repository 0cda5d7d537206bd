"""The driver for an SA-MP or open.mp server: a namespace for each pilot."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from concurrent import futures
from dataclasses import dataclass, field
from typing import Any

from samp_se_autopilot.bridges.samp.protocol import (
    ChatCommand,
    Left,
    Record,
    Request,
    Sample,
    Seat,
)
from samp_se_autopilot.bridges.samp.server import SampServer
from samp_se_autopilot.bridges.settings import SampBridgeSettings
from samp_se_autopilot.bridges.wire import RefusedInput
from samp_se_autopilot.nodes.bridge import Bridge
from samp_se_autopilot.nodes.bridged_pilot import BridgedPilot
from samp_se_autopilot.nodes.parameters import Parameters
from samp_se_autopilot.nodes.process import run
from samp_se_autopilot.topics import PILOTS

ANSWER_WAIT_S = 0.027  # an answer that takes longer rides on the next reply, 33 ms later
# Seats change in steps, between requests, so that a crowd cannot hold up those who are flying.
STEPS_APART = 3  # in the time of the slowest reply meanwhile
STEPS_UNTIL_S = 0.012  # from a request's arrival, after which no further step is begun
REPLY_LEAVES_S = 0.001  # a step holds the interpreter, which the connection's thread needs first


@dataclass(eq=False)
class Exchange:
    """A request whose reply is waiting for the autopilots."""

    request: Request
    reply: futures.Future[list[str]] = field(default_factory=futures.Future)
    began: float = field(default_factory=time.monotonic)
    awaited: set[int] = field(default_factory=set)


class SampBridge(Bridge[int, BridgedPilot]):
    def __init__(self, **options: Any) -> None:
        super().__init__("samp", roster=PILOTS, **options)
        settings = self.startup_settings(SampBridgeSettings())
        self._settings = Parameters(self, settings)
        self.server = SampServer(settings.host, settings.port, self.secret(settings), self._serve)
        self._session: int | None = None
        self._departed: dict[int, int] = {}  # each player's last boarding that has ended
        self._boarding: dict[int, Seat] = {}  # those waiting to be served
        self._exchanges: list[Exchange] = []
        self._seat_change: Iterator[None] | None = None
        self._stepped_at, self._slowest_s = -math.inf, 0.0

    def _serve(self, request: Request) -> list[str]:
        """On the connection's thread."""
        exchange = Exchange(request)
        self.executor.create_task(self._begin, exchange)
        if not futures.wait([exchange.reply], ANSWER_WAIT_S).done:
            self.executor.create_task(self._finish, exchange)
        return exchange.reply.result()

    def _begin(self, exchange: Exchange) -> None:
        request, ros_now_ns = exchange.request, self.get_clock().now().nanoseconds
        self.heard_at = time.monotonic()
        if request.session != self._session:
            self._session, self._departed, self._boarding = request.session, {}, {}
            for player in list(self.vehicles):
                self.remove(player)

        for record in request.records:
            if pilot := self._pilot_for(record):
                pilot.heard_at = self.heard_at
                if isinstance(record, ChatCommand):
                    pilot.obey(record)
                elif isinstance(record, Sample) and record.state.fault():
                    self.server.count(RefusedInput("malformed", "a sample is not finite"))
                elif isinstance(record, Sample) and pilot.publish(record, ros_now_ns):
                    exchange.awaited.add(record.seat.player)
        self._exchanges.append(exchange)
        if not exchange.awaited:
            self._finish(exchange)

    def _pilot_for(self, record: Record) -> BridgedPilot | None:
        """The pilot whom a record is about, if they are being served."""
        player, boarding = record.seat
        if self._has_ended(record.seat):
            return None
        if isinstance(record, Left):
            self._departed[player] = boarding
            return None
        self._departed[player] = boarding - 1
        pilot = self.vehicles.get(player)
        if pilot and pilot.pilot.seat == record.seat:
            return pilot
        if isinstance(record, ChatCommand):  # whoever is asking for something goes first
            self._boarding.pop(player, None)
        self._boarding[player] = record.seat
        return None

    def _on_command(self, player: int) -> None:
        for exchange in list(self._exchanges):
            if player in exchange.awaited:
                exchange.awaited.remove(player)
                if not exchange.awaited:
                    self._finish(exchange)
                return

    def _finish(self, exchange: Exchange) -> None:
        if exchange.reply.done():
            return
        self._exchanges.remove(exchange)
        now, seats = time.monotonic(), {record.seat for record in exchange.request.records}
        pilots = [each.pilot for each in self.vehicles.values() if each.pilot.seat in seats]
        exchange.reply.set_result([line for pilot in pilots for line in pilot.take_lines(now)])
        self._slowest_s = max(self._slowest_s, min(now - exchange.began, ANSWER_WAIT_S))
        if now - self._stepped_at >= STEPS_APART * self._slowest_s and not self._exchanges:
            self._step_seat_change(until=exchange.began + STEPS_UNTIL_S)

    def _step_seat_change(self, until: float) -> None:
        self._seat_change = self._seat_change or self._next_seat_change()
        if self._seat_change is None:
            return
        self._stepped_at, self._slowest_s = time.monotonic(), 0.0
        time.sleep(REPLY_LEAVES_S)
        for _ in self._seat_change:
            if time.monotonic() > until:
                return
        self._seat_change = None

    def _next_seat_change(self) -> Iterator[None] | None:
        for player, pilot in self.vehicles.items():
            if self._has_ended(pilot.pilot.seat):
                return self._unseat(player)
        while self._boarding:
            _, seat = self._boarding.popitem()
            if not self._has_ended(seat):
                return self._seat(seat, self._session)
        return None

    def _has_ended(self, seat: Seat) -> bool:
        return seat.boarding <= self._departed.get(seat.player, -1)

    def _unseat(self, player: int) -> Iterator[None]:
        self.remove(player)
        yield

    def _seat(self, seat: Seat, session: int | None) -> Iterator[None]:
        pilot = BridgedPilot(self, seat, self._settings.settings.world_frame, self._on_command)
        yield from pilot.opening()
        if session != self._session or self._has_ended(seat):
            pilot.close()
        else:
            self._boarding.pop(seat.player, None)  # they were heard again meanwhile
            self.add(seat.player, pilot)


if __name__ == "__main__":
    run(SampBridge)
