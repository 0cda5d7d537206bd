"""The driver for Space Engineers: a namespace for each ship that a player commands."""

from __future__ import annotations

import math
import threading
import time
from typing import Any

from samp_se_autopilot.bridges.settings import SpaceEngineersBridgeSettings
from samp_se_autopilot.bridges.space_engineers.protocol import Gone, Message, Order, Report, ShipKey
from samp_se_autopilot.bridges.space_engineers.server import Connection, SpaceEngineersServer
from samp_se_autopilot.bridges.wire import RefusedInput
from samp_se_autopilot.nodes.bridge import Bridge
from samp_se_autopilot.nodes.bridged_ship import BridgedShip
from samp_se_autopilot.nodes.goal_clients import GoalClients
from samp_se_autopilot.nodes.parameters import Parameters
from samp_se_autopilot.nodes.process import run
from samp_se_autopilot.topics import SHIPS

MAX_SHIPS = 64
GOALS_APART_S = 0.04  # a start is the dearest step, and many in one tick would cost the next


class SpaceEngineersBridge(Bridge[ShipKey, BridgedShip]):
    def __init__(self, **options: Any) -> None:
        super().__init__("space_engineers", roster=SHIPS, **options)
        settings = self.startup_settings(SpaceEngineersBridgeSettings())
        self._settings = Parameters(self, settings)
        secret = self.secret(settings)
        self.server = SpaceEngineersServer(settings.host, settings.port, secret, self._deliver)
        self._stopping = False
        self._goal_clients, self._goal_sent_at = GoalClients(self), -math.inf

    def _deliver(self, messages: list[Message], connection: Connection) -> None:
        """On the connection's thread. It waits, so that a backlog comes as one batch."""
        handled = threading.Event()
        self.executor.create_task(self._handle, messages, connection, handled)
        handled.wait()

    def _handle(self, messages: list[Message], game: Connection, handled: threading.Event) -> None:
        self.heard_at = time.monotonic()
        newest = {each.ship: each.state.tick for each in messages if isinstance(each, Report)}
        delay = self._settings.settings.command_delay
        for message in () if self._stopping else messages:
            if isinstance(message, Gone):
                self.remove(message.ship)
            elif ship := self._ship(message.ship, game):
                if isinstance(message, Order):
                    ship.obey(message)
                elif newest[message.ship] - message.state.tick < delay:  # or it is too late
                    self._publish(ship, message)
        handled.set()

    def _ship(self, key: ShipKey, game: Connection) -> BridgedShip | None:
        if key not in self.vehicles:
            if len(self.vehicles) >= MAX_SHIPS:
                self.server.count(RefusedInput("oversized", f"over {MAX_SHIPS} ships"))
                return None
            actions = self._goal_clients.of(key.namespace)
            self.add(key, BridgedShip(self, key, game.send, actions, self._take_turn))
        ship = self.vehicles[key]
        ship.send, ship.heard_at = game.send, self.heard_at  # the game may have reconnected
        return ship

    def _take_turn(self) -> bool:
        if is_free := time.monotonic() - self._goal_sent_at >= GOALS_APART_S:
            self._goal_sent_at = time.monotonic()
        return is_free

    def _publish(self, ship: BridgedShip, report: Report) -> None:
        settings = self._settings.settings
        state = report.state._replace(command_delay=settings.command_delay)
        ship.publish(state, self.get_clock().now().nanoseconds, settings.world_frame)

    def report(self) -> None:
        super().report()
        self._goal_clients.keep_only(ship.name for ship in self.vehicles.values())

    def stop(self) -> None:
        self._stopping = True
        for key, ship in list(self.vehicles.items()):
            ship.release()
            self.remove(key)


if __name__ == "__main__":
    run(SpaceEngineersBridge)
