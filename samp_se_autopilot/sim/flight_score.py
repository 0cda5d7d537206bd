"""How well a plane answered a step."""

from __future__ import annotations

import math
from typing import NamedTuple

from samp_se_autopilot.flight.supervisor import FlightSupervisor
from samp_se_autopilot.geometry import Vec3, wrap_angle
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.plane import Plane
from samp_se_autopilot.sim.response import outcome_of, response

ALTITUDE_BAND_M = 2.0
HEADING_BAND_DEG = 1.0
PATH_BAND_M = 3.0

CLEAN_LIMITS = {
    "overshoot": 0.5,
    "steady_error": 0.2,
    "excursion_m": 0.5,
    "pitch_deg": 15.5,
    "bank_deg": 15.5,
    "slip_deg": 5.0,
    "rate_deg_per_s": 45.0,
}


class FlightScore(NamedTuple):
    id: str
    outcome: str  # settled; offset (at rest near the target); unsettled; crashed; refused; failed
    settle_s: float
    settle_own_s: float  # about its own final value
    overshoot: float  # m or degrees
    steady_error: float  # likewise
    excursion_m: float
    pitch_deg: float
    bank_deg: float
    slip_deg: float
    rate_deg_per_s: float
    message: str = ""
    rms_altitude_error_m: float = 0.0
    worst_altitude_error_m: float = 0.0
    worst_heading_error_deg: float = 0.0

    @property
    def finished(self) -> bool:
        return self.outcome in ("settled", "offset")

    @property
    def time_s(self) -> float:
        return self.settle_s

    @property
    def faults(self) -> list[str]:
        """Why the flight is not clean."""
        broken = [name for name, limit in CLEAN_LIMITS.items() if abs(getattr(self, name)) > limit]
        return broken if self.outcome == "settled" else [self.outcome, *broken]


class FlightScorer:
    """Is shown every frame after the step.

    A scripted case is scored against whatever the autopilot is following at the time. Being
    `PATH_BAND_M` beside a route or a centre line then counts as one band of heading.
    """

    def __init__(self, case: FlightCase) -> None:
        self._case, self._target = case, case.stepped_target
        self._is_scripted, self._one_way_s = case.is_scripted, case.round_trip_s / 2
        self._altitude_errors: list[float] = []
        self._heading_errors: list[float] = []
        self._angles = [0.0, 0.0, 0.0]  # pitch, bank and slip, in turn
        self._rate = 0.0

    def observe(self, plane: Plane, autopilot: FlightSupervisor) -> None:
        roll, pitch, yaw = plane.attitude.euler()
        forward, left, _ = plane.attitude.unrotate(plane.velocity)
        self._angles += pitch, roll, math.atan2(left, forward)
        path = None
        if self._is_scripted and autopilot.target:
            self._target, path = autopilot.target, autopilot.guidance.path
        target = self._target
        moved = target.climb_rate * self._one_way_s  # since the state that set it
        if target.is_track:
            yaw = math.atan2(plane.velocity.y, plane.velocity.x)
        self._altitude_errors.append(plane.position.z - target.altitude - moved)
        if path:
            self._heading_errors.append(path.off_course * HEADING_BAND_DEG / PATH_BAND_M)
        else:
            self._heading_errors.append(math.degrees(wrap_angle(yaw - target.yaw)))

    def observe_command(self, rates: Vec3) -> None:
        if (rate := rates.length()) > self._rate:
            self._rate = rate

    def score(self, crashed: bool) -> FlightScore:
        case, altitudes = self._case, self._altitude_errors or [0.0]
        responses = []  # a step is scored on the axis that was stepped
        headings = self._heading_errors or [0.0]
        if case.climb_m or not case.turn_left_deg or self._is_scripted:
            responses.append(response(altitudes, case.fps, ALTITUDE_BAND_M, bool(case.climb_m)))
        if case.turn_left_deg or not case.climb_m or self._is_scripted:
            responses.append(
                response(headings, case.fps, HEADING_BAND_DEG, bool(case.turn_left_deg))
            )

        outcome, settle, settle_own = (
            ("crashed", math.inf, math.inf) if crashed else outcome_of(responses, case.duration_s)
        )
        is_level = not (case.climb_m or self._is_scripted)
        pitch, bank, slip = (math.degrees(max(map(abs, self._angles[i::3]))) for i in range(3))
        return FlightScore(
            case.id,
            outcome,
            settle,
            settle_own,
            max(each.overshoot for each in responses),
            max((each.steady_error for each in responses), key=abs),
            max(abs(each - altitudes[0]) for each in altitudes) if is_level else 0.0,
            pitch,
            bank,
            slip,
            math.degrees(self._rate),
            rms_altitude_error_m=math.hypot(*altitudes) / math.sqrt(len(altitudes)),
            worst_altitude_error_m=max(map(abs, altitudes)),
            worst_heading_error_deg=max(map(abs, headings)),
        )
