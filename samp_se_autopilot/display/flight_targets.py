"""The altitude and the heading that a plane is to fly, and the wind that it flies in."""

from __future__ import annotations

import math

from samp_se_autopilot.display.shapes import (
    CYAN,
    GREEN,
    MAGENTA,
    STEEL,
    WHITE,
    Points,
    Shape,
    arrow,
    line,
    outline,
    rectangle,
    sheet,
    strokes,
)
from samp_se_autopilot.display.viewpoint import Viewpoint
from samp_se_autopilot.flight.settings import ClassicSettings
from samp_se_autopilot.flight.state import PlaneState, heading_from_yaw, yaw_from_heading
from samp_se_autopilot.flight.status import FlightStatus
from samp_se_autopilot.geometry import X_AXIS, Y_AXIS, Z_AXIS, ZERO, Quat, Vec3
from samp_se_autopilot.sim.flight_score import ALTITUDE_BAND_M, HEADING_BAND_DEG

COMPASS_M = 15.0  # its radius
GATE_AHEAD_M = 220.0
DECK_HALF_WIDTH_M = 9.0
LIGHTEST_WIND = 0.5  # m/s


def _on_compass(yaw: float, radius: float = COMPASS_M) -> Vec3:
    return Vec3(math.cos(yaw), math.sin(yaw), 0.0) * radius


def _dial() -> Points:
    yaws = [math.radians(each) for each in range(0, 360, 10)]
    ticks = [(yaw, 0.95 if index % 3 else 0.88) for index, yaw in enumerate(yaws)]
    ends = [_on_compass(yaw, COMPASS_M * share) for yaw, inner in ticks for share in (inner, 1)]
    return (*outline(tuple(map(_on_compass, yaws))), *ends)


DIAL = _dial()


def heading(state: PlaneState, status: FlightStatus | None, view: Viewpoint) -> list[Shape]:
    """A compass round the plane, with a mark for the nose and a pointer for the target."""
    centre, nose = state.position, state.attitude.euler()[2]
    shapes = [
        strokes(DIAL, STEEL.faded(0.8), 0.11, centre),
        line((_on_compass(nose, 8.0), _on_compass(nose)), WHITE, 0.14, centre),
    ]
    for letter, degrees in zip("NESW", range(0, 360, 90), strict=True):
        place = centre + _on_compass(yaw_from_heading(degrees), 0.78 * COMPASS_M)
        shapes.append(view.label(letter, place, STEEL, lines_above=0))
    if status and (yaw := status.target_yaw) is not None:
        pointer = Vec3(4.5, 0, 0), Vec3(0, 1.3, 0), Vec3(0, -1.3, 0)
        degrees = round(heading_from_yaw(yaw, status.heading_convention)) % 360
        shapes += [
            sheet(pointer, MAGENTA, centre + _on_compass(yaw), Quat.from_euler(0.0, 0.0, yaw)),
            view.label(f"{degrees:03}", centre + _on_compass(yaw, COMPASS_M + 6), MAGENTA, 0.8),
        ]
    return shapes


def altitude(
    state: PlaneState, status: FlightStatus, classic: ClassicSettings, view: Viewpoint
) -> list[Shape]:
    """A strip at the target altitude, along the target heading, to a gate.

    The gate is the classic law's two capture windows. Other laws have none, and for them it
    is the bands within which a flight is scored as settled.
    """
    if (target := status.target_altitude) is None:
        return []
    window, window_deg = ALTITUDE_BAND_M, HEADING_BAND_DEG
    if status.controller == "classic":
        window, window_deg = classic.altitude_window, classic.heading_window_deg
    yaw = state.attitude.euler()[2] if status.target_yaw is None else status.target_yaw
    start, facing = state.position._replace(z=target), Quat.from_euler(0.0, 0.0, yaw)
    half_width = GATE_AHEAD_M * math.tan(math.radians(min(window_deg, 60.0)))
    gate = rectangle(GATE_AHEAD_M, half_width, window)
    end, side = X_AXIS * GATE_AHEAD_M, Y_AXIS * DECK_HALF_WIDTH_M
    first = X_AXIS * (COMPASS_M + 10)
    deck = first + side, end + side, end - side, first - side
    rungs = [X_AXIS * x + each for x in range(60, int(GATE_AHEAD_M), 40) for each in (side, -side)]
    level = end + Y_AXIS * half_width, end - Y_AXIS * half_width
    beside = end + Y_AXIS * 32  # clear of a waypoint's label, which is often straight ahead
    drop = Z_AXIS * (state.position.z - target)
    return [
        sheet(deck, CYAN.faded(0.1), start, facing),
        strokes((*outline(deck), *rungs), CYAN.faded(0.55), 0.16, start, facing),
        line((drop, ZERO, first), CYAN.faded(0.55), 0.12, start, facing),
        sheet(gate, CYAN.faded(0.07), start, facing),
        strokes((*outline(gate), *level), CYAN, 0.45, start, facing),
        view.label(f"{target:.0f} m +/-{window:.0f}", start + facing.rotate(beside), CYAN, 0.7),
    ]


def wind(velocity: Vec3, view: Viewpoint) -> list[Shape]:
    """An arrow that blows onto the compass."""
    if not LIGHTEST_WIND < (speed := velocity.length()) < math.inf:
        return []
    way, length = velocity / speed, 3 + 1.6 * math.sqrt(speed)
    tail = view.position - way * (COMPASS_M + 1 + length)
    return [
        arrow(tail, way * length, GREEN, 0.55),
        view.label(f"wind {speed:.0f} m/s", tail + way * (length / 3), GREEN, 1.6),
    ]
