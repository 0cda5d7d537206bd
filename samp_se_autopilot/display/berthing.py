"""Docks, what stands around them, and the ways in."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable

from samp_se_autopilot.display.models import mesh, skin
from samp_se_autopilot.display.shapes import (
    CYAN,
    GREEN,
    MAGENTA,
    RED,
    STEEL,
    Colour,
    Form,
    Mesh,
    Points,
    Shape,
    arrow,
    ball,
    box_edges,
    line,
    outline,
    ring,
    strokes,
)
from samp_se_autopilot.display.viewpoint import Viewpoint
from samp_se_autopilot.docking.contact import FUNNEL_THROAT_M
from samp_se_autopilot.docking.landing import CORRIDOR_M, FUNNEL_SLOPE
from samp_se_autopilot.docking.routes import last_height
from samp_se_autopilot.docking.state import Box, Dock, Obstacle
from samp_se_autopilot.docking.status import DockingStatus
from samp_se_autopilot.geometry import X_AXIS, Z_AXIS, ZERO, Quat, Vec3

CONNECTOR_M = Vec3(1.8, 1.8, 0.5)  # across, and deep
DRIFT_S = 2.0  # an obstacle's arrow is as long as it moves in this time
ALONG_X = Quat.between(Z_AXIS, X_AXIS)  # RViz's cylinders stand along z


def connector(face: Vec3, orientation: Quat, colour: Colour) -> Shape:
    """A little proud of its face, so that it shows when that is flush with a hull."""
    centre = face - orientation.rotate(X_AXIS) * (0.4 * CONNECTOR_M.z)
    return Shape(Form.CYLINDER, colour, CONNECTOR_M, centre, orientation * ALONG_X)


def docks(reported: Iterable[Dock], chosen: Dock | None, view: Viewpoint) -> list[Shape]:
    """Each with its station. The chosen one may be known only from a saved location."""
    others = [each for each in reported if not chosen or each.id != chosen.id]
    shapes = []
    for dock in filter(None, (chosen, *others)):
        position, orientation, hull = dock.position, dock.orientation, dock.hull
        centre = position + orientation.rotate(hull.centre)
        shapes += _solid(Box(centre, orientation * hull.orientation, hull.size), STEEL, view)
        shapes.append(connector(position, orientation, GREEN if dock is chosen else STEEL))
    if chosen and (chosen.position - view.position).length() > view.standoff / 3:
        shapes.append(view.label(chosen.name, chosen.position + view.up * CORRIDOR_M, GREEN, 1.5))
    return shapes


def obstacles(reported: Iterable[Obstacle], view: Viewpoint) -> list[Shape]:
    shapes = []
    for box, velocity in reported:
        shapes += _solid(box, RED, view)
        if velocity.length() > 0.1:
            shapes.append(arrow(box.centre, velocity * DRIFT_S, RED, view.scale_at(box.centre) / 4))
    return shapes


def funnel(dock: Dock, approach_height: float) -> list[Shape]:
    """How far off the axis landing lets the connector be, from the approach point down."""
    height = last_height(dock.berth, approach_height) if dock.berth.route else approach_height
    wall, hoops = _funnel(height)
    pose = dock.position, dock.orientation
    return [wall.at(*pose), strokes(hoops, GREEN, 0.07, *pose)]


def route(dock: Dock, view: Viewpoint) -> list[Shape]:
    """A saved one, which moves with its dock."""
    _, waypoints, passed = dock.berth
    if not waypoints:
        return []
    points = [each.position for each in waypoints]
    shapes = [line(points, MAGENTA, 0.2, dock.position, dock.orientation)]
    for index, point in enumerate(points):
        place = dock.position + dock.orientation.rotate(point)
        shapes.append(ball(place, 0.5 * view.scale_at(place), STEEL if index < passed else MAGENTA))
    return shapes


def plan(
    path: list[Vec3], dock: Dock, status: DockingStatus | None, view: Viewpoint
) -> list[Shape]:
    """The planned path, or else the point that the feedback law is making for."""
    if path:
        glow = line(path, CYAN.faded(0.2), 0.9, dock.position)
        return [line(path, CYAN, 0.22, dock.position), glow]
    if not (status and status.progress.phase):
        return []
    aim = status.progress.waypoint
    return [
        line((ZERO, aim - view.position), CYAN.faded(0.6), 0.12, view.position),
        ball(aim, 0.5 * view.scale_at(aim), CYAN),
    ]


def _solid(box: Box, colour: Colour, view: Viewpoint) -> list[Shape]:
    """Translucent, since a ship may be inside a grid's outline or behind it."""
    centre, orientation, size = box
    if min(size) <= 0:  # its extent is not known
        return []
    width = 0.06 * view.scale_at(centre)
    return [
        Shape(Form.CUBE, colour.faded(0.2), size, centre, orientation),
        strokes(box_edges(size), colour.faded(0.9), width, centre, orientation),
    ]


@functools.lru_cache(maxsize=4)
def _funnel(height: float) -> tuple[Mesh, Points]:
    cone = min(height, CORRIDOR_M * FUNNEL_SLOPE)
    levels = sorted({0.0, cone / 3, cone * 2 / 3, cone, height})
    radii = [max(min(level, cone) / FUNNEL_SLOPE, FUNNEL_THROAT_M) for level in levels]
    rings = [ring(level, radius, 16) for level, radius in zip(levels, radii, strict=True)]
    wall = mesh(skin(GREEN.faded(0.15), rings[0], *rings[3:]), ambient=0.8)
    return wall, tuple(itertools.chain(*map(outline, rings[1:])))
