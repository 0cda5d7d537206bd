"""Carries out `dock` and `undock` goals, answering each `ship_state` on `cmd_ship`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from samp_se_autopilot import msg
from samp_se_autopilot.action import Dock, Undock
from samp_se_autopilot.docking import destinations
from samp_se_autopilot.docking.controller import CONTROLLERS
from samp_se_autopilot.docking.goals import (
    CANCELED,
    Code,
    Destination,
    Event,
    EventKind,
    Outcome,
    Refusal,
)
from samp_se_autopilot.docking.locations import LocationStore
from samp_se_autopilot.docking.optimal.controller import Solver
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import ShipState
from samp_se_autopilot.messages.common import pose_from_ros
from samp_se_autopilot.messages.docking import (
    ship_state_from_ros,
)
from samp_se_autopilot.messages.outlets import PlannerOutlet
from samp_se_autopilot.nodes.base import OK, WARN, BaseNode, Health
from samp_se_autopilot.nodes.fleet import is_fleet, run_one_or_fleet
from samp_se_autopilot.nodes.goal_server import GoalServer
from samp_se_autopilot.nodes.location_services import serve_locations
from samp_se_autopilot.nodes.parameters import Parameters
from samp_se_autopilot.nodes.plan_solver import shared_solver
from samp_se_autopilot.nodes.target_goal import TargetGoal
from samp_se_autopilot.paths import data_folder
from samp_se_autopilot.topics import DOCKING_STATUS, SHIP_STATE, SHIPS, VEHICLES, Topic


class DockingPlanner(BaseNode):
    def __init__(self, solver: Solver | None = None, **options: Any) -> None:
        super().__init__("docking_planner", **options)
        settings = self.startup_settings(DockingSettings())
        if settings.target:
            self.get_logger().warning("ignoring target: a flight never starts at start-up")
            settings = replace(settings, target="")
        self._publish, is_heard = self.publishers_for(VEHICLES["docking"].outputs)
        solver = solver or shared_solver(self.in_a_crowd)
        self._outlet = PlannerOutlet(settings, solver, self._send, is_heard)
        self._supervisor = self._outlet.supervisor
        self._settings = Parameters(self, settings, self._check, self._apply)
        default_file = data_folder(self.get_namespace()) / "locations.yaml"
        self._store = LocationStore(Path(settings.locations_file or default_file).expanduser())
        self._stopping = False

        self._servers = (
            GoalServer(self, Dock, "dock", self._dock, self._end),
            GoalServer(self, Undock, "undock", self._undock, self._end),
        )
        self._target_goal = TargetGoal(self, self._clear_target)
        serve_locations(self, self._store, self._fresh_state)
        self.subscribe(SHIP_STATE, self._on_state)
        self._announce()
        self.every(0.1, self._poll)

    def _on_state(self, message: msg.ShipState) -> None:
        if self._stopping:
            return
        state = ship_state_from_ros(message)
        if not state.stamp_ns:
            state = state._replace(stamp_ns=self.stamp_or_now(0))
        self._outlet.world_frame = message.header.frame_id
        self._supervisor.step(state, self.now())
        self._announce()

    def _send(self, topic: Topic, message: Any) -> None:
        self._publish(topic, message)
        if topic is DOCKING_STATUS:
            for server in self._servers:
                server.give_feedback(message)

    def _fresh_state(self) -> ShipState:
        return self._supervisor.fresh_state(self.now())

    def _dock(self, goal: Dock.Goal, on_end: Callable[[Outcome], None]) -> None:
        with self._starting(goal.name):
            self._supervisor.dock(self._destination(goal), on_end, self.now())

    def _undock(self, goal: Undock.Goal, on_end: Callable[[Outcome], None]) -> None:
        with self._starting(goal.name):
            state = self._fresh_state()
            saved = self._store.locations() if state.locked_connector else ()
            berth = destinations.way_out(goal.name, saved, state)
            self._supervisor.undock(on_end, self.now(), berth)

    @contextmanager
    def _starting(self, target: str) -> Iterator[None]:
        """Tell of the goal that begins, or of its refusal."""
        try:
            yield
        except Refusal as refusal:
            self._supervisor.announce(Event(EventKind.FAILED, target, refusal.outcome))
            raise
        self._announce()

    def _end(self, outcome: Outcome) -> None:
        self._supervisor.end(outcome)
        self._announce()

    def _destination(self, goal: Dock.Goal) -> Destination:
        state, frame = self._fresh_state(), goal.pose.header.frame_id
        if not goal.use_pose:
            if goal.pose != Dock.Goal().pose:
                raise Refusal(Code.INVALID_GOAL, "a pose is given, but use_pose is false")
            return destinations.by_name(
                goal.name, self._store.locations(), state, goal.connector_id
            )
        if frame not in ("", world_frame := self._outlet.world_frame):
            message = f"the pose must be in the frame {world_frame!r}, not {frame!r}"
            raise Refusal(Code.INVALID_GOAL, message)
        return destinations.by_pose(*pose_from_ros(goal.pose.pose), state, goal.connector_id)

    def _check(self, settings: DockingSettings) -> None:
        CONTROLLERS.load(settings.controller)
        if settings.target not in ("", self._supervisor.settings.target):
            destination = self._destination(Dock.Goal(name=settings.target))
            self._supervisor.check_dock(destination, self.now())

    def _apply(self, settings: DockingSettings, changed: Collection[str]) -> None:
        previous_target = self._supervisor.settings.target
        self._supervisor.configure(settings)
        if settings.target not in ("", previous_target):
            self._target_goal.submit(settings.target)
        elif "target" in changed and not settings.target and not self._target_goal.cancel():
            self._supervisor.end(CANCELED)  # someone else's goal: the user still means stop
        self._announce()

    def _clear_target(self) -> None:
        self._supervisor.configure(replace(self._supervisor.settings, target=""))
        self._announce()

    def _poll(self) -> None:
        self._supervisor.poll(self.now())
        self._announce(progress=True)

    def _announce(self, progress: bool = False, again: bool = False) -> None:
        self._settings.adopt(self._supervisor.settings)
        self._outlet.announce(self.now(), progress, again)

    def report(self) -> None:
        super().report()
        self._announce(again=True)

    def health(self) -> Health:
        status, watch = self._supervisor.status(self.now()), self._supervisor.watch
        if not status.ready:
            return Health(WARN, watch.trouble, self.link_values(watch))
        return Health(WARN if status.reason else OK, status.summary, self.link_values(watch))

    def stop(self) -> None:
        self._stopping = True  # with no more states, no late goal can send a command
        self._end(Outcome(Code.SHUTDOWN, "the planner was stopped"))


if __name__ == "__main__":
    shared_solver(is_fleet())  # so that it is ready before a fleet's first ship is
    run_one_or_fleet("docking_planner", DockingPlanner, DockingSettings(), roster=SHIPS)
