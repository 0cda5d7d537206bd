"""Flying a route: straight legs, a turn ahead of each corner, and circles round the end."""

from __future__ import annotations

import math

from samp_se_autopilot.flight.lines import SQUARE, Line, Turning
from samp_se_autopilot.flight.navigation import SHORTEST_LEG, Waypoints
from samp_se_autopilot.flight.state import LateralMode, PlaneState, Target
from samp_se_autopilot.geometry import Vec3, wrap_angle

SHARPEST_CUT = math.radians(140)  # cutting a sharper corner would miss its waypoint by far
MOST_OF_A_LEG = 0.75  # that a turn may take
CIRCLE_SLACK = 1.25  # over the tightest radius, for wind and changes of speed


def _bearing(start: Vec3, end: Vec3) -> float:
    return math.atan2(end.y - start.y, end.x - start.x)


def _distance(start: Vec3, end: Vec3) -> float:
    return math.hypot(end.x - start.x, end.y - start.y)


class Route:
    """The first leg starts wherever the plane is. Altitude changes evenly along each leg."""

    def __init__(self, waypoints: Waypoints) -> None:
        self.waypoints = waypoints
        self.index = 0  # of the waypoint being flown to
        self.mode = LateralMode.ROUTE
        self.course: float | None = None
        self.off_course = 0.0  # m to the left
        self._leg, self._length = Line(waypoints[0], 0.0), 0.0
        self._corner = self._longest_lead = 0.0  # of the turn at the leg's end
        self._profile: list[tuple[float, float]] = []  # altitudes, by distance past the leg's end
        self._radius = self._sense = 0.0  # of the circle; 1 is anticlockwise

    @property
    def altitude(self) -> float:
        return self.waypoints[self.index].z

    def rejoin(self) -> None:
        """Start a new leg to the same waypoint, from wherever the plane is next seen."""
        self.mode, self.course = LateralMode.ROUTE, None

    def aim(self, state: PlaneState, turning: Turning) -> Target:
        position, velocity = state.position, state.velocity
        if self.mode == LateralMode.CIRCLE:
            return self._circle(state, turning)
        if self.course is None:
            self._begin_leg(position, position, position.z, 0.0)
        leg = self._leg
        along, self.off_course = leg.locate(position)
        altitude, slope = self._altitude_at(along)

        is_last = self.index == len(self.waypoints) - 1
        lead = 0.0 if is_last else min(turning.lead(self._corner), self._longest_lead)
        if along >= -lead or self._length < SHORTEST_LEG:
            if is_last:
                self.mode, self.course = LateralMode.CIRCLE, None
                self._sense = -1.0 if self.off_course > turning.speed else 1.0
            else:
                self.index += 1
                self._begin_leg(leg.through, position, altitude, lead)
        yaw, turn_rate = turning.follow(leg, position, velocity)
        return Target(altitude, yaw, slope * leg.resolve(velocity)[0], turn_rate, is_track=True)

    def _begin_leg(self, start: Vec3, position: Vec3, altitude: float, lead: float) -> None:
        """The turn takes the altitude on from where it was, to join the leg's where it ends."""
        end = self.waypoints[self.index]
        self.course, self._length = _bearing(start, end), _distance(start, end)
        self._leg = Line(end, self.course)
        if self.index + 1 < len(self.waypoints):
            beyond = self.waypoints[self.index + 1]
            angle = abs(wrap_angle(_bearing(end, beyond) - self.course))
            self._corner = angle if angle < SHARPEST_CUT else 0.0
            self._longest_lead = MOST_OF_A_LEG * min(self._length, _distance(end, beyond))
        joined = end.z - (end.z - start.z) * (1 - lead / max(self._length, SHORTEST_LEG))
        here = self._leg.locate(position)[0]
        knots = [(lead - self._length, joined), (0.0, end.z)]
        self._profile = [(here, altitude), *(knot for knot in knots if knot[0] > here + 1)]

    def _altitude_at(self, along: float) -> tuple[float, float]:
        """The altitude, and its slope."""
        start, low = self._profile[0]
        if along < start:
            return low, 0.0
        for end, high in self._profile[1:]:
            if along < end:
                slope = (high - low) / (end - start)
                return low + slope * (along - start), slope
            start, low = end, high
        return self.altitude, 0.0

    def _circle(self, state: PlaneState, turning: Turning) -> Target:
        centre, sense = self.waypoints[-1], self._sense
        if turning.radius * 1.05 > self._radius:
            self._radius = turning.radius * CIRCLE_SLACK
        tangent = Line(centre, _bearing(centre, state.position) + sense * SQUARE)
        distance = _distance(centre, state.position)
        self.off_course = sense * (self._radius - distance)
        # Holding the circle already takes most of the bank, so little is left for joining it.
        joining = Turning(turning.speed, turning.radius * (4 if distance < self._radius else 1))
        angle, per_metre = joining.intercept(self.off_course)
        around, inward = tangent.resolve(state.velocity)
        turn_rate = per_metre * inward + sense * around / max(distance, turning.radius)
        return Target(centre.z, tangent.yaw + angle, 0.0, turn_rate, is_track=True)
