"""What a plane was meant to be following at each state, and how far off it was."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from samp_se_autopilot.flight.guidance import Guidance
from samp_se_autopilot.flight.navigation import Charts
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import LateralMode, PlaneState, VerticalMode
from samp_se_autopilot.flight.status import Mode
from samp_se_autopilot.geometry import Quat, Vec3, is_finite
from samp_se_autopilot.messages.setups import FlightSetup
from samp_se_autopilot.report.columns import Array, Columns
from samp_se_autopilot.report.timeline import Timed, Timeline
from samp_se_autopilot.settings import InputError, definitions, updated


class Flown(NamedTuple):
    """Vectors of arrays, with an entry for each state."""

    position: Any
    attitude: Any
    body_velocity: Any

    @staticmethod
    def of(states: Columns) -> Flown:
        position, velocity = map(states.vectors, ("pose.pose.position", "twist.twist.linear"))
        return Flown(position, states.rotations("pose.pose.orientation"), velocity)

    def only(self, kept: Array | slice) -> Flown:
        return Flown._make(each._make(part[kept] for part in each) for each in self)

    @property
    def is_usable(self) -> Array:
        """As `PlaneState.fault` has it."""
        size = np.linalg.norm([*self.position, *self.attitude], axis=0)
        return np.asarray((size < 1e100) & (self.speed < 1000))

    @property
    def speed(self) -> Array:
        return np.asarray(np.linalg.norm(self.body_velocity, axis=0))

    @property
    def velocity(self) -> Any:
        return self.attitude.rotate(self.body_velocity)

    @property
    def angles_deg(self) -> Array:
        """Pitch, with the nose up positive; bank; and sideslip."""
        (forward, left, up), air = self.attitude.axes(), self.body_velocity
        pitch = np.arcsin(forward.z.clip(-1, 1))
        return np.array(np.degrees([pitch, np.arctan2(left.z, up.z), np.arctan2(air.y, air.x)]))


class Following(NamedTuple):
    """An entry for each state. It is NaN where there is no target, or the bag does not say."""

    yaw: Array  # of the nose, or of the track in the modes that steer that
    target_altitude: Array
    heading_error_deg: Array  # to the left
    off_course: Array  # m to the left, of a route or a centre line
    is_on_path: Array


def following(
    flown: Flown, timeline: Timeline, statuses: Sequence[Timed], setups: Sequence[Timed]
) -> Following:
    def status(name: str) -> Array:
        values = [getattr(each.message, name) for each in statuses]
        return timeline.in_force(statuses, [math.nan if v is None else v for v in values], math.nan)

    is_engaged, lateral = status("mode") > Mode.DISENGAGED, status("lateral_mode")
    is_track, is_on_path = lateral >= LateralMode.TRACK, is_engaged & (lateral > LateralMode.TRACK)
    nose, velocity = flown.attitude.axes()[0], flown.velocity
    yaw = np.where(is_track, np.arctan2(velocity.y, velocity.x), np.arctan2(nose.y, nose.x))
    error = (np.degrees(yaw - status("target_yaw")) + 180) % 360 - 180

    # The status says only where a leg or a glide slope ends.
    is_level = is_engaged & (status("vertical_mode") < VerticalMode.ROUTE)
    altitude = np.where(is_level, status("target_altitude"), math.nan)
    path_altitude, off_course = _retrace(flown, timeline, setups, is_on_path)
    altitude = np.where(np.isnan(path_altitude), altitude, path_altitude)
    error[~is_engaged | is_on_path] = math.nan
    return Following(yaw, altitude, error, off_course, is_on_path)


def _is_flyable(setup: FlightSetup) -> bool:
    runway = setup.runway
    is_sloped = 0 < runway.glide_slope_deg < 90
    return is_sloped and is_finite(*setup.route, runway.threshold, (runway.heading_deg,))


def _retrace(flown: Flown, timeline: Timeline, setups: Sequence[Timed], is_on_path: Array) -> Array:
    """The altitude to be at and the distance off course, by showing the states to the guidance."""
    found = np.full((2, len(timeline)), math.nan)
    if not is_on_path.any():
        return found
    steps = np.diff(timeline.time, prepend=0.0)
    rows = np.array([*flown.position, *flown.attitude, *flown.velocity, steps]).T
    guidance, is_begun = Guidance(AutopilotSettings()), False
    ends = [*(each.state for each in setups[1:]), len(timeline)]
    for (_, start, setup), end in zip(setups, ends, strict=False):
        known = setup.parameters.keys() & definitions(AutopilotSettings).keys() - {"controller"}
        try:
            settings = updated(AutopilotSettings(), {k: setup.parameters[k] for k in known})
            routes = {settings.route.strip().casefold(): setup.route} if setup.route else {}
            guidance.charts = Charts({settings.runway.strip().casefold(): setup.runway}, routes)
            guidance.configure(settings)
        except InputError:
            continue
        if not is_begun:
            guidance.resume(setup.bookmark)
            is_begun = True
        if (path := guidance.path) and _is_flyable(setup):
            for state in np.flatnonzero(is_on_path[start:end]) + start:
                row = rows[state].tolist()
                plane = PlaneState(0, Vec3(*row[:3]), Quat(*row[3:7]), Vec3(*row[7:10]))
                found[:, state] = guidance.aim(plane, row[10]).altitude, path.off_course
    return found
