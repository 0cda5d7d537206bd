"""The vehicles' shapes, in their body frames."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

from samp_se_autopilot.display.shapes import (
    AMBER,
    CYAN,
    STEEL,
    WHITE,
    Colour,
    Mesh,
    Points,
    fan,
    rectangle,
    ring,
)
from samp_se_autopilot.geometry import ZERO, Vec3

LIGHT = Vec3(-0.25, -0.5, 1.0).unit()
GLASS = CYAN.shaded(0.55)

type Face = tuple[Points, Colour]


def skin(colour: Colour, *sections: Points) -> Iterator[Face]:
    """Over cross-sections, each with as many corners. One that is a single corner is a tip."""
    sides = max(map(len, sections))
    for front, back in itertools.pairwise(each * (sides // len(each)) for each in sections):
        for index in range(sides):
            corners = front[index - 1], front[index], back[index], back[index - 1]
            yield tuple(dict.fromkeys(corners)), colour


def mesh(faces: Iterable[Face], ambient: float = 0.5) -> Mesh:
    """With its shading painted on, since RViz lights no triangle that has colours of its own."""
    points: list[Vec3] = []
    colours: list[Colour] = []
    for corners, colour in faces:
        normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).unit()
        light = ambient + (1 - ambient) * abs(normal.dot(LIGHT))
        points += fan(corners)
        colours += [colour.shaded(light)] * (len(points) - len(colours))
    return Mesh(tuple(points), tuple(colours))


def _corners(*corners: tuple[float, float, float]) -> Points:
    return tuple(Vec3(*each) for each in corners)


def _both_sides(colour: Colour, *corners: tuple[float, float, float]) -> list[Face]:
    return [(tuple(Vec3(x, y * side, z) for x, y, z in corners), colour) for side in (1, -1)]


def _plane() -> Iterator[Face]:
    nose, tail = _corners((6.4, 0, -0.2)), _corners((-6.4, 0, 0.45))
    body = ring(5.0, 0.6, 6, -0.1), ring(3.0, 0.9, 6), ring(-1.8, 0.9, 6), ring(-5.6, 0.35, 6, 0.4)
    yield from skin(WHITE, nose, *body, tail)
    yield from skin(
        GLASS, _corners((4.7, 0, 0.45)), ring(3.0, 0.6, 4, 0.8), _corners((0.6, 0, 0.8))
    )
    wing_tip = (0.0, 6.2, 0.25), (-1.4, 6.2, 0.25)
    yield from _both_sides(WHITE, (2.2, 0.6, -0.3), *wing_tip, (-1.2, 0.6, -0.3))
    yield from _both_sides(AMBER, *wing_tip, (-1.5, 7.4, 0.4), (-0.5, 7.4, 0.4))
    yield from _both_sides(WHITE, (-4.3, 0, 0.5), (-5.7, 2.9, 0.6), (-6.5, 2.9, 0.6), (-6, 0, 0.5))
    yield _corners((-3.4, 0, 0.6), (-5.7, 0, 3.2), (-6.7, 0, 3.2), (-6.0, 0, 0.5)), AMBER


def _ship() -> Iterator[Face]:
    def section(x: float, width: float, top: float, bottom: float = -0.5) -> Points:
        deck, keel, waist = 0.6 * width, 0.7 * width, (top + bottom) / 2
        half = (deck, top), (width, waist), (keel, bottom)
        sides = [*half, *((-y, z) for y, z in reversed(half))]
        return tuple(Vec3(x, y, z) for y, z in sides)

    bow, stern = section(0.5, 0.16, -0.1, -0.35), section(-0.4, 0.5, 0.3)
    yield from skin(WHITE, bow, section(0.15, 0.42, 0.3), stern)
    yield from ((bow, AMBER), (stern, STEEL))
    cabin = rectangle(0.12, 0.14, 0.11, 0.39), rectangle(-0.05, 0.14, 0.11, 0.39)
    yield from skin(GLASS, _corners((0.36, 0, 0.07)), *cabin, _corners((-0.25, 0, 0.3)))
    for side in (Vec3(0, 0.21, -0.1), Vec3(0, -0.21, -0.1)):
        root, lip = (tuple(p + side for p in rectangle(x, 0.13, 0.2)) for x in (-0.4, -0.5))
        yield from (*skin(STEEL, root, lip), (lip, AMBER))


PLANE = mesh(_plane())
"""A light jet, 15 m across, whatever the aircraft."""

SHIP = mesh(_ship())
"""It fills a box of 1 m, to be stretched to the hull's."""

DART = mesh(_both_sides(WHITE, (7, 0, 0), (-6, 6, 1), (-3, 0, -2)))
"""For a vehicle too far off to make out."""

FLAME = mesh(
    [
        *skin(Colour(1.0, 0.95, 0.7, 0.9), (ZERO,), ring(0.08, 0.5, 6), _corners((0.6, 0, 0))),
        *skin(Colour(1.0, 0.5, 0.1, 0.55), (ZERO,), ring(0.15, 1.0, 6), _corners((1, 0, 0))),
    ],
    ambient=0.9,
)
"""1 m long, along x."""
