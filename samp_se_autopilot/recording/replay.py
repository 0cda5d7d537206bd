"""Feeding a bag's states to a controller at full speed, and comparing its commands."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from itertools import islice
from typing import Any, NamedTuple

from samp_se_autopilot.docking.optimal.plan import Plan
from samp_se_autopilot.docking.optimal.planning import Request, make_plan
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import ShipCommand
from samp_se_autopilot.docking.status import SolverStanding
from samp_se_autopilot.docking.supervisor import DockingSupervisor
from samp_se_autopilot.documents import blaming
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.supervisor import FlightSupervisor
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.messages import docking, flight, setups
from samp_se_autopilot.recording.following import DockingFollower, FlightFollower
from samp_se_autopilot.recording.reading import Bag, Vehicle
from samp_se_autopilot.recording.timeline import turns
from samp_se_autopilot.settings import InputError, updated
from samp_se_autopilot.topics import PILOT_INPUT, VEHICLES, Topic

type Command = tuple[float, ...]
"""A plane's rates; or a ship's throttles, rates and latch. A release is no command."""


class Answers(NamedTuple):
    """To one state."""

    seconds: float  # since the bag's first
    recorded: Command | None
    replayed: Command | None
    recorded_by: str
    replayed_by: str


def replay(bag: Bag, vehicle: Vehicle, changes: Mapping[str, object]) -> Iterator[Answers]:
    """`changes` are parameters that win over the recorded ones."""
    check_replayable(bag, vehicle)
    player = _FlightPlayer(changes) if vehicle.kind == "flight" else _DockingPlayer(changes)
    # A recorder that came late has the first of these after some states.
    for topic in (VEHICLES[vehicle.kind].setup, PILOT_INPUT):
        for _, log_ns, message in islice(bag.read([topic], vehicle.namespace), 1):
            with blaming(bag.path):
                player.hear(topic, message, log_ns / SECOND_NS)
    first_ns = 0
    for log_ns, before, state, commands, after in turns(bag, vehicle):
        now = log_ns / SECOND_NS  # the nearest thing on a bag to the node's steady clock
        first_ns = first_ns or log_ns
        for topic, message in before:
            player.hear(topic, message, now)
        if state is not None:
            replayed = player.answer(state, log_ns)
            recorded = next(filter(None, map(player.read, commands)), None)
            by = player.recorded_by, player.supervisor.settings.controller
            yield Answers((log_ns - first_ns) / SECOND_NS, recorded, replayed, *by)
        with blaming(bag.path):
            for topic, message in after:
                player.hear(topic, message, now)


def check_replayable(bag: Bag, vehicle: Vehicle) -> None:
    setup = VEHICLES[vehicle.kind].setup
    if not bag.has(setup, vehicle.namespace):
        missing = f"{setup.under(vehicle.namespace)}, which says what the controller was told"
        raise InputError(f"{bag.path} lacks {missing}; record:=DIR records it")


class _FlightPlayer:
    def __init__(self, changes: Mapping[str, object]) -> None:
        self.supervisor = FlightSupervisor(updated(AutopilotSettings(), changes))
        self.recorded_by = self._aircraft = ""
        self._follower = FlightFollower(self.supervisor, changes.keys())

    def hear(self, topic: Topic, message: Any, now: float) -> None:
        if topic is PILOT_INPUT:
            self._aircraft = message.aircraft
            self.supervisor.takeover.hear(flight.controls_from_ros(message), now)
        else:
            setup = setups.flight_setup_from_ros(message)
            self.recorded_by = setup.parameters.get("controller", "")
            self._follower.follow(setup)

    def answer(self, odometry: Any, log_ns: int) -> Command | None:
        state = flight.plane_state_from_ros(odometry, self._aircraft)
        state = state._replace(stamp_ns=state.stamp_ns or log_ns)
        steering = self.supervisor.step(state, log_ns / SECOND_NS)
        return steering.rates if steering else None

    @staticmethod
    def read(command: Any) -> Command | None:
        return flight.rates_from_ros(command)[0]


class _DockingPlayer:
    def __init__(self, changes: Mapping[str, object]) -> None:
        self.recorded_by, self.solver_standing = "", SolverStanding.ON_TIME
        self._sent: list[ShipCommand] = []
        self.supervisor = DockingSupervisor(
            updated(DockingSettings(), changes),
            self._sent.append,
            solver=lambda request: _AnswerAsRecorded(request, self),
        )
        self._follower = DockingFollower(self.supervisor, changes.keys())

    def hear(self, topic: Topic, message: Any, now: float) -> None:
        if topic is VEHICLES["docking"].setup:
            setup = setups.docking_setup_from_ros(message)
            self.recorded_by = setup.parameters.get("controller", "")
            self._follower.follow(setup, now)
        elif topic is not PILOT_INPUT:
            self.solver_standing = setups.plan_from_ros(message)[1]

    def answer(self, message: Any, log_ns: int) -> Command | None:
        state, now = docking.ship_state_from_ros(message), log_ns / SECOND_NS
        self._sent.clear()
        self.supervisor.step(state._replace(stamp_ns=state.stamp_ns or log_ns), now)
        self._follower.catch_up(now)
        return next(filter(None, map(_numbers, self._sent)), None)

    @staticmethod
    def read(command: Any) -> Command | None:
        return _numbers(docking.ship_command_from_ros(command))


def _numbers(command: ShipCommand) -> Command | None:
    return (*command.throttle, *command.rates, command.latch) if command.active else None


class _AnswerAsRecorded(Future[Plan | None]):
    """It comes as late as the recorded one did. A controller looks only once a plan is due."""

    def __init__(self, request: Request, player: _DockingPlayer) -> None:
        super().__init__()
        self._request, self._player = request, player

    def done(self) -> bool:
        standing = self._player.solver_standing
        if not super().done() and standing == SolverStanding.FAILED:
            self.set_exception(RuntimeError("the recorded solver failed"))
        elif not super().done() and standing == SolverStanding.ON_TIME:
            self.set_result(make_plan(self._request))
        return super().done()
