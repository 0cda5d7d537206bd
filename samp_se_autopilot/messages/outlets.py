"""What each controller says on its topics, and when: for its node and headless recordings alike."""

from __future__ import annotations

import functools
import math

from samp_se_autopilot import topics
from samp_se_autopilot.docking.goals import Event
from samp_se_autopilot.docking.optimal.controller import Solver
from samp_se_autopilot.docking.optimal.plan import Plan
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import ShipCommand
from samp_se_autopilot.docking.status import DockingStatus, SolverStanding
from samp_se_autopilot.docking.supervisor import DockingSupervisor
from samp_se_autopilot.flight.state import Steering
from samp_se_autopilot.flight.status import FlightStatus
from samp_se_autopilot.flight.supervisor import FlightSupervisor
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.messages import docking, flight, setups
from samp_se_autopilot.settings import values_of
from samp_se_autopilot.topics import IsHeard, Publish

PATH_ROWS_APART, MOST_PATH_POINTS = 6, 200


class AutopilotOutlet:
    """What nobody hears is not built, unless it is a change that a latecomer must be told."""

    def __init__(
        self, supervisor: FlightSupervisor, publish: Publish, is_heard: IsHeard = lambda _: True
    ) -> None:
        self.status: FlightStatus | None = None  # as last announced
        self._supervisor, self._publish, self._is_heard = supervisor, publish, is_heard
        self._settings: object = None

    def command(self, steering: Steering, stamp_ns: int, body_frame: str) -> None:
        rates = flight.rates_to_ros(steering.rates, stamp_ns, body_frame)
        self._publish(topics.RATE_COMMAND, rates)
        if self._is_heard(topics.AUTOPILOT_INTERNALS):
            internals = flight.internals_to_ros(steering.internals, stamp_ns)
            self._publish(topics.AUTOPILOT_INTERNALS, internals)

    def announce(self, again: bool = False) -> None:
        """Publish what has changed. Once a second, publish it all `again`."""
        supervisor = self._supervisor
        status, settings, stamp_ns = (
            supervisor.status,
            supervisor.settings,
            supervisor.watch.stamp_ns,
        )
        if settings is not self._settings or (again and self._is_heard(topics.AUTOPILOT_SETUP)):
            self._settings, guidance = settings, supervisor.guidance
            route = guidance.charts.route(settings.route) if settings.route else ()
            runway = guidance.charts.runway(settings.runway)
            setup = setups.FlightSetup(_as_typed(settings), route, runway, guidance.bookmark)
            self._publish(topics.AUTOPILOT_SETUP, setups.flight_setup_to_ros(setup, stamp_ns))
        if again or status != self.status:
            self.status = status
            self._publish(topics.AUTOPILOT_STATUS, flight.flight_status_to_ros(status, stamp_ns))


class PlannerOutlet:
    """It makes the supervisor, whose commands and events it must be handed."""

    def __init__(
        self,
        settings: DockingSettings,
        solver: Solver,
        publish: Publish,
        is_heard: IsHeard = lambda _: True,
    ) -> None:
        self.supervisor = DockingSupervisor(settings, self._command, self._event, solver)
        self.world_frame = ""
        self._publish, self._is_heard = publish, is_heard
        self._headline: tuple[object, ...] = ()
        self._told: tuple[object, object] = (None, None)
        self._plan: Plan | None = None
        self._standing = SolverStanding.ON_TIME

    @property
    def _stamp_ns(self) -> int:
        return self.supervisor.watch.stamp_ns

    def _command(self, command: ShipCommand) -> None:
        self._publish(topics.SHIP_COMMAND, docking.ship_command_to_ros(command, self._stamp_ns))

    def _event(self, event: Event) -> None:
        self._publish(topics.DOCKING_EVENTS, docking.event_to_ros(event, self._stamp_ns))

    def announce(self, now: float, progress: bool = False, again: bool = False) -> None:
        """Publish what has changed; ten times a second with `progress`, and once all `again`."""
        self._announce_setup(again and self._is_heard(topics.DOCKING_SETUP))
        self._announce_plan(again and self._is_heard(topics.DOCKING_PLAN))
        status = self.supervisor.status(now)
        headline = _headline(status)
        if again or (progress and self.supervisor.goal) or headline != self._headline:
            self._headline = headline
            message = docking.docking_status_to_ros(status, self._stamp_ns, self.world_frame)
            self._publish(topics.DOCKING_STATUS, message)

    def _announce_setup(self, again: bool) -> None:
        settings, pursuit = self.supervisor.settings, self.supervisor.goal
        if again or settings is not self._told[0] or pursuit is not self._told[1]:
            self._told, goal = (settings, pursuit), None
            if pursuit:
                number = self.supervisor.goals_begun
                goal = setups.Goal(number, pursuit.destination, pursuit.undocking)
            setup = setups.DockingSetup(_as_typed(settings), goal)
            self._publish(topics.DOCKING_SETUP, setups.docking_setup_to_ros(setup, self._stamp_ns))

    def _announce_plan(self, again: bool) -> None:
        plan, standing = self.supervisor.helm.plan, self.supervisor.helm.solver_standing
        if again or plan is not self._plan or standing != self._standing:
            self._plan, self._standing = plan, standing
            connector = self.supervisor.connector
            path = _path(plan, connector.position) if plan and connector else []
            self._publish(topics.DOCKING_PLAN, setups.plan_to_ros(path, standing, self._stamp_ns))


def _headline(status: DockingStatus) -> tuple[object, ...]:
    progress = status.progress
    return progress.phase, progress.on_plan, progress.late_plans, *status[1:]


def _path(plan: Plan, connector: Vec3) -> list[Vec3]:
    apart = max(PATH_ROWS_APART, math.ceil(plan.arrival / (MOST_PATH_POINTS - 1)))
    motions = map(plan.motion, [*range(0, plan.arrival, apart), plan.arrival])
    return [each.position + each.attitude.rotate(connector) for each in motions]


@functools.lru_cache(maxsize=128)
def _as_typed(settings: object) -> dict[str, str]:
    values = values_of(settings).items()
    return {name: str(v).lower() if isinstance(v, bool) else str(v) for name, v in values}
