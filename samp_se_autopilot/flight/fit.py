"""Learning two coefficients from a stream of measurements."""

from __future__ import annotations

from typing import NamedTuple

from samp_se_autopilot.geometry import clamp

NEGLIGIBLE = 0.01  # of the least noise


class Prior(NamedTuple):
    """What is believed of a coefficient before any measurement."""

    value: float
    spread: float
    low: float
    high: float
    drift: float  # how far it may wander from one measurement to the next
    jumps: float = 0.0  # the share of a surprise that is put down to a sudden change in it


class LinearFit:
    """A Kalman filter for `first` and `second` in: measured = first·x + second·y.

    It gauges the noise from its own misses. So it learns within a few states in still air, and
    is slow to be misled in turbulence or on a ragged link. Only `first` may jump.
    """

    def __init__(self, first: Prior, second: Prior, least_noise: float) -> None:
        self.first, self.second = first.value, second.value
        self._priors = first[2:], second[2:]  # as plain tuples, which are quicker to unpack
        self._covariance = first.spread**2, 0.0, second.spread**2
        self._noise, self._least_noise = 0.0, least_noise**2

    def learn(self, x: float, y: float, measured: float, doubt: float = 0.0) -> None:
        """`doubt` is how far this one measurement may be out, beyond the usual noise."""
        miss = measured - self.first * x - self.second * y
        if miss * miss + self._noise < self._least_noise * NEGLIGIBLE:
            return  # as in most of a steady flight
        (low_x, high_x, drift_x, jumps), (low_y, high_y, drift_y, _) = self._priors
        xx, xy, yy = self._covariance
        xx += drift_x * drift_x
        yy += drift_y * drift_y
        along_x, along_y = xx * x + xy * y, xy * x + yy * y
        expected = along_x * x + along_y * y + doubt * doubt
        surprise = miss * miss - expected
        if surprise > 0.0 and jumps and x:
            jump = jumps * surprise
            xx, along_x, expected = xx + jump / (x * x), along_x + jump / x, expected + jump
        self._noise += 0.1 * ((surprise if surprise > 0.0 else 0.0) - self._noise)
        total = expected + self._noise + self._least_noise
        gain_x, gain_y = along_x / total, along_y / total
        first, second = self.first + gain_x * miss, self.second + gain_y * miss
        xx, xy, yy = xx - gain_x * along_x, xy - gain_x * along_y, yy - gain_y * along_y
        if xx <= 0.0 or yy <= 0.0 or xx * yy < xy * xy:  # rounding, after an enormous surprise
            xx, xy, yy = abs(xx) + drift_x * drift_x, 0.0, abs(yy) + drift_y * drift_y
        # Where one is stopped by its bounds, the other must make up for it.
        if not low_y <= second <= high_y:
            bounded = clamp(second, low_y, high_y)
            first, second = first + (bounded - second) * xy / yy, bounded
        if not low_x <= first <= high_x:
            bounded = clamp(first, low_x, high_x)
            first, second = bounded, clamp(second + (bounded - first) * xy / xx, low_y, high_y)
        self.first, self.second, self._covariance = first, second, (xx, xy, yy)
