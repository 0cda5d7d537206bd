"""Where a ship's connector was, at each state, from the dock that it was then making for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from samp_se_autopilot import topics
from samp_se_autopilot.docking.contact import Contact
from samp_se_autopilot.docking.state import Connector, ConnectorStatus, Dock, Motion, face_offset
from samp_se_autopilot.geometry import Quat, Vec3
from samp_se_autopilot.messages.setups import docking_setup_from_ros
from samp_se_autopilot.report.columns import LONGEST_TEXT, Array, Columns
from samp_se_autopilot.report.gathering import Recording
from samp_se_autopilot.report.timeline import Timeline

_POSE = (*(f"pose.position.{a}" for a in "xyz"), *(f"pose.orientation.{a}" for a in "xyzw"))
_RATES = tuple(f"{name}.{axis}" for name in ("velocity", "angular_velocity") for axis in "xyz")


class Goal(NamedTuple):
    start: float
    end: float
    name: str = ""
    outcome: str = ""  # unless the planner was not heard to end it
    message: str = ""

    def states(self, timeline: Timeline) -> Array:
        """At least one. A ship reports the lock just before the release is sent, or just after."""
        span = self.start, self.end + 2.5 * timeline.period
        first, last = map(int, timeline.time.searchsorted(span))
        return np.arange(min(first, len(timeline) - 1), max(last, min(first + 1, len(timeline))))


def _lengths(vectors: Any) -> Array:
    return np.asarray(np.linalg.norm(vectors, axis=0))


def usable(recording: Recording) -> Array:
    parts = np.array([recording.states.numbers(name) for name in (*_POSE, *_RATES)])
    return np.asarray((_lengths(parts) < 1e100) & parts[3:7].any(axis=0))


class Relative:
    """Arrays with an entry for each state, which is NaN where the dock is not known."""

    def __init__(self, recording: Recording, timeline: Timeline, goals: Sequence[Goal]) -> None:
        states, kept = recording.states, timeline.kept
        ship = np.array([states.numbers(name)[kept] for name in (*_POSE, *_RATES)])
        mount, berth = _chosen(recording, timeline, goals, ship[:3])
        for pose in (ship, mount, berth):
            pose[3:7] /= _lengths(pose[3:7])
        self._parts = ship, mount, berth
        motion, connector, dock = _assembled(*self._parts)

        self.position: Any = motion.position
        self.dock_position: Any = dock.position
        self.offset: Any = face_offset(motion, connector, dock)  # along the world's axes
        self.height, *across = np.array(dock.orientation.inverse().rotate(self.offset))
        self.gap = _lengths(self.offset)
        self.lateral: Array = np.hypot(*across)
        self.speed = _lengths(motion.velocity - dock.velocity)
        self.turn_rate = _lengths(motion.rates)
        facing = -motion.attitude.rotate(connector.axis).dot(dock.axis)
        self.angle_deg: Array = np.degrees(np.arccos(np.clip(facing, -1, 1)))
        self.is_locked: Array = mount[7] == ConnectorStatus.CONNECTED

    def contacts(self, states: Array) -> Iterator[Contact]:
        for state in states:
            yield Contact.between(*_assembled(*(each[:, state].tolist() for each in self._parts)))


def _assembled(ship: Any, mount: Any, berth: Any) -> tuple[Motion, Connector, Dock]:
    """From numbers, or from arrays of them."""
    vector, rotation = Vec3._make, Quat._make
    return (
        Motion(vector(ship[:3]), vector(ship[7:10]), rotation(ship[3:7]), vector(ship[10:])),
        Connector("", vector(mount[:3]), rotation(mount[3:7])),
        Dock(
            "", "", vector(berth[:3]), rotation(berth[3:7]), vector(berth[7:10]), vector(berth[10:])
        ),
    )


class _Listed:
    """The connectors or the docks of each state. One may move in the list, or leave it."""

    def __init__(self, states: Columns, sequence: str, kept: Array) -> None:
        self._states, self._kept = states, kept
        self._places = [f"{sequence}.{place}" for place in range(max(1, states.most(sequence)))]
        self.ids = self.texts("id")

    def texts(self, name: str) -> Array:
        return np.array([self._states.texts(f"{at}.{name}")[self._kept] for at in self._places])

    def numbers(self, name: str) -> Array:
        return np.array([self._states.numbers(f"{at}.{name}")[self._kept] for at in self._places])

    def pick(self, ids: Array, names: Sequence[str]) -> Array:
        """The fields of the one with that id, in each state."""
        is_it = self.ids == ids
        where = is_it.argmax(axis=0), np.arange(len(ids))
        return np.where(is_it.any(axis=0), [self.numbers(name)[where] for name in names], np.nan)


def _chosen(
    recording: Recording, timeline: Timeline, goals: Sequence[Goal], position: Array
) -> tuple[Array, Array]:
    """The fields of the connector and of the dock. A goal's hold until the next goal begins."""
    connectors = _Listed(recording.states, "connectors", timeline.kept)
    docks = _Listed(recording.states, "docks", timeline.kept)
    apart = (docks.numbers(name) - ours for name, ours in zip(_POSE, position, strict=False))
    nearest = np.nan_to_num(sum(each**2 for each in apart), nan=np.inf).argmin(axis=0)
    dock_names, firmest = docks.texts("name"), np.nan_to_num(connectors.numbers("status"))
    commands = recording.commands
    active = commands.numbers("active") == 1
    command_times = timeline.times(commands)[active]
    asked_for = commands.texts("connector_id")[active], commands.texts("dock_id")[active]
    setups = [
        (time, given.destination)
        for time, _, message in timeline.timed(recording.changes[topics.DOCKING_SETUP])
        if (given := docking_setup_from_ros(message).goal)
    ]

    flown = [goal for goal in goals if goal.outcome != "refused"] or [Goal(0.0, timeline.time[-1])]
    starts = [0, *(goal.states(timeline)[0] for goal in flown[1:]), len(timeline)]
    ids, told = [], []
    for goal in flown:
        states = goal.states(timeline)
        last = states[-1]
        command = np.searchsorted(command_times, goal.end) - 1
        setup = next((each for at, each in reversed(setups) if goal.start <= at < goal.end), None)
        if setup:
            names = setup.connector_id, setup.dock.id
            ids.append(tuple(name.encode()[:LONGEST_TEXT] for name in names))
        elif command >= 0 and command_times[command] >= goal.start:
            ids.append((asked_for[0][command], asked_for[1][command]))
        else:
            named = np.flatnonzero(dock_names[:, last] == goal.name.encode())
            connector = firmest[:, states].max(axis=1).argmax()
            dock = named[0] if goal.name and len(named) else nearest[last]
            ids.append((connectors.ids[connector, last], docks.ids[dock, last]))
        told.append(setup and setup.dock)

    connector_ids, dock_ids = np.repeat(np.array(ids), np.diff(starts), axis=0).T
    berth = docks.pick(dock_ids, (*_POSE, *_RATES))
    for dock, start, end in zip(told, starts, starts[1:], strict=False):
        if dock:  # a bare pose, or a saved dock that is not yet in range
            unreported = np.flatnonzero(np.isnan(berth[0, start:end])) + start
            berth[:, unreported] = np.array([[*dock.position, *dock.orientation, *[0.0] * 6]]).T
    return connectors.pick(connector_ids, (*_POSE, "status")), berth
