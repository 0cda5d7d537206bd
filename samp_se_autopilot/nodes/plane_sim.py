"""The built-in plane: a driver that stands in for SA-MP."""

from __future__ import annotations

import time
from collections import deque
from typing import Any

from geometry_msgs.msg import TwistStamped
from rclpy.parameter import Parameter
from rclpy.parameter_client import AsyncParameterClient
from rclpy.task import Future

from samp_se_autopilot.messages.flight import (
    pilot_input_to_ros,
    plane_state_to_ros,
    rates_from_ros,
    wind_from_ros,
)
from samp_se_autopilot.nodes.base import ERROR, OK, Health
from samp_se_autopilot.nodes.parameters import Parameters
from samp_se_autopilot.nodes.process import run
from samp_se_autopilot.nodes.simulator import Simulator
from samp_se_autopilot.sim.flight_case import Change
from samp_se_autopilot.sim.flight_world import FlightWorld
from samp_se_autopilot.sim.settings import PlaneSimSettings
from samp_se_autopilot.topics import ODOMETRY, PILOT_INPUT, RATE_COMMAND, VEHICLES, WIND

PATIENCE_S = 1.0


class PlaneSim(Simulator):
    def __init__(self, **options: Any) -> None:
        super().__init__("plane_sim", **options)
        self._case = case = self.startup_settings(PlaneSimSettings()).load_case()
        settings = self.startup_settings(PlaneSimSettings().as_in(case))
        self._settings = Parameters(self, settings, apply=self._apply)
        self.restart()
        self._rejected = 0

        self._odometry, self._pilot_input = self.publisher(ODOMETRY), self.publisher(PILOT_INPUT)
        self.subscribe(RATE_COMMAND, self._on_command)
        self.subscribe(WIND, self._on_wind)
        self._report_controls()
        self.run_at(settings.fps * settings.real_time_factor, VEHICLES["flight"], settings.wait_for)
        if nodes := {change.node for change in case.script("compass")}:
            self._setters = {
                node: AsyncParameterClient(self, self.get_name() if node == "plane_sim" else node)
                for node in {"autopilot", *nodes}
            }
            self._script: deque[Change] | None = None  # until we know how to give it a heading
            self._asked: Future | None = None
            self._ask_again_at = 0.0
            self._player = self.every(0.02, self._play)

    def restart(self) -> None:
        self._world = FlightWorld(self._settings.settings, self.start_ns())

    def step(self) -> int:
        world, settings = self._world, self._settings.settings
        now_ns = world.now_ns
        if not world.has_crashed:
            states = world.arrivals()
            if world.reported_controls is not self._reported:
                self._report_controls()
            for state in states:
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

    def _apply(self, settings: PlaneSimSettings, _: object) -> None:
        self._world.setup = settings

    def _report_controls(self) -> None:
        self._reported = controls = self._world.reported_controls
        aircraft = self._settings.settings.aircraft
        self._pilot_input.publish(pilot_input_to_ros(controls, aircraft, self._world.now_ns))

    def _play(self) -> None:
        """Play the scenario's pilot, who sets parameters as any other user would, one at a time."""
        if self._asked is not None:
            if time.monotonic() < self._ask_again_at:
                return
            self._asked = None  # a reply is lost if it is sent before discovery has finished
        self._ask_again_at = time.monotonic() + PATIENCE_S
        if self._script is None:
            if self._setters["autopilot"].services_are_ready():
                self._asked = self._setters["autopilot"].get_parameters(["heading_convention"])
                self._asked.add_done_callback(self._read_script)
        elif not self._script:
            self._player.cancel()
        elif self._world.time >= self._script[0].at_s:
            client, changes = self._setters[self._script[0].node], self._script[0].parameters
            if client.services_are_ready():
                parameters = [Parameter(name, value=value) for name, value in changes.items()]
                self._asked = client.set_parameters_atomically(parameters, self._hear_answer)

    def _read_script(self, convention: Future) -> None:
        values = convention.result().values
        if convention is self._asked:
            self._asked = None
            self._script = self._case.script(values[0].string_value if values else "compass")

    def _hear_answer(self, answer: Future) -> None:
        result = answer.result().result
        if self._script and answer is self._asked:
            self._asked = None
            self._script.popleft()
            if not result.successful:
                self.get_logger().warning(f"the scenario was refused: {result.reason}")

    def report(self) -> None:
        super().report()
        self._report_controls()

    def health(self) -> Health:
        values: dict[str, object] = {"rejected_inputs": self._rejected}
        if self._world.has_crashed:
            return Health(ERROR, "the plane has hit the ground", values)
        return Health(OK, "flying", values)


if __name__ == "__main__":
    run(PlaneSim)
