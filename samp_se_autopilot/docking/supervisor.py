"""The life of a docking goal: from a request, through control, to a release and an outcome."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from samp_se_autopilot.docking.classic import ClassicDocking
from samp_se_autopilot.docking.controller import CONTROLLERS, FALLBACK, DockingController
from samp_se_autopilot.docking.goals import (
    Code,
    Destination,
    Goal,
    Outcome,
    Refusal,
    check_capable,
    estimate_duration,
)
from samp_se_autopilot.docking.prediction import Predictor
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import (
    Connector,
    ConnectorStatus,
    Dock,
    Guidance,
    Latch,
    Phase,
    ShipCommand,
    ShipState,
    face_offset,
)
from samp_se_autopilot.freshness import StateWatch
from samp_se_autopilot.geometry import ZERO, Vec3, is_finite

AT_DOCK_M = 0.5  # a connector this near ought to lock
DOCK_MOVED_M = 10.0  # found this far from where it was saved, it is judged anew
AT_REST_M = 0.25  # backing out ends this near to its waypoint,
AT_REST_MPS = 0.2  # and this slow


class Progress(NamedTuple):
    phase: Phase = Phase.IDLE
    target: str = ""
    elapsed: float = 0.0
    distance: float = 0.0
    speed: float = 0.0
    waypoint: Vec3 = ZERO


class DockingStatus(NamedTuple):
    progress: Progress
    ready: bool
    docked: bool
    controller: str
    reason: str

    @property
    def summary(self) -> str:
        phase = self.progress.phase
        doing = phase.label if phase or not self.docked else "docked"
        return ": ".join(filter(None, (doing, self.reason)))


class DockingSupervisor:
    """Stands between a stream of states and a controller, for one goal at a time.

    Every command goes through `send`, and whatever ends control sends a release first. It
    may change its own `settings`, to swap in the built-in controller for one that fails.
    `now` is a steady clock, in seconds.
    """

    def __init__(self, settings: DockingSettings, send: Callable[[ShipCommand], object]) -> None:
        self.settings = settings
        self.watch = StateWatch()
        self.progress = Progress()
        self.reason = ""  # for the last thing that went wrong
        self.goal: Goal | None = None
        self._send = send
        self._make_controller = CONTROLLERS.load(settings.controller)
        self._controller: DockingController | None = None
        self._state: ShipState | None = None
        self._in_control = False
        self._start_afresh()

    def status(self, now: float) -> DockingStatus:
        docked = bool(self._state and self._state.locked_connector)
        ready = self.watch.is_fresh(now)
        return DockingStatus(self.progress, ready, docked, self.settings.controller, self.reason)

    def fresh_state(self, now: float) -> ShipState:
        if self._state is None or not self.watch.is_fresh(now):
            raise Refusal(Code.NO_STATE, self.watch.trouble)
        return self._state

    def configure(self, settings: DockingSettings) -> None:
        if settings.controller != self.settings.controller:
            self._make_controller = CONTROLLERS.load(settings.controller)
            self._controller = None
        self.settings = settings
        if self.goal:
            self._allow_time(self.goal)

    def check_dock(self, destination: Destination, now: float) -> bool:
        """Raise `Refusal` if the ship cannot go there. True if it is docked there already."""
        state = self.fresh_state(now)
        connector, dock = _find(state, destination)
        if connector.status == ConnectorStatus.CONNECTED and _is_at(state, connector, dock):
            return True
        if state.locked_connector:
            raise Refusal(Code.DOCKED_ELSEWHERE, "the ship is docked elsewhere: undock first")
        check_capable(state, connector, dock)
        return False

    def dock(self, destination: Destination, on_end: Callable[[Outcome], None], now: float) -> None:
        """Start docking. A `Refusal` leaves any goal in progress as it was."""
        if self.check_dock(destination, now):
            self.end(Outcome(Code.PREEMPTED, "a new goal took over"))
            on_end(Outcome(Code.SUCCEEDED, "already docked"))
        else:
            state = self.fresh_state(now)
            self._begin(
                Goal(destination._replace(dock=_find(state, destination)[1]), on_end, state)
            )

    def undock(self, on_end: Callable[[Outcome], None], now: float) -> None:
        """Start undocking. A `Refusal` leaves any goal in progress as it was."""
        state = self.fresh_state(now)
        connector = state.locked_connector
        if connector is None:
            on_end(Outcome(Code.SUCCEEDED, "already undocked"))
            return
        dock = state.dock(connector.dock_id)
        if dock is None:
            raise Refusal(Code.TARGET_LOST, "the driver does not report the dock")
        check_capable(state, connector, dock)  # or it would drop as the connector lets go
        self._begin(Goal(Destination(dock.name, connector.id, dock), on_end, state, undocking=True))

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
        self._state = state
        if self.goal is None:
            return
        if dt == 0:
            self._start_afresh()
            self.reason = ""
        try:
            self._pursue(self.goal, state, dt)
        except Refusal as refusal:
            self.end(refusal.outcome)

    def _begin(self, goal: Goal) -> None:
        self._report(Outcome(Code.PREEMPTED, "a new goal took over"))  # control passes unbroken
        self.goal, self.reason, self._controller = goal, "", None
        self._allow_time(goal)

    def _allow_time(self, goal: Goal) -> None:
        connector, dock = _find(goal.start, goal.destination)[0], goal.destination.dock
        flight = estimate_duration(goal.start, connector, dock, self.settings.pace.speed_limit)
        flight += self.settings.pace.approach_height  # backing out, at over 1 m/s
        goal.time_limit = max(goal.time_limit, self.settings.phase_time_limit + 3 * flight)

    def _pursue(self, goal: Goal, state: ShipState, dt: float) -> None:
        if state.pilot_override:
            raise Refusal(Code.PILOT_TOOK_OVER, "the pilot took over")
        goal.elapsed += dt
        name, connector_id, last_known, _ = goal.destination
        # A dock that the driver stops reporting is taken to carry on as it was.
        connector, dock = _find(state, Destination(name, connector_id, last_known.after(dt)))
        goal.destination = Destination(name, connector_id, dock)
        if (dock.position - last_known.position).length() > DOCK_MOVED_M:
            check_capable(state, connector, dock)
            self._allow_time(goal)

        connected = connector.status == ConnectorStatus.CONNECTED
        if connected and not goal.undocking:
            if not _is_at(state, connector, dock):
                raise Refusal(Code.DOCKED_ELSEWHERE, "the ship has been docked elsewhere")
            self.end(Outcome(Code.SUCCEEDED, "docked"))
            return

        backing_out = goal.undocking or goal.failure is not None
        guidance = self._guide(state, connector, dock, dt, backing_out)
        offset = face_offset(state.motion, connector, dock)
        distance, speed = offset.length(), (state.motion.velocity - dock.velocity).length()
        if backing_out:
            latch = Latch.UNLOCK if connected else Latch.LEAVE
        else:
            latch = Latch.LOCK if guidance.phase == Phase.LANDING else Latch.LEAVE
        tick = state.tick + state.command_delay
        throttle, rates = guidance.throttle, guidance.rates
        command = ShipCommand(tick, True, throttle, rates, latch, connector.id, dock.id)
        self._send(command)
        self._in_control = True
        self._predictor.record(command)

        phase, waypoint = guidance.phase, guidance.waypoint
        self.progress = Progress(phase, name, goal.elapsed, distance, speed, waypoint)
        to_go = waypoint - dock.after(_delay(state)).position - offset
        if backing_out and not connected and to_go.length() < AT_REST_M and speed < AT_REST_MPS:
            self.end(goal.failure or Outcome(Code.SUCCEEDED, "undocked"))
            return
        at_dock = distance < AT_DOCK_M or connector.status == ConnectorStatus.CONNECTABLE
        self._keep_time(goal, phase, dt, waiting=connected if backing_out else at_dock)

    def _keep_time(self, goal: Goal, phase: Phase, dt: float, waiting: bool) -> None:
        goal.time_in[phase] = goal.time_in.get(phase, 0.0) + dt
        goal.waiting_on_connector += dt * waiting
        if waiting and goal.waiting_on_connector > self.settings.lock_time_limit:
            action = "unlock" if goal.undocking else "lock"
            failure = Outcome(Code.NO_LOCK, f"the connector did not {action}")
        elif goal.time_in[phase] > goal.time_limit:
            overrun = f"{phase.label} took over {goal.time_limit:.0f} s"
            failure = Outcome(Code.TIMED_OUT, overrun)
        else:
            return
        if phase == Phase.BACKING_OUT:
            self.end(goal.failure or failure)
        else:
            goal.failure, self.reason = failure, failure.message

    def _guide(
        self, state: ShipState, connector: Connector, dock: Dock, dt: float, backing_out: bool
    ) -> Guidance:
        ahead = self._predictor.predict(state), connector, dock.after(_delay(state))
        try:
            if backing_out:
                guidance = self._built_in.back_out(*ahead, self.settings, dt)
            elif self._controller:
                guidance = self._controller.step(*ahead, self.settings, dt)
            else:
                self._controller = self._make_controller()
                guidance = self._controller.step(*ahead, self.settings, 0.0)
            return _checked(guidance, state.ship.max_rate)
        except Exception as error:
            self.reason = f"controller {self.settings.controller} failed: {error!r}"
            if backing_out or self.settings.controller == FALLBACK:
                raise Refusal(Code.CONTROLLER_FAILED, self.reason) from error
        self.configure(replace(self.settings, controller=FALLBACK))
        return self._guide(state, connector, dock, dt, backing_out)

    def _start_afresh(self) -> None:
        self._controller = None
        self._built_in = ClassicDocking()
        self._predictor = Predictor()

    def _release(self) -> None:
        if self._in_control and self._state:
            self._send(ShipCommand(self._state.tick + self._state.command_delay))
        self._in_control = False
        self._start_afresh()

    def _report(self, outcome: Outcome) -> None:
        goal, self.goal, self.progress = self.goal, None, Progress()
        if goal:
            if outcome.code not in (Code.SUCCEEDED, Code.CANCELED):
                self.reason = outcome.message
            goal.on_end(outcome)


def _find(state: ShipState, destination: Destination) -> tuple[Connector, Dock]:
    connector = state.connector(destination.connector_id)
    if connector is None:
        raise Refusal(Code.TARGET_LOST, f"the ship has no connector {destination.connector_id!r}")
    return connector, state.dock(destination.dock.id) or destination.dock


def _is_at(state: ShipState, connector: Connector, dock: Dock) -> bool:
    if dock.id:
        return connector.dock_id == dock.id
    return face_offset(state.motion, connector, dock).length() < 2 * AT_DOCK_M


def _delay(state: ShipState) -> float:
    return state.command_delay * state.physics.tick_period


def _checked(guidance: Guidance, max_rate: float) -> Guidance:
    phase, throttle, rates, waypoint = guidance
    if not is_finite(throttle, rates, waypoint):
        raise ArithmeticError("its command is not finite")
    throttle = Vec3(*throttle).clamped(-1.0, 1.0)
    return Guidance(Phase(phase), throttle, Vec3(*rates).limited(max_rate), Vec3(*waypoint))
