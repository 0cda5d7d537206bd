"""Ground and stars, without which a vehicle in the middle of the picture seems to stand still."""

from __future__ import annotations

import functools
import itertools
import math
import random

from samp_se_autopilot.display.shapes import (
    STEEL,
    UNSCALED,
    Colour,
    Form,
    Mesh,
    Shape,
    fan,
    strokes,
)
from samp_se_autopilot.display.viewpoint import Viewpoint
from samp_se_autopilot.geometry import X_AXIS, Z_AXIS, ZERO, Quat, Vec3

CELLS = 14  # from the middle of the grid to its edge
EARTH = Colour(0.07, 0.12, 0.18)
HAZE = Colour(0.17, 0.26, 0.38)
GLOW = Colour(0.2, 0.31, 0.48)
SKY = Colour(13 / 255, 20 / 255, 38 / 255)  # the background of both views
HORIZON_M = 40_000.0
SUNK_M = 300.0  # the land is featureless, and from down there it hides nothing
STARS = 400
STARS_AT_M = 20_000.0


def ground(view: Viewpoint, up: Vec3, height: float, cell: float) -> list[Shape]:
    """A level grid that stays put in the world, around the point below the vehicle."""
    below, attitude = view.position - up * height, Quat.between(Z_AXIS, up)
    x, y, _ = attitude.unrotate(below)
    corner = below - attitude.rotate(Vec3(math.remainder(x, cell), math.remainder(y, cell), 0.0))
    width = X_AXIS * (0.18 * view.scale_at(below))
    grid = _grid(cell)._replace(size=width, position=corner, attitude=attitude)
    return [_land().at(below - up * SUNK_M, attitude), grid]


def stars(around: Vec3) -> list[Shape]:
    return [_stars()._replace(position=around)]


@functools.cache
def _grid(cell: float) -> Shape:
    """Round, and fading towards its edge, where lines come and go."""
    ends: list[Vec3] = []
    colours: list[Colour] = []
    for index in range(1 - CELLS, CELLS):
        offset, half = index * cell, math.sqrt(CELLS**2 - index**2) * cell
        middle, edge = STEEL.faded(0.36 * (1 - abs(index) / CELLS)), STEEL.faded(0.0)
        for end in (half, -half):
            ends += (
                Vec3(offset, 0, 0),
                Vec3(offset, end, 0),
                Vec3(0, offset, 0),
                Vec3(end, offset, 0),
            )
            colours += middle, edge, middle, edge
    return strokes(ends, STEEL.faded(0.5), 1.0, ZERO)._replace(colours=tuple(colours))


@functools.cache
def _land() -> Mesh:
    """Out to the horizon, above which the haze thins into the sky."""
    turns = [math.tau * index / 12 for index in range(12)]
    rim = [Vec3(math.cos(each), math.sin(each), 0.0) * HORIZON_M for each in turns]
    rise, clear = Z_AXIS * (HORIZON_M / 5), SKY
    points: list[Vec3] = []
    for left, right in itertools.pairwise([*rim, rim[0]]):
        points += ZERO, left, right, *fan((left, right, right + rise, left + rise))
    colours = EARTH, HAZE, HAZE, GLOW, GLOW, clear, GLOW, clear, clear
    return Mesh(tuple(points), colours * len(rim))


@functools.cache
def _stars() -> Shape:
    sky = random.Random(0)
    ways = [Vec3(sky.gauss(0, 1), sky.gauss(0, 1), sky.gauss(0, 1)) for _ in range(STARS)]
    points = tuple(way.unit() * (STARS_AT_M * sky.uniform(0.6, 1.5)) for way in ways)
    return Shape(Form.POINTS, STEEL, UNSCALED * (STARS_AT_M / 520), ZERO, points=points)
