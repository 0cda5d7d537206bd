"""One goal in progress: what each state means for it, and when to try again or give up."""

from __future__ import annotations

from collections.abc import Callable

from samp_se_autopilot.docking import capability
from samp_se_autopilot.docking.approach import Approach
from samp_se_autopilot.docking.contact import HARMLESS_MPS, Contact
from samp_se_autopilot.docking.deadlines import Deadlines
from samp_se_autopilot.docking.goals import Code, Destination, Event, EventKind, Outcome, Refusal
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import (
    Berth,
    Connector,
    ConnectorStatus,
    Dock,
    Guidance,
    Latch,
    Motion,
    Phase,
    ShipState,
    face_offset,
)

AT_DOCK_M = 0.5  # a connector this near ought to lock
AT_REST_M = 0.3  # backing out ends this near to its waypoint,
AT_REST_MPS = 0.2  # and this slow
REVIEW_S = 3.0  # the ship is judged anew this often, and whenever its thrust changes
REVIEW_CHANGE = 0.03
SECOND_OPINION_S = 0.25  # a knock can upset the estimate of its thrust for a moment
JUMP_M = 15.0  # more than a server corrects a client by


def find(
    state: ShipState, destination: Destination, settings: DockingSettings
) -> tuple[Connector, Dock]:
    """The ship's connector, and the dock as last known, with the berth to take."""
    _, connector_id, last_known, berth = destination
    connector = state.connector(connector_id)
    if connector is None:
        raise Refusal(Code.TARGET_LOST, f"the ship has no connector {connector_id!r}")
    dock = state.dock(last_known.id) or last_known
    if berth == Berth():
        berth = dock.berth
    if berth.attitude and not settings.keep_heading:
        berth = berth._replace(attitude=None)
    return connector, dock if dock.berth == berth else dock._replace(berth=berth)


def is_at(state: ShipState, connector: Connector, dock: Dock) -> bool:
    """Whether a connector that is locked is locked to this dock."""
    if dock.id:
        return connector.dock_id == dock.id
    return face_offset(state.motion, connector, dock).length() < 2 * AT_DOCK_M


def check_continuous(before: Motion, after: Motion, dt: float) -> None:
    """Raise `Refusal` if the position has jumped: one of the two is wrong, and which is unknown."""
    jump = (after.position - before.position - after.velocity * dt).length()
    if jump > JUMP_M + (after.velocity - before.velocity).length() * dt:
        raise Refusal(Code.NO_STATE, f"the ship's position jumped by {jump:.0f} m")


