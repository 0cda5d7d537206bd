"""A plane's part of a report."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from samp_se_autopilot import topics
from samp_se_autopilot.flight.state import LateralMode, yaw_from_heading
from samp_se_autopilot.flight.status import FlightStatus, Mode
from samp_se_autopilot.messages.flight import flight_status_from_ros
from samp_se_autopilot.messages.setups import flight_setup_from_ros
from samp_se_autopilot.report.columns import Array
from samp_se_autopilot.report.flight_steps import Step, steps
from samp_se_autopilot.report.flight_targets import Flown, Following, following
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
from samp_se_autopilot.sim.flight_score import ALTITUDE_BAND_M, HEADING_BAND_DEG, PATH_BAND_M

MAP = Panel(TRACK, "From above", labels=("east, m", "north, m"))
ALTITUDE = Panel(TARGETS, "Altitude, m", least_span=5)
HEADING = Panel(TARGETS, "Heading, ° by compass", least_span=4, scale="compass")
ALTITUDE_ERROR = Panel(TARGETS, "Above the target, m", band=ALTITUDE_BAND_M, scale="log")
HEADING_ERROR = Panel(TARGETS, "Right of the target, °", band=HEADING_BAND_DEG, scale="log")
OFF_COURSE = Panel(TARGETS, "Right of the path, m", band=PATH_BAND_M, scale="log")
PITCH = Panel(INNER, "Pitch, ° nose up", least_span=2)
BANK = Panel(INNER, "Bank, ° right", least_span=2)
SLIP = Panel(INNER, "Sideslip, °", least_span=2)
SPEED = Panel(INNER, "Speed, m/s", least_span=2)
WIND = Panel(INNER, "Wind, m/s", least_span=2)
ROUND_TRIP = Panel(INNER, "Round trip, as the law measures it, ms", least_span=20)
PROGRESS = {
    name: Panel(INNER, f"{name.capitalize()} error, in capture windows", least_span=0.2)
    for name in ("altitude", "heading", "pitch", "roll")
}
RATES = [
    Panel(COMMANDS, f"Commanded {name}, °/s", least_span=2)
    for name in ("roll right", "pitch down", "yaw left")
]
PANELS = (
    *(MAP, ALTITUDE, HEADING, ALTITUDE_ERROR, HEADING_ERROR, OFF_COURSE),
    *(PITCH, BANK, SLIP, SPEED, WIND, ROUND_TRIP, *PROGRESS.values(), *RATES),
)

_CENTRE_LINE_M = 2000.0  # drawn before a runway
_FIGURES = {
    "settle s": "settle_s",
    "overshoot": "overshoot",
    "steady error": "steady_error",
    "pitch °": "pitch_deg",
    "bank °": "bank_deg",
    "slip °": "slip_deg",
    "command °/s": "rate_deg_per_s",
}


def usable(recording: Recording) -> Array:
    return Flown.of(recording.states).is_usable


def describe(run: Run, recording: Recording, timeline: Timeline) -> None:
    flown, time = Flown.of(recording.states).only(timeline.kept), timeline.time
    statuses, setups = (
        [Timed(*each[:2], convert(each.message)) for each in timeline.timed(recording.changes[t])]
        for t, convert in (
            (topics.AUTOPILOT_STATUS, flight_status_from_ros),
            (topics.AUTOPILOT_SETUP, flight_setup_from_ros),
        )
    )
    followed = following(flown, timeline, statuses, setups)
    _plot_motion(run, time, flown, followed)
    _plot_paths(run, statuses, setups)
    _plot_working(run, recording, timeline)

    commands = recording.commands
    command_times, rates = timeline.times(commands), np.degrees(commands.vectors("twist.angular"))
    for panel, rate in zip(RATES, rates, strict=True):
        run.plot(panel, command_times, rate)
    sizes = np.linalg.norm(rates, axis=0)
    scored = list(steps(flown, followed, timeline, statuses, (command_times, sizes)))
    _tabulate(run, scored)
    run.anchor = next((step.time for step in scored if step.is_change), 0.0)
    at_anchor = np.searchsorted(time, run.anchor)
    run.origin = flown.position.x[at_anchor], flown.position.y[at_anchor]

    run.modes = spans(((each.time, _mode(each.message)) for each in statuses), run.duration)
    said = spans(((each.time, each.message.summary) for each in statuses), math.inf)
    run.events += [(span.start, span.label) for span in said]
    pilot = timeline.timed(recording.changes[topics.PILOT_INPUT])
    aircraft = spans(((each.time, each.message.aircraft) for each in pilot), math.inf)
    run.events += [(span.start, f"the aircraft is {span.label}") for span in aircraft if span.label]
    is_flying = [each.message.mode == Mode.FLYING for each in statuses]
    add_link(run, recording, timeline, timeline.in_force(statuses, is_flying, False))


def _mode(status: FlightStatus) -> str:
    if status.mode != Mode.FLYING:
        return status.mode.name.lower()
    return status._replace(waypoint=0).modes


def _plot_motion(run: Run, time: Array, flown: Flown, followed: Following) -> None:
    east, north, altitude = flown.position
    heading = 90 - np.degrees(np.unwrap(followed.yaw))
    run.plot(MAP, east, north)
    run.plot(ALTITUDE, time, altitude)
    run.plot(ALTITUDE, time, followed.target_altitude, "target")
    run.plot(HEADING, time, heading)
    run.plot(HEADING, time, heading + followed.heading_error_deg, "target")
    run.plot(ALTITUDE_ERROR, time, altitude - followed.target_altitude)
    run.plot(HEADING_ERROR, time, -followed.heading_error_deg)
    run.plot(OFF_COURSE, time, -followed.off_course)
    for panel, angle in zip((PITCH, BANK, SLIP), flown.angles_deg, strict=True):
        run.plot(panel, time, angle)
    run.plot(SPEED, time, flown.speed)


def _plot_paths(run: Run, statuses: Sequence[Timed], setups: Sequence[Timed]) -> None:
    modes = {each.message.lateral_mode for each in statuses}
    if modes & {LateralMode.ROUTE, LateralMode.CIRCLE}:
        for route in {each.message.route for each in setups} - {()}:
            east, north, _ = np.array(route).T
            run.plot(MAP, east, north, "target")
            run.plot(MAP, east, north, "marks")
    for runway in {
        each.message.runway
        for each in setups
        if each.message.parameters.get("lateral_mode") == "approach"
        and math.isfinite(each.message.runway.heading_deg)
    }:
        yaw, along = yaw_from_heading(runway.heading_deg), np.array([0.0, -_CENTRE_LINE_M])
        east, north, _ = runway.threshold
        run.plot(MAP, east + along * math.cos(yaw), north + along * math.sin(yaw), "target")
        run.plot(MAP, np.array([east]), np.array([north]), "marks")


def _plot_working(run: Run, recording: Recording, timeline: Timeline) -> None:
    internals, wind = (recording.streams[t] for t in (topics.AUTOPILOT_INTERNALS, topics.WIND))
    time = timeline.times(internals)
    run.plot(PITCH, time, -np.degrees(internals.numbers("target_pitch")), "target")
    run.plot(BANK, time, np.degrees(internals.numbers("target_roll")), "target")
    run.plot(ROUND_TRIP, time, internals.numbers("round_trip") * 1000)
    for name, panel in PROGRESS.items():
        run.plot(panel, time, internals.numbers(f"{name}_progress"))
    if (speed := np.linalg.norm(wind.vectors("twist.linear"), axis=0)).any():
        run.plot(WIND, timeline.times(wind), speed)


def _tabulate(run: Run, scored: Sequence[Step]) -> None:
    for time, is_change, score in scored:
        is_judged = score.outcome not in ("interrupted", "not scored")
        row = {
            "target": score.id if is_change else f"hold {score.id}",
            "outcome": score.outcome,
            **{heading: figure(getattr(score, name)) for heading, name in _FIGURES.items()},
            "RMS m": figure(score.rms_altitude_error_m),
            "clean": verdict(score.outcome, score.faults) if is_judged else "–",
        }
        run.scores.append((time, row))
    # A hold counts only where there was nothing else to do, and so does a step that was cut off.
    scored = [step for step in scored if step.is_change] or scored
    scores = [step.score for step in scored if step.score.outcome != "not scored"]
    if scores := [score for score in scores if score.outcome != "interrupted"] or scores:
        run.summary = summary(scores, _FIGURES)
