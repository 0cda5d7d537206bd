"""In space, a ship that lacks thrust in some direction turns, burns, and turns back."""

from __future__ import annotations

import math
from typing import NamedTuple

from samp_se_autopilot.docking.approach import Approach
from samp_se_autopilot.docking.attitude import turning_time
from samp_se_autopilot.docking.contact import FUNNEL_GAP_M
from samp_se_autopilot.docking.course import Aim
from samp_se_autopilot.docking.envelope import Envelope
from samp_se_autopilot.docking.landing import SQUARE
from samp_se_autopilot.docking.leaning import thrusting_ways
from samp_se_autopilot.docking.state import Connector, Phase
from samp_se_autopilot.docking.surroundings import MARGIN_M
from samp_se_autopilot.geometry import ZERO, Quat, Vec3

DRIFT_M = 0.04  # an error in velocity is worth a turn if it makes this in the time of one,
NOISE_MPS = 0.03  # plus this on a rough link,
DRIFT_SHARE = 0.3  # plus this share of the velocity wanted that way
STALE = math.radians(20)  # a long burn is aimed afresh when the error has swung this far
STUCK_MPS = 0.05
CENTRAL_M = 0.1


class Burn(NamedTuple):
    """Its attitude is fixed when it begins: one that chased the error would never catch it."""

    attitude: Quat
    direction: Vec3
    speed: float  # along that, which was wanted when it began
    is_roll: bool  # about the connector's axis, which keeps that pointing


class Burns:
    def __init__(self) -> None:
        self.needs_room = False  # a burn is wanted, but the dock is too near to turn
        self._burn: Burn | None = None

    @property
    def attitude(self) -> Quat | None:
        return self._burn.attitude if self._burn else None

    def update(self, approach: Approach, aim: Aim, velocity: Vec3) -> Vec3:
        """Given the velocity that is wanted, the one to thrust towards now."""
        if approach.tilts or not approach.missing:
            self._burn, self.needs_room = None, False
            return velocity
        if self.needs_room:
            is_out = approach.height > approach.standoff_height(indoors=True) - MARGIN_M
            self.needs_room = not is_out and aim.velocity != ZERO
        self._burn = burn = self._burn or self._begin(approach, aim, velocity)
        if burn is None:
            return velocity

        if aim.phase == Phase.LANDING and not burn.is_roll and velocity == aim.velocity:
            # Turning raises the landing's floor, which must not call off the burn it turned for.
            velocity += burn.direction * (burn.speed - velocity.dot(burn.direction))
        shortfall = velocity - approach.velocity
        wanted = shortfall.across(approach.up) if burn.is_roll else shortfall
        is_long = wanted.length() > approach.leaned_thrust * approach.leaning_time / 4
        is_stale = is_long and wanted.angle_to(burn.direction) > STALE
        if is_stale or wanted.dot(burn.direction) < _tolerated(burn.speed, approach) / 3:
            self._burn = None
        elif approach.state.motion.attitude.turn_to(burn.attitude).length() > SQUARE:
            velocity -= wanted  # thrusters that are not yet aimed would only add an error
        return velocity

    def _begin(self, approach: Approach, aim: Aim, velocity: Vec3) -> Burn | None:
        state, axis, usual = approach.state, approach.connector.axis, aim.mark.attitude
        spindle, shortfall = usual.rotate(axis), velocity - approach.velocity
        missing = Envelope(state.ship, usual, approach.weight).missing()
        lacking = sum((way * max(0.0, shortfall.dot(way)) for way in missing), ZERO)
        if lacking.length() < _tolerated(velocity.dot(lacking.unit()), approach):
            return None

        ways, start = thrusting_ways(state.ship), state.motion.attitude
        sideways = [way for way in ways if abs(way.dot(axis)) < 0.01]
        is_roll = bool(sideways) and abs(lacking.unit().dot(spindle)) < 0.7
        if not _has_room(approach, is_roll):
            is_stuck = aim.phase == Phase.LANDING and approach.velocity.length() < STUCK_MPS
            self.needs_room |= is_stuck and approach.misalignment < SQUARE
            return None
        if is_roll:
            direction = shortfall.across(spindle).unit()
            start = Quat.between(start.rotate(axis), spindle) * start
            turn = _roll_to(start.unrotate(direction), sideways, axis)
        else:
            direction = shortfall.unit()
            turns = [Quat.between(way, start.unrotate(direction)).rotation_vector() for way in ways]
            turn = min(turns, key=lambda each: turning_time(state, each), default=ZERO)
        return Burn(start.turned(turn), direction, velocity.dot(direction), is_roll)


def is_central(connector: Connector) -> bool:
    """Whether the ship can roll about the connector's axis without moving its face."""
    return connector.position.across(connector.axis).length() <= CENTRAL_M


def _has_room(approach: Approach, is_roll: bool) -> bool:
    connector, dock = approach.connector, approach.dock
    if is_roll and is_central(connector) and not dock.berth.attitude and len(approach.solids) == 1:
        return True
    sinking = max(0.0, -approach.velocity.dot(approach.up)) * 2 * approach.leaning_time
    distance = (approach.state.motion.position - dock.position).length()
    return distance - connector.position.length() - sinking > FUNNEL_GAP_M


def _tolerated(speed: float, approach: Approach) -> float:
    noise = NOISE_MPS * approach.state.trust.roughness
    return DRIFT_M / approach.leaning_time + noise + DRIFT_SHARE * abs(speed)


def _roll_to(direction: Vec3, ways: list[Vec3], spindle: Vec3) -> Vec3:
    """The least roll that brings one of the ways round to the direction, all in the body frame."""
    way = max(ways, key=direction.dot)
    return spindle * math.atan2(way.cross(direction).dot(spindle), way.dot(direction))
