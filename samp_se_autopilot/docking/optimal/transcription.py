"""The minimum-time problem as a nonlinear program, by multiple shooting."""

from __future__ import annotations

import functools

import casadi as ca

from samp_se_autopilot.docking.contact import FUNNEL_GAP_M
from samp_se_autopilot.docking.optimal import dynamics
from samp_se_autopilot.docking.optimal.dynamics import (
    ATTITUDE,
    INTERVAL_SIZE,
    LENGTH,
    NODE_SIZE,
    POSITION,
    RATES,
    THRUST,
    TIME,
    TURNING,
    VELOCITY,
    Symbols,
)
from samp_se_autopilot.docking.optimal.problem import (
    CAPTURE,
    CAPTURED,
    END,
    FUNNEL,
    MOST_TURN,
)
from samp_se_autopilot.docking.optimal.program import Program

STAGE_SIZE = NODE_SIZE + INTERVAL_SIZE
PLANE_SIZE = 8
NEAR = FUNNEL - 5  # from this node on, the ship is kept from the dock until it is square
ROUNDING_M = (0.25, 0.06)  # of the hull, for a derivative: in open space, and in the funnel


@functools.cache
def transcribe(hull_planes: int, moving: bool) -> Program:
    """Takes about half a second. `moving` is for a dock that accelerates or turns."""
    return _Builder(hull_planes, moving).program


