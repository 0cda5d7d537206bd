"""One Space Engineers ship on the ROS graph."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from typing import Any

from rclpy.action import ActionClient
from rclpy.task import Future

from samp_se_autopilot import msg, topics
from samp_se_autopilot.action import Dock, Undock
from samp_se_autopilot.bridges.space_engineers import protocol
from samp_se_autopilot.bridges.space_engineers.protocol import Order, ShipKey
from samp_se_autopilot.docking.state import DOCKING_PHASES, ShipCommand, ShipState
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.geometry import is_finite
from samp_se_autopilot.messages.docking import ship_command_from_ros, ship_state_to_ros
from samp_se_autopilot.nodes.bridge import Bridge, BridgedVehicle
from samp_se_autopilot.paths import data_folder
from samp_se_autopilot.srv import (
    AddWaypoint,
    ClearRoute,
    ForgetLocation,
    ListLocations,
    SaveLocation,
)

ORDER_WAIT_S = 8.0  # for the planner of a ship that has only just joined
MAX_WAITING_ORDERS = 4


class BridgedShip(BridgedVehicle):
    def __init__(
        self,
        node: Bridge[Any, Any],
        key: ShipKey,
        send: Callable[[str], None],
        actions: dict[str, ActionClient],
        take_turn: Callable[[], bool],
    ) -> None:
        """`take_turn` says whether a goal may start now. It is asked again with each state."""
        super().__init__(node, key.namespace)
        self.send = send
        self._key, self._take_turn = key, take_turn
        self._epoch_ns: int | None = None
        self._ready = False
        self._is_docking = self._has_goal = self._pilot_took_over = False
        self._stops = 0
        self._orders: deque[tuple[float, Order]] = deque()

        self._states = self.publisher(topics.SHIP_STATE)
        self.subscribe(topics.SHIP_COMMAND, self._hear_command)
        self.subscribe(topics.DOCKING_STATUS, self._hear_status)
        self._actions = actions
        self._services = {
            "save": self.client(SaveLocation, "docking_planner/save_location"),
            "forget": self.client(ForgetLocation, "docking_planner/forget_location"),
            "list": self.client(ListLocations, "docking_planner/list_locations"),
            "waypoint": self.client(AddWaypoint, "docking_planner/add_waypoint"),
            "clear-route": self.client(ClearRoute, "docking_planner/clear_route"),
        }

    def publish(self, state: ShipState, ros_now_ns: int, world_frame: str) -> None:
        """The tick is the clock, so a game that runs slow is still flown right."""
        game_time_ns = round(state.tick * state.physics.tick_period * SECOND_NS)
        if self._epoch_ns is None:
            self._epoch_ns = ros_now_ns - game_time_ns
        # The game tells of a takeover only briefly, and the planner may be cut off just then.
        self._pilot_took_over = state.pilot_override or (self._pilot_took_over and self._has_goal)
        stamp_ns = self._epoch_ns + game_time_ns
        stamped = state._replace(stamp_ns=stamp_ns, pilot_override=self._pilot_took_over)
        self._states.publish(ship_state_to_ros(stamped, world_frame))
        self._start_orders()

    def obey(self, order: Order) -> None:
        if order.verb == "stop":  # a goal in progress ends by the state's pilot_override
            self._orders.clear()
            self._stops += 1
        elif len(self._orders) < MAX_WAITING_ORDERS:
            self._orders.append((time.monotonic() + ORDER_WAIT_S, order))
            self._start_orders()
        else:
            self._say("Refused: too many commands at once")

    def _start_orders(self) -> None:
        while self._orders:
            deadline, order = self._orders[0]
            action, service = self._actions.get(order.verb), self._services.get(order.verb)
            if self._ready and action and action.server_is_ready() and self._take_turn():
                self._fly(order)
            elif self._ready and service and service.service_is_ready():
                self._ask(order)
            elif time.monotonic() > deadline:
                self._say("Refused: the docking planner is not running")
            else:
                return
            self._orders.popleft()

    def _fly(self, order: Order) -> None:
        def ended(result: Future) -> None:
            outcome = result.result().result.outcome
            succeeded = outcome.code == msg.Outcome.SUCCEEDED
            self._say(outcome.message.capitalize() if succeeded else f"Stopped: {outcome.message}")

        def accepted(goal: Future) -> None:
            if self._stops != stops_before:  # it was held up on the network
                goal.result().cancel_goal_async()
            goal.result().get_result_async().add_done_callback(self.while_open(ended))

        stops_before = self._stops
        goal = (Dock if order.verb == "dock" else Undock).Goal(name=order.name)
        sent = self._actions[order.verb].send_goal_async(goal)
        sent.add_done_callback(self.while_open(accepted))

    def _ask(self, order: Order) -> None:
        def answered(done: Future) -> None:
            self._say(_answer(order, done.result()))

        client = self._services[order.verb]
        request = client.srv_type.Request()
        if order.verb != "list":
            request.name = order.name
        if order.verb == "waypoint":
            request.speed = order.speed
        client.call_async(request).add_done_callback(answered)

    def _say(self, text: str) -> None:
        public = text.replace(f"{data_folder('')}/", "")  # players need not learn our folders
        self.send(protocol.message_line(self._key, public))

    def _hear_command(self, message: msg.ShipCommand) -> None:
        command = ship_command_from_ros(message)
        if is_finite(command.throttle, command.rates) and command.tick < 2**32:
            self.send(protocol.command_line(self._key, command))
        else:
            self.count_rejected()

    def _hear_status(self, status: msg.DockingStatus) -> None:
        was_docking, self._is_docking = self._is_docking, status.phase in DOCKING_PHASES
        if self._is_docking and not was_docking and not status.retries:
            self.send(protocol.event_line(self._key, "started"))
            self._say(f"Docking at {status.target or 'a pose'}")
        elif was_docking and not self._is_docking and status.docked:
            self.send(protocol.event_line(self._key, "docked"))
        self._ready, self._has_goal = status.ready, status.phase != msg.DockingStatus.IDLE
        self._start_orders()

    def release(self) -> None:
        """At once, ahead of any command that the game has buffered."""
        self.send(protocol.command_line(self._key, ShipCommand(tick=0)))


def _answer(order: Order, response: Any) -> str:
    if not response.success:
        return f"Refused: {response.message}"
    if order.verb == "list":
        names = [_listed(name, each) for each in response.locations for name in each.names]
        return f"Saved docks: {', '.join(names) or 'none'}"
    if order.verb == "waypoint":
        limit = f", then at most {order.speed:g} m/s" if order.speed else ""
        return f"Added waypoint {response.count} to {order.name}{limit}"
    done = {"save": "Saved", "forget": "Forgot", "clear-route": "Cleared the route of"}
    return f"{done[order.verb]} {order.name}"


def _listed(name: str, location: msg.Location) -> str:
    count = sum(len(route.waypoints) for route in location.routes if route.name == name)
    return f"{name} ({count} waypoint{'s' * (count > 1)})" if count else name
