"""How an error died away after a step."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

OFFSET_BANDS = 5  # coming to rest this many bands from the target still counts as finishing
STEADY_S = 10.0


class Response(NamedTuple):
    settle_s: float
    settle_own_s: float  # about its own final value
    overshoot: float
    steady_error: float
    is_near: bool


def response(errors: Sequence[float], rate_hz: float, band: float, is_step: bool) -> Response:
    """`errors` are evenly spaced, and begin at the step."""
    steady = statistics.fmean(errors[-round(STEADY_S * rate_hz) :])
    return Response(
        settle_s=_samples_to_settle(errors, 0.0, band) / rate_hz,
        settle_own_s=_samples_to_settle(errors, steady, band) / rate_hz,
        overshoot=_overshoot(errors) if is_step else 0.0,
        steady_error=steady,
        is_near=abs(steady) <= OFFSET_BANDS * band,
    )


def outcome_of(responses: Sequence[Response], duration_s: float) -> tuple[str, float, float]:
    """Of all the axes together: the outcome, and the two times to settle."""
    settle = max(each.settle_s for each in responses)
    settle_own = max(each.settle_own_s for each in responses)
    if settle < math.inf:
        return "settled", settle, settle_own
    is_at_rest = settle_own <= duration_s - STEADY_S and all(each.is_near for each in responses)
    return "offset" if is_at_rest else "unsettled", settle, settle_own


def _samples_to_settle(errors: Sequence[float], centre: float, band: float) -> float:
    outside = (i for i in reversed(range(len(errors))) if abs(errors[i] - centre) > band)
    last = next(outside, 0)
    return math.inf if last == len(errors) - 1 else last


def _overshoot(errors: Sequence[float]) -> float:
    """The furthest beyond the target. A half turn may go either way, so it counts from half way."""
    half_way = next((i for i, e in enumerate(errors) if abs(e) <= abs(errors[0]) / 2), None)
    if half_way is None:
        return 0.0
    came_from = math.copysign(1.0, errors[max(0, half_way - 1)])
    return max(0.0, max(-came_from * error for error in errors[half_way:]))
