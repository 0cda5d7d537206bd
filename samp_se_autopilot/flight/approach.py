"""Joining a runway's centre line and glide slope, and following them to the decision height."""

from __future__ import annotations

import math

from samp_se_autopilot.flight.lines import SQUARE, Line, Turning
from samp_se_autopilot.flight.navigation import Runway
from samp_se_autopilot.flight.state import LateralMode, PlaneState, Target, yaw_from_heading
from samp_se_autopilot.geometry import Y_AXIS, Quat, clamp, wrap_angle

INTERCEPTS = (math.radians(45), SQUARE)  # the gentler, if there is room for it
STEADY_S = 12.0  # on the centre line and the slope, before the decision height
LEAST_STEADY_S = 4.0  # rather than turn away, for a plane that starts close in
LOWEST_PATTERN = 30.0  # m above the decision height
PLANNED_DESCENT = math.tan(math.radians(7))  # to a slope that is below the plane
STEEPEST_DESCENT = math.sin(math.radians(9))
TOLERANCE = 10.0  # m; a plane further than this from either is not handed back
TOLERANCE_ANGLE = math.radians(10)
SPARE = 0.1  # turn radii, for wind and a change of speed
JOINED = 1.5  # m
REPLAN_S = 1.0
PLAN_STEP_S = 0.75
MOST_PLAN_STEPS = 1000  # enough for the fastest plane at the least bank


class Approach:
    """A plane that has no room to join flies downwind until it has. So does one that misses."""

    def __init__(self, runway: Runway) -> None:
        self.runway = runway
        self.mode = LateralMode.DOWNWIND
        self.course = yaw_from_heading(runway.heading_deg)
        self.off_course = 0.0  # m to the left
        self.is_on_slope = self.has_arrived = False
        self.altitude: float | None = None  # held until the slope is met
        self._line = Line(runway.threshold, self.course)
        self._slope = math.tan(math.radians(runway.glide_slope_deg))
        self._intercept = SQUARE
        self._downwind: Line | None = None
        self._replan_in = 0.0

    def aim(
        self, state: PlaneState, turning: Turning, decision_height: float, descends: bool, dt: float
    ) -> Target:
        """`descends` is false while another mode has the altitude."""
        position, velocity, ground = state.position, state.velocity, self.runway.threshold.z
        if self.altitude is None or not descends:
            self.altitude = position.z
        self.altitude = max(self.altitude, ground + decision_height + LOWEST_PATTERN)
        along, self.off_course = self._line.locate(position)
        closing, sideways = self._line.resolve(velocity)
        crossing, height = math.atan2(sideways, closing), position.z - ground
        slope_height = -along * self._slope

        room = -along - decision_height / self._slope
        self._replan_in -= dt
        if self.mode == LateralMode.DOWNWIND:
            if self._replan_in <= 0:
                room -= (STEADY_S if self._downwind else LEAST_STEADY_S) * turning.speed
                excess = height - slope_height if descends else 0.0
                self._turn_in_if_possible(turning, crossing, room, excess)
        elif height <= decision_height and self._is_lined_up(crossing, height - slope_height):
            self.has_arrived = True
        elif slope_height < max(0.0, decision_height - TOLERANCE):
            self._go_round()
        elif self._replan_in <= 0 and abs(self.off_course) > TOLERANCE:
            self._replan_in = REPLAN_S  # it may have sped up, or been steered away
            if _room_to_join(turning, self.off_course, crossing, self._intercept) > room:
                self._go_round()

        is_inbound = self.mode == LateralMode.APPROACH
        self.is_on_slope = is_inbound and ground + slope_height < self.altitude
        if is_inbound:
            yaw, turn_rate = turning.follow(self._line, position, velocity, self._intercept)
        else:
            yaw, turn_rate = turning.follow(self._downwind_leg(turning), position, velocity)
        if not self.is_on_slope:
            return Target(self.altitude, yaw, 0.0, turn_rate, is_track=True)
        sink, most = closing * self._slope, STEEPEST_DESCENT * turning.speed
        return Target(ground + slope_height, yaw, -sink, turn_rate, most, is_track=True)

    def _is_lined_up(self, crossing: float, above_slope: float) -> bool:
        is_near = max(abs(self.off_course), abs(above_slope)) <= TOLERANCE
        return is_near and abs(crossing) <= TOLERANCE_ANGLE

    def _go_round(self) -> None:
        self.mode, self._downwind, self._replan_in = LateralMode.DOWNWIND, None, 0.0

    def _turn_in_if_possible(
        self, turning: Turning, crossing: float, room: float, excess: float
    ) -> None:
        """It needs `room` to line up, and to lose the `excess` above the slope."""
        self._replan_in = REPLAN_S
        if room > 0 and room * (PLANNED_DESCENT - self._slope) >= excess:
            for intercept in INTERCEPTS:
                if _room_to_join(turning, self.off_course, crossing, intercept) <= room:
                    self.mode, self._intercept = LateralMode.APPROACH, intercept
                    return

    def _downwind_leg(self, turning: Turning) -> Line:
        """Beside the runway, on the plane's side, and one half turn away from the centre line."""
        if self._downwind is None:
            width = math.copysign(2 * turning.lead(SQUARE), self.off_course)
            beside = Quat.from_euler(0.0, 0.0, self.course).rotate(Y_AXIS * width)
            self._downwind = Line(self.runway.threshold + beside, self.course + math.pi)
        return self._downwind


def _room_to_join(turning: Turning, left: float, crossing: float, intercept: float) -> float:
    """The length of centre line that passes before the plane is on it, by flying it in outline."""
    if abs(left) < JOINED and abs(crossing) < JOINED / turning.speed:
        return 0.0
    far = max(0.0, abs(left) - 3 * turning.radius)
    room, left = far / math.tan(intercept), left - math.copysign(far, left)
    stride = turning.speed * PLAN_STEP_S
    most = stride / turning.radius
    # The first stride is straight on, since the plane has to bank before it turns.
    room, left = room + stride * math.cos(crossing), left + stride * math.sin(crossing)
    for _ in range(MOST_PLAN_STEPS):
        if abs(left) < JOINED and abs(crossing) < most / 2:
            return room + SPARE * turning.radius
        ahead = left + stride / 2 * math.sin(crossing)
        turn = wrap_angle(turning.intercept(ahead, intercept)[0] - crossing)
        crossing = wrap_angle(crossing + clamp(turn, -most, most))
        room, left = room + stride * math.cos(crossing), left + stride * math.sin(crossing)
    return math.inf
