"""Checking a plan against the solids, as they are now known."""

from __future__ import annotations

import math

from samp_se_autopilot.docking.optimal.plan import Plan
from samp_se_autopilot.docking.optimal.scene import Sighting
from samp_se_autopilot.docking.state import Dock, ShipState
from samp_se_autopilot.docking.surroundings import Kind, Solid

LONGEST_STRIDE_S = 1.0
SPINNING_UP = 0.5  # rad/s, that the ship may gain within a stride


def look(
    plan: Plan, row: int, solids: list[Solid], state: ShipState, dock: Dock
) -> tuple[float, int]:
    """The least gap to any solid in one row, and the next row in which that could have closed."""
    dt, ship = state.physics.tick_period, state.ship
    seconds = (plan.first_tick + row - state.acting_tick) * dt
    later, (offset, velocity, attitude, rates) = dock.after(seconds), plan.motion(row)
    sighting = Sighting(seconds, later, later.position + offset, attitude)
    push = 2 * max(ship.thrusts) / ship.mass + state.gravity.length()
    arm = solids[0].arm
    swinging = (rates.length() + SPINNING_UP) * arm

    least, stride = math.inf, LONGEST_STRIDE_S
    fastest = (velocity + later.velocity).length() + swinging
    for solid in solids:
        if solid.kind == Kind.OBSTACLE:  # there may be dozens, and few of them matter
            drifting = solid.velocity.length()
            gap = solid.shape.beyond_ball(sighting.position) - arm - drifting * seconds
            if gap > least and gap > (fastest + drifting + push * stride / 2) * stride:
                continue
        elif row >= plan.in_shaft:
            continue
        position, turned = sighting.pose(solid, dock)
        gap = solid.shape.outside_by(position) - arm
        if gap < arm:  # too near to take the ship for a ball
            gap = solid.gap(position, turned)
        is_carried = solid.moves_with_dock
        carried = later.spin.cross(offset) if is_carried else solid.velocity - later.velocity
        speed = math.dist(velocity, carried) + swinging
        least = min(least, gap)
        stride = min(stride, (math.sqrt(speed * speed + 2 * push * max(gap, 0.0)) - speed) / push)
    return least, row + max(1, int(stride / dt))


def is_clear(plan: Plan, solids: list[Solid], state: ShipState, dock: Dock) -> bool:
    row = 0
    while solids and row < len(plan.motions):
        gap, row = look(plan, row, solids, state, dock)
        if gap <= 0:
            return False
    return True
