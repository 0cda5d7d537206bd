"""Headless runs that write the bag that their nodes would have."""

from __future__ import annotations

import functools
import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from samp_se_autopilot import topics
from samp_se_autopilot.docking.optimal.controller import Solver
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import ShipState
from samp_se_autopilot.docking.supervisor import DockingSupervisor
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import PlaneState, Steering
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.messages import docking, flight
from samp_se_autopilot.messages.outlets import AutopilotOutlet, PlannerOutlet
from samp_se_autopilot.recording.writing import BagWriter
from samp_se_autopilot.sim.batch import Score, Settings, file_name, run_case
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.docking_run import HeadlessDocking
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_run import HeadlessFlight
from samp_se_autopilot.sim.scenarios import Case
from samp_se_autopilot.topics import Publish, Topic

WORLD_FRAME, BODY_FRAME = "map", "base_link"

type Write = Callable[[Topic, Any, int], None]


class RecordedFlight(HeadlessFlight):
    def __init__(self, write: Write, case: FlightCase, settings: AutopilotSettings) -> None:
        super().__init__(case, settings)
        self._write: Publish = lambda topic, message: write(topic, message, self.world.now_ns)
        self._outlet = AutopilotOutlet(self.autopilot, self._write)
        self._controls: object = None
        self._second = 0
        self._outlet.announce()

    def change(self, node: str, changes: Mapping[str, object]) -> None:
        super().change(node, changes)
        self._outlet.announce()

    def answer(self, state: PlaneState) -> Steering | None:
        controls, second = self.world.reported_controls, self.world.now_ns // SECOND_NS
        again, self._second = second != self._second, second
        if again or controls is not self._controls:
            self._controls = controls
            held = flight.pilot_input_to_ros(controls, state.aircraft, state.stamp_ns)
            self._write(topics.PILOT_INPUT, held)
        odometry = flight.plane_state_to_ros(state, WORLD_FRAME, BODY_FRAME)
        self._write(topics.ODOMETRY, odometry)

        # As a node would read it, to the last bit, or a replay would not be exact.
        wind, steering = (
            self.wind,
            super().answer(flight.plane_state_from_ros(odometry, state.aircraft)),
        )
        if self.wind is not wind:
            self._write(topics.WIND, flight.wind_to_ros(self.wind, state.stamp_ns, WORLD_FRAME))
        if steering:
            self._outlet.command(steering, state.stamp_ns, BODY_FRAME)
        self._outlet.announce(again)
        return steering

    def poll(self) -> None:
        super().poll()
        self._outlet.announce()


class RecordedDocking(HeadlessDocking):
    def __init__(self, write: Write, case: DockingCase, settings: DockingSettings) -> None:
        self._write: Publish = lambda topic, message: write(topic, message, self.world.now_ns)
        self._tenth = 0
        super().__init__(case, settings)

    def make_planner(self, settings: DockingSettings, solver: Solver) -> DockingSupervisor:
        self._outlet = outlet = PlannerOutlet(settings, solver, self._publish)
        outlet.world_frame = WORLD_FRAME
        outlet.announce(self.now)
        return outlet.supervisor

    def _publish(self, topic: Topic, message: Any) -> None:
        self._write(topic, message)
        if topic is topics.SHIP_COMMAND:
            self.world.command(docking.ship_command_from_ros(message))

    def answer(self, state: ShipState) -> None:
        message = docking.ship_state_to_ros(state, WORLD_FRAME)
        self._write(topics.SHIP_STATE, message)
        super().answer(docking.ship_state_from_ros(message))

    def poll(self) -> None:
        super().poll()
        before, self._tenth = self._tenth, 10 * self.world.now_ns // SECOND_NS
        self._outlet.announce(self.now, self._tenth != before, self._tenth // 10 != before // 10)


def bag_of(case: Case, folder: Path) -> Path:
    return folder / file_name(case.id)


def record_case(folder: Path, case: Case, settings: Settings, trace_folder: Path | None) -> Score:
    """`run_case`, with a bag in `folder`."""
    with _deferred_stops() as stops, BagWriter(bag_of(case, folder)) as bag:

        def write(topic: Topic, message: Any, log_ns: int) -> None:
            if stops:
                raise KeyboardInterrupt
            bag.write(topic, message, log_ns)

        graph = RecordedFlight if isinstance(case, FlightCase) else RecordedDocking
        return run_case(case, settings, trace_folder, functools.partial(graph, write))


@contextmanager
def _deferred_stops() -> Iterator[list[int]]:
    """A request to stop takes effect on leaving, so that it cannot cut a message in two."""
    stops: list[int] = []
    numbers = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
    handlers = [signal.signal(each, lambda number, _: stops.append(number)) for each in numbers]
    try:
        yield stops
    finally:
        for number, handler in zip(numbers, handlers, strict=True):
            signal.signal(number, handler)
        for stop in stops:
            signal.raise_signal(stop)
