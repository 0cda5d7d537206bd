"""One process with a node for each of a bridge's vehicles, since a process each costs 65 MB."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from rclpy.exceptions import InvalidNamespaceException
from rclpy.parameter import Parameter
from rclpy.validate_namespace import validate_namespace

from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.msg import Roster
from samp_se_autopilot.nodes.base import OK, BaseNode, Health
from samp_se_autopilot.nodes.process import FAREWELL_S, run
from samp_se_autopilot.settings import values_of
from samp_se_autopilot.topics import Topic

ROSTER_LOST_S = 10.0  # it is repeated every second, so the bridge has gone


class Fleet(BaseNode):
    """Its start-up parameters are those that each new member starts with."""

    def __init__(
        self, name: str, make: Callable[..., BaseNode], defaults: Any, roster: Topic
    ) -> None:
        super().__init__(f"{name}_fleet")
        changed = (
            values_of(self.startup_settings(defaults)).items() - values_of(type(defaults)()).items()
        )
        self._starting_parameters = [Parameter(each, value=value) for each, value in changed]
        # This service of rclpy's leaks 100 kB with each node that is destroyed.
        self._starting_parameters.append(Parameter("start_type_description_service", value=False))
        self._make = make
        self._wanted: dict[str, int] = {}  # serials, by namespace
        self._heard_at = -math.inf
        self._is_stopping = False
        self._members: dict[str, tuple[int, BaseNode]] = {}
        self._arriving: dict[str, tuple[int, Future[BaseNode]]] = {}
        self._leaving: dict[str, tuple[float, BaseNode]] = {}

        # Making or destroying a node takes longer than a state can wait. On another thread,
        # taking short turns, it holds nobody up.
        self._workshop = ThreadPoolExecutor(max_workers=1)
        sys.setswitchinterval(0.0005)
        self.subscribe(roster, self._on_roster)
        self._timer = self.every(FAREWELL_S, self._reconcile)

    def _on_roster(self, roster: Roster) -> None:
        home = self.get_namespace().rstrip("/")
        listed = {f"{home}/{vehicle.name}": vehicle.serial for vehicle in roster.vehicles}
        self._wanted = {name: serial for name, serial in listed.items() if _is_namespace(name)}
        self._heard_at = time.monotonic()
        self._reconcile()

    def _reconcile(self) -> None:
        if self._is_stopping:
            return
        now = time.monotonic()
        wanted = self._wanted if now - self._heard_at < ROSTER_LOST_S else {}
        for name, (serial, making) in list(self._arriving.items()):
            if wanted.get(name) != serial and making.cancel():
                del self._arriving[name]
            elif making.done():
                del self._arriving[name]
                self._members[name] = serial, making.result()
                self.executor.add_node(making.result())
        for name, (serial, node) in list(self._members.items()):
            if wanted.get(name) != serial:
                node.stop()
                self._leaving[name] = now + FAREWELL_S, self._members.pop(name)[1]
        for name, (until, node) in list(self._leaving.items()):
            if now > until:
                self._leaving[name] = math.inf, node
                self.executor.remove_node(node)
                # Twice through the queue: past the removal, then past callbacks queued meanwhile.
                self.executor.create_task(self.executor.create_task, self._dispose, name)
        for name in wanted.keys() - {*self._members, *self._arriving, *self._leaving}:
            self._arriving[name] = wanted[name], self._workshop.submit(self._make_member, name)
        is_settled = not (self._arriving or self._leaving)
        self._timer.timer_period_ns = SECOND_NS if is_settled else round(FAREWELL_S * SECOND_NS)
        self._timer.reset()

    def _dispose(self, name: str) -> None:
        _, node = self._leaving.pop(name)
        if not self._is_stopping:
            self._workshop.submit(node.destroy_node)

    def _make_member(self, namespace: str) -> BaseNode:
        # This process's own arguments would put every member in its namespace.
        overrides = self._starting_parameters
        return self._make(
            in_a_crowd=True,
            namespace=namespace,
            use_global_arguments=False,
            parameter_overrides=overrides,
        )

    def health(self) -> Health:
        return Health(OK, f"serving {len(self._members)} vehicles", {})

    def stop(self) -> None:
        self._is_stopping = True
        for _, node in self._members.values():
            node.stop()
        self._workshop.shutdown(cancel_futures=True)  # ROS must not shut down under its work


def is_fleet() -> bool:
    return "--fleet" in sys.argv


def run_one_or_fleet(
    name: str, make: Callable[..., BaseNode], defaults: Any, roster: Topic
) -> None:
    """With --fleet, serve every vehicle on the `roster` topic."""
    run((lambda: Fleet(name, make, defaults, roster)) if is_fleet() else make)


def _is_namespace(name: str) -> bool:
    try:
        return bool(validate_namespace(name))
    except InvalidNamespaceException:
        return False
