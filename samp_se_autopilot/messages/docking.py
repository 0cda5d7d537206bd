"""Ships, docks and goals."""

from __future__ import annotations

from samp_se_autopilot import msg
from samp_se_autopilot.docking.goals import Event, Outcome
from samp_se_autopilot.docking.state import (
    Box,
    Connector,
    ConnectorStatus,
    Dock,
    Latch,
    Motion,
    Obstacle,
    Phase,
    Physics,
    Ship,
    ShipCommand,
    ShipState,
)
from samp_se_autopilot.docking.status import DockingStatus, Progress
from samp_se_autopilot.messages.berths import berth_from_ros, fill_berth
from samp_se_autopilot.messages.common import (
    fill_header,
    fill_pose,
    fill_stamp,
    fill_vector,
    pose_from_ros,
    stamp_from_ros,
    vector_from_ros,
)

# Anything else is taken as the harmless one, rather than raised in a callback.
_STATUSES = {int(status): status for status in ConnectorStatus}
_LATCHES = {int(latch): latch for latch in Latch}


def ship_state_to_ros(state: ShipState, world_frame: str) -> msg.ShipState:
    motion, ship, physics = state.motion, state.ship, state.physics
    message = msg.ShipState(
        tick=state.tick,
        command_delay=state.command_delay,
        height_above_ground=float(state.height_above_ground),
        pilot_override=state.pilot_override,
        mass=float(ship.mass),
        gyro_torque=float(ship.gyro_torque),
        max_angular_velocity=float(ship.max_rate),
        tick_period=float(physics.tick_period),
        speed_cap=float(physics.speed_cap),
        angular_damping=float(physics.angular_damping),
        connectors=[_connector_to_ros(connector) for connector in state.connectors],
        docks=[dock_to_ros(dock) for dock in state.docks],
        obstacles=[_obstacle_to_ros(obstacle) for obstacle in state.obstacles],
        command_tick=state.command_tick,
    )
    fill_header(message.header, state.stamp_ns, world_frame)
    fill_pose(message.pose, motion.position, motion.attitude)
    fill_vector(message.velocity, motion.velocity)
    fill_vector(message.angular_velocity, motion.rates)
    fill_vector(message.gravity, state.gravity)
    fill_vector(message.inertia, ship.inertia)
    fill_vector(message.thrust_positive, ship.thrust_positive)
    fill_vector(message.thrust_negative, ship.thrust_negative)
    _fill_box(message.hull, state.hull)
    return message


def ship_state_from_ros(message: msg.ShipState) -> ShipState:
    position, attitude = pose_from_ros(message.pose)
    velocity, rates = vector_from_ros(message.velocity), vector_from_ros(message.angular_velocity)
    return ShipState(
        stamp_from_ros(message.header.stamp),
        message.tick,
        message.command_delay,
        Motion(position, velocity, attitude, rates),
        Ship(
            message.mass,
            vector_from_ros(message.inertia),
            vector_from_ros(message.thrust_positive),
            vector_from_ros(message.thrust_negative),
            message.gyro_torque,
            message.max_angular_velocity,
        ),
        vector_from_ros(message.gravity),
        Physics(message.tick_period, message.speed_cap, message.angular_damping),
        tuple(map(_connector_from_ros, message.connectors)),
        tuple(map(dock_from_ros, message.docks)),
        _box_from_ros(message.hull),
        message.height_above_ground,
        message.pilot_override,
        tuple(map(_obstacle_from_ros, message.obstacles)),
        message.command_tick,
    )


def _fill_box(target: msg.Box, box: Box) -> None:
    fill_pose(target.pose, box.centre, box.orientation)
    fill_vector(target.size, box.size)


def _box_from_ros(message: msg.Box) -> Box:
    return Box(*pose_from_ros(message.pose), vector_from_ros(message.size))


