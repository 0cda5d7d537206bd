"""What a picture is made of. Each shape is placed in the world, and has its points about there."""

from __future__ import annotations

import enum
import functools
import itertools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from samp_se_autopilot.geometry import IDENTITY, X_AXIS, ZERO, Quat, Vec3

type Points = tuple[Vec3, ...]
UNSCALED = Vec3(1.0, 1.0, 1.0)


class Colour(NamedTuple):
    red: float
    green: float
    blue: float
    alpha: float = 1.0

    def faded(self, alpha: float) -> Colour:
        return Colour(*self[:3], alpha)

    def shaded(self, light: float) -> Colour:
        return Colour(self.red * light, self.green * light, self.blue * light, self.alpha)


WHITE = Colour(0.95, 0.96, 0.98)
STEEL = Colour(0.6, 0.7, 0.84)
CYAN = Colour(0.25, 0.85, 1.0)
MAGENTA = Colour(1.0, 0.42, 0.85)
GREEN = Colour(0.35, 0.95, 0.55)
AMBER = Colour(1.0, 0.72, 0.25)
RED = Colour(1.0, 0.4, 0.33)


class Form(enum.IntEnum):
    """As in visualization_msgs/Marker."""

    ARROW = 0
    CUBE = 1
    SPHERE = 2
    CYLINDER = 3
    LINE_STRIP = 4
    LINE_LIST = 5
    POINTS = 8
    TEXT = 9
    TRIANGLES = 11


class Shape(NamedTuple):
    form: Form
    colour: Colour
    size: Vec3
    position: Vec3
    attitude: Quat = IDENTITY
    points: Points = ()
    colours: tuple[Colour, ...] = ()  # of each point
    text: str = ""

    @property
    def content(self) -> tuple[object, ...]:
        """What stays the same when it is moved, stretched or recoloured."""
        return self.form, self.points, self.colours, self.text


type Picture = dict[str, list[Shape]]
"""By layer. RViz gives each layer a check box."""


class Mesh(NamedTuple):
    points: Points  # three to a triangle
    colours: tuple[Colour, ...]

    def at(self, position: Vec3, attitude: Quat = IDENTITY, size: Vec3 = UNSCALED) -> Shape:
        return Shape(Form.TRIANGLES, WHITE, size, position, attitude, *self)


def line(
    points: Iterable[Vec3], colour: Colour, width: float, position: Vec3, attitude: Quat = IDENTITY
) -> Shape:
    return Shape(Form.LINE_STRIP, colour, X_AXIS * width, position, attitude, tuple(points))


def strokes(
    ends: Iterable[Vec3], colour: Colour, width: float, position: Vec3, attitude: Quat = IDENTITY
) -> Shape:
    """Separate lines, each between two of the points."""
    return Shape(Form.LINE_LIST, colour, X_AXIS * width, position, attitude, tuple(ends))


def sheet(corners: Points, colour: Colour, position: Vec3, attitude: Quat = IDENTITY) -> Shape:
    """A flat polygon. Only with a colour for each point does RViz show both its sides."""
    points = tuple(fan(corners))
    return Mesh(points, (colour,) * len(points)).at(position, attitude)


def arrow(tail: Vec3, vector: Vec3, colour: Colour, width: float) -> Shape:
    head = min(4 * width, vector.length() / 2)
    return Shape(Form.ARROW, colour, Vec3(width, 2.4 * width, head), tail, points=(ZERO, vector))


def ball(centre: Vec3, diameter: float, colour: Colour) -> Shape:
    return Shape(Form.SPHERE, colour, UNSCALED * diameter, centre)


def text(words: str, position: Vec3, height: float, colour: Colour) -> Shape:
    space = 0.4 * height
    return Shape(Form.TEXT, colour, Vec3(space, 0.0, height), position, text=words)


def fan(corners: Points) -> Iterator[Vec3]:
    """The triangles of a convex polygon."""
    for second, third in itertools.pairwise(corners[1:]):
        yield from (corners[0], second, third)


def outline(corners: Points) -> Iterator[Vec3]:
    """The sides of a polygon, for `strokes`."""
    return itertools.chain.from_iterable(itertools.pairwise((*corners, corners[0])))


def ring(x: float, radius: float, sides: int, z: float = 0.0) -> Points:
    """The corners of a regular polygon, square to the x axis."""
    angles = (math.tau * (index + 0.5) / sides for index in range(sides))
    return tuple(Vec3(x, radius * math.sin(each), z + radius * math.cos(each)) for each in angles)


def rectangle(x: float, half_width: float, half_height: float, z: float = 0.0) -> Points:
    """Square to the x axis."""
    signs = ((1, 1), (-1, 1), (-1, -1), (1, -1))
    return tuple(Vec3(x, left * half_width, z + up * half_height) for left, up in signs)


@functools.lru_cache(maxsize=128)
def box_edges(size: Vec3) -> Points:
    back, front = (rectangle(side * size.x / 2, size.y / 2, size.z / 2) for side in (-1, 1))
    return (*outline(back), *outline(front), *itertools.chain(*zip(back, front, strict=True)))
