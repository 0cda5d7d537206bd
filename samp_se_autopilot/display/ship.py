"""A ship, and what its planner means to do."""

from __future__ import annotations

import math

from samp_se_autopilot import msg
from samp_se_autopilot.display import backdrop, berthing
from samp_se_autopilot.display.inbox import Moment, settings_from
from samp_se_autopilot.display.models import FLAME, SHIP
from samp_se_autopilot.display.shapes import (
    AMBER,
    GREEN,
    STEEL,
    WHITE,
    Colour,
    Picture,
    Shape,
    box_edges,
    line,
    strokes,
)
from samp_se_autopilot.display.vehicle import Fix, Vehicle
from samp_se_autopilot.display.viewpoint import Viewpoint
from samp_se_autopilot.docking.cuboid import Cuboid
from samp_se_autopilot.docking.envelope import DIRECTIONS, LEAST_MARGIN, Envelope, stopping_distance
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import Box, ConnectorStatus, Dock, ShipCommand
from samp_se_autopilot.docking.status import DockingStatus
from samp_se_autopilot.docking.surroundings import ENDLESS_M
from samp_se_autopilot.geometry import X_AXIS, Z_AXIS, ZERO, Quat, Vec3
from samp_se_autopilot.messages.docking import (
    docking_status_from_ros,
    ship_command_from_ros,
    ship_state_from_ros,
)
from samp_se_autopilot.messages.setups import Goal, docking_setup_from_ros, plan_from_ros
from samp_se_autopilot.topics import (
    DOCKING_PLAN,
    DOCKING_SETUP,
    DOCKING_STATUS,
    SHIP_COMMAND,
    SHIP_STATE,
)

STANDOFF_M = 55.0  # as in docking.rviz; a long ship is watched from further off
GRID_M = 25.0
UNKNOWN_HULL = Box(size=Vec3(5.0, 3.0, 2.0))
STILL_MPS = 0.5
LEAST_THROTTLE = 0.02
CONNECTOR_COLOURS = {
    ConnectorStatus.UNCONNECTED: STEEL,
    ConnectorStatus.CONNECTABLE: AMBER,
    ConnectorStatus.CONNECTED: GREEN,
}


