"""All the vehicles in a namespace, as one picture that follows one of them."""

from __future__ import annotations

import re
from collections.abc import Mapping

from samp_se_autopilot.display.inbox import Moment
from samp_se_autopilot.display.models import DART
from samp_se_autopilot.display.plane import Plane
from samp_se_autopilot.display.settings import VisualizerSettings
from samp_se_autopilot.display.shapes import AMBER, STEEL, WHITE, Picture, Shape
from samp_se_autopilot.display.ship import Ship
from samp_se_autopilot.display.vehicle import Fix, Vehicle
from samp_se_autopilot.display.viewpoint import Viewpoint
from samp_se_autopilot.geometry import IDENTITY, ZERO

KINDS: tuple[type[Vehicle], ...] = (Plane, Ship)
NEAR = 8  # of the other vehicles, so many have a shape, a trail and a name
SHORT_TRAIL = 40  # points
NOWHERE = Viewpoint(ZERO, IDENTITY, standoff=60.0)


class Scene:
    """Namespaces are absolute, with no / at the end: the root is empty."""

    def __init__(self, namespace: str) -> None:
        self.namespace = namespace
        self.vehicles: dict[str, Vehicle] = {}  # in the order found
        self.present: dict[Vehicle, Fix] = {}  # those whose states are coming
        self.followed: Vehicle | None = None
        self.view = NOWHERE
        self._now = Moment()
        self._jumps = 0

    def enrol(self, kinds: Mapping[str, type[Vehicle]]) -> None:
        """Keep a vehicle in each of these namespaces, and no other."""
        kept = {name: each for name, each in self.vehicles.items() if kinds.get(name) is type(each)}
        found = sorted(kinds.keys() - kept.keys(), key=_natural_order)
        self.vehicles = kept | {name: kinds[name](name) for name in found}

    def name(self, vehicle: Vehicle) -> str:
        return vehicle.namespace.removeprefix(self.namespace).lstrip("/")

    def advance(self, real_time: float, settings: VisualizerSettings) -> None:
        """Take in what has been heard since the last call."""
        now = Moment(real_time, self._now.flown)
        steps = {v: v.advance(now, settings.trail_duration) for v in self.vehicles.values()}
        self._now = Moment(real_time, now.flown + max(steps.values(), default=0.0))
        # In a bag, one that has left still has its topic, and only falls silent.
        self.present = {v: v.fix for v in steps if v.fix and not now.is_long_after(v.heard)}

        chosen = self.named(settings.follow) or next(iter(self.present), None)
        if not chosen:
            return  # the last picture stays, as at the end of a bag
        if (chosen, chosen.jumps) == (self.followed, self._jumps):
            self.view = self.view.following(chosen.viewpoint(self.view, now), steps[chosen])
        else:
            self.view, self._jumps = chosen.viewpoint(None, now), chosen.jumps
        self.followed = chosen

    def named(self, name: str) -> Vehicle | None:
        """By its namespace: absolute, or relative to the scene's."""
        namespace = name if name.startswith("/") else f"{self.namespace}/{name}"
        vehicle = self.vehicles.get(namespace.rstrip("/"))
        return vehicle if vehicle in self.present else None

    def picture(self) -> Picture:
        followed, view = self.followed, self.view
        if not followed:
            waiting = f"waiting for a vehicle in {self.namespace or '/'}"
            return {"waiting": view.caption([(waiting, STEEL)], below=0.0)}
        name = self.name(followed)
        return {
            "vehicle": followed.body(),
            "trail": followed.trail.shapes(WHITE.faded(0.45), followed.TRAIL_WIDTH_M),
            **followed.reasoning(view, self._now, f"{name}, " if name else ""),
            "others": self._others(view),
            "gone": [] if self.present else [view.label("no more states", view.position, AMBER, 5)],
        }

    def _others(self, view: Viewpoint) -> list[Shape]:
        others = [each for each in self.present.items() if each[0] is not self.followed]
        others.sort(key=lambda each: (each[1].position - view.position).length())
        shapes = [DART.at(fix.position, fix.attitude) for _, fix in others[NEAR:]]
        for vehicle, fix in others[:NEAR]:
            shapes += vehicle.body()
            shapes += vehicle.trail.shapes(STEEL.faded(0.6), vehicle.TRAIL_WIDTH_M, SHORT_TRAIL)
            shapes.append(view.label(self.name(vehicle), fix.position + view.up * 3, AMBER))
        return shapes


def _natural_order(namespace: str) -> list[str]:
    """A namespace comes before those below it, and pilot_2 before pilot_10."""
    return [part.zfill(20) for part in re.findall(r"\d+|\D+", namespace)]
