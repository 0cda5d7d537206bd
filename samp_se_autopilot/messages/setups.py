"""What a controller has been told, and the plan that it flies."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

from diagnostic_msgs.msg import KeyValue
from geometry_msgs.msg import Point

from samp_se_autopilot import msg
from samp_se_autopilot.docking.goals import Destination
from samp_se_autopilot.docking.status import SolverStanding
from samp_se_autopilot.flight.guidance import Bookmark
from samp_se_autopilot.flight.navigation import Runway, Waypoints
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.messages.common import fill_stamp, fill_vector, vector_from_ros
from samp_se_autopilot.messages.docking import dock_from_ros, dock_to_ros


class FlightSetup(NamedTuple):
    parameters: dict[str, str]
    route: Waypoints
    runway: Runway
    bookmark: Bookmark = Bookmark()


class Goal(NamedTuple):
    number: int
    destination: Destination
    undocking: bool


class DockingSetup(NamedTuple):
    parameters: dict[str, str]
    goal: Goal | None


def flight_setup_to_ros(setup: FlightSetup, stamp_ns: int) -> msg.AutopilotSetup:
    altitude, yaw, passed = setup.bookmark
    message = msg.AutopilotSetup(
        parameters=_parameters_to_ros(setup.parameters),
        route=_points_to_ros(setup.route),
        held_altitude=math.nan if altitude is None else float(altitude),
        held_yaw=math.nan if yaw is None else float(yaw),
        passed=passed,
    )
    fill_stamp(message.header.stamp, stamp_ns)
    fill_vector(message.runway.threshold, setup.runway.threshold)
    message.runway.heading_deg = float(setup.runway.heading_deg)
    message.runway.glide_slope_deg = float(setup.runway.glide_slope_deg)
    return message


def flight_setup_from_ros(message: msg.AutopilotSetup) -> FlightSetup:
    runway, held = message.runway, (message.held_altitude, message.held_yaw)
    altitude, yaw = (each if math.isfinite(each) else None for each in held)
    return FlightSetup(
        _parameters_from_ros(message.parameters),
        tuple(map(vector_from_ros, message.route)),
        Runway(vector_from_ros(runway.threshold), runway.heading_deg, runway.glide_slope_deg),
        Bookmark(altitude, yaw, message.passed),
    )


def docking_setup_to_ros(setup: DockingSetup, stamp_ns: int) -> msg.DockingSetup:
    message = msg.DockingSetup(parameters=_parameters_to_ros(setup.parameters))
    fill_stamp(message.header.stamp, stamp_ns)
    if setup.goal:
        message.goal, destination, message.undocking = setup.goal
        message.name, message.connector_id, dock, berth = destination
        message.dock, message.passed = dock_to_ros(dock._replace(berth=berth)), berth.passed
    return message


def docking_setup_from_ros(message: msg.DockingSetup) -> DockingSetup:
    goal = None
    if message.goal:
        dock = dock_from_ros(message.dock)
        berth = dock.berth._replace(passed=message.passed)
        destination = Destination(message.name, message.connector_id, dock, berth)
        goal = Goal(message.goal, destination, message.undocking)
    return DockingSetup(_parameters_from_ros(message.parameters), goal)


def plan_to_ros(path: Iterable[Vec3], solver: SolverStanding, stamp_ns: int) -> msg.DockingPlan:
    message = msg.DockingPlan(path=_points_to_ros(path), solver=int(solver))
    fill_stamp(message.header.stamp, stamp_ns)
    return message


def plan_from_ros(message: msg.DockingPlan) -> tuple[list[Vec3], SolverStanding]:
    standing = SolverStanding(min(message.solver, max(SolverStanding)))
    return list(map(vector_from_ros, message.path)), standing


def _parameters_to_ros(parameters: dict[str, str]) -> list[KeyValue]:
    return [KeyValue(key=name, value=value) for name, value in parameters.items()]


def _parameters_from_ros(pairs: Iterable[KeyValue]) -> dict[str, str]:
    return {pair.key: pair.value for pair in pairs}


def _points_to_ros(points: Iterable[Vec3]) -> list[Point]:
    return [Point(x=float(x), y=float(y), z=float(z)) for x, y, z in points]
