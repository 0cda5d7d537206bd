"""The built-in plane: a driver that stands in for SA-MP."""

from __future__ import annotations

from typing import Any

from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import Odometry
from rclpy.parameter import Parameter
from rclpy.parameter_client import AsyncParameterClient
from rclpy.task import Future

from samp_se_autopilot.flight.state import heading_from_yaw
from samp_se_autopilot.messages.flight import (
    pilot_input_to_ros,
    plane_state_to_ros,
    rates_from_ros,
    wind_from_ros,
)
from samp_se_autopilot.msg import PilotInput
from samp_se_autopilot.nodes import qos
from samp_se_autopilot.nodes.base import ERROR, OK, Health
from samp_se_autopilot.nodes.parameters import Parameters
from samp_se_autopilot.nodes.process import run
from samp_se_autopilot.nodes.simulator import Simulator
from samp_se_autopilot.sim.flight_world import FlightWorld
from samp_se_autopilot.sim.settings import PlaneSimSettings


class PlaneSim(Simulator):
    def __init__(self, **options: Any) -> None:
        super().__init__("plane_sim", **options)
        self._case = case = self.startup_settings(PlaneSimSettings()).load_case()
        settings = self.startup_settings(PlaneSimSettings().as_in(case))
        self._settings = Parameters(self, settings, apply=lambda *_: self._move_controls())
        self._world = FlightWorld(settings, self.get_clock().now().nanoseconds)
        self._rejected = 0

        self._odometry = self.create_publisher(Odometry, "odom", qos.STREAM)
        self._pilot_input = self.create_publisher(PilotInput, "pilot_input", qos.LATCHED)
        self.create_subscription(TwistStamped, "cmd_rate", self._on_command, qos.NEWEST)
        self.create_subscription(TwistStamped, "wind", self._on_wind, qos.NEWEST)
        self._move_controls()
        self.run_at(settings.fps * settings.real_time_factor)
        if case.climb_m or case.turn_left_deg:
            self._autopilot = AsyncParameterClient(self, "autopilot")
            self._step_timer = self.every(0.05, self._take_step_when_due)

    def step(self) -> int:
        world, settings = self._world, self._settings.settings
        now_ns = world.now_ns
        if not world.has_crashed:
            for state in world.arrivals():
                message = plane_state_to_ros(state, settings.world_frame, settings.body_frame)
                self._odometry.publish(message)
            world.advance()
            if world.has_crashed:
                self.get_logger().error("the plane has hit the ground")
        return now_ns

    def _on_command(self, message: TwistStamped) -> None:
        rates, stamp_ns = rates_from_ros(message)
        self._rejected += not self._world.command(rates, stamp_ns or self._world.now_ns)

    def _on_wind(self, message: TwistStamped) -> None:
        self._rejected += not self._world.blow(wind_from_ros(message))

    def _move_controls(self) -> None:
        self._world.controls = settings = self._settings.settings
        message = pilot_input_to_ros(settings, settings.aircraft, self._world.now_ns)
        self._pilot_input.publish(message)

    def _take_step_when_due(self) -> None:
        """Play the scenario's pilot, who sets new targets as any other user would."""
        if self._world.time >= self._case.hold_s and self._autopilot.services_are_ready():
            self._step_timer.cancel()
            self._autopilot.get_parameters(["heading_convention"], self._set_targets)

    def _set_targets(self, convention: Future) -> None:
        case, values = self._case, convention.result().values
        altitude, yaw = case.stepped_target
        heading = heading_from_yaw(yaw, values[0].string_value if values else "compass")
        targets = [Parameter("target_altitude", value=altitude)] if case.climb_m else []
        targets += [Parameter("target_heading_deg", value=heading)] if case.turn_left_deg else []
        self._autopilot.set_parameters_atomically(targets)

    def report(self) -> None:
        super().report()
        self._move_controls()

    def health(self) -> Health:
        values: dict[str, object] = {"rejected_inputs": self._rejected}
        if self._world.has_crashed:
            return Health(ERROR, "the plane has hit the ground", values)
        return Health(OK, "flying", values)


if __name__ == "__main__":
    run(PlaneSim)