class Ship(Vehicle):
    STATE = SHIP_STATE
    REASONING = (SHIP_COMMAND, DOCKING_STATUS, DOCKING_SETUP, DOCKING_PLAN)
    TRAIL_WIDTH_M = 0.14

    def read_state(self, message: msg.ShipState) -> Fix | None:
        if (state := ship_state_from_ros(message)).fault():
            return None
        self._state = state
        self._hull = state.hull if min(state.hull.size) > 0 else UNKNOWN_HULL
        position, velocity, attitude, _ = state.motion
        return Fix(state.stamp_ns, message.header.frame_id, position, attitude, velocity)

    def body(self) -> list[Shape]:
        position, _, attitude, _ = self._state.motion
        hull = Cuboid.of(self._hull)
        size = Vec3(*map(hull.reach, DIRECTIONS[:3])) * 2
        shapes = [SHIP.at(position + attitude.rotate(hull.centre), attitude, size)]
        for each in self._state.connectors:
            face = position + attitude.rotate(each.position), attitude * each.orientation
            shapes.append(berthing.connector(*face, CONNECTOR_COLOURS[each.status]))
        return shapes

    def viewpoint(self, previous: Viewpoint | None, now: Moment) -> Viewpoint:
        """Upright, and towards the dock until that is so near that its bearing swings about."""
        position, _, attitude, _ = self._state.motion
        gravity, length = self._state.gravity, self._hull.size.length()
        up = -gravity.unit() if gravity.length() > LEAST_MARGIN else Z_AXIS
        standoff = max(STANDOFF_M, 3 * length)
        forward = previous.forward if previous else attitude.rotate(X_AXIS)
        if dock := self._dock(self._setup(now)[0]):
            way = (dock.position - position).across(up)
            forward = way if way.length() > standoff / 2 else forward
        level = forward.across(up)
        forward = level.unit() if level.length() > 1e-3 else up.perpendicular()
        return Viewpoint(position, Quat.facing(forward, up), standoff)

    def reasoning(self, view: Viewpoint, now: Moment, name: str) -> Picture:
        state, (goal, settings) = self._state, self._setup(now)
        status = self.inbox.newest(DOCKING_STATUS, docking_status_from_ros, now)
        command = self.inbox.newest(SHIP_COMMAND, ship_command_from_ros, now)
        dock = self._dock(goal)
        velocity = state.motion.velocity - (dock.velocity if dock else ZERO)
        stop = self._stopping_distance(velocity)
        under = self._hull.size.length() / 2 + view.scale_at(view.position) * 3
        picture = {
            "ground": self._backdrop(view),
            "dock": berthing.docks(state.docks, dock, view),
            "obstacles": berthing.obstacles(state.obstacles, view),
            "stopping_point": self._ghost(velocity.unit() * stop, view)
            if 0 < stop < math.inf
            else [],
            "thrust": self._flames(command) if command and command.active else [],
            "phase": view.caption(_caption(status, velocity.length(), stop, name), under),
        }
        if dock:
            plan, _ = self.inbox.newest(DOCKING_PLAN, plan_from_ros, now) or ([], None)
            picture["funnel"] = berthing.funnel(dock, settings.pace.approach_height)
            picture["route"] = berthing.route(dock, view)
            picture["plan"] = berthing.plan(plan, dock, status, view)
        return picture

    def _setup(self, now: Moment) -> tuple[Goal | None, DockingSettings]:
        return self.inbox.newest(DOCKING_SETUP, _setup_from_ros, now) or (None, DockingSettings())

    def _dock(self, goal: Goal | None) -> Dock | None:
        """The goal's, where it is now. Without a goal, the nearest."""
        state = self._state
        if goal and not (known := goal.destination.dock).fault():
            return (state.dock(known.id) or known)._replace(name=known.name, berth=known.berth)
        here = state.motion.position
        return min(state.docks, key=lambda dock: (dock.position - here).length(), default=None)

    def _backdrop(self, view: Viewpoint) -> list[Shape]:
        height, up = self._state.height_above_ground, -self._state.gravity
        if 0 <= height < ENDLESS_M and up.length() > LEAST_MARGIN:
            return backdrop.ground(view, up.unit(), height, GRID_M)
        return backdrop.stars(view.position)

    def _stopping_distance(self, velocity: Vec3) -> float:
        """By braking now, along its line and without turning. Infinite if it cannot."""
        state, speed = self._state, velocity.length()
        if speed < STILL_MPS:
            return 0.0
        envelope = Envelope(state.ship, state.motion.attitude, state.gravity)
        braking = envelope.greatest(-velocity / speed)
        return stopping_distance(speed, braking) if braking >= LEAST_MARGIN else math.inf

    def _ghost(self, way: Vec3, view: Viewpoint) -> list[Shape]:
        """The hull's box, at the end of that way."""
        position, _, attitude, _ = self._state.motion
        centre, orientation, size = self._hull
        there = position + way + attitude.rotate(centre)
        width = 0.07 * view.scale_at(there)
        return [
            strokes(box_edges(size), AMBER, width, there, attitude * orientation),
            line((ZERO, way), AMBER.faded(0.4), 0.08, position),
        ]

    def _flames(self, command: ShipCommand) -> list[Shape]:
        """One for each side that fires, as long as its share of that side's thrust."""
        position, _, attitude, _ = self._state.motion
        hull, thrusts, flames = Cuboid.of(self._hull), self._state.ship.thrusts, []
        for push, most in zip(DIRECTIONS, thrusts, strict=True):
            if most and (throttle := min(command.throttle.dot(push), 1.0)) > LEAST_THROTTLE:
                nozzle = position + attitude.rotate(hull.centre - push * hull.reach(push))
                full = hull.half.length() * (most / max(thrusts)) ** 0.25
                size = Vec3(1.3 * throttle, 0.12, 0.12) * full
                flames.append(FLAME.at(nozzle, attitude * Quat.between(X_AXIS, -push), size))
        return flames


def _caption(
    status: DockingStatus | None, speed: float, stop: float, name: str
) -> list[tuple[str, Colour]]:
    figures = f"{speed:.1f} m/s"
    if stop >= 1:
        figures += f"    stops in {stop:.0f} m" if stop < math.inf else "    must turn to stop"
    if not status:
        return [(f"{name}no planner", WHITE), (figures, STEEL)]
    progress, doing = status.progress, status._replace(reason="").summary
    doing += ", on a plan" * progress.on_plan
    return [
        (f"{name}{status.controller}: {doing}", GREEN if status.docked else WHITE),
        (f"{progress.distance:.1f} m away    " * bool(progress.phase) + figures, STEEL),
        (status.reason, AMBER),
    ]


def _setup_from_ros(message: msg.DockingSetup) -> tuple[Goal | None, DockingSettings]:
    parameters, goal = docking_setup_from_ros(message)
    return goal, settings_from(DockingSettings(), parameters, "speed_setting", "clearance")
