"""A plane, and what its autopilot means to do."""

from __future__ import annotations

import math

from nav_msgs.msg import Odometry

from samp_se_autopilot.display import backdrop, flight_paths, flight_targets
from samp_se_autopilot.display.inbox import Moment, settings_from
from samp_se_autopilot.display.models import PLANE
from samp_se_autopilot.display.shapes import AMBER, STEEL, WHITE, Colour, Picture, Shape
from samp_se_autopilot.display.vehicle import Fix, Vehicle
from samp_se_autopilot.display.viewpoint import Viewpoint
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import LateralMode, VerticalMode
from samp_se_autopilot.flight.status import FlightStatus, Mode
from samp_se_autopilot.geometry import Z_AXIS, Quat
from samp_se_autopilot.messages.flight import (
    flight_status_from_ros,
    plane_state_from_ros,
    wind_from_ros,
)
from samp_se_autopilot.messages.setups import FlightSetup, flight_setup_from_ros
from samp_se_autopilot.msg import AutopilotSetup
from samp_se_autopilot.topics import AUTOPILOT_SETUP, AUTOPILOT_STATUS, ODOMETRY, WIND

STANDOFF_M = 70.0  # as in flight.rviz
GRID_M = 250.0
TAXIING_MPS = 5.0  # below this, the way that it moves says little


class Plane(Vehicle):
    STATE = ODOMETRY
    REASONING = (AUTOPILOT_STATUS, AUTOPILOT_SETUP, WIND)
    TRAIL_WIDTH_M = 0.25

    def read_state(self, message: Odometry) -> Fix | None:
        if (state := plane_state_from_ros(message)).fault():
            return None
        self._state = state
        return Fix(state.stamp_ns, message.header.frame_id, *state[1:4])

    def body(self) -> list[Shape]:
        return [PLANE.at(self._state.position, self._state.attitude)]

    def viewpoint(self, previous: Viewpoint | None, now: Moment) -> Viewpoint:
        """Along its track, so that a crab into the wind shows."""
        east, north, _ = self._state.velocity
        is_moving = math.hypot(east, north) > TAXIING_MPS
        yaw = math.atan2(north, east) if is_moving else self._state.attitude.euler()[2]
        return Viewpoint(self._state.position, Quat.from_euler(0.0, 0.0, yaw), STANDOFF_M)

    def reasoning(self, view: Viewpoint, now: Moment, name: str) -> Picture:
        state = self._state
        status = self.inbox.newest(AUTOPILOT_STATUS, flight_status_from_ros, now)
        wind = self.inbox.newest(WIND, wind_from_ros, now)
        told = self.inbox.newest(AUTOPILOT_SETUP, _setup_from_ros, now)
        setup, settings = told or (None, AutopilotSettings())
        picture = {
            "ground": backdrop.ground(view, Z_AXIS, state.position.z, GRID_M),
            "heading": flight_targets.heading(state, status, view),
            "wind": flight_targets.wind(wind.velocity, view) if wind else [],
            "mode": view.caption(self._caption(status, name), below=12.0),
        }
        if status and status.vertical_mode != VerticalMode.GLIDE_SLOPE:
            picture["altitude"] = flight_targets.altitude(state, status, settings.classic, view)
        if status and setup:
            if status.lateral_mode in (LateralMode.ROUTE, LateralMode.CIRCLE):
                picture["route"] = flight_paths.route(setup.route, status, view)
            elif status.lateral_mode in (LateralMode.APPROACH, LateralMode.DOWNWIND):
                height = settings.decision_height
                picture["glide_slope"] = flight_paths.approach(setup.runway, height, status, view)
        return picture

    def _caption(self, status: FlightStatus | None, name: str) -> list[tuple[str, Colour]]:
        position, velocity = self._state.position, self._state.velocity
        climb = round(velocity.z, 1) + 0.0  # never -0.0
        target = status and status.target_altitude
        altitude = f"{position.z:.0f} m" + ("" if target is None else f", to {target:.0f}")
        figures = f"{altitude}    {velocity.length():.0f} m/s    climb {climb:+.1f} m/s"
        if not status:
            return [(f"{name}no autopilot", WHITE), (figures, STEEL)]
        is_flying = status.mode == Mode.FLYING
        modes = ", ".join(dict.fromkeys(status.modes.split(", ")))  # both may be the route's
        doing = modes if is_flying else status.mode.name.lower()
        is_usual = is_flying and not (status.protection or status.takeover)
        title = f"{name}{status.controller}: {doing}", WHITE if is_usual else AMBER
        return [title, (figures, STEEL), (status.reason, AMBER)]


def _setup_from_ros(message: AutopilotSetup) -> tuple[FlightSetup, AutopilotSettings]:
    setup = flight_setup_from_ros(message)
    drawn = "classic.altitude_window", "classic.heading_window_deg", "decision_height"
    return setup, settings_from(AutopilotSettings(), setup.parameters, *drawn)
