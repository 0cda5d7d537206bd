"""One SA-MP pilot on the ROS graph."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import Odometry
from rcl_interfaces.srv import SetParametersAtomically
from rclpy.parameter import Parameter
from rclpy.task import Future

from samp_se_autopilot import topics
from samp_se_autopilot.bridges.samp import chat
from samp_se_autopilot.bridges.samp.pilot import Pilot
from samp_se_autopilot.bridges.samp.protocol import ChatCommand, Sample, Seat
from samp_se_autopilot.display.settings import body_frame
from samp_se_autopilot.flight.state import Controls
from samp_se_autopilot.flight.status import Mode
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.messages.flight import (
    fill_odometry,
    flight_status_from_ros,
    pilot_input_to_ros,
    rates_from_ros,
    wind_from_ros,
)
from samp_se_autopilot.msg import AutopilotStatus
from samp_se_autopilot.nodes.bridge import Bridge, BridgedVehicle
from samp_se_autopilot.settings import InputError

PATIENCE_S = 1.0
STAGGER_NS = 618_000_000  # the golden section of a second, which spreads any number evenly


class _Asked(NamedTuple):
    command: ChatCommand
    change: chat.Change
    future: Future
    at: float


class BridgedPilot(BridgedVehicle):
    def __init__(
        self,
        node: Bridge[Any, Any],
        seat: Seat,
        world_frame: str,
        on_command: Callable[[int], None],
    ) -> None:
        """`on_command` is told the player whose autopilot has answered, well or badly."""
        super().__init__(node, f"pilot_{seat.player}")
        self.pilot = Pilot(seat)
        self._on_command = on_command
        self._message = Odometry(child_frame_id=body_frame(f"{node.get_namespace()}/{self.name}"))
        self._message.header.frame_id = world_frame
        self._controls: tuple[Controls, int] | None = None
        self._has_been_disengaged = False
        self._asked: dict[str, _Asked] = {}  # by verb
        self._parameters: dict[str, Any] = {}  # clients, by node

    def opening(self) -> Iterator[None]:
        """Makes its topics, pausing after each that is slow to make. It is deaf until the end."""
        self._odometry = self.publisher(topics.ODOMETRY)
        yield
        self._pilot_input = self.publisher(topics.PILOT_INPUT)
        yield
        for name in ("autopilot", "turbulence"):
            service = f"{name}/set_parameters_atomically"
            self._parameters[name] = self.client(SetParametersAtomically, service)
            yield
        self.subscribe(topics.RATE_COMMAND, self._hear_command)
        self.subscribe(topics.WIND, self._hear_wind)
        self._status = self.subscribe(topics.AUTOPILOT_STATUS, self._hear_status)

    def publish(self, sample: Sample, ros_now_ns: int) -> bool:
        """True if an answer is to be expected."""
        state = self.pilot.admit(sample, ros_now_ns)
        if state is None:
            return False
        # On a change, and once a second: for each player at another moment, to spread the work.
        controls = sample.controls, (state.stamp_ns + sample.seat.player * STAGGER_NS) // SECOND_NS
        if controls != self._controls:
            self._controls = controls
            message = pilot_input_to_ros(sample.controls, state.aircraft, state.stamp_ns)
            self._pilot_input.publish(message)
        self._odometry.publish(fill_odometry(self._message, state))
        return self._mode == Mode.FLYING and self.pilot.has_autopilot(self.heard_at)

    def obey(self, command: ChatCommand) -> None:
        """One that cannot be started yet is left alone: the script repeats it."""
        if not self.pilot.is_new(command):
            self._ask_again(command)
            return
        try:
            change = chat.interpret(command.verb, command.argument, self.pilot.status)
        except InputError as error:
            self.pilot.begin(command)
            self.pilot.answer(command, f"Refused: {error}")
            return

        if self._has_been_disengaged and self._parameters[change.node].service_is_ready():
            self.pilot.begin(command)
            self._ask(command, change)
            if change.parameters.get("engaged") is False and self._mode != Mode.DISENGAGED:
                self._has_been_disengaged = False  # deaf to it from now, however late it hears

    def _ask(self, command: ChatCommand, change: chat.Change) -> None:
        def answer(done: Future) -> None:
            result = done.result().result
            text = change.confirmation if result.successful else f"Refused: {result.reason}"
            self.pilot.answer(command, text)

        future = self._set(change)
        future.add_done_callback(answer)
        self._asked[command.verb] = _Asked(command, change, future, self.heard_at)

    def _ask_again(self, command: ChatCommand) -> None:
        """A reply is lost if it is sent before discovery has finished."""
        asked = self._asked.get(command.verb)
        is_unanswered = asked and asked.command == command and not asked.future.done()
        if asked and is_unanswered and self.heard_at - asked.at > PATIENCE_S:
            self._parameters[asked.change.node].remove_pending_request(asked.future)
            self._ask(command, asked.change)

    @property
    def _mode(self) -> Mode:
        return self.pilot.status.mode if self.pilot.status else Mode.DISENGAGED

    def _set(self, change: chat.Change) -> Future:
        parameters = [
            Parameter(n, value=v).to_parameter_msg() for n, v in change.parameters.items()
        ]
        request = SetParametersAtomically.Request(parameters=parameters)
        return self._parameters[change.node].call_async(request)

    def _hear_status(self, message: AutopilotStatus) -> None:
        self.pilot.hear_status(flight_status_from_ros(message), time.monotonic())
        if self._mode == Mode.DISENGAGED:
            self._has_been_disengaged = True
        elif not self._has_been_disengaged:
            self._set(chat.interpret("ap", "off", self.pilot.status))

    def _hear_command(self, message: TwistStamped) -> None:
        # An autopilot that was already engaged at boarding was engaged for some other flight.
        is_ours = self._has_been_disengaged or not self._status.get_publisher_count()
        if not (is_ours and self.pilot.hear_command(*rates_from_ros(message))):
            self.count_rejected()
        self._on_command(self.pilot.seat.player)

    def _hear_wind(self, message: TwistStamped) -> None:
        if not self.pilot.hear_wind(wind_from_ros(message), time.monotonic()):
            self.count_rejected()
