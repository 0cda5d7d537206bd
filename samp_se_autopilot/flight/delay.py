"""The commands that are on their way to a plane, and how long they take to get there."""

from __future__ import annotations

from bisect import bisect_right
from math import dist
from operator import add

from samp_se_autopilot.geometry import ZERO, Vec3

# Closer together where links are usual, since an error matters more beside a short delay.
CANDIDATES_S = tuple(0.012 * i + 0.0007 * i * i for i in range(32))
USUAL_S = 0.15
KEPT_S = CANDIDATES_S[-1] + 0.6
# rad/s. A command that differs less from the last teaches nothing. Once there has been a
# manoeuvre the bar rises, or the ripple of a long steady turn would add up to outweigh it.
TELLING_CHANGE, HIGHEST_BAR = 0.002, 0.05
SAME_COMMAND = 1e-3  # rad/s
LONGEST_STRETCH_S = 0.25
MEMORY = 0.5  # (rad/s)² of changes in command, about five manoeuvres, outweigh what was known
UPSET_RATIO, UPSET_MISFIT = 4.0, 0.02  # how much better another delay must lately have fitted

Stretch = tuple[float, Vec3]  # seconds, and the rates commanded throughout


def _mixed(rates: Vec3) -> float:
    """All three axes share one delay, so one signal serves. A turn's roll and yaw add up in it."""
    return rates[0] + 0.8 * rates[1] - rates[2]


class CommandLog:
    """Finds the round trip by asking which delay best explains how the plane has turned.

    Times are the plane's own. A command is logged at the time of the state that it answers,
    and is in force from `delay` later until the next one arrives.
    """

    def __init__(self) -> None:
        self.delay = USUAL_S
        self._times, self._rates = [-2 * KEPT_S], [ZERO]
        self._signals, self._angles = [0.0], [0.0]  # mixed rates, and their integral
        self._changed_at = self._learnt_at = -2 * KEPT_S
        self._merged = 1  # how many commands the last entry stands for
        self._bar = TELLING_CHANGE
        self._misfits = [1e-7 * abs(each - USUAL_S) for each in CANDIDATES_S]
        self._recent = self._misfits
        self._last_angles: list[float] = []
        self._last_errors: list[float] = []

    def record(self, time: float, rates: Vec3) -> None:
        """A second command for the same time replaces the first."""
        times, signals = self._times, self._signals
        columns = times, self._rates, signals, self._angles
        if time == times[-1]:
            for column in columns:
                column.pop()
        if time - times[-1] < LONGEST_STRETCH_S and dist(rates, self._rates[-1]) < SAME_COMMAND:
            # One long stretch, at their mean, is quicker to forecast than many short ones.
            self._merged += 1
            (p, q, r), (p0, q0, r0), n = rates, self._rates[-1], self._merged
            mean = self._rates[-1] = Vec3(p0 + (p - p0) / n, q0 + (q - q0) / n, r0 + (r - r0) / n)
            signals[-1] = _mixed(mean)
            return
        self._merged = 1
        signal = _mixed(rates)
        change = abs(signal - signals[-1])
        if change > self._bar:
            self._bar = max(self._bar, min(change / 3, HIGHEST_BAR))
            self._changed_at, kept = time, MEMORY / (MEMORY + change * change)
            self._misfits = [kept * misfit for misfit in self._misfits]
        self._angles.append(self._angles[-1] + signals[-1] * (time - times[-1]))
        times.append(time)
        self._rates.append(rates)
        signals.append(signal)
        if len(times) > 256 and (old := bisect_right(times, time - KEPT_S) - 1) > 0:
            for column in columns:
                del column[:old]

    def in_force(self, start: float, end: float) -> list[Stretch]:
        """What turns the plane between two times."""
        start, end = start - self.delay, end - self.delay
        times, rates, stretches = self._times, self._rates, []
        first = bisect_right(times, start, 1)
        for index in range(first, bisect_right(times, end, first)):
            stretches.append((times[index] - start, rates[index - 1]))
            start, first = times[index], index + 1
        stretches.append((end - start, rates[first - 1]))
        return stretches

    def is_idle(self, time: float) -> bool:
        """Whether all that may be acting on the plane is too slight to learn from."""
        is_steady = time - self._changed_at > CANDIDATES_S[-1]
        return is_steady and self._rates[-1].length() < TELLING_CHANGE

    def learn(self, time: float, dt: float, rates: Vec3, is_trusted: bool) -> None:
        """The plane turned at `rates` for the `dt` up to `time`; if trusted, by commands alone."""
        if time - self._changed_at > CANDIDATES_S[-1]:
            return
        if time - self._learnt_at > 1.5 * dt:
            self._last_angles = self._last_errors = []
        before, angles = self._last_angles or self._angles_at(time - dt), self._angles_at(time)
        seen = _mixed(rates)
        errors = [seen - (now - then) / dt for now, then in zip(angles, before, strict=True)]
        if self._last_errors:
            # Mostly changes count, so that wind and the tail's pull are not taken for a delay.
            pairs = zip(errors, self._last_errors, strict=True)
            self._weigh([(error - 0.8 * last) ** 2 for error, last in pairs], is_trusted)
        self._last_angles, self._last_errors, self._learnt_at = angles, errors, time

    def _weigh(self, misses: list[float], is_trusted: bool) -> None:
        # The law answers a jolt at once, which noise makes look like a delay of under one state.
        misses[:3] = [1.5 * miss for miss in misses[:3]]
        self._misfits = list(map(add, self._misfits, misses))
        self._recent = [0.85 * old + new for old, new in zip(self._recent, misses, strict=True)]
        believed = self._recent[self._misfits.index(min(self._misfits))]
        if is_trusted and believed > UPSET_RATIO * min(self._recent) + UPSET_MISFIT:
            self._misfits = self._recent  # the link has changed, and the past would mislead
        self.delay = self._best_delay()

    def _angles_at(self, time: float) -> list[float]:
        """How far the commands would have turned the plane by then, under each candidate."""
        times, angles, signals, found = self._times, self._angles, self._signals, []
        index = len(times) - 1
        for delay in CANDIDATES_S:
            sent = time - delay
            while index and times[index] > sent:
                index -= 1
            found.append(angles[index] + signals[index] * (sent - times[index]))
        return found

    def _best_delay(self) -> float:
        """The lowest point of a parabola through the best candidate and its neighbours."""
        misfits = self._misfits
        best = misfits.index(min(misfits))
        if not 0 < best < len(misfits) - 1:
            return CANDIDATES_S[best]
        shorter, middle, longer = misfits[best - 1 : best + 2]
        shift = (shorter - longer) / (2 * (shorter + longer - 2 * middle) + 1e-30)
        return CANDIDATES_S[best] + shift * (CANDIDATES_S[best + 1] - CANDIDATES_S[best - 1]) / 2
