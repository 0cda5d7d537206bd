"""From the modes that are set to the target of the moment, within the floor and the ceiling."""

from __future__ import annotations

import math
from typing import NamedTuple

from samp_se_autopilot.flight.approach import Approach
from samp_se_autopilot.flight.lines import Turning
from samp_se_autopilot.flight.navigation import Charts, load_charts
from samp_se_autopilot.flight.route import Route
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import (
    LateralMode,
    PlaneState,
    Protection,
    Target,
    VerticalMode,
    yaw_from_heading,
)
from samp_se_autopilot.settings import InputError

FLOOR_MARGIN = 1.0  # m; the lowest target is this far above the floor

type Path = Route | Approach | None


class Bookmark(NamedTuple):
    """What the settings do not say of a flight in progress."""

    held_altitude: float | None = None
    held_yaw: float | None = None
    passed: int = 0  # waypoints of the route


def plan_path(settings: AutopilotSettings, charts: Charts) -> Path:
    """What the lateral mode follows. Raises `InputError` for a mistake in any that is named."""
    mode = settings.lateral_mode
    waypoints = charts.route(settings.route) if settings.route or mode == "route" else ()
    runway = charts.runway(settings.runway)
    return Route(waypoints) if mode == "route" else Approach(runway) if mode == "approach" else None


def check_path(settings: AutopilotSettings, path: Path) -> None:
    """Raise `InputError` if it leaves the heights that are allowed."""
    if isinstance(path, Route):
        settings.check_altitude(max(point.z for point in path.waypoints), "a waypoint at")
    elif path:
        lowest = path.runway.threshold.z + settings.decision_height
        settings.check_altitude(lowest, "a decision height at")
        if lowest <= settings.floor + FLOOR_MARGIN:
            raise InputError(
                f"the approach descends to {lowest:g} m, but the floor is {settings.floor:g} m"
            )


class Guidance:
    def __init__(self, settings: AutopilotSettings) -> None:
        self.settings = settings
        self.charts = load_charts(settings.navigation_file)
        self.path = plan_path(settings, self.charts)
        check_path(settings, self.path)
        self.protection = Protection.NONE
        self._held_altitude: float | None = None
        self._held_yaw: float | None = None

    def plan(self, settings: AutopilotSettings) -> Path:
        """The path under those settings: the present one, part flown, unless they name another."""
        path, now = plan_path(settings, self.charts), self.settings
        is_same = (now.lateral_mode, now.path) == (settings.lateral_mode, settings.path)
        return self.path if is_same else path

    def configure(self, settings: AutopilotSettings) -> None:
        previous, self.path = self.settings, self.plan(settings)
        if settings.lateral_mode != previous.lateral_mode:
            self._held_yaw = None
        self.settings = settings
        if settings.engaged != previous.engaged:
            self._held_altitude = self._held_yaw = None
            self.protection = Protection.NONE
            if isinstance(self.path, Route):
                self.path.rejoin()
            elif self.path:
                self.path = Approach(self.path.runway)
        if settings.target_altitude != "hold" or self._follows_path or self._is_open_ended:
            self._held_altitude = None
        if settings.target_heading_deg != "hold":
            self._held_yaw = None

    @property
    def bookmark(self) -> Bookmark:
        passed = self.path.index if isinstance(self.path, Route) else 0
        return Bookmark(self._held_altitude, self._held_yaw, passed)

    def resume(self, bookmark: Bookmark) -> None:
        """Take up a recorded flight part way through."""
        self._held_altitude, self._held_yaw, passed = bookmark
        self.path = plan_path(self.settings, self.charts)
        if isinstance(self.path, Route):
            self.path.index = min(passed, len(self.path.waypoints) - 1)

    @property
    def _follows_path(self) -> bool:
        return self.path is not None and self.settings.vertical_mode == "auto"

    @property
    def _is_open_ended(self) -> bool:
        """Whether it climbs or descends, when there is no target to end at."""
        return self.settings.vertical_mode == "vertical_speed" and self.settings.vertical_speed != 0

    @property
    def lateral_mode(self) -> LateralMode:
        if self.path:
            return self.path.mode
        return LateralMode.TRACK if self.settings.lateral_mode == "track" else LateralMode.HEADING

    @property
    def vertical_mode(self) -> VerticalMode:
        mode, path = self.settings.vertical_mode, self.path
        if mode == "vertical_speed":
            return VerticalMode.VERTICAL_SPEED
        if mode == "auto" and isinstance(path, Route):
            return VerticalMode.ROUTE
        if mode == "auto" and isinstance(path, Approach) and path.is_on_slope:
            return VerticalMode.GLIDE_SLOPE
        return VerticalMode.ALTITUDE

    @property
    def altitude(self) -> float | None:
        """Where the climb or descent ends. None until there is one."""
        settings, path = self.settings, self.path
        if path and self._follows_path:
            if isinstance(path, Approach) and path.is_on_slope:
                return path.runway.threshold.z + settings.decision_height
            return path.altitude
        if settings.target_altitude != "hold":
            return settings.target_altitude
        if self._is_open_ended:
            return settings.ceiling if settings.vertical_speed > 0 else settings.floor
        return self._held_altitude

    @property
    def yaw(self) -> float | None:
        """Of the heading, track, leg or runway. None while there is none."""
        if self.path:
            return self.path.course
        heading, convention = self.settings.target_heading_deg, self.settings.heading_convention
        return self._held_yaw if heading == "hold" else yaw_from_heading(heading, convention)

    def aim(self, state: PlaneState, dt: float) -> Target:
        """A target that is not set holds what the plane has now."""
        settings, path, follows_path = self.settings, self.path, self._follows_path
        if path:
            turning = Turning.of(state.velocity, settings.predictive.max_bank_deg)
            if isinstance(path, Route):
                lateral = path.aim(state, turning)
            else:
                lateral = path.aim(state, turning, settings.decision_height, follows_path, dt)
            altitude, yaw, climb_rate, turn_rate, most, is_track, _ = lateral
        else:
            turn_rate, is_track = 0.0, settings.lateral_mode == "track"
            yaw = self._hold_yaw(state, is_track) if (chosen := self.yaw) is None else chosen
        if not follows_path:
            if (chosen := self.altitude) is None:
                chosen = self._held_altitude = state.position.z
            is_paced = settings.vertical_mode == "vertical_speed"
            altitude, climb_rate = chosen, 0.0
            most = abs(settings.vertical_speed) if is_paced else math.inf

        lowest, self.protection = settings.floor + FLOOR_MARGIN, Protection.NONE
        if altitude < lowest:
            altitude, climb_rate, self.protection = lowest, 0.0, Protection.FLOOR
        elif altitude > settings.ceiling:
            altitude, climb_rate, self.protection = settings.ceiling, 0.0, Protection.CEILING
        return Target(altitude, yaw, climb_rate, turn_rate, most, is_track, lowest)

    def _hold_yaw(self, state: PlaneState, is_track: bool) -> float:
        east, north, _ = state.velocity
        self._held_yaw = math.atan2(north, east) if is_track else state.attitude.euler()[2]
        return self._held_yaw
