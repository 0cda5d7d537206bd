"""The last stretch: down the dock's axis, and back up it."""

from __future__ import annotations

import math

from samp_se_autopilot.docking import detour, doors
from samp_se_autopilot.docking.approach import COASTING_MPS, Approach
from samp_se_autopilot.docking.course import Aim, Mark
from samp_se_autopilot.docking.state import ConnectorStatus, Phase
from samp_se_autopilot.docking.surroundings import BEHIND_M, MARGIN_M, Kind, for_centre
from samp_se_autopilot.geometry import ZERO, Vec3, clamp

ALIGNED = math.radians(15)  # enough to set off
SQUARE = math.radians(6)  # enough to go below the approach point
CORRIDOR_M = 3.0  # landing begins this near to the dock's axis
SHAFT_M = 0.5  # and goes on into a station's outline only this near
FUNNEL_SLOPE = 1.3  # metres of height kept for each metre of predicted miss
TOLERATED_MISS_M = 0.15
CLOSES_MPS = 0.07  # a ship that is slow to turn may start down with more: it closes on the way
HOVER_GAP_M = 0.1  # where landing aims, so as never to push on the dock


def approach_point(approach: Approach, indoors: bool = False) -> Mark:
    height = approach.standoff_height(indoors)
    return Mark(approach.docked + approach.up * height, approach.attitude)


def descend(approach: Approach) -> Aim | None:
    """None unless the ship is over the dock, with nothing in between."""
    route = approach.dock.berth.route
    is_upright = approach.misalignment < ALIGNED or approach.missing or route
    if approach.miss > CORRIDOR_M or approach.height < -BEHIND_M or not is_upright:
        return None
    trusted = doors.fitted(approach)
    is_near = approach.height < approach.standoff_height(indoors=False) + CORRIDOR_M
    if not is_near and not route:
        trusted = tuple(solid for solid in trusted if solid.kind != Kind.GROUND)
        others = [solid for solid in approach.solids if solid not in trusted]
        boxes = for_centre(others, approach.attitude)
        if not detour.is_clear(
            approach.state.motion.position, approach_point(approach).position, boxes
        ):
            return None

    mark = Mark(approach.docked + approach.up * _floor(approach), approach.attitude)
    if approach.connector.status == ConnectorStatus.CONNECTABLE:
        return Aim(Phase.LANDING, mark, ZERO, trusted)  # the faces may touch, whatever poses say
    velocity = _squarely_to(mark, approach)
    if approach.missing and not approach.tilts:
        # It must be on the axis while there is still room to turn.
        coast_from = approach.standoff_height(indoors=False)
        is_off = approach.miss > TOLERATED_MISS_M + CLOSES_MPS * approach.leaning_time
        if is_off and approach.height > coast_from - MARGIN_M:
            velocity = _squarely_to(approach_point(approach), approach)
        velocity = _slowing_to(COASTING_MPS, coast_from, velocity, approach)
    if not route and approach.mouth > HOVER_GAP_M:  # for all that is known, there is a roof
        velocity = _slowing_to(0.9 * doors.CREEP_MPS, approach.mouth + MARGIN_M, velocity, approach)
    limit = route[-1].speed if route else math.inf
    return Aim(Phase.LANDING, mark, approach.within_limits(velocity, limit), trusted)


def retreat(approach: Approach) -> Aim:
    """To the approach point if that is near, or else to a halt."""
    mark, height = approach_point(approach, indoors=True), approach.standoff_height(indoors=True)
    if approach.sideways.length() > CORRIDOR_M or not -CORRIDOR_M < approach.height < 2 * height:
        is_on_route = approach.dock.berth.route and doors.indoors(approach)  # with no room to turn
        attitude = approach.state.motion.attitude if is_on_route else approach.attitude
        return Aim(Phase.BACKING_OUT, Mark(approach.here, attitude), ZERO, doors.indoors(approach))
    velocity = approach.within_limits(_squarely_to(mark, approach), doors.CREEP_MPS)
    return Aim(Phase.BACKING_OUT, mark, velocity, doors.fitted(approach))


def _floor(approach: Approach) -> float:
    """The ship may come only as low as its predicted miss allows, so it never hits a rim."""
    route, miss = approach.dock.berth.route, approach.miss + approach.swing
    highest = approach.standoff_height(indoors=True) if route else approach.pace.approach_height
    floor = clamp(FUNNEL_SLOPE * min(miss, 3 * (miss - TOLERATED_MISS_M)), HOVER_GAP_M, highest)
    if approach.misalignment > SQUARE:
        floor = highest + approach.swing
    if route or len(approach.solids) == 1:
        return floor
    # The far end of a crooked hull hangs lower than its connector.
    sweep, mouth = approach.state.hull.size.length() / 2 * approach.misalignment, approach.mouth
    if mouth > MARGIN_M and miss + sweep > SHAFT_M:
        return max(floor, min(approach.height, mouth + MARGIN_M + sweep))
    return max(floor, sweep + min(mouth, sweep))


def _slowing_to(speed: float, height: float, velocity: Vec3, approach: Approach) -> Vec3:
    """The velocity, with its descent held to what can be slowed to a speed by a height."""
    up, above = approach.up, max((approach.here - approach.docked).dot(approach.up) - height, 0.0)
    fastest = math.hypot(speed, approach.speed_for(above, up))
    return velocity + up * max(0.0, -velocity.dot(up) - fastest)


def _squarely_to(mark: Mark, approach: Approach) -> Vec3:
    """Along the dock's axis and across it, each as fast as it can be."""
    way = mark.position - approach.here
    sideways = way.across(approach.up)
    return approach.velocity_along(sideways) + approach.velocity_along(way - sideways)
