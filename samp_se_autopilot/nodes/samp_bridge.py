"""The driver for an SA-MP or open.mp server: a namespace for each pilot."""

from __future__ import annotations

import math
import time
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
SEAT_CHANGE_REPLIES = 12  # between changes of seat, in the time of the slowest reply meanwhile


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
        self._seat_changed_at, self._slowest_s = -math.inf, 0.0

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
        if boarding <= self._departed.get(player, -1):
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
        is_due = now - self._seat_changed_at >= SEAT_CHANGE_REPLIES * self._slowest_s
        if is_due and not self._exchanges and self._change_one_seat():
            self._seat_changed_at, self._slowest_s = now, 0.0

    def _change_one_seat(self) -> bool:
        """One at a time, and between requests, so that a crowd cannot hold up those flying."""
        for player, pilot in self.vehicles.items():
            if pilot.pilot.seat.boarding <= self._departed.get(player, -1):
                self.remove(player)
                return True
        while self._boarding:
            player, seat = self._boarding.popitem()
            if seat.boarding > self._departed[player]:
                frame = self._settings.settings.world_frame
                self.add(player, BridgedPilot(self, seat, frame, self._on_command))
                return True
        return False


if __name__ == "__main__":
    run(SampBridge)
