"""Finding a way round boxes."""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Generator, Iterator, Sequence

from samp_se_autopilot.docking.cuboid import Cuboid
from samp_se_autopilot.docking.surroundings import BEHIND_M, ENDLESS_M, MARGIN_M
from samp_se_autopilot.geometry import Vec3, clamp

WIDE_M = 2 * MARGIN_M  # corners lie this far out, which leaves room to round them
FURTHEST_M = 10_000.0  # corners of endless boxes lead nowhere
MAX_LEGS_TRIED = 4000
SEARCH_STEPS = 8  # of a search, in each control step
SEARCH_EVERY = 20  # control steps

type Search = Generator[None, None, list[Vec3] | None]


class Wayfinder:
    """Searches a little in each control step, and again and again, since things move."""

    def __init__(self) -> None:
        self._way: list[Vec3] | None = None
        self._search: Search | None = None
        self._until_search = 0

    def fork(self) -> Wayfinder:
        twin = Wayfinder()
        twin._way = self._way
        return twin

    def points_between(
        self, start: Vec3, goal: Vec3, boxes: Sequence[Cuboid], origin: Vec3
    ) -> list[Vec3] | None:
        """None while no way is known. Between searches, the way moves with `origin`."""
        if is_clear(start, goal, boxes):
            self._way, self._search, self._until_search = None, None, 0
            return []
        self._until_search -= 1
        if self._search is None and self._until_search <= 0:
            moved = [box.moved(-origin) for box in boxes]
            self._search = _confirm_or_search(start - origin, goal - origin, moved, self._way)
        if self._search:
            try:
                for _ in range(SEARCH_STEPS):
                    next(self._search)
            except StopIteration as finished:
                self._way, self._search, self._until_search = finished.value, None, SEARCH_EVERY
        while self._way and self._way[1:] and is_clear(start, origin + self._way[1], boxes):
            self._way = self._way[1:]
        return [origin + point for point in self._way] if self._way else None


def is_clear(start: Vec3, end: Vec3, boxes: Sequence[Cuboid]) -> bool:
    near = [box for box in boxes if box.crossing(start, end, MARGIN_M)]
    return not near or not any(box.crossing(start, end) for box in _with_margins(near, start, end))


def _with_margins(boxes: Sequence[Cuboid], start: Vec3, goal: Vec3) -> list[Cuboid]:
    """Each with its margin, or with as much of that as the two ends leave."""
    rooms = [min(box.outside_by(start), box.outside_by(goal)) - 0.01 for box in boxes]
    return [box.padded(clamp(room, 0.0, MARGIN_M)) for box, room in zip(boxes, rooms, strict=True)]


def way_out(point: Vec3, box: Cuboid) -> Vec3:
    """The nearest place that is well outside a box, for a point that is not."""
    depth = -box.outside_by(point)
    is_column = box.half.x >= ENDLESS_M > box.half.y
    if is_column and depth > BEHIND_M:  # out of it, but not through the dock
        return point + box.axes[1] * (box.half.y - box.local(point)[1] + WIDE_M)
    return point + box.outward(point) * (WIDE_M + depth)


def search(start: Vec3, goal: Vec3, boxes: Sequence[Cuboid]) -> Search:
    """A* over the edges and corners of whichever boxes turn out to be in the way.

    Returns the points to pass between start and goal, or None if there is no way. It yields
    after each small piece of work, so that a control step can do as much as it has time for.
    """
    first = []
    for box in boxes:
        if box.contains(start):
            start = way_out(start, box)
            first = [start]
    barriers = _with_margins(boxes, start, goal)
    reached: dict[Vec3, tuple[float, list[Vec3]]] = {start: (0.0, first)}
    points, unseen = [goal], dict(zip(barriers, boxes, strict=True))
    legs: list[tuple[float, Vec3, Vec3]] = []  # best first; each is checked when it comes up

    def offer(origin: Vec3, end: Vec3) -> None:
        length = reached[origin][0] + (end - origin).length() + (goal - end).length()
        heapq.heappush(legs, (length, origin, end))

    offer(start, goal)
    for _ in range(MAX_LEGS_TRIED):
        if not legs:
            break
        _, origin, end = heapq.heappop(legs)
        if end in reached and end != goal:
            continue
        yield
        length, way = reached[origin]
        blocker = next((each for each in barriers if each.crossing(origin, end)), None)
        if blocker is None and end == goal:
            return way
        if blocker is None:
            reached[end] = (length + (end - origin).length(), [*way, end])
            for point in points:
                offer(end, point)
        elif blocker in unseen:
            for point in _points_round(unseen.pop(blocker).padded(WIDE_M), start, goal):
                yield
                if not any(each.contains(point) for each in barriers):
                    points.append(point)
                    for known in reached:
                        offer(known, point)
    return None


def find(start: Vec3, goal: Vec3, boxes: Sequence[Cuboid]) -> list[Vec3] | None:
    """The whole of `search`, at once."""
    searching = search(start, goal, boxes)
    try:
        while True:
            next(searching)
    except StopIteration as finished:
        way: list[Vec3] | None = finished.value
        return way


def _confirm_or_search(
    start: Vec3, goal: Vec3, boxes: Sequence[Cuboid], known: list[Vec3] | None
) -> Search:
    """A way that is still open is kept, or the ship would waver between two much alike."""
    for leg in itertools.pairwise([start, *(known or ()), goal]):
        yield
        if not is_clear(*leg, boxes):
            return (yield from search(start, goal, boxes))
    return known


def _points_round(box: Cuboid, start: Vec3, goal: Vec3) -> Iterator[Vec3]:
    """Each corner, and on each edge the point that a taut string from start to goal touches."""
    first, last, half = Vec3(*box.local(start)), Vec3(*box.local(goal)), box.half
    for signs in itertools.product((-1.0, 0.0, 1.0), repeat=3):
        if signs.count(0.0) > 1:
            continue
        point = half.times(Vec3(*signs))
        if 0.0 in signs:
            free = signs.index(0.0)
            edge = Vec3(*[float(not sign) for sign in signs])
            before, after = ((each - point).across(edge).length() for each in (first, last))
            along = first[free] + (last[free] - first[free]) * before / (before + after or 1.0)
            point += edge * clamp(along, -half[free], half[free])
        if (point - last).length() < FURTHEST_M + (first - last).length():
            yield box.centre + box.vector(point)