class _Builder:
    def __init__(self, hull_planes: int, moving: bool) -> None:
        self.program = program = Program()
        self._moving, self._slots = moving, 1 + hull_planes
        self._given: dict[str, Symbols] = {}
        self._planes = program.parameter("planes", PLANE_SIZE, END * self._slots)

        variables = ca.SX.sym("scaled", END * STAGE_SIZE + NODE_SIZE)
        self._scales = scales = program.parameter("scales", variables.numel())
        values, cost = variables * scales, 0
        for index in range(END):
            first, last = index * STAGE_SIZE, (index + 1) * STAGE_SIZE
            node, interval = values[first : first + NODE_SIZE], values[first + NODE_SIZE : last]
            following = slice(last, last + NODE_SIZE)
            reached = dynamics.advance(node, interval, self.given("gravity", 3))
            program.zero(variables[following] - reached / scales[following])
            if index:
                self._at_node(index, node)
            else:
                program.zero((node - self.given("start", NODE_SIZE)) / scales[:NODE_SIZE])
            self._within_ship(index, node, interval)
            self._in_interval(index, node, interval)
            cost += self._cost(index, node, interval)
        self._at_end(values[-NODE_SIZE:])
        program.compile(variables, cost, STAGE_SIZE)

    def given(self, name: str, size: int = 1) -> Symbols:
        if name not in self._given:
            self._given[name] = self.program.parameter(name, size)
        return self._given[name]

    def _cost(self, index: int, node: Symbols, interval: Symbols) -> Symbols:
        """Time, and a little for each thing that time alone would leave undecided."""
        length, usual = interval[LENGTH], self._scales[index * STAGE_SIZE + NODE_SIZE]
        strength = self.given("positive", 3) + self.given("negative", 3)
        time = length * (1.0 if index < CAPTURED else 0.05) + 0.15 * (length - usual) ** 2 / usual
        effort = (
            ca.sumsqr(interval[THRUST]) / ca.sumsqr(strength)
            + 0.4 * ca.sumsqr(interval[TURNING] * self.given("inertia", 3))
            + 0.4 * ca.sumsqr(node[RATES])
        )
        return 30 * (time / self._scales[TIME] + 0.001 * effort)

    def _within_ship(self, index: int, node: Symbols, interval: Symbols) -> None:
        at_most, given = self.program.at_most, self.given
        length, turning, before = interval[LENGTH], interval[TURNING], node[RATES]
        after = before + length * turning
        for rates in (before, after):
            at_most(ca.sumsqr((turning + given("damping") * rates) * given("inertia", 3)), 1)
        at_most(ca.sumsqr((turning + given("damping") * before) / given("turning")), 1)
        at_most(ca.sumsqr(after / given("rate")), 1)
        at_most(length**2 * (ca.sumsqr(before) + ca.sumsqr(after)) / 2, MOST_TURN)
        if index >= CAPTURE:
            return
        # The velocity stays within the hull of these points, so the caps hold between nodes too.
        first, middle, last = dynamics.accelerations(node, interval, given("gravity", 3))
        end = node[VELOCITY] + (first + 4 * middle + last) * (length / 6)
        cap = given("first_speed_cap" if index < 1 else "speed_cap")
        top = given("first_top_speed" if index < 1 else "top_speed")
        for velocity in (node[VELOCITY] + first * (length / 3), end - last * (length / 3), end):
            in_world = ca.sumsqr(velocity + given("frame_velocity", 3)) / cap**2
            relative = ca.sumsqr(velocity - self._dock(node[TIME] + length / 2)[1]) / top**2
            at_most(ca.fmax(in_world, relative), 1)

    def _at_node(self, index: int, node: Symbols) -> None:
        program, given = self.program, self.given
        pose = node[POSITION], node[ATTITUDE], node[TIME]
        face, attitude = self._seen_from_dock(*pose)
        for interval in (index - 1, index):
            self._clear_of_planes(interval, *pose)
        if NEAR <= index <= FUNNEL:
            program.at_least(ca.norm_2(ca.vertcat(face, 0.1)), FUNNEL_GAP_M + 0.2)
        if index < FUNNEL:
            return
        self._in_funnel(index, face, attitude)
        height = ca.dot(face - given("position", 3), given("axis", 3))
        if index < CAPTURE:
            speed = given("entry_speed")
            program.at_most(ca.sumsqr(self._velocity_of(ca.SX(3, 1), node) / speed), 1)
        if index == FUNNEL:
            program.at_least(height, given("entry_height"))
        if index == CAPTURE:
            program.at_least(height, given("capture_height"))
        if index == CAPTURED:
            program.at_most(height, given("rest_height") + 0.25)
        if index >= CAPTURE:
            # The hull must be slow too, or it could be swinging round a face that stands still.
            speed, rates = given("capture_speed"), self._relative_rates(node)
            for point in (given("connector", 3), ca.SX(3, 1)):
                program.at_most(ca.sumsqr(self._velocity_of(point, node)) / speed, speed)
            program.at_most(ca.sumsqr(rates / given("capture_rate")), 1)

    def _in_interval(self, index: int, node: Symbols, interval: Symbols) -> None:
        """A parabola stays within its two ends and the point where their tangents meet."""
        half = interval[LENGTH] / 2
        corner, time = node[POSITION] + node[VELOCITY] * half, node[TIME] + half
        attitude = dynamics.turned(node, interval, 0.5)
        push = dynamics.rotate(attitude, interval[THRUST]) + self.given("gravity", 3)
        middle = corner + push * half**2 / 2
        self._clear_of_planes(index, corner if index < FUNNEL else middle, attitude, time)
        face, attitude = self._seen_from_dock(middle, attitude, time)
        if index >= FUNNEL:
            self._in_funnel(index, face, attitude)
        elif index >= NEAR:
            self.program.at_least(ca.norm_2(ca.vertcat(face, 0.1)), FUNNEL_GAP_M + 0.3)

    def _at_end(self, node: Symbols) -> None:
        program, given, axis = self.program, self.given, self.given("axis", 3)
        face, attitude = self._seen_from_dock(node[POSITION], node[ATTITUDE], node[TIME])
        program.zero(face - given("position", 3) - axis * given("rest_height"))
        program.zero(self._velocity_of(given("connector", 3), node) + axis * given("end_speed"))
        program.zero(self._relative_rates(node))
        error = self._error(attitude)
        twist = ca.dot(error, axis)
        program.at_most(ca.sumsqr(error - axis * twist) / 0.01, 0.01)
        program.at_most(twist**2, given("twist") ** 2)

    def _in_funnel(self, index: int, face: Symbols, attitude: Symbols) -> None:
        program, given, axis = self.program, self.given, self.given("axis", 3)
        offset, error = face - given("position", 3), self._error(attitude)
        height = ca.dot(offset, axis)
        lateral = ca.norm_2(ca.vertcat(offset - axis * height, 0.05))
        slope = given("slope") * (1.0 if index < CAPTURE else 0.6)
        program.at_most(lateral, slope * height + given("throat"))
        program.at_least(height, given("rest_height") - 0.03)
        tilt, twist = given("tilt"), ca.dot(error, axis)
        program.at_most(ca.sumsqr(error - axis * twist) / tilt, tilt)
        program.at_most((twist / given("entry_twist" if index < CAPTURE else "twist")) ** 2, 1)

    def _clear_of_planes(
        self, index: int, position: Symbols, attitude: Symbols, time: Symbols
    ) -> None:
        """Each plane is a normal in the dock's frame or in ours, an offset and its rate."""
        origin, _, turn = self._dock(time)
        for slot in range(index >= FUNNEL, self._slots):
            plane = self._planes[:, index * self._slots + slot]
            with_dock = dynamics.rotate(turn, plane[:3])
            normal = with_dock + plane[3:6]
            room = ca.dot(normal, position) - ca.dot(with_dock, origin) - plane[6] - plane[7] * time
            in_body = dynamics.rotate(dynamics.inverse(attitude), normal)
            if slot:
                rounding = ROUNDING_M[index >= FUNNEL]
                reaches = ca.sqrt((in_body * self.given("hull_half", 3)) ** 2 + rounding**2)
                room += ca.dot(in_body, self.given("hull_centre", 3)) - ca.sum1(
                    reaches - rounding / 2
                )
            else:
                room += ca.dot(in_body, self.given("connector", 3))
            self.program.at_least(room / self._scales[index * STAGE_SIZE], 0)

    def _error(self, attitude: Symbols) -> Symbols:
        """The turn from the gate's attitude, in the dock's frame. Small angles are in radians."""
        return 2 * dynamics.product(attitude, dynamics.inverse(self.given("attitude", 4)))[:3]

    def _spin(self) -> Symbols:
        return self.given("spin_axis", 3) * self.given("spin_rate") if self._moving else ca.SX(3, 1)

    def _dock(self, time: Symbols) -> tuple[Symbols, Symbols, Symbols]:
        """Its position, velocity and attitude."""
        if not self._moving:
            return ca.SX(3, 1), ca.SX(3, 1), ca.SX([0, 0, 0, 1])
        arm, drift, straight = (self.given(name, 3) for name in ("arm", "drift", "straight"))
        angle = self.given("spin_rate") * time / 2
        turn = ca.vertcat(self.given("spin_axis", 3) * ca.sin(angle), ca.cos(angle))
        swung = dynamics.rotate(turn, arm)
        position = (drift + straight * (time / 2)) * time + swung - arm
        return position, drift + straight * time + ca.cross(self._spin(), swung), turn

    def _seen_from_dock(
        self, position: Symbols, attitude: Symbols, time: Symbols
    ) -> tuple[Symbols, Symbols]:
        """The connector's face, and the ship's attitude."""
        origin, _, turn = self._dock(time)
        face = position + dynamics.rotate(attitude, self.given("connector", 3)) - origin
        back = dynamics.inverse(turn)
        return dynamics.rotate(back, face), dynamics.product(back, attitude)

    def _relative_rates(self, node: Symbols) -> Symbols:
        return node[RATES] - dynamics.rotate(dynamics.inverse(node[ATTITUDE]), self._spin())

    def _velocity_of(self, point: Symbols, node: Symbols) -> Symbols:
        """Of a point of the ship, in the dock's frame."""
        origin, velocity, turn = self._dock(node[TIME])
        place = node[POSITION] + dynamics.rotate(node[ATTITUDE], point) - origin
        own = node[VELOCITY] + dynamics.rotate(node[ATTITUDE], ca.cross(node[RATES], point))
        carried = velocity + ca.cross(self._spin(), place)
        return dynamics.rotate(dynamics.inverse(turn), own - carried)
