"""Finding a ship's goals in a bag, and scoring each as `samp-se sim` scores a case."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from samp_se_autopilot import topics
from samp_se_autopilot.docking.contact import FUNNEL_GAP_M
from samp_se_autopilot.docking.goals import Code, EventKind
from samp_se_autopilot.report.columns import Array
from samp_se_autopilot.report.docking_motion import Goal, Relative
from samp_se_autopilot.report.gathering import Recording
from samp_se_autopilot.report.timeline import Timed, Timeline
from samp_se_autopilot.sim.docking_case import Model
from samp_se_autopilot.sim.docking_score import DockingScore

GAME = Model()  # a bag does not say if a scenario changed these

_BEGINNINGS = (EventKind.STARTED, EventKind.UNDOCKING)
_ENDINGS: dict[int, str] = {
    EventKind.DOCKED: "docked",
    EventKind.UNDOCKED: "undocked",
    EventKind.FAILED: "failed",
    EventKind.STOPPED: "canceled",
}
_REFUSALS = {
    *(Code.INVALID_GOAL, Code.UNKNOWN_LOCATION, Code.LOCATIONS_UNREADABLE),
    *(Code.NO_STATE, Code.INCAPABLE, Code.DOCKED_ELSEWHERE, Code.TARGET_LOST, Code.BLOCKED),
}


def goals(recording: Recording, timeline: Timeline) -> list[Goal]:
    """By the events. Failing those, by when it was being steered; or else it is all one."""
    end, commands = float(timeline.time[-1]), recording.commands
    statuses = timeline.timed(recording.changes[topics.DOCKING_STATUS])
    if len(commands):
        times, is_busy = timeline.times(commands), commands.numbers("active") == 1
    else:
        times = np.array([each.time for each in statuses])
        is_busy = np.array([each.message.phase > 0 for each in statuses], bool)
    edges = np.append(times, end)[np.flatnonzero(np.diff(is_busy, prepend=False, append=False))]
    busy = [Goal(start, stop) for start, stop in edges.reshape(-1, 2).tolist()]

    found = list(_announced(timeline.timed(recording.changes[topics.DOCKING_EVENTS]), busy, end))
    if all(goal.outcome == "refused" for goal in found):
        said_at = np.array([each.time for each in statuses])
        for goal in busy if len(times) else [Goal(0.0, end)]:
            during = slice(*np.searchsorted(said_at, (goal.start, goal.end)))
            names = (each.message.target for each in statuses[during])
            found.append(goal._replace(name=next(filter(None, names), "")))
    return sorted(found)


def _announced(events: Sequence[Timed], busy: Sequence[Goal], end: float) -> Iterator[Goal]:
    """A refusal leaves the goal in progress as it was. The first may have begun before the bag."""
    current, may_be_under_way = None, True
    for time, _, event in events:
        if event.kind in _BEGINNINGS:
            if current:
                yield current._replace(end=time)
            current, may_be_under_way = Goal(time, end, event.target), False
        elif event.kind in _ENDINGS:
            ended = Goal(time, time, event.target, _ENDINGS[event.kind], event.outcome.message)
            could_be_refusal = event.kind == EventKind.FAILED and event.outcome.code in _REFUSALS
            if may_be_under_way and (not could_be_refusal or (busy and busy[0].start < time)):
                current = Goal(busy[0].start if busy else 0.0, end, event.target)
            if current and not (could_be_refusal and current.name != event.target):
                yield ended._replace(start=min(current.start, time))
                current, may_be_under_way = None, False
            else:
                yield ended._replace(outcome="refused")
    if current:
        yield current


def score(goal: Goal, relative: Relative, timeline: Timeline) -> DockingScore:
    time, nan = timeline.time, math.nan
    if goal.outcome == "refused":
        return DockingScore(
            goal.name, "refused", nan, nan, nan, nan, nan, nan, ["refused"], goal.message, False
        )
    states = goal.states(timeline)
    is_locked = relative.is_locked[states]
    flying, is_leaving = states[~is_locked], bool(is_locked[0]) or goal.outcome == "undocked"
    lock = math.inf
    if is_locked.any() and not is_leaving:  # it locked in the tick before the one that says so
        lock = max(0.0, time[states[is_locked][0]] - timeline.period - goal.start)
        flying = states[: is_locked.argmax()]
    elif goal.outcome == "undocked":
        lock = goal.end - goal.start
    capture, faults, has_crashed = _contacts(relative, flying, time - goal.start)

    outcome = goal.outcome or ("docked" if lock < math.inf else "unfinished")
    if not goal.outcome and is_leaving and len(flying) and goal.end < time[-1]:
        outcome, lock = "undocked", goal.end - goal.start
    outcome = "crashed" if has_crashed else outcome
    finished = outcome in ("docked", "undocked")
    return DockingScore(
        goal.name,
        outcome,
        lock,
        *((math.inf, nan, nan, nan) if is_leaving else capture),
        float(np.fmax.reduce(relative.speed[flying], initial=nan)),
        sorted(faults if finished else {outcome, *faults}),
        goal.message if goal.outcome in ("failed", "canceled") else "",
        finished,
    )


def _contacts(
    relative: Relative, flying: Array, time: Array
) -> tuple[tuple[float, float, float, float], set[str], bool]:
    """The time, speed, miss and angle at first capture; the faults; and whether it crashed."""
    capture, faults, has_crashed = (math.inf, math.nan, math.nan, math.nan), set(), False
    is_behind = (relative.height[flying] < 0) & (relative.lateral[flying] <= GAME.near_radius_m)
    near = flying[(relative.gap[flying] < FUNNEL_GAP_M) | is_behind]
    inside = 0
    for state, contact in zip(near.tolist(), relative.contacts(near), strict=True):
        if contact.is_inside_station(GAME.near_radius_m):
            faults.add("inside_station")
            has_crashed |= state != flying[inside]  # to start there is no crash
            inside += 1
        if contact.is_outside_funnel:
            faults.add("outside_funnel")
        angle = math.degrees(contact.angle)
        is_caught = contact.gap < GAME.capture_distance_m and angle <= GAME.capture_angle_deg
        if is_caught and capture[0] == math.inf:
            capture = (time[state], contact.speed, contact.lateral, angle)
            if contact.speed > GAME.soft_speed_mps:
                faults.add("contact_speed")
                has_crashed = True
    return capture, faults, has_crashed
