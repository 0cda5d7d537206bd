"""The feedback law: a controller by itself, and what flies whenever `optimal` has no plan.

The navigator names a velocity, the guard holds that back from everything solid, and thrust
closes the difference, which both times the reverse burn and cancels sideways drift.
"""

from __future__ import annotations

import copy

from samp_se_autopilot.docking import guard, landing, navigator
from samp_se_autopilot.docking.approach import RESPONSE_S, Approach
from samp_se_autopilot.docking.attitude import AttitudePid, turn_towards, turning_time
from samp_se_autopilot.docking.burns import Burns, is_central
from samp_se_autopilot.docking.course import Aim, Mark
from samp_se_autopilot.docking.detour import Wayfinder
from samp_se_autopilot.docking.doors import CREEP_MPS
from samp_se_autopilot.docking.envelope import Envelope
from samp_se_autopilot.docking.guard import Barrier
from samp_se_autopilot.docking.leaning import STEERING_TILT, can_hover, strongest_push, tilt_for
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import Connector, Dock, Guidance, Phase, ShipState
from samp_se_autopilot.geometry import ZERO, Quat, Vec3

URGENT = 0.7  # of the braking to be had: a barrier that needs more has first call on the thrust


class ClassicDocking:
    def __init__(self) -> None:
        self._wayfinder = Wayfinder()
        self._pid = AttitudePid()
        self._heading: Quat | None = None  # in the dock's frame
        self._escape: Quat | None = None  # the attitude of an emergency burn
        self._refuge: Quat | None = None  # to hover in, if the docking attitude no longer can
        self._burns = Burns()
        self._dash: Quat | None = None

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
        weight = approach.weight
        if not (self._refuge or can_hover(state.ship, approach.attitude, weight)):
            self._refuge = strongest_push(
                state, state.motion.attitude, weight, -weight.unit(), 10.0
            ).attitude
        if not self._refuge:
            return self._fly(approach, navigator.outward(approach), dt)
        approach = Approach(state, connector, dock, settings, self._refuge)
        return self._fly(
            approach, Aim(Phase.BACKING_OUT, Mark(approach.here, self._refuge), ZERO), dt
        )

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
        state, attitude = approach.state, approach.state.motion.attitude
        target = self._escape or self._burns.attitude or aim.mark.attitude
        turn = turn_towards(attitude, target, ZERO if self._escape else approach.weight)
        barriers, threat = guard.survey(approach, aim, turn)
        velocity = self._burns.update(approach, aim, guard.obey(barriers, aim.velocity))
        acceleration, priority = (velocity - approach.velocity) / RESPONSE_S, approach.up

        if approach.missing and approach.tilts:
            for way in approach.missing:  # slowly enough for the tilt to keep up
                slowly = (velocity - approach.velocity).dot(way) / approach.leaning_time
                acceleration += way * (slowly - acceleration.dot(way))
            tilted = _tilted(approach, aim, acceleration + approach.circling)
            turn = turn if self._escape else turn_towards(attitude, tilted, approach.weight)
        needed = threat.braking / approach.greatest(threat.normal) if threat else 0.0
        if threat and needed > URGENT:
            priority = threat.normal
        if threat and needed > max(approach.pace.braking_share, URGENT):
            acceleration += priority * max(0.0, threat.braking - acceleration.dot(priority))
        self._escape = self._escape_from(threat, approach)

        envelope = Envelope(state.ship, attitude, approach.weight)
        if any(each.cramped for each in barriers) and envelope.margin >= 0 and not self._escape:
            turn = ZERO
        throttle = envelope.throttle(acceleration + approach.circling, priority)
        if barriers and needed < 1 and not approach.missing and max(map(abs, throttle)) == 1:
            achieved = envelope.acceleration(throttle) - approach.circling
            if unbent := guard.tempered(barriers, acceleration, achieved, approach):
                throttle = envelope.throttle(unbent + approach.circling, priority)
        return Guidance(
            aim.phase,
            throttle,
            self._pid.step(turn, approach.dock.spin, state, approach.settings.attitude, dt),
            aim.mark.position + aim.mark.attitude.rotate(approach.connector.position),
            aim.passed,
        )

    def _escape_from(self, threat: Barrier | None, approach: Approach) -> Quat | None:
        """Flip and burn, if the docking attitude's thrusters would not stop the ship in time."""
        if threat is None or not threat.braking:
            return None
        enough = max(
            approach.envelope.utmost(threat.normal), 1.3 * approach.leaned_thrust * approach.tilts
        )
        if threat.braking < (URGENT * enough if self._escape else enough):
            return None
        state, attitude = approach.state, approach.state.motion.attitude
        best = strongest_push(state, attitude, approach.weight, threat.normal, threat.seconds)
        turn = attitude.turn_to(best.attitude)
        is_too_late = (
            turn.length() > threat.leeway or turning_time(state, turn) > 2 * threat.seconds
        )
        return self._escape if is_too_late else best.attitude


def _tilted(approach: Approach, aim: Aim, acceleration: Vec3) -> Quat:
    """In gravity, lift makes up for thrusters that the ship lacks, as a helicopter's does."""
    level, down = aim.mark.attitude, approach.weight.unit()
    tilt = tilt_for(approach.state.ship, level, acceleration.across(down) - approach.weight)
    return level.turned(tilt.limited(STEERING_TILT * (1.4 if aim.trusted else 2.0)))
