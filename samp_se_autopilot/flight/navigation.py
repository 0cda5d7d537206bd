"""Runways and routes by name: the shipped ones, and those in the user's own file."""

from __future__ import annotations

import functools
import itertools
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from samp_se_autopilot.documents import blaming, read_document
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.paths import config_folder
from samp_se_autopilot.settings import InputError, Rule, parse, setting

MAX_WAYPOINTS = 1000
FURTHEST = 1e6  # m from the origin
SHORTEST_LEG = 1.0  # m

Waypoints = tuple[Vec3, ...]


@dataclass(frozen=True)
class Runway:
    threshold: Vec3 = setting(
        description="Where the glide slope meets it: east, north, altitude, m",
        low=-FURTHEST,
        high=FURTHEST,
    )
    heading_deg: float = setting(description="The way to land, by compass", low=-360, high=360)
    glide_slope_deg: float = setting(3.0, "How steeply the approach descends", low=1, high=6)
    description: object = None


@dataclass(frozen=True)
class NavigationFile:
    format: Literal["flight-navigation/1"]
    runways: dict[str, Runway] | None = None
    routes: dict[str, Waypoints] | None = setting(None, low=-FURTHEST, high=FURTHEST)
    description: object = None


class Charts(NamedTuple):
    """Names are in lower case."""

    runways: dict[str, Runway]
    routes: dict[str, Waypoints]

    def runway(self, name: str) -> Runway:
        return self.runways[parse(str, name, "runway", Rule(choices=self.runways.keys))]

    def route(self, text: str) -> Waypoints:
        """A route's name, or its waypoints as `east north altitude; east north altitude`."""
        if (name := text.strip().casefold()) in self.routes:
            return self.routes[name]
        if not re.match(r"[-+\N{MINUS SIGN}.\d]", name):
            allowed = f"{', '.join(self.routes)}, or waypoints as x y z; x y z"
            raise InputError(f"route must be {allowed}, not {text[:40]!r}")
        points = [each.replace(",", " ").split() for each in name.strip(";").split(";")]
        _check_count(len(points), "route")
        return _checked(parse(Waypoints, points, "route", Rule("", -FURTHEST, FURTHEST)), "route")


@functools.cache  # so that no file is read, or found broken, in flight
def load_charts(own_file: str) -> Charts:
    """An entry in the user's file replaces a shipped one of the same name."""
    charts = Charts({}, {})
    own = [Path(own_file).expanduser()] if own_file else []
    for path in (config_folder() / "navigation.yaml", *own):
        with blaming(path):
            content = parse(NavigationFile, read_document(path))
            charts.runways.update(_by_folded_name(content.runways or {}))
            for name, waypoints in _by_folded_name(content.routes or {}).items():
                charts.routes[name] = _checked(waypoints, f"routes.{name}")
    return charts


def _by_folded_name[T](entries: Mapping[str, T]) -> dict[str, T]:
    folded: dict[str, T] = {}
    for written, entry in entries.items():
        if (name := written.strip().casefold()) in folded:
            raise InputError(f"{name} is given twice")
        folded[name] = entry
    return folded


def _check_count(count: int, where: str) -> None:
    if not 1 <= count <= MAX_WAYPOINTS:
        raise InputError(f"{where} must have 1 to {MAX_WAYPOINTS} waypoints, not {count}")


def _checked(waypoints: Waypoints, where: str) -> Waypoints:
    _check_count(len(waypoints), where)
    for index, (start, end) in enumerate(itertools.pairwise(waypoints), start=1):
        if math.dist(start[:2], end[:2]) < SHORTEST_LEG:
            raise InputError(f"{where}[{index}] is at the same place as the waypoint before it")
    return waypoints
