"""Ground and stars, without which a vehicle in the middle of the picture seems to stand still."""

from __future__ import annotations

import functools
import math
import random

from samp_se_autopilot.display.shapes import (
    STEEL,
    UNSCALED,
    WHITE,
    Colour,
    Form,
    Mesh,
    Shape,
    strokes,
)
from samp_se_autopilot.geometry import Z_AXIS, ZERO, Quat, Vec3

CELLS = 14  # from the middle of the grid to its edge
EARTH = Colour(0.10, 0.17, 0.24)
HAZE = Colour(0.16, 0.23, 0.34)
HORIZON_M = 40_000.0
STARS = 160
STARS_AT_M = 20_000.0


def ground(below: Vec3, up: Vec3, cell: float) -> list[Shape]:
    """A level grid that stays put in the world, around the point below the vehicle."""
    attitude = Quat.between(Z_AXIS, up)
    x, y, _ = attitude.unrotate(below)
    corner = below - attitude.rotate(Vec3(math.remainder(x, cell), math.remainder(y, cell), 0.0))
    grid = _grid(cell)._replace(position=corner, attitude=attitude)
    # Sunk, or a coarse depth buffer would let it show through what lies on it.
    return [_land().at(below - up * (cell / 4), attitude), grid]


def stars(around: Vec3) -> list[Shape]:
    return [_stars()._replace(position=around)]


@functools.cache
def _grid(cell: float) -> Shape:
    """Round, and fading towards its edge, where lines come and go."""
    ends: list[Vec3] = []
    colours: list[Colour] = []
    for index in range(1 - CELLS, CELLS):
        offset, half = index * cell, math.sqrt(CELLS**2 - index**2) * cell
        middle, edge = STEEL.faded(0.5 * (1 - abs(index) / CELLS)), STEEL.faded(0.0)
        for end in (half, -half):
            ends += (
                Vec3(offset, 0, 0),
                Vec3(offset, end, 0),
                Vec3(0, offset, 0),
                Vec3(end, offset, 0),
            )
            colours += middle, edge, middle, edge
    return strokes(ends, STEEL.faded(0.5), cell / 70, ZERO)._replace(colours=tuple(colours))


@functools.cache
def _land() -> Mesh:
    turns = [math.tau * index / 16 for index in range(16)]
    rim = [Vec3(math.cos(each), math.sin(each), 0.0) * HORIZON_M for each in turns]
    points = [each for index in range(16) for each in (ZERO, rim[index - 1], rim[index])]
    return Mesh(tuple(points), (EARTH, HAZE, HAZE) * 16)


@functools.cache
def _stars() -> Shape:
    sky = random.Random(0)
    ways = [Vec3(sky.gauss(0, 1), sky.gauss(0, 1), sky.gauss(0, 1)) for _ in range(STARS)]
    points = tuple(way.unit() * STARS_AT_M for way in ways)
    colours = tuple(WHITE.shaded(sky.uniform(0.35, 0.9)) for _ in ways)
    return Shape(Form.POINTS, WHITE, UNSCALED * (STARS_AT_M / 450), ZERO, points=points)._replace(
        colours=colours
    )
