"""A bridge's action clients, which outlive their ships for a while.

rclpy's events executor crashes if one is destroyed with a message queued, and a ship's leaving
is just when its goal's result comes.
"""

from __future__ import annotations

import time
from collections.abc import Iterable

from rclpy.action import ActionClient
from rclpy.node import Node

from samp_se_autopilot.action import Dock, Undock

QUIET_S = 5.0


class GoalClients:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._clients: dict[str, dict[str, ActionClient]] = {}
        self._needed_at: dict[str, float] = {}

    def of(self, ship: str) -> dict[str, ActionClient]:
        """By verb. `ship` is its namespace."""
        self._needed_at[ship] = time.monotonic()
        if ship not in self._clients:
            self._clients[ship] = {
                "dock": ActionClient(self._node, Dock, f"{ship}/dock"),
                "undock": ActionClient(self._node, Undock, f"{ship}/undock"),
            }
        return self._clients[ship]

    def keep_only(self, ships: Iterable[str]) -> None:
        now = time.monotonic()
        self._needed_at |= dict.fromkeys(ships, now)
        for ship in [each for each, then in self._needed_at.items() if now - then > QUIET_S]:
            del self._needed_at[ship]
            for client in self._clients.pop(ship).values():
                client.destroy()
