"""Where the feedback law goes next: the four phases of Tom A. Roberts' Autodocking 2.

The phase is worked out afresh from every state. Each one names the velocity that the ship
should have, relative to the dock.
"""

from __future__ import annotations

import math

from samp_se_autopilot.docking import course, doors, landing
from samp_se_autopilot.docking.approach import Approach
from samp_se_autopilot.docking.attitude import turning_time
from samp_se_autopilot.docking.course import Aim, Mark
from samp_se_autopilot.docking.detour import Wayfinder
from samp_se_autopilot.docking.landing import ALIGNED, SQUARE
from samp_se_autopilot.docking.routes import ON_ROUTE_M
from samp_se_autopilot.docking.state import Phase
from samp_se_autopilot.geometry import ZERO, distance_to_segment


def inward(approach: Approach, wayfinder: Wayfinder, aligning: bool = True) -> Aim:
    """Without `aligning`, the ship sets off whichever way it is facing."""
    _, route, passed = approach.dock.berth
    if passed == len(route) and (aim := landing.descend(approach)):
        return aim
    last = landing.approach_point(approach, indoors=bool(doors.indoors(approach)))
    marks = [*course.marks_ahead(approach), last]
    if passed:
        return _along_route(approach, marks, Phase.WAYPOINT)
    aim = _through_open_space(approach, marks, wayfinder, aligning)
    return aim._replace(passed=_has_passed(approach, marks, None)) if route else aim


def outward(approach: Approach) -> Aim:
    """Along the berth's route, which then leads away from the dock, if any of it is left."""
    marks = course.marks_ahead(approach)
    return _along_route(approach, marks, Phase.BACKING_OUT) if marks else landing.retreat(approach)


def _along_route(approach: Approach, marks: list[Mark], phase: Phase) -> Aim:
    _, route, passed = approach.dock.berth
    behind = course.mark_of(route[passed - 1], approach)
    limit, turn = behind.speed, approach.state.motion.attitude.turn_to(marks[0].attitude)
    if turn.length() > SQUARE:  # so as to arrive as the route was flown
        to_go = (marks[0].position - approach.here).length()
        limit = min(limit, to_go / turning_time(approach.state, turn))
    position = approach.state.motion.position
    if distance_to_segment(position, behind.position, marks[0].position) > ON_ROUTE_M:
        limit = min(limit, doors.CREEP_MPS)
    velocity = course.velocity_through(marks, behind.position, approach)
    passed += _has_passed(approach, marks, behind)
    return Aim(
        phase, marks[0], approach.within_limits(velocity, limit), doors.fitted(approach), passed
    )


def _has_passed(approach: Approach, marks: list[Mark], behind: Mark | None) -> bool:
    is_turned = approach.state.motion.attitude.turn_to(marks[0].attitude).length() < ALIGNED
    origin = behind.position if behind else None
    return len(marks) > 1 and is_turned and course.is_passed(marks, origin, approach)


def _through_open_space(
    approach: Approach, marks: list[Mark], wayfinder: Wayfinder, aligning: bool
) -> Aim:
    """To the first mark, round whatever is in the way."""
    (goal, attitude, _), motion = marks[0], approach.state.motion
    trusted, halt = doors.indoors(approach), Mark(approach.here, attitude)
    if aligning and not approach.missing and motion.attitude.turn_to(attitude).length() >= ALIGNED:
        return Aim(Phase.ALIGNMENT, halt, ZERO, trusted)

    door, boxes = doors.way_in(approach, marks[0], trusted)
    if doors.is_through(approach, door, marks[0]):
        trusted += doors.fitted(approach)
        door, boxes = doors.way_in(approach, marks[0], trusted)
    points = wayfinder.points_between(motion.position, door, boxes, approach.dock.position)
    if points is None:
        return Aim(Phase.CORRECTION, halt, ZERO, trusted)
    is_behind = approach.height < 0 and not approach.dock.berth.route
    phase = Phase.CORRECTION if points or is_behind else Phase.WAYPOINT
    if door != goal:
        marks = [Mark(door, attitude, doors.CREEP_MPS), *marks]
    marks = [*[Mark(point, attitude) for point in points], *marks]
    velocity = course.velocity_through(marks, None, approach)
    limit = doors.CREEP_MPS if trusted else math.inf
    return Aim(phase, marks[0], approach.within_limits(velocity, limit), trusted)
