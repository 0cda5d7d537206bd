"""Planes and wind."""

from __future__ import annotations

import math

from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import Odometry

from samp_se_autopilot.flight.state import (
    Controls,
    Internals,
    PlaneState,
    heading_from_yaw,
    yaw_from_heading,
)
from samp_se_autopilot.flight.supervisor import FlightStatus, Mode
from samp_se_autopilot.geometry import Vec3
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
    fill_header(message.header, state.stamp_ns, world_frame)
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
    )
    fill_stamp(message.header.stamp, stamp_ns)
    return message


def flight_status_from_ros(message: AutopilotStatus) -> FlightStatus:
    altitude, heading = message.target_altitude, message.target_heading_deg
    return FlightStatus(
        Mode(min(message.mode, Mode.FLYING)),
        message.reason,
        message.controller,
        altitude if math.isfinite(altitude) else None,
        yaw_from_heading(heading) if math.isfinite(heading) else None,
        "gta" if message.gta_headings else "compass",
    )