class Pursuit:
    def __init__(
        self,
        destination: Destination,
        undocking: bool,
        on_end: Callable[[Outcome], None],
        announce: Callable[[Event], object],
    ) -> None:
        self.destination, self.undocking, self.on_end = destination, undocking, on_end
        self.failure: Outcome | None = None  # to act on, once the ship has backed out
        self.retries = 0
        self.elapsed = 0.0
        self._announce = announce
        self._deadlines = Deadlines()
        self._review_at, self._strength, self._was_unfit = REVIEW_S, 0.0, False

    @property
    def is_backing_out(self) -> bool:
        return self.undocking or self.failure is not None

    def allow_time(self, approach: Approach) -> None:
        allowed = approach.settings.phase_time_limit + 3 * capability.estimate_duration(approach)
        self._deadlines.phase_limit = max(self._deadlines.phase_limit, allowed)

    def locate(
        self, state: ShipState, settings: DockingSettings, dt: float
    ) -> tuple[Connector, Dock]:
        """A dock that the driver stops reporting is taken to carry on as it was."""
        self.elapsed += dt
        name, connector_id, dock, berth = self.destination
        if state.dock(dock.id) is None:
            dock = dock.after(dt)
        if self.failure:  # a route leads further in, and a failure goes no further
            berth = berth._replace(passed=len(berth.route))
        return find(state, Destination(name, connector_id, dock, berth), settings)

    def latch(self, motion: Motion, connector: Connector, dock: Dock, phase: Phase) -> Latch:
        if self.is_backing_out:
            return Latch.UNLOCK if connector.status == ConnectorStatus.CONNECTED else Latch.LEAVE
        if phase == Phase.LANDING and Contact.between(motion, connector, dock).speed < HARMLESS_MPS:
            return Latch.LOCK
        return Latch.LEAVE

    def remember(self, dock: Dock, passed: int) -> None:
        name, connector_id, _, berth = self.destination
        if berth.passed < passed <= len(berth.route):
            berth = berth._replace(passed=passed)
        self.destination = Destination(name, connector_id, dock, berth)

    def judge(
        self,
        state: ShipState,
        connector: Connector,
        dock: Dock,
        settings: DockingSettings,
        guidance: Guidance,
        dt: float,
    ) -> Outcome | None:
        """How the goal ends with this step, if it does."""
        face = dock.position + face_offset(state.motion, connector, dock)
        if self.is_backing_out:
            waiting = connector.status == ConnectorStatus.CONNECTED
            is_there = not waiting and (guidance.waypoint - face).length() < AT_REST_M
            if is_there and self._is_at_rest(Approach(state, connector, dock, settings)):
                return self._backed_out(settings)
        else:
            near = (face - dock.position).length() < AT_DOCK_M
            waiting = near or connector.status == ConnectorStatus.CONNECTABLE

        if waiting and self._deadlines.waited_too_long(dt, settings.lock_time_limit):
            action = "unlock" if self.undocking else "lock"
            return self._fail(Outcome(Code.NO_LOCK, f"the connector did not {action}"), settings)
        if not waiting and (
            late := self._deadlines.overrun(guidance.phase, state.motion, dock, dt)
        ):
            approach = Approach(state, connector, dock, settings)
            return self._fail(capability.explained(late, approach), settings)
        if not self.is_backing_out and self._is_due_for_review(state):
            return self._review(Approach(state, connector, dock, settings))
        return None

    def _is_at_rest(self, approach: Approach) -> bool:
        _, route, passed = approach.dock.berth
        return passed >= len(route) - 1 and approach.velocity.length() < AT_REST_MPS

    def _is_due_for_review(self, state: ShipState) -> bool:
        ship = state.ship
        strength = (sum(ship.thrust_positive) + sum(ship.thrust_negative)) / ship.mass
        changed = abs(strength - self._strength) > REVIEW_CHANGE * strength and not self._was_unfit
        if changed or self.elapsed >= self._review_at:
            self._strength = strength
            return True
        return False

    def _review(self, approach: Approach) -> Outcome | None:
        try:
            capability.check_capable(approach)
        except Refusal as refusal:
            if not self._was_unfit:
                self._was_unfit, self._review_at = True, self.elapsed + SECOND_OPINION_S
                return None
            if not capability.can_hover_at_all(approach):  # the pilot must know at once
                return refusal.outcome
            return self._fail(refusal.outcome, approach.settings)
        self._was_unfit, self._review_at = False, self.elapsed + REVIEW_S
        self.allow_time(approach)
        return None

    def _fail(self, failure: Outcome, settings: DockingSettings) -> Outcome | None:
        if self.is_backing_out:
            return self.failure or failure
        self.failure = failure
        if self._may_retry(settings):
            self._announce(Event(EventKind.RETRYING, self.destination.name, failure))
        return None

    def _backed_out(self, settings: DockingSettings) -> Outcome | None:
        if not self._may_retry(settings):
            return self.failure or Outcome(Code.SUCCEEDED, "undocked")
        self.retries, self.failure = self.retries + 1, None
        self._deadlines.restart()
        return None

    def _may_retry(self, settings: DockingSettings) -> bool:
        """Only a lock that did not come is worth another try: the rest would happen again."""
        unlocked = self.failure is not None and self.failure.code == Code.NO_LOCK
        return unlocked and self.retries < settings.retries
