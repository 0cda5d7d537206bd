"""How well a plane answered a step."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from samp_se_autopilot.geometry import Quat, Vec3, wrap_angle
from samp_se_autopilot.sim.flight_case import FlightCase

ALTITUDE_BAND_M = 2.0
HEADING_BAND_DEG = 1.0
OFFSET_BANDS = 5  # coming to rest this many bands from the target still counts as finishing
STEADY_S = 10.0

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
    outcome: str  # settled; offset (at rest near the target); unsettled; crashed; failed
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


class _Response(NamedTuple):
    settle_s: float
    settle_own_s: float
    overshoot: float
    steady_error: float
    is_near: bool


class FlightScorer:
    """Is shown every frame after the step."""

    def __init__(self, case: FlightCase) -> None:
        self._case, self._target = case, case.stepped_target
        self._altitude_errors: list[float] = []
        self._heading_errors: list[float] = []
        self._pitch = self._bank = self._slip = self._rate = 0.0

    def observe(self, position: Vec3, attitude: Quat, velocity: Vec3) -> None:
        roll, pitch, yaw = attitude.euler()
        forward, left, _ = attitude.unrotate(velocity)
        self._altitude_errors.append(position.z - self._target.altitude)
        error = math.degrees(wrap_angle(yaw - self._target.yaw))
        self._heading_errors.append(error)
        self._pitch, self._bank = max(self._pitch, abs(pitch)), max(self._bank, abs(roll))
        self._slip = max(self._slip, abs(math.atan2(left, forward)))

    def observe_command(self, rates: Vec3) -> None:
        self._rate = max(self._rate, rates.length())

    def score(self, crashed: bool) -> FlightScore:
        case, altitudes = self._case, self._altitude_errors or [0.0]
        responses = []  # a step is scored on the axis that was stepped
        if case.climb_m or not case.turn_left_deg:
            responses.append(self._response(altitudes, ALTITUDE_BAND_M, case.climb_m))
        if case.turn_left_deg or not case.climb_m:
            headings = self._heading_errors or [0.0]
            responses.append(self._response(headings, HEADING_BAND_DEG, case.turn_left_deg))

        settle = math.inf if crashed else max(each.settle_s for each in responses)
        settle_own = math.inf if crashed else max(each.settle_own_s for each in responses)
        if crashed:
            outcome = "crashed"
        elif settle < math.inf:
            outcome = "settled"
        elif settle_own <= case.duration_s - STEADY_S and all(each.is_near for each in responses):
            outcome = "offset"
        else:
            outcome = "unsettled"
        return FlightScore(
            case.id,
            outcome,
            settle,
            settle_own,
            max(each.overshoot for each in responses),
            max((each.steady_error for each in responses), key=abs),
            0.0 if case.climb_m else max(abs(each - altitudes[0]) for each in altitudes),
            math.degrees(self._pitch),
            math.degrees(self._bank),
            math.degrees(self._slip),
            math.degrees(self._rate),
        )

    def _response(self, errors: Sequence[float], band: float, step: float) -> _Response:
        steady = statistics.fmean(errors[-round(STEADY_S * self._case.fps) :])
        return _Response(
            settle_s=self._settling_time(errors, 0.0, band),
            settle_own_s=self._settling_time(errors, steady, band),
            overshoot=_overshoot(errors) if step else 0.0,
            steady_error=steady,
            is_near=abs(steady) <= OFFSET_BANDS * band,
        )

    def _settling_time(self, errors: Sequence[float], centre: float, band: float) -> float:
        outside = (i for i in reversed(range(len(errors))) if abs(errors[i] - centre) > band)
        last = next(outside, 0)
        return math.inf if last == len(errors) - 1 else last / self._case.fps


def _overshoot(errors: Sequence[float]) -> float:
    """The furthest beyond the target. A half turn may go either way, so it counts from half way."""
    half_way = next((i for i, e in enumerate(errors) if abs(e) <= abs(errors[0]) / 2), None)
    if half_way is None:
        return 0.0
    came_from = math.copysign(1.0, errors[max(0, half_way - 1)])
    return max(0.0, max(-came_from * error for error in errors[half_way:]))
