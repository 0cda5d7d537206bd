"""Joining a recorded route, and flying it backwards."""

from __future__ import annotations

import itertools

from samp_se_autopilot.docking.state import Berth, Waypoint
from samp_se_autopilot.geometry import X_AXIS, ZERO, Vec3, clamp, distance_to_segment

ON_ROUTE_M = 3.0


def joined(berth: Berth, face: Vec3) -> Berth:
    """For a connector at this place in the dock's frame: it need not go out to come in."""
    points = [*[waypoint.position for waypoint in berth.route], ZERO]
    distances = [distance_to_segment(face, *leg) for leg in itertools.pairwise(points)]
    nearest = min(distances, default=ON_ROUTE_M)
    return berth._replace(passed=distances.index(nearest) + 1 if nearest < ON_ROUTE_M else 0)


def last_height(berth: Berth, usual: float) -> float:
    """Of the approach point at the end of a route, which may be under a roof."""
    return clamp(berth.route[-1].position.x, 1.0, usual)


def outward(berth: Berth, usual_height: float, creep: float) -> Berth:
    """The same legs at the same speeds, from the dock's face."""
    if not berth.route:
        return berth
    inward = [*berth.route, Waypoint(X_AXIS * last_height(berth, usual_height))]
    limits = [berth.route[0].speed, *[waypoint.speed for waypoint in berth.route]]
    points = [each._replace(speed=limit) for each, limit in zip(inward, limits, strict=True)]
    if (points[-1].position - points[-2].position).length() < 0.5:
        del points[-1]
    first = Waypoint(ZERO, speed=min(creep, limits[-1]))
    return Berth(berth.attitude, (first, *reversed(points)), passed=1)