def _obstacle_to_ros(obstacle: Obstacle) -> msg.Obstacle:
    message = msg.Obstacle()
    _fill_box(message.box, obstacle.box)
    fill_vector(message.velocity, obstacle.velocity)
    return message


def _obstacle_from_ros(message: msg.Obstacle) -> Obstacle:
    return Obstacle(_box_from_ros(message.box), vector_from_ros(message.velocity))


def _connector_to_ros(connector: Connector) -> msg.ShipConnector:
    status = int(connector.status)
    message = msg.ShipConnector(id=connector.id, status=status, dock_id=connector.dock_id)
    fill_pose(message.pose, connector.position, connector.orientation)
    return message


def _connector_from_ros(message: msg.ShipConnector) -> Connector:
    status = _STATUSES.get(message.status, ConnectorStatus.UNCONNECTED)
    return Connector(message.id, *pose_from_ros(message.pose), status, message.dock_id)


def dock_to_ros(dock: Dock) -> msg.DockConnector:
    message = msg.DockConnector(id=dock.id, name=dock.name)
    fill_pose(message.pose, dock.position, dock.orientation)
    fill_vector(message.velocity, dock.velocity)
    fill_vector(message.angular_velocity, dock.spin)
    _fill_box(message.hull, dock.hull)
    fill_berth(message, dock.berth)
    return message


def dock_from_ros(message: msg.DockConnector) -> Dock:
    return Dock(
        message.id,
        message.name,
        *pose_from_ros(message.pose),
        vector_from_ros(message.velocity),
        vector_from_ros(message.angular_velocity),
        _box_from_ros(message.hull),
        berth=berth_from_ros(message),
    )


def ship_command_to_ros(command: ShipCommand, stamp_ns: int) -> msg.ShipCommand:
    message = msg.ShipCommand(
        tick=command.tick,
        active=command.active,
        latch=int(command.latch),
        connector_id=command.connector_id,
        dock_id=command.dock_id,
    )
    fill_stamp(message.header.stamp, stamp_ns)
    fill_vector(message.throttle, command.throttle)
    fill_vector(message.angular_velocity, command.rates)
    return message


def ship_command_from_ros(message: msg.ShipCommand) -> ShipCommand:
    return ShipCommand(
        message.tick,
        message.active,
        vector_from_ros(message.throttle),
        vector_from_ros(message.angular_velocity),
        _LATCHES.get(message.latch, Latch.LEAVE),
        message.connector_id,
        message.dock_id,
    )


def docking_status_to_ros(status: DockingStatus, stamp_ns: int, frame: str) -> msg.DockingStatus:
    progress = status.progress
    message = msg.DockingStatus(
        phase=int(progress.phase),
        ready=status.ready,
        docked=status.docked,
        controller=status.controller,
        reason=status.reason,
        target=progress.target,
        elapsed=float(progress.elapsed),
        distance=float(progress.distance),
        speed=float(progress.speed),
        retries=progress.retries,
        on_plan=progress.on_plan,
        late_plans=progress.late_plans,
    )
    fill_header(message.header, stamp_ns, frame)
    fill_vector(message.waypoint, progress.waypoint)
    return message


def docking_status_from_ros(message: msg.DockingStatus) -> DockingStatus:
    progress = Progress(
        Phase(message.phase),
        message.target,
        message.elapsed,
        message.distance,
        message.speed,
        vector_from_ros(message.waypoint),
        message.retries,
        message.on_plan,
        message.late_plans,
    )
    return DockingStatus(
        progress, message.ready, message.docked, message.controller, message.reason
    )


def outcome_to_ros(outcome: Outcome) -> msg.Outcome:
    return msg.Outcome(code=int(outcome.code), message=outcome.message)


def event_to_ros(event: Event, stamp_ns: int) -> msg.DockingEvent:
    outcome = outcome_to_ros(event.outcome)
    message = msg.DockingEvent(kind=int(event.kind), target=event.target, outcome=outcome)
    fill_stamp(message.header.stamp, stamp_ns)
    return message
