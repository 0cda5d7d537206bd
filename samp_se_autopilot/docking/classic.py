"""The feedback law: a controller by itself, and what flies whenever `optimal` has no plan.

The navigator names a velocity, the guard holds that back from everything solid, and thrust
closes the difference, which both times the reverse burn and cancels sideways drift.
"""

from __future__ import annotations

import copy

from samp_se_autopilot.docking import guard, landing, navigator
from samp_se_autopilot.docking.approach import RESPONSE_S, Approach
from samp_se_autopilot.docking.attitude import AttitudePid, turn_towards, turning_time
from samp_se_autopilot.docking.barriers import Barrier, survey
from samp_se_autopilot.docking.burns import Burns, is_central
from samp_se_autopilot.docking.course import Aim, Mark
from samp_se_autopilot.docking.detour import Wayfinder
from samp_se_autopilot.docking.doors import CREEP_MPS
from samp_se_autopilot.docking.envelope import Envelope
from samp_se_autopilot.docking.leaning import STEERING_TILT, can_hover, strongest_push, tilt_for
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import Connector, Dock, Guidance, Phase, ShipState
from samp_se_autopilot.geometry import ZERO, Quat, Vec3

URGENT = 0.7  # of the braking to be had: a barrier that needs more has first call on the thrust
TILT_AT_DOCK, TILT_IN_THE_OPEN = 1.4, 2.0  # times the tilt that braking is planned with
LONG_S = 10.0  # a burn for which the strongest attitude is worth any turn


class ClassicDocking:
    def __init__(self) -> None:
        self._wayfinder = Wayfinder()
        self._pid = AttitudePid()
        self._heading: Quat | None = None  # in the dock's frame
        self._escape: Quat | None = None  # the attitude of an emergency burn
        self._refuge: Quat | None = None  # to hover in, if the docking attitude no longer can
        self._dash: Quat | None = None  # to set off in
        self._burns = Burns()

    def step(
        self,
        state: ShipState,
        connector: Connector,
        dock: Dock,
        settings: DockingSettings,
        dt: float,
    ) -> Guidance:
        approach = self._approach(state, connector, dock, settings)
        if self._burns.needs_room:
            aim = landing.retreat(approach)._replace(phase=Phase.CORRECTION)
        else:
            aim = navigator.inward(approach, self._wayfinder)
        return self._fly(approach, aim, dt)

    def back_out(
        self,
        state: ShipState,
        connector: Connector,
        dock: Dock,
        settings: DockingSettings,
        dt: float,
    ) -> Guidance:
        """Like `step`, but away: along the berth's route, to the approach point, or to a halt."""
        approach = self._approach(state, connector, dock, settings)
        weight, attitude = approach.weight, state.motion.attitude
        if not (self._refuge or can_hover(state.ship, approach.attitude, weight)):
            self._refuge = strongest_push(state, attitude, weight, -weight.unit(), LONG_S).attitude
        if not self._refuge:
            return self._fly(approach, navigator.outward(approach), dt)
        approach = Approach(state, connector, dock, settings, self._refuge)
        halt = Aim(Phase.BACKING_OUT, Mark(approach.here, self._refuge), ZERO)
        return self._fly(approach, halt, dt)

    def dash(
        self,
        state: ShipState,
        connector: Connector,
        dock: Dock,
        settings: DockingSettings,
        dt: float,
    ) -> Guidance:
        """Like `step`, but setting off at once on the strongest thrusters. For a moment only."""
        approach = self._approach(state, connector, dock, settings)
        aim = navigator.inward(approach, self._wayfinder, aligning=False)
        shortfall = aim.velocity - approach.velocity
        if self._dash is None and shortfall.length() > CREEP_MPS:
            seconds = shortfall.length() / approach.greatest(shortfall.unit()) / 2
            now = state.motion.attitude, approach.weight
            self._dash = strongest_push(state, *now, shortfall.unit(), seconds).attitude
        mark = aim.mark._replace(attitude=self._dash or aim.mark.attitude)
        return self._fly(approach, aim._replace(mark=mark, trusted=()), dt)

    def fork(self) -> ClassicDocking:
        """A twin that can be flown ahead, in another process too."""
        twin = copy.copy(self)
        twin._wayfinder, twin._pid = self._wayfinder.fork(), copy.copy(self._pid)
        twin._burns = copy.copy(self._burns)
        return twin

    def _approach(
        self, state: ShipState, connector: Connector, dock: Dock, settings: DockingSettings
    ) -> Approach:
        settled = dock.orientation * self._heading if self._heading else None
        approach = Approach(state, connector, dock, settings, settled)
        # Rolling to aim thrusters would move the goal of a connector that is off the centre.
        if approach.missing and not settled and not is_central(connector):
            self._heading = dock.orientation.inverse() * approach.attitude
        return approach

    def _fly(self, approach: Approach, aim: Aim, dt: float) -> Guidance:
        state, attitude, weight = approach.state, approach.state.motion.attitude, approach.weight
        target = self._escape or self._burns.attitude or aim.mark.attitude
        turn = turn_towards(attitude, target, ZERO if self._escape else weight)
        barriers, threat = survey(approach, aim, turn)
        velocity = self._burns.update(approach, aim, guard.obey(barriers, aim.velocity))
        acceleration = (velocity - approach.velocity) / RESPONSE_S

        envelope = Envelope(state.ship, attitude, weight - approach.circling)
        if approach.missing and approach.tilts:
            acceleration, tilted = _by_tilting(approach, aim, acceleration)
            turn = turn if self._escape else turn_towards(attitude, tilted, weight)
        self._escape = _escape(approach, threat, self._escape)
        if any(each.cramped for each in barriers) and envelope.margin >= 0 and not self._escape:
            turn = ZERO
        throttle = _throttle(approach, envelope, acceleration, barriers, threat)
        if braking := guard.must_brake(approach, aim, envelope, throttle):
            throttle = envelope.throttle(braking, braking.unit())
        return Guidance(
            aim.phase,
            throttle,
            self._pid.step(turn, approach.dock.spin, state, approach.settings.attitude, dt),
            aim.mark.position + aim.mark.attitude.rotate(approach.connector.position),
            aim.passed,
        )


