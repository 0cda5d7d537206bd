"""The commands that are on their way to a plane, and how long they take to get there."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from math import dist, hypot, inf

from samp_se_autopilot.geometry import ZERO, Triple, Vec3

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

type Stretch = tuple[float, Triple]  # seconds, and the rates commanded throughout


def _mixed(rates: Triple) -> float:
    """All three axes share one delay, so one signal serves. A turn's roll and yaw add up in it."""
    return rates[0] + 0.8 * rates[1] - rates[2]


@dataclass(slots=True)
class _Candidate:
    """A delay, and how well it explains what the plane has done."""

    delay: float
    weight: float  # of its misses
    misfit: float  # over the last few manoeuvres
    recent: float  # over the last few states
    angle: float = 0.0  # that the commands would have turned the plane by, as of the last state
    error: float = 0.0  # in the rate that this gave for the last state


def _candidates() -> list[_Candidate]:
    # The law answers a jolt at once, which noise makes look like a delay of under one state.
    return [
        _Candidate(delay, 1.5 if index < 3 else 1.0, *[1e-7 * abs(delay - USUAL_S)] * 2)
        for index, delay in enumerate(CANDIDATES_S)
    ]


class CommandLog:
    """Finds the round trip by asking which delay best explains how the plane has turned.

    Times are the plane's own. A command is logged at the time of the state that it answers,
    and is in force from `delay` later until the next one arrives.
    """

    def __init__(self) -> None:
        self.delay = USUAL_S
        self._times = [-2 * KEPT_S]
        self._rates: list[Triple] = [ZERO]
        self._signals, self._angles = [0.0], [0.0]  # mixed rates, and their integral
        self._changed_at = self._learnt_at = -2 * KEPT_S
        self._merged = 1  # how many commands the last entry stands for
        self._bar = TELLING_CHANGE
        self._candidates = _candidates()
        self._kept = 1.0  # the share of each misfit that the commands since it was added leave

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
            mean = self._rates[-1] = p0 + (p - p0) / n, q0 + (q - q0) / n, r0 + (r - r0) / n
            signals[-1] = _mixed(mean)
            return
        self._merged = 1
        signal = _mixed(rates)
        change = abs(signal - signals[-1])
        if change > self._bar:
            self._bar = max(self._bar, min(change / 3, HIGHEST_BAR))
            self._changed_at = time
            self._kept *= MEMORY / (MEMORY + change * change)
        self._angles.append(self._angles[-1] + signals[-1] * (time - times[-1]))
        times.append(time)
        self._rates.append(rates[:])  # a plain tuple is quicker to unpack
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

    def mean_in_force(self, start: float, end: float) -> Triple:
        roll = pitch = yaw = 0.0
        for seconds, (p, q, r) in self.in_force(start, end):
            roll, pitch, yaw = roll + p * seconds, pitch + q * seconds, yaw + r * seconds
        return roll / (end - start), pitch / (end - start), yaw / (end - start)

    def is_idle(self, time: float) -> bool:
        """Whether all that may be acting on the plane is too slight to learn from."""
        is_steady = time - self._changed_at > CANDIDATES_S[-1]
        return is_steady and hypot(*self._rates[-1]) < TELLING_CHANGE

    def learn(self, time: float, dt: float, rates: Triple, is_trusted: bool) -> None:
        """The plane turned at `rates` for the `dt` up to `time`; if trusted, by commands alone."""
        if time - self._changed_at > CANDIDATES_S[-1]:
            return
        seen, follows_on = _mixed(rates), time - self._learnt_at <= 1.5 * dt
        self._learnt_at = time
        if not follows_on:
            self._compare(time - dt, dt, seen, counts=False)
            self._compare(time, dt, seen, counts=False)
            return
        best, least_recent = self._compare(time, dt, seen, counts=True)
        if is_trusted and best.recent > UPSET_RATIO * least_recent + UPSET_MISFIT:
            for each in self._candidates:  # the link has changed, and the past would mislead
                each.misfit = each.recent
            best = min(self._candidates, key=lambda each: each.misfit)
        self.delay = self._refined(CANDIDATES_S.index(best.delay))

    def _compare(
        self, time: float, dt: float, seen: float, counts: bool
    ) -> tuple[_Candidate, float]:
        """Bring each candidate up to that time. Returns the best, and the least recent misfit.

        It is one loop because, in rough air, this is the dearest part of every step.
        """
        times, angles, signals = self._times, self._angles, self._signals
        index, kept = len(times) - 1, self._kept
        best, least, least_recent = self._candidates[0], inf, inf
        for each in self._candidates:
            sent = time - each.delay
            while times[index] > sent and index:
                index -= 1
            angle = angles[index] + signals[index] * (sent - times[index])
            error = seen - (angle - each.angle) / dt
            # Mostly changes count, so that wind and the tail's pull are not taken for a delay.
            miss = error - 0.8 * each.error
            each.angle, each.error = angle, error
            if counts:
                miss *= miss * each.weight
                each.misfit = misfit = kept * each.misfit + miss
                each.recent = recent = 0.85 * each.recent + miss
                if misfit < least:
                    best, least = each, misfit
                if recent < least_recent:
                    least_recent = recent
        if counts:
            self._kept = 1.0
        return best, least_recent

    def _refined(self, best: int) -> float:
        """The lowest point of a parabola through the best candidate and its neighbours."""
        if not 0 < best < len(CANDIDATES_S) - 1:
            return CANDIDATES_S[best]
        shorter, middle, longer = self._candidates[best - 1 : best + 2]
        bend = shorter.misfit + longer.misfit - 2.0 * middle.misfit
        shift = (shorter.misfit - longer.misfit) / (2.0 * bend + 1e-30)
        return middle.delay + shift * (longer.delay - shorter.delay) / 2.0
