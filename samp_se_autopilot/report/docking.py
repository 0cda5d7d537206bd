"""A ship's part of a report."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from samp_se_autopilot import topics
from samp_se_autopilot.docking.contact import CAPTURE_M, FUNNEL_GAP_M, FUNNEL_THROAT_M
from samp_se_autopilot.docking.goals import EventKind
from samp_se_autopilot.docking.state import Phase
from samp_se_autopilot.messages.common import vector_from_ros
from samp_se_autopilot.report import docking_goals
from samp_se_autopilot.report.docking_motion import Goal, Relative, usable
from samp_se_autopilot.report.gathering import Recording
from samp_se_autopilot.report.link import add_link
from samp_se_autopilot.report.run import (
    COMMANDS,
    INNER,
    TARGETS,
    TRACK,
    Panel,
    Run,
    figure,
    spans,
    summary,
    verdict,
)
from samp_se_autopilot.report.timeline import Timed, Timeline
from samp_se_autopilot.sim.docking_score import DockingScore

__all__ = ["PANELS", "describe", "usable"]

ABOVE = Panel(TRACK, "From above", labels=("x from the dock, m", "y from the dock, m"))
BESIDE = Panel(TRACK, "From the side", labels=("x from the dock, m", "z from the dock, m"))
ADRIFT = ABOVE._replace(labels=("x, m", "y, m")), BESIDE._replace(labels=("x, m", "z, m"))
FUNNEL = Panel(TRACK, "The last metres", labels=("off the axis, m", "out from the face, m"))
GAP = Panel(TARGETS, "Distance to the dock, m", band=CAPTURE_M, scale="log")
SPEED = Panel(TARGETS, "Speed relative to the dock, m/s", least_span=1)
LATERAL = Panel(TARGETS, "Off the dock's axis, m", band=FUNNEL_THROAT_M, scale="log")
ANGLE = Panel(TARGETS, "Out of square, °", least_span=2)
TO_WAYPOINT = Panel(INNER, "Distance to the waypoint, m", least_span=1)
ON_PLAN = Panel(INNER, "Flown by a plan (1), or by feedback (0)", least_span=1)
TURN_RATE = Panel(INNER, "Rate of turn, °/s", least_span=2)
THROTTLES = [Panel(COMMANDS, f"Throttle, {way}", 0.2) for way in ("forward", "left", "up")]
RATES = [Panel(COMMANDS, f"Commanded {name} rate, °/s", 2) for name in ("roll", "pitch", "yaw")]
PANELS = (
    *(ABOVE, BESIDE, *ADRIFT, FUNNEL, GAP, SPEED, LATERAL, ANGLE, TO_WAYPOINT, ON_PLAN, TURN_RATE),
    *(*THROTTLES, *RATES),
)

_LAST_M = 5.0
_MOST_PLANS = 12  # that are drawn
_PHASES = {int(phase): phase.label for phase in Phase}
_KINDS = {int(kind): kind.name.lower() for kind in EventKind}
_FIGURES = {
    "time s": "time_to_lock_s",
    "contact m/s": "contact_speed_mps",
    "miss m": "lateral_miss_m",
    "angle °": "contact_angle_deg",
    "peak m/s": "peak_speed_mps",
}


def describe(run: Run, recording: Recording, timeline: Timeline) -> None:
    goals = docking_goals.goals(recording, timeline)
    relative = Relative(recording, timeline, goals)
    statuses = timeline.timed(recording.changes[topics.DOCKING_STATUS])
    _plot_motion(run, timeline, relative)
    _plot_aims(run, relative, statuses, timeline.timed(recording.changes[topics.DOCKING_PLAN]))
    _plot_commands(run, recording, timeline)
    _tabulate(run, goals, [docking_goals.score(goal, relative, timeline) for goal in goals])
    run.anchor = next((goal.start for goal in goals if goal.outcome != "refused"), 0.0)

    run.modes = spans(((each.time, _mode(each.message)) for each in statuses), run.duration)
    for time, _, event in timeline.timed(recording.changes[topics.DOCKING_EVENTS]):
        words = f"{_KINDS.get(event.kind, 'unknown')} {event.target}".strip()
        cause = event.outcome.message
        run.events.append((time, words if cause in words else f"{words}: {cause}"))
    reasons = spans(((each.time, each.message.reason) for each in statuses), math.inf)
    run.events += [(span.start, span.label) for span in reasons if span.label]
    is_busy = [each.message.phase > 0 and each.message.ready for each in statuses]
    add_link(run, recording, timeline, timeline.in_force(statuses, is_busy, False))


def _mode(status: Any) -> str:
    if status.phase == Phase.IDLE and status.docked:
        return "docked"
    return _PHASES.get(status.phase, "unknown")


def _plot_motion(run: Run, timeline: Timeline, relative: Relative) -> None:
    x, y, z = relative.offset
    for panel, up in ((ABOVE, y), (BESIDE, z)):
        run.plot(panel, x, up)
        if np.isfinite(x).any():
            run.plot(panel, np.zeros(1), np.zeros(1), "marks")
    if not np.isfinite(x).any():
        run.warnings.append("No dock is reported, so the track is from where the ship began.")
        x, y, z = (each - each[0] for each in relative.position)
        run.plot(ADRIFT[0], x, y)
        run.plot(ADRIFT[1], x, z)
    if (is_near := relative.gap < _LAST_M).any():
        run.plot(FUNNEL, np.where(is_near, relative.lateral, math.nan), relative.height)
        mouth, throat = FUNNEL_GAP_M / math.sqrt(2), FUNNEL_THROAT_M
        wall = np.array([(0, 0), (throat, 0), (throat, throat), (mouth, mouth)])
        run.plot(FUNNEL, wall[:, 0], wall[:, 1], "limit")
    run.plot(GAP, timeline.time, relative.gap)
    run.plot(SPEED, timeline.time, relative.speed)
    run.plot(LATERAL, timeline.time, relative.lateral)
    run.plot(ANGLE, timeline.time, relative.angle_deg)
    run.plot(TURN_RATE, timeline.time, np.degrees(relative.turn_rate))


def _plot_aims(
    run: Run, relative: Relative, statuses: Sequence[Timed], plans: Sequence[Timed]
) -> None:
    if busy := [each for each in statuses if each.message.phase > 0]:
        states = np.clip([each.state for each in busy], 0, len(relative.gap) - 1)
        face = np.array(relative.dock_position + relative.offset)[:, states]
        waypoints = np.array([vector_from_ros(each.message.waypoint) for each in busy]).T
        times = np.array([each.time for each in busy])
        run.plot(TO_WAYPOINT, times, np.linalg.norm(waypoints - face, axis=0))
        if (on_plan := np.array([each.message.on_plan for each in busy], float)).any():
            run.plot(ON_PLAN, times, on_plan)
    for path in [each.message.path for each in plans if each.message.path][:_MOST_PLANS]:
        x, y, z = np.array(list(map(vector_from_ros, path))).T
        run.plot(ABOVE, x, y, "target")
        run.plot(BESIDE, x, z, "target")


def _plot_commands(run: Run, recording: Recording, timeline: Timeline) -> None:
    commands = recording.commands
    time, is_active = timeline.times(commands), commands.numbers("active") == 1
    values = (*commands.vectors("throttle"), *np.degrees(commands.vectors("angular_velocity")))
    for panel, value in zip((*THROTTLES, *RATES), values, strict=True):
        run.plot(panel, time, np.where(is_active, value, math.nan))


def _tabulate(run: Run, goals: Sequence[Goal], scores: Sequence[DockingScore]) -> None:
    for goal, score in zip(goals, scores, strict=True):
        row = {
            "dock": score.id or "–",
            "outcome": score.outcome,
            **{heading: figure(getattr(score, name)) for heading, name in _FIGURES.items()},
            "clean": verdict(score.outcome, score.faults, score.message),
        }
        run.scores.append((goal.start, row))
    if scores:
        run.summary = summary(scores, _FIGURES)
