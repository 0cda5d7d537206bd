"""The life of a docking goal: from a request, through control, to a release and an outcome."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from samp_se_autopilot.docking import routes
from samp_se_autopilot.docking.approach import Approach
from samp_se_autopilot.docking.capability import check_capable, check_vacant
from samp_se_autopilot.docking.controller import FALLBACK
from samp_se_autopilot.docking.doors import CREEP_MPS
from samp_se_autopilot.docking.goals import Code, Destination, Event, EventKind, Outcome, Refusal
from samp_se_autopilot.docking.helm import Helm
from samp_se_autopilot.docking.observer import Observer
from samp_se_autopilot.docking.optimal.controller import Solver, solve_now
from samp_se_autopilot.docking.pursuit import Pursuit, check_continuous, find, is_at
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import (
    Berth,
    Connector,
    ConnectorStatus,
    Dock,
    Guidance,
    ShipCommand,
    ShipState,
    face_in_dock_frame,
    face_offset,
)
from samp_se_autopilot.docking.status import DockingStatus, Progress
from samp_se_autopilot.freshness import StateWatch


class DockingSupervisor:
    """Stands between a stream of states and a controller, for one goal at a time.

    Every command goes through `send`, and whatever ends control sends a release first. It
    may change its own `settings`, to swap in the built-in controller for one that fails.
    `now` is a steady clock, in seconds.
    """

    def __init__(
        self,
        settings: DockingSettings,
        send: Callable[[ShipCommand], object],
        announce: Callable[[Event], object] = lambda _: None,
        solver: Solver = solve_now,
    ) -> None:
        self.settings = settings
        self.watch = StateWatch()
        self.progress = Progress()
        self.reason = ""  # for the last thing that went wrong
        self.goal: Pursuit | None = None
        self.goals_begun = 0
        self._send, self.announce = send, announce
        self.helm, self._observer = Helm(settings.controller, solver), Observer()
        self._state: ShipState | None = None
        self._in_control = False

    def status(self, now: float) -> DockingStatus:
        docked = bool(self._state and self._state.locked_connector)
        ready = self.watch.is_fresh(now)
        return DockingStatus(self.progress, ready, docked, self.settings.controller, self.reason)

    @property
    def connector(self) -> Connector | None:
        """The one that the goal in progress is for."""
        goal, state = self.goal, self._state
        return state.connector(goal.destination.connector_id) if goal and state else None

    def fresh_state(self, now: float) -> ShipState:
        if self._state is None or not self.watch.is_fresh(now):
            raise Refusal(Code.NO_STATE, self.watch.trouble)
        return self._state

    def configure(self, settings: DockingSettings) -> None:
        if settings.controller != self.settings.controller:
            self.helm.choose(settings.controller)
        self.settings = settings

    def check_dock(self, destination: Destination, now: float) -> bool:
        """Raise `Refusal` if the ship cannot go there. True if it is docked there already."""
        state = self.fresh_state(now)
        connector, dock = find(state, destination, self.settings)
        if connector.status == ConnectorStatus.CONNECTED and is_at(state, connector, dock):
            return True
        if state.locked_connector:
            raise Refusal(Code.DOCKED_ELSEWHERE, "the ship is docked elsewhere: undock first")
        approach = Approach(state, connector, dock, self.settings)
        check_capable(approach)
        check_vacant(approach)
        return False

    def dock(self, destination: Destination, on_end: Callable[[Outcome], None], now: float) -> None:
        """Start docking. A `Refusal` leaves any goal in progress as it was."""
        if self.check_dock(destination, now):
            self.end(Outcome(Code.PREEMPTED, "a new goal took over"))
            on_end(Outcome(Code.SUCCEEDED, "already docked"))
            return
        state = self.fresh_state(now)
        connector, dock = find(state, destination, self.settings)
        face = face_in_dock_frame(state.motion, connector, dock)
        berth = routes.joined(dock.berth, face)
        self._begin(destination._replace(dock=dock, berth=berth), False, on_end, state)

    def undock(self, on_end: Callable[[Outcome], None], now: float, berth: Berth = Berth()) -> None:
        """Start undocking, along a route in reverse. A `Refusal` changes nothing."""
        state = self.fresh_state(now)
        connector = state.locked_connector
        if connector is None:
            on_end(Outcome(Code.SUCCEEDED, "already undocked"))
            return
        dock = state.dock(connector.dock_id)
        if dock is None:
            raise Refusal(Code.TARGET_LOST, "the driver does not report the dock")
        route = berth.route or dock.berth.route
        as_docked = dock.orientation.inverse() * state.motion.attitude  # there is no room to turn
        berth = routes.outward(
            Berth(as_docked, route), self.settings.pace.approach_height, CREEP_MPS
        )
        # Or it would drop as the connector lets go.
        check_capable(Approach(state, connector, dock._replace(berth=berth), self.settings))
        self._begin(Destination(dock.name, connector.id, dock, berth), True, on_end, state)

    def resume(self, destination: Destination, undocking: bool, now: float) -> None:
        """Take up a recorded goal, which was checked and given its route when it began."""
        self._begin(destination, undocking, lambda _: None, self.fresh_state(now))

    def end(self, outcome: Outcome) -> None:
        """End the goal in progress, if any, at once."""
        self._release()
        self._report(outcome)

    def poll(self, now: float) -> None:
        """Call this now and then, so that silence is noticed."""
        if self.goal is None or self.watch.is_fresh(now):
            return
        self._release()
        self.reason = self.watch.trouble
        if self.watch.age(now) > self.settings.resume_within:
            self.end(Outcome(Code.NO_STATE, self.watch.trouble))

    def step(self, state: ShipState, now: float) -> None:
        self.poll(now)
        dt = self.watch.admit(state.stamp_ns, state.fault(), now)
        if dt is None:
            return
        before, self._state = self._state, state
        if self.goal is None:
            return
        if dt == 0:
            self._start_afresh()
            self.helm.distrust_link()
            self.reason = ""
        try:
            if before and dt and self._in_control:
                check_continuous(before.motion, state.motion, dt)
            self._pursue(self.goal, state, dt)
        except Refusal as refusal:
            self.end(refusal.outcome)

    def _begin(
        self,
        destination: Destination,
        undocking: bool,
        on_end: Callable[[Outcome], None],
        state: ShipState,
    ) -> None:
        approach = Approach(state, *find(state, destination, self.settings), self.settings)
        self._report(Outcome(Code.PREEMPTED, "a new goal took over"))  # control passes unbroken
        self.goal, self.reason = Pursuit(destination, undocking, on_end, self.announce), ""
        self.goal.allow_time(approach)
        self.goals_begun += 1
        self.helm.begin_goal()
        self._observer.forget_dock()
        self.announce(
            Event(EventKind.UNDOCKING if undocking else EventKind.STARTED, destination.name)
        )

    def _pursue(self, goal: Pursuit, state: ShipState, dt: float) -> None:
        if state.pilot_override:
            raise Refusal(Code.PILOT_TOOK_OVER, "the pilot took over")
        connector, dock = goal.locate(state, self.settings, dt)
        if connector.status == ConnectorStatus.CONNECTED and not goal.undocking:
            if not is_at(state, connector, dock):
                raise Refusal(Code.DOCKED_ELSEWHERE, "the ship has been docked elsewhere")
            self.end(Outcome(Code.SUCCEEDED, "docked"))
            return

        ahead, dock = self._observer.foresee(state), self._observer.follow(dock, dt)
        dock_ahead = dock.after(ahead.command_delay * state.physics.tick_period)
        guidance = self._guide(goal, ahead, connector, dock_ahead, dt)
        phase, throttle, rates, waypoint, passed = guidance
        latch = goal.latch(ahead.motion, connector, dock_ahead, phase)
        command = ShipCommand(
            ahead.acting_tick, True, throttle, rates, latch, connector.id, dock.id
        )
        self._send(command)
        self._in_control = True
        self._observer.record(command, state.tick)

        goal.remember(dock, passed)
        self.progress = Progress(
            phase,
            goal.destination.name,
            goal.elapsed,
            face_offset(state.motion, connector, dock).length(),
            (state.motion.velocity - dock.velocity).length(),
            waypoint,
            goal.retries,
            self.helm.plan is not None,
            self.helm.late_plans,
        )
        outcome = goal.judge(ahead, connector, dock_ahead, self.settings, guidance, dt)
        if goal.failure:
            self.reason = goal.failure.message
        if outcome:
            self.end(outcome)

    def _guide(
        self, goal: Pursuit, state: ShipState, connector: Connector, dock: Dock, dt: float
    ) -> Guidance:
        try:
            return self.helm.steer(state, connector, dock, self.settings, dt, goal.is_backing_out)
        except Exception as error:
            self.reason = f"controller {self.settings.controller} failed: {error!r}"
            if goal.is_backing_out or self.settings.controller == FALLBACK:
                raise Refusal(Code.CONTROLLER_FAILED, self.reason) from error
        self.configure(replace(self.settings, controller=FALLBACK))
        return self._guide(goal, state, connector, dock, dt)

    def _start_afresh(self) -> None:
        self.helm.start_afresh()
        self._observer = Observer()

    def _release(self) -> None:
        if self._in_control and self._state:
            self._send(ShipCommand(self._state.acting_tick))
        self._in_control = False
        self._start_afresh()

    def _report(self, outcome: Outcome) -> None:
        goal, self.goal, self.progress = self.goal, None, Progress()
        if goal:
            if outcome.code not in (Code.SUCCEEDED, Code.CANCELED):
                self.reason = outcome.message
            elif goal.retries and outcome.code == Code.SUCCEEDED:
                self.reason = ""
            self.announce(Event.ending(goal.destination.name, outcome, goal.undocking))
            goal.on_end(outcome)
