"""Dryden turbulence, with the scales and intensities of MIL-F-8785C.

The filters are advanced by their exact solutions, so the statistics do not depend on the time
step. Their states have unit variance, so height, airspeed and severity may change at any moment.
"""

from __future__ import annotations

import random
from bisect import bisect_right
from math import ceil, exp, expm1, pi, sqrt
from typing import NamedTuple

from samp_se_autopilot.geometry import Triple, clamp
from samp_se_autopilot.wind.settings import Severity

FOOT = 0.3048  # m; the standard's tables are in feet
LONGEST_PART = 0.3  # of a step, in scale lengths
MOST_PARTS = 16
OF_FIRST, OF_SECOND = sqrt(1.5), (1 - sqrt(3)) / sqrt(2)  # the two lags' shares in `_Across`

WIND_AT_20_FT = {"light": 25.0, "moderate": 50.0, "severe": 75.0}
HEIGHTS_FT = (500, 1750, 3750, 7500, 15000, 25000, 35000, 45000, 55000, 65000, 75000, 80000)
INTENSITIES_ALOFT = {
    "light": (6.6, 6.9, 7.4, 6.7, 4.6, 2.7, 0.4, 0.0, 0.0, 0.0, 0.0, 0.0),
    "moderate": (8.6, 9.6, 10.6, 10.1, 8.0, 6.6, 5.0, 4.2, 2.7, 0.0, 0.0, 0.0),
    "severe": (15.6, 17.6, 23.0, 23.6, 22.1, 20.0, 16.0, 15.1, 12.1, 7.9, 6.2, 5.1),
}


class Scales(NamedTuple):
    """Lengths in metres, and standard deviations in m/s."""

    horizontal_length: float
    vertical_length: float
    horizontal_intensity: float
    vertical_intensity: float


def scales(severity: Severity, height: float) -> Scales:
    feet = clamp(height / FOOT, 10.0, HEIGHTS_FT[-1])
    low = 0.1 * WIND_AT_20_FT[severity]
    if feet <= 1000:
        squeeze = 0.177 + 0.000823 * feet
        long, tall, horizontal, vertical = feet / squeeze**1.2, feet, low / squeeze**0.4, low
    else:
        row, column = INTENSITIES_ALOFT[severity], bisect_right(HEIGHTS_FT[:-1], feet)
        below, above = HEIGHTS_FT[column - 1 : column + 1]
        aloft = row[column - 1] + (row[column] - row[column - 1]) * (feet - below) / (above - below)
        blend = min(1.0, (feet - 1000) / 1000)
        long = tall = 1000 + 750 * blend
        horizontal = vertical = low + blend * (aloft - low)
    return Scales(long * FOOT, tall * FOOT, horizontal * FOOT, vertical * FOOT)


class _Along:
    """The spectrum 1 / (1 + τs): of the air along the path, and of roll."""

    def __init__(self, generator: random.Random) -> None:
        self._gauss = generator.gauss
        self._value = self._gauss(0.0, 1.0)

    def advance(self, lengths: float) -> float:
        """`lengths` is the distance flown, in scale lengths."""
        fresh = sqrt(-expm1(-2.0 * lengths))
        self._value = exp(-lengths) * self._value + self._gauss(0.0, fresh)
        return self._value


class _Across:
    """The spectrum (1 + √3 τs) / (1 + τs)², as two lags in series, and its slope over the plane."""

    def __init__(self, generator: random.Random) -> None:
        self._gauss = generator.gauss
        self._first = self._gauss(0.0, 1.0)
        self._second = (self._first + self._gauss(0.0, 1.0)) / 2.0
        self._value, self._slope = OF_FIRST * self._first + OF_SECOND * self._second, 0.0

    def advance(self, distance: float, length: float, smoothing: float) -> tuple[float, float]:
        """The value, and its change per metre, averaged over the last `smoothing` metres."""
        # The value is exact over any distance, but its slope has to see the eddies go by.
        longest = LONGEST_PART * (length if length < smoothing else smoothing)
        parts = ceil(distance / longest) if distance < MOST_PARTS * longest else MOST_PARTS
        for _ in range(parts if distance > 1e-6 else 0):
            before, part = self._value, distance / parts
            self._fly(part / length)
            # This gain gives the slope its full variance, some of which a step averages away.
            gain = sqrt(-expm1(-2.0 * part / smoothing) / (2.0 * part * smoothing))
            self._slope = self._slope * exp(-part / smoothing) + gain * (self._value - before)
        return self._value, self._slope

    def _fly(self, lengths: float) -> None:
        kept, lost = exp(-lengths), -expm1(-2.0 * lengths)
        # The noise's covariance is what keeps the states' own at [[1, ½], [½, ½]].
        shared = lost / 2.0 - kept * kept * lengths
        alone = shared - (kept * lengths) ** 2 - shared * shared / lost
        noise = self._gauss(0.0, sqrt(lost))
        self._second = kept * (self._second + lengths * self._first) + noise * shared / lost
        self._second += self._gauss(0.0, sqrt(alone) if alone > 0.0 else 0.0)
        self._first = kept * self._first + noise
        self._value = OF_FIRST * self._first + OF_SECOND * self._second


class Dryden:
    def __init__(self, generator: random.Random) -> None:
        self._forward, self._roll = _Along(generator), _Along(generator)
        self._left, self._up = _Across(generator), _Across(generator)

    def advance(
        self, severity: Severity, height: float, wingspan: float, distance: float
    ) -> tuple[Triple, Triple]:
        """The air's velocity and rates, forward-left-up, `distance` further through it."""
        long, tall, horizontal, vertical = scales(severity, height)
        left, left_slope = self._left.advance(distance, long, 3.0 * wingspan / pi)
        up, up_slope = self._up.advance(distance, tall, 4.0 * wingspan / pi)
        forward = self._forward.advance(distance / long)
        spanwise = sqrt(tall * wingspan)
        roll = self._roll.advance(2.6 * distance / spanwise) * 1.9 * vertical / spanwise
        velocity = forward * horizontal, left * horizontal, up * vertical
        # The nose meets new air first: rising air lifts it, which is a negative pitch rate.
        return velocity, (roll, -up_slope * vertical, left_slope * horizontal)
