"""Planes and wind."""

from __future__ import annotations

import enum
import math

from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import Odometry

from samp_se_autopilot.flight.state import (
    Controls,
    Internals,
    LateralMode,
    PlaneState,
    Protection,
    VerticalMode,
    heading_from_yaw,
    yaw_from_heading,
)
from samp_se_autopilot.flight.status import FlightStatus, Mode
from samp_se_autopilot.geometry import Vec3, is_finite
from samp_se_autopilot.messages.common import (
    fill_header,
    fill_pose,
    fill_stamp,
    fill_vector,
    pose_from_ros,
    stamp_from_ros,
    vector_from_ros,
)
from samp_se_autopilot.msg import AutopilotInternals, AutopilotStatus, PilotInput
from samp_se_autopilot.wind.turbulence import Wind


def plane_state_to_ros(state: PlaneState, world_frame: str, body_frame: str) -> Odometry:
    """The twist is in the body frame. Its angular part is zero: the game does not report it."""
    message = Odometry(child_frame_id=body_frame)
    message.header.frame_id = world_frame
    return fill_odometry(message, state)


def fill_odometry(message: Odometry, state: PlaneState) -> Odometry:
    fill_stamp(message.header.stamp, state.stamp_ns)
    fill_pose(message.pose.pose, state.position, state.attitude)
    fill_vector(message.twist.twist.linear, state.attitude.unrotate(state.velocity))
    return message


def plane_state_from_ros(message: Odometry, aircraft: str = "") -> PlaneState:
    position, attitude = pose_from_ros(message.pose.pose)
    velocity = attitude.rotate(vector_from_ros(message.twist.twist.linear))
    return PlaneState(stamp_from_ros(message.header.stamp), position, attitude, velocity, aircraft)


def rates_to_ros(rates: Vec3, stamp_ns: int, body_frame: str) -> TwistStamped:
    message = TwistStamped()
    fill_header(message.header, stamp_ns, body_frame)
    fill_vector(message.twist.angular, rates)
    return message


def rates_from_ros(message: TwistStamped) -> tuple[Vec3, int]:
    return vector_from_ros(message.twist.angular), stamp_from_ros(message.header.stamp)


def wind_to_ros(wind: Wind, stamp_ns: int, world_frame: str) -> TwistStamped:
    message = rates_to_ros(wind.rates, stamp_ns, world_frame)
    fill_vector(message.twist.linear, wind.velocity)
    return message


def wind_from_ros(message: TwistStamped) -> Wind:
    return Wind(vector_from_ros(message.twist.linear), vector_from_ros(message.twist.angular))


def pilot_input_to_ros(controls: Controls, aircraft: str, stamp_ns: int) -> PilotInput:
    message = PilotInput(aircraft=aircraft, gear_up=controls.gear_up)
    fill_stamp(message.header.stamp, stamp_ns)
    for axis in ("throttle", "elevator", "aileron", "rudder"):
        setattr(message, axis, float(getattr(controls, axis)))
    return message


def controls_from_ros(message: PilotInput) -> Controls:
    stick = message.elevator, message.aileron, message.rudder
    return Controls(message.throttle, message.gear_up, *stick)


def internals_to_ros(internals: Internals, stamp_ns: int) -> AutopilotInternals:
    message = AutopilotInternals(**{k: float(v) for k, v in internals._asdict().items()})
    fill_stamp(message.header.stamp, stamp_ns)
    return message


def flight_status_to_ros(status: FlightStatus, stamp_ns: int) -> AutopilotStatus:
    altitude, yaw = status.target_altitude, status.target_yaw
    message = AutopilotStatus(
        mode=int(status.mode),
        reason=status.reason,
        controller=status.controller,
        target_altitude=math.nan if altitude is None else float(altitude),
        target_heading_deg=math.nan if yaw is None else heading_from_yaw(yaw),
        gta_headings=status.heading_convention == "gta",
        vertical_mode=int(status.vertical_mode),
        lateral_mode=int(status.lateral_mode),
        vertical_speed=float(status.vertical_speed),
        path=status.path,
        waypoint=status.waypoint,
        protection=int(status.protection),
        takeover=status.takeover,
    )
    fill_stamp(message.header.stamp, stamp_ns)
    return message


def flight_status_from_ros(message: AutopilotStatus) -> FlightStatus:
    altitude, heading = message.target_altitude, message.target_heading_deg
    return FlightStatus(
        _member(Mode, message.mode),
        message.reason,
        message.controller,
        altitude if math.isfinite(altitude) else None,
        yaw_from_heading(heading) if math.isfinite(heading) else None,
        "gta" if message.gta_headings else "compass",
        _member(VerticalMode, message.vertical_mode),
        _member(LateralMode, message.lateral_mode),
        message.vertical_speed if is_finite((message.vertical_speed,)) else 0.0,
        message.path,
        message.waypoint,
        _member(Protection, message.protection),
        message.takeover,
    )


def _member[E: enum.IntEnum](kind: type[E], number: int) -> E:
    """Someone else's node may send a number that we do not know."""
    return kind(min(number, len(kind) - 1))
