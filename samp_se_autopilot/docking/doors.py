"""Where open space ends: a dock or a route may lie inside a station's outline, or underground."""

from __future__ import annotations

from samp_se_autopilot.docking import detour
from samp_se_autopilot.docking.approach import Approach
from samp_se_autopilot.docking.contact import HARMLESS_MPS
from samp_se_autopilot.docking.course import Mark
from samp_se_autopilot.docking.cuboid import Cuboid
from samp_se_autopilot.docking.surroundings import Kind, Solid, for_centre
from samp_se_autopilot.geometry import Vec3, distance_to_segment

CREEP_MPS = 0.9 * HARMLESS_MPS
AT_DOOR_M = 2.0


def way_in(
    approach: Approach, mark: Mark, trusted: tuple[Solid, ...] = ()
) -> tuple[Vec3, list[Cuboid]]:
    """The nearest to a mark that open space reaches, and the boxes to go round to get there."""
    door, boxes = mark.position, []
    solids = [each for each in approach.solids if each not in trusted]
    for solid, box in zip(solids, for_centre(solids, mark.attitude), strict=True):
        if solid.kind != Kind.OBSTACLE and box.contains(door):
            door = detour.way_out(door, box)
        if not box.contains(door):
            boxes.append(box)
    return door, boxes


def indoors(approach: Approach) -> tuple[Solid, ...]:
    """The boxes that the ship is in. They say nothing of the room there, so it only creeps."""
    position = approach.state.motion.position
    around = [each for each in approach.solids if each.shape.contains(position)]
    return tuple(each for each in around if each.kind in (Kind.STATION, Kind.OBSTACLE))


def is_through(approach: Approach, door: Vec3, mark: Mark) -> bool:
    """Whether the ship has come to the door, or is between that and the mark."""
    position = approach.state.motion.position
    return door != mark.position and distance_to_segment(position, door, mark.position) < AT_DOOR_M


def fitted(approach: Approach) -> tuple[Solid, ...]:
    """What was there already when the dock or the route was recorded."""
    return tuple(solid for solid in approach.solids if solid.kind != Kind.OBSTACLE)
