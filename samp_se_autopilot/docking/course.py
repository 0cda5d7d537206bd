"""Flying through a row of points without stopping at them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from samp_se_autopilot.docking.approach import RESPONSE_S, Approach
from samp_se_autopilot.docking.state import Phase, Waypoint
from samp_se_autopilot.docking.surroundings import Solid
from samp_se_autopilot.geometry import Quat, Vec3

CORNER_CUT_M = 0.4  # how far inside a corner the ship may pass
SHARE = 0.5  # of the thrust, for speeding up, braking and cornering; the rest keeps the line
REACHED_M = 0.2
LOOK_AHEAD = 6  # marks; the ship is always able to stop at the last of them


class Mark(NamedTuple):
    position: Vec3  # of the centre of mass, in the world frame
    attitude: Quat
    speed: float = math.inf  # the most to pass it at


class Aim(NamedTuple):
    phase: Phase
    mark: Mark
    velocity: Vec3
    trusted: tuple[Solid, ...] = ()  # the way is known to lead close to these, or into them
    passed: int = 0


def marks_ahead(approach: Approach) -> list[Mark]:
    """The next few of the berth's route."""
    _, route, passed = approach.dock.berth
    return [mark_of(waypoint, approach) for waypoint in route[passed : passed + LOOK_AHEAD]]


def mark_of(waypoint: Waypoint, approach: Approach) -> Mark:
    dock = approach.dock
    attitude = dock.orientation * waypoint.attitude if waypoint.attitude else approach.attitude
    face = dock.position + dock.orientation.rotate(waypoint.position)
    return Mark(face - attitude.rotate(approach.connector.position), attitude, waypoint.speed)


def velocity_through(marks: Sequence[Mark], origin: Vec3 | None, approach: Approach) -> Vec3:
    """The fastest that still makes every corner. Given an origin, it keeps to the line from it."""
    way = marks[0].position - approach.here
    direction = (marks[0].position - origin if origin else way).unit()
    to_go, passing = way.dot(direction), passing_speed(marks, direction, approach)
    if passing and to_go > -passing * RESPONSE_S:  # not yet past, only looking past
        to_go = max(to_go, 0.0)
    share = SHARE if origin else 1.0
    speed = math.hypot(approach.speed_for(abs(to_go) * share, -direction), passing * (to_go >= 0))
    if origin is None:
        return direction * speed
    gaining = approach.velocity.dot(direction) + SHARE * approach.greatest(direction) * RESPONSE_S
    along = min(math.copysign(speed, to_go), max(gaining, 0.0))
    return direction * along + approach.velocity_along(way.across(direction))


def passing_speed(marks: Sequence[Mark], arriving: Vec3, approach: Approach) -> float:
    """The most at which the first mark can be passed, by a ship that arrives along a direction."""
    legs = [b.position - a.position for a, b in itertools.pairwise(marks[:LOOK_AHEAD])]
    directions = [arriving, *[leg.unit() for leg in legs]]
    speed = 0.0
    for index in reversed(range(len(legs))):
        before, after = directions[index : index + 2]
        speed = math.hypot(speed, approach.speed_for(legs[index].length() * SHARE, -after))
        speed = min(speed, marks[index].speed, _cornering_speed(after - before, approach))
    return speed


def is_passed(marks: Sequence[Mark], origin: Vec3 | None, approach: Approach) -> bool:
    """Whether it is time to turn from the first mark onto the leg to the second."""
    way = marks[0].position - approach.state.motion.position
    before = (marks[0].position - origin if origin else approach.velocity).unit()
    bend = (marks[1].position - marks[0].position).unit() - before
    speed = min(approach.velocity.length(), passing_speed(marks, before, approach))
    lead = speed * speed * bend.length() / (2 * _turning_thrust(bend, approach)) + REACHED_M
    if origin:
        return way.dot(before) < lead and way.across(before).length() < 5 * CORNER_CUT_M
    return way.length() < lead + speed * RESPONSE_S


def _cornering_speed(bend: Vec3, approach: Approach) -> float:
    """A steady thrust that swings the velocity round passes a t²/8 inside the corner."""
    sharpness = max(bend.length(), 1e-6)
    by_thrust = math.sqrt(8 * CORNER_CUT_M * _turning_thrust(bend, approach))
    lag = approach.lag(bend.unit())
    return min(by_thrust, CORNER_CUT_M / lag if lag else math.inf) / sharpness


def _turning_thrust(bend: Vec3, approach: Approach) -> float:
    return SHARE * approach.greatest(bend.unit())