def _throttle(
    approach: Approach,
    envelope: Envelope,
    acceleration: Vec3,
    barriers: list[Barrier],
    threat: Barrier | None,
) -> Vec3:
    """When there is not thrust enough for everything, keeping clear comes first."""
    priority, needed = approach.up, 0.0
    if threat and (needed := threat.braking / approach.greatest(threat.normal)) > URGENT:
        priority = threat.normal
        if needed > approach.pace.braking_share:
            acceleration += priority * max(0.0, threat.braking - acceleration.dot(priority))
    throttle = envelope.throttle(acceleration, priority)
    if not barriers or needed >= 1 or approach.missing or max(map(abs, throttle)) < 1:
        return throttle
    unbent = guard.tempered(barriers, acceleration, envelope.acceleration(throttle), approach)
    return envelope.throttle(unbent, priority) if unbent else throttle


def _escape(approach: Approach, threat: Barrier | None, so_far: Quat | None) -> Quat | None:
    """Flip and burn, if the docking attitude's thrusters would not stop the ship in time."""
    if threat is None or not threat.braking:
        return None
    by_tilting = TILT_AT_DOCK * approach.leaned_thrust if approach.tilts else 0.0
    enough = max(approach.envelope.utmost(threat.normal), by_tilting)
    if threat.braking < (URGENT * enough if so_far else enough):
        return None
    state, attitude = approach.state, approach.state.motion.attitude
    best = strongest_push(state, attitude, approach.weight, threat.normal, threat.seconds).attitude
    turn = attitude.turn_to(best)
    is_too_late = turn.length() > threat.leeway or turning_time(state, turn) > 2 * threat.seconds
    return so_far if is_too_late else best


def _by_tilting(approach: Approach, aim: Aim, acceleration: Vec3) -> tuple[Vec3, Quat]:
    """In gravity, lift makes up for thrusters that the ship lacks, as a helicopter's does.

    Returns the acceleration, eased so that the tilt can keep up, and the attitude for it.
    """
    eased = acceleration
    for way in approach.missing:
        eased += way * (acceleration.dot(way) * RESPONSE_S / approach.leaning_time - eased.dot(way))
    level, weight = aim.mark.attitude, approach.weight
    push = (eased + approach.circling).across(weight.unit()) - weight
    most = STEERING_TILT * (TILT_AT_DOCK if aim.trusted else TILT_IN_THE_OPEN)
    return eased, level.turned(tilt_for(approach.state.ship, level, push).limited(most))
