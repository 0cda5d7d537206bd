"""Scoring each change of a plane's target, as `samp-se sim` scores a case."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from samp_se_autopilot.flight.state import LateralMode, VerticalMode, heading_from_yaw
from samp_se_autopilot.flight.status import FlightStatus, Mode
from samp_se_autopilot.report.columns import Array
from samp_se_autopilot.report.flight_targets import Flown, Following
from samp_se_autopilot.report.run import worst
from samp_se_autopilot.report.timeline import Timed, Timeline
from samp_se_autopilot.sim.flight_score import (
    ALTITUDE_BAND_M,
    HEADING_BAND_DEG,
    PATH_BAND_M,
    FlightScore,
)
from samp_se_autopilot.sim.response import STEADY_S, outcome_of, response

_BANDS = (ALTITUDE_BAND_M, HEADING_BAND_DEG)
_BRIEFEST_S = 0.2  # targets that are set closer together than this are one change
_MOST_SAMPLES = 1_000_000  # evenly spaced ones, however long the gaps between states
_UNSCORED = FlightScore._make([math.nan] * len(FlightScore._fields))._replace(
    outcome="not scored", message=""
)


class Step(NamedTuple):
    time: float
    is_change: bool  # or else it only holds what it had
    score: FlightScore  # whose id says what was asked; NaN where it could not be measured


class _Orders(NamedTuple):
    """In words, for each axis."""

    vertical: str
    lateral: str

    @staticmethod
    def of(status: FlightStatus) -> _Orders | None:
        altitude, yaw, mode = status.target_altitude, status.target_yaw, status.lateral_mode
        if status.mode == Mode.DISENGAGED:
            return None
        if mode > LateralMode.TRACK:
            is_route = mode in (LateralMode.ROUTE, LateralMode.CIRCLE)
            lateral = f"{'route' if is_route else 'approach to'} {status.path}"
            if not is_route or status.vertical_mode == VerticalMode.ROUTE:
                return _Orders("", lateral)
        elif yaw is None:
            return None
        else:
            heading = round(heading_from_yaw(yaw, status.heading_convention), 1) % 360
            lateral = f"{mode.name.lower()} {heading:g}°"
        return None if altitude is None else _Orders(f"{round(altitude, 1):g} m", lateral)


def steps(
    flown: Flown,
    followed: Following,
    timeline: Timeline,
    statuses: Sequence[Timed],
    command_rates: tuple[Array, Array],
) -> Iterator[Step]:
    """Each lasts until the next, a disengagement or a jump in time.

    `command_rates` are times, and the size of the command at each, in degrees a second.
    """
    off_path = followed.off_course * HEADING_BAND_DEG / PATH_BAND_M
    lateral = np.where(followed.is_on_path, off_path, followed.heading_error_deg)
    errors = np.array([flown.position.z - followed.target_altitude, lateral])
    angles, time = abs(flown.angles_deg), timeline.time
    jumps = set(timeline.jumps.tolist())
    before, was_stepped, last_end = None, [True, True], -1
    for start, end, orders in _stretches(timeline, statuses):
        if start != last_end or start in jumps:
            before, was_stepped = None, [True, True]
        # An axis whose own step is still under way goes on being scored.
        is_stepped = [
            bool(before and before[axis] != orders[axis])
            or (was_stepped[axis] and abs(errors[axis, start]) > _BANDS[axis])
            for axis in range(2)
        ]
        before, was_stepped, last_end = orders, is_stepped, end
        if followed.is_on_path[start]:  # its targets move, so there is nothing to overshoot
            is_change, is_stepped = True, [False, False]
        else:
            is_change = any(is_stepped)
        duration = time[end - 1] - time[start]
        if duration < _BRIEFEST_S:
            continue
        period = max(timeline.period, duration / _MOST_SAMPLES)
        even = np.arange(time[start], time[end - 1] + period / 2, period)
        samples = np.searchsorted(time, even - period / 2).clip(start, end - 1)
        score = _score(errors[:, samples], 1 / period, is_stepped, is_last=end == len(time))
        first, last = np.searchsorted(command_rates[0], (time[start], time[end - 1] + period / 2))
        pitch, bank, slip = angles[:, start:end].max(axis=1).tolist()
        is_level = not (is_stepped[0] or followed.is_on_path[start])
        altitudes = flown.position.z[start:end]
        yield Step(
            float(time[start]),
            is_change,
            score._replace(
                id=", ".join(filter(None, orders)),
                excursion_m=float(abs(altitudes - altitudes[0]).max()) if is_level else 0.0,
                pitch_deg=pitch,
                bank_deg=bank,
                slip_deg=slip,
                rate_deg_per_s=worst(command_rates[1][first:last].tolist()),
            ),
        )


def _stretches(timeline: Timeline, statuses: Sequence[Timed]) -> Iterator[tuple[int, int, _Orders]]:
    """The states from one to before another, over which the orders stay the same."""
    orders = [_Orders.of(each.message) for each in statuses]
    distinct = list(dict.fromkeys([None, *orders]))
    numbers = {each: number for number, each in enumerate(distinct)}
    in_force = timeline.in_force(statuses, [numbers[each] for each in orders], 0)
    starts = sorted({0, *(np.flatnonzero(np.diff(in_force)) + 1).tolist(), *timeline.jumps})
    for start, end in zip(starts, [*starts[1:], len(timeline)], strict=True):
        if given := distinct[in_force[start]]:
            yield start, end, given


def _score(errors: Array, rate_hz: float, is_stepped: list[bool], is_last: bool) -> FlightScore:
    """A step is scored on the axes that were stepped, and a hold on both."""
    errors = errors[:, (abs(errors) < 1e100).all(axis=0)]
    if not errors.size:
        return _UNSCORED
    responses = [
        response(errors[axis].tolist(), max(rate_hz, 1 / STEADY_S), _BANDS[axis], is_stepped[axis])
        for axis in range(2)
        if is_stepped[axis] or not any(is_stepped)
    ]
    duration = errors.shape[1] / rate_hz
    outcome, settle, settle_own = outcome_of(responses, duration)
    if outcome == "unsettled" and not is_last:
        outcome = "interrupted"
    # The last seconds of a short step are still its approach.
    is_steady = min(settle, settle_own) <= duration - STEADY_S or outcome == "unsettled"
    return _UNSCORED._replace(
        outcome=outcome,
        settle_s=settle,
        settle_own_s=settle_own,
        overshoot=max(each.overshoot for each in responses),
        steady_error=worst(each.steady_error for each in responses) if is_steady else math.nan,
        rms_altitude_error_m=float(np.sqrt(np.mean(errors[0] ** 2))),
        worst_altitude_error_m=float(abs(errors[0]).max()),
        worst_heading_error_deg=float(abs(errors[1]).max()),
    )
