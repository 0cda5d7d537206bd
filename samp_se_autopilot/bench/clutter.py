"""Dockings with other grids strewn about the way."""

from __future__ import annotations

import random

from samp_se_autopilot.docking.state import Box, Obstacle
from samp_se_autopilot.geometry import Quat, Vec3, distance_to_segment
from samp_se_autopilot.sim.conditions import with_station
from samp_se_autopilot.sim.docking_case import DockingCase

SIDES_M = 4.0, 20.0
BEYOND_ENDS_M = 60.0
ROOM_M = 10.0  # left round the dock, and round the line on which the ship could stop
BRAKING = 2.0  # m/s²


def cluttered(case: DockingCase, count: int) -> DockingCase:
    """With a station, and so many boxes that keep pace with it. The case's id is the seed."""
    draw, start, dock = random.Random(case.id), case.start, case.dock
    middle = (start.position + dock.position) / 2
    spread = (dock.position - middle).length() + BEYOND_ENDS_M
    halt = start.position.plus(start.velocity, start.velocity.length() / (2 * BRAKING))

    def vector(low: float, high: float) -> Vec3:
        return Vec3(draw.uniform(low, high), draw.uniform(low, high), draw.uniform(low, high))

    obstacles: list[Obstacle] = []
    while len(obstacles) < count:
        size, centre = vector(*SIDES_M), middle + vector(-spread, spread)
        from_start = distance_to_segment(centre, start.position, halt)
        room = min(from_start, (centre - dock.position).length()) - size.length()
        if room > case.hull.size.length() + ROOM_M:
            box = Box(centre, Quat.from_rotation_vector(vector(-2, 2)), size)
            obstacles.append(Obstacle(box, dock.velocity))
    return with_station(case)._replace(obstacles=tuple(obstacles))
