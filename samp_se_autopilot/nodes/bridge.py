"""What the two bridge nodes share: the secret, the roster of vehicles, and diagnostics."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from typing import Any

from samp_se_autopilot import msg
from samp_se_autopilot.bridges.listener import Listener
from samp_se_autopilot.bridges.secret import Secret, load_secret, secret_path
from samp_se_autopilot.bridges.settings import BridgeSettings
from samp_se_autopilot.nodes.base import OK, WARN, BaseNode, Health
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.topics import REPLAY, Topic

FORGET_AFTER_S = 10.0  # a vehicle that the game has stopped mentioning


class BridgedVehicle:
    """One vehicle's topics and clients, which are the bridge's but under the vehicle's name."""

    def __init__(self, node: Bridge[Any, Any], name: str) -> None:
        self.name, self.serial = name, time.time_ns()
        self.heard_at = time.monotonic()
        self._node = node
        self._cleanups: list[Callable[[], object]] = []

    def publisher(self, topic: Topic) -> Any:
        publisher = self._node.publisher(topic, self.name)
        self._cleanups.append(lambda: self._node.destroy_publisher(publisher))
        return publisher

    def subscribe(self, topic: Topic, callback: Callable[[Any], None]) -> Any:
        listener = self._node.subscribe(topic, self.while_open(callback), self.name)
        self._cleanups.append(lambda: self._node.destroy_subscription(listener))
        return listener

    def client(self, kind: type, service: str) -> Any:
        client = self._node.create_client(kind, f"{self.name}/{service}")
        self._cleanups.append(lambda: self._node.destroy_client(client))
        return client

    def count_rejected(self) -> None:
        self._node.rejected_commands += 1

    def while_open(self, callback: Callable[[Any], object]) -> Callable[[Any], object]:
        """A callback may be queued already when the vehicle leaves, and its clients with it."""
        return lambda argument: self._cleanups and callback(argument)

    def close(self) -> None:
        while self._cleanups:
            self._cleanups.pop()()


class Bridge[K, V: BridgedVehicle](BaseNode):
    """Its server's threads hand all their work to the executor's."""

    server: Listener

    def __init__(self, game: str, roster: Topic, **options: Any) -> None:
        super().__init__(f"{game}_bridge", in_a_crowd=True, **options)
        if f"{self.get_namespace()}/".startswith(f"{REPLAY}/"):
            raise InputError(f"a bridge cannot run in {REPLAY}, where recorded commands are played")
        self.vehicles: dict[K, V] = {}
        self.heard_at = -math.inf
        self.rejected_commands = 0
        self._game = game
        self._refusals_reported = 0
        self._roster = self.publisher(roster)

    def secret(self, settings: BridgeSettings) -> Secret:
        self._secret_path = secret_path(settings.secret_file, self._game)
        return load_secret(self._secret_path)

    def start(self) -> None:
        self.server.start()
        host, port = self.server.socket.getsockname()
        self.get_logger().info(f"listening on {host}:{port}; copy {self._secret_path} to the game")
        self._publish_roster()

    def add(self, key: K, vehicle: V) -> None:
        self.vehicles[key] = vehicle
        self.get_logger().info(f"{vehicle.name} has joined")
        self._publish_roster()

    def remove(self, key: K) -> None:
        if vehicle := self.vehicles.pop(key, None):
            vehicle.close()
            self.get_logger().info(f"{vehicle.name} has left")
            self._publish_roster()

    def _publish_roster(self) -> None:
        vehicles = [msg.Vehicle(name=v.name, serial=v.serial) for v in self.vehicles.values()]
        roster = msg.Roster(vehicles=vehicles)
        roster.header.stamp = self.get_clock().now().to_msg()
        self._roster.publish(roster)

    def report(self) -> None:
        super().report()
        for key, vehicle in list(self.vehicles.items()):
            if time.monotonic() - vehicle.heard_at > FORGET_AFTER_S:
                self.remove(key)
        self._publish_roster()

    def health(self) -> Health:
        age, refusals = time.monotonic() - self.heard_at, dict(self.server.refusals)
        values: dict[str, object] = {
            "vehicles": len(self.vehicles),
            "link_age_s": round(age, 3),
            "rejected_commands": self.rejected_commands,
            **{f"refused_{cause}": count for cause, count in refusals.items()},
        }
        before, self._refusals_reported = self._refusals_reported, sum(refusals.values())
        if self._refusals_reported > before:
            message = f"refusing input: {self.server.last_refusal}"
            self.get_logger().warning(message, throttle_duration_sec=10)
            return Health(WARN, message, values)
        if age > FORGET_AFTER_S:
            return Health(WARN, "waiting for the game", values)
        return Health(OK, "linked", values)
