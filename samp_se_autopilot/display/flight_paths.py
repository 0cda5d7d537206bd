"""Routes and approaches."""

from __future__ import annotations

import math

from samp_se_autopilot.display.shapes import (
    AMBER,
    GREEN,
    MAGENTA,
    STEEL,
    WHITE,
    Shape,
    ball,
    line,
    outline,
    rectangle,
    sheet,
    strokes,
)
from samp_se_autopilot.display.viewpoint import Viewpoint
from samp_se_autopilot.flight.approach import TOLERANCE
from samp_se_autopilot.flight.lines import Line
from samp_se_autopilot.flight.navigation import Runway, Waypoints
from samp_se_autopilot.flight.state import LateralMode, yaw_from_heading
from samp_se_autopilot.flight.status import FlightStatus
from samp_se_autopilot.geometry import X_AXIS, ZERO, Quat, Vec3, clamp, is_finite
from samp_se_autopilot.sim.flight_score import PATH_BAND_M

WAYPOINTS_AHEAD = 50
WAYPOINTS_NAMED = 5
HOOPS = 12
HOOP_SPACING_M = 150.0
RUNWAY_M = Vec3(600.0, 45.0, 0.0)  # only a threshold is charted, so this is a likeness


def route(waypoints: Waypoints, status: FlightStatus, view: Viewpoint) -> list[Shape]:
    """The legs just flown, and those to come. The next few waypoints stand on posts."""
    if not waypoints:
        return []
    active = int(clamp(status.waypoint or len(waypoints), 1, len(waypoints))) - 1
    anchor = waypoints[active]
    legs = [each - anchor for each in waypoints[max(active - 2, 0) : active + WAYPOINTS_AHEAD]]
    if not active and status.lateral_mode == LateralMode.ROUTE:  # it starts where the plane is
        legs.insert(0, view.position - anchor)
    shapes = [line(legs, MAGENTA, 0.3, anchor), line(legs, MAGENTA.faded(0.2), PATH_BAND_M, anchor)]
    first = max(active - 1, 0)  # the plane turns before a corner, so it has not yet passed that
    for index, point in enumerate(waypoints[first : active + WAYPOINTS_NAMED], start=first):
        size, words = view.scale_at(point), str(index + 1)
        if index == active:
            words += f": {(point - view.position).length():.0f} m to go"
        shapes += [
            ball(point, 0.45 * size, MAGENTA),
            line((ZERO, Vec3(0.0, 0.0, -point.z)), MAGENTA.faded(0.45), 0.06 * size, point),
            view.label(words, point, MAGENTA),
        ]
    return shapes


def approach(
    runway: Runway, decision_height: float, status: FlightStatus, view: Viewpoint
) -> list[Shape]:
    """Hoops down the glide slope, as large as the tolerance at the decision height."""
    threshold = runway.threshold
    if not (is_finite(threshold, (runway.heading_deg,)) and 0.1 < runway.glide_slope_deg < 90):
        return []
    course = yaw_from_heading(runway.heading_deg)
    facing, slope = (
        Quat.from_euler(0.0, 0.0, course),
        math.tan(math.radians(runway.glide_slope_deg)),
    )

    def on_slope(distance: float) -> Vec3:
        return Vec3(-distance, 0.0, distance * slope)

    def hoop(distance: float) -> list[Vec3]:
        return list(outline(rectangle(-distance, TOLERANCE, TOLERANCE, distance * slope)))

    # They stay put, and the nearest to the plane are the ones drawn.
    deciding, out = decision_height / slope, -Line(threshold, course).locate(view.position)[0]
    last = math.ceil((out - deciding) / HOOP_SPACING_M) - 1
    if status.lateral_mode == LateralMode.DOWNWIND:
        last = max(last + HOOPS // 2, HOOPS)
    numbers = range(max(last - HOOPS, 0) + 1, last + 1)
    hoops = [end for each in numbers for end in hoop(deciding + each * HOOP_SPACING_M)]
    centre_line = ZERO, on_slope(deciding + (max(last, 0) + 1) * HOOP_SPACING_M)
    decision = threshold + facing.rotate(on_slope(deciding) + Vec3(0.0, 0.0, TOLERANCE))
    return [
        *_runway(threshold, facing),
        line(centre_line, GREEN.faded(0.6), 0.3, threshold, facing),
        strokes(hoops, GREEN.faded(0.85), 0.45, threshold, facing),
        strokes(hoop(deciding), AMBER, 0.9, threshold, facing),
        view.label(f"{status.path}: decide at {decision_height:.0f} m", decision, AMBER, 2.4),
    ]


def _runway(threshold: Vec3, facing: Quat) -> list[Shape]:
    length, half = RUNWAY_M.x, RUNWAY_M.y / 2
    corners = Vec3(0, half, 0), Vec3(length, half, 0), Vec3(length, -half, 0), Vec3(0, -half, 0)
    dashes = [X_AXIS * x for x in range(30, int(length), 30)][:-1]
    return [
        sheet(corners, STEEL.faded(0.5), threshold, facing),
        strokes((*outline(corners), *dashes), WHITE, 1.2, threshold, facing),
    ]
