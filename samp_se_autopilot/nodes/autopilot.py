"""Answers each `odom` with body rates on `cmd_rate`."""

from __future__ import annotations

import time
from dataclasses import replace
from typing import Any

from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import Odometry

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.status import FlightStatus
from samp_se_autopilot.flight.supervisor import HANDED_BACK, FlightSupervisor
from samp_se_autopilot.messages.flight import (
    controls_from_ros,
    flight_status_to_ros,
    internals_to_ros,
    plane_state_from_ros,
    rates_to_ros,
)
from samp_se_autopilot.msg import AutopilotInternals, AutopilotStatus, PilotInput
from samp_se_autopilot.nodes import qos
from samp_se_autopilot.nodes.base import OK, WARN, BaseNode, Health
from samp_se_autopilot.nodes.fleet import run_one_or_fleet
from samp_se_autopilot.nodes.parameters import Parameters


class Autopilot(BaseNode):
    def __init__(self, **options: Any) -> None:
        super().__init__("autopilot", **options)
        self._supervisor = supervisor = FlightSupervisor(self.startup_settings(AutopilotSettings()))
        self._settings = Parameters(
            self,
            supervisor.settings,
            check=lambda settings: supervisor.check(settings, time.monotonic()),
            apply=lambda settings, _: supervisor.configure(settings),
        )
        self._aircraft = ""
        self._announced: FlightStatus | None = None

        self._commands = self.create_publisher(TwistStamped, "cmd_rate", qos.STREAM)
        self._internals = self.create_publisher(AutopilotInternals, "~/internals", qos.STREAM)
        self._status = self.create_publisher(AutopilotStatus, "~/status", qos.LATCHED)
        self.create_subscription(Odometry, "odom", self._on_odometry, qos.NEWEST)
        self.create_subscription(PilotInput, "pilot_input", self._on_pilot_input, qos.LATCHED)
        self.every(0.1, self._poll)

    def _on_odometry(self, message: Odometry) -> None:
        state = plane_state_from_ros(message, self._aircraft)
        stamp_ns = state.stamp_ns
        if not stamp_ns:
            state = state._replace(stamp_ns=self.stamp_or_now(stamp_ns))
        if steering := self._supervisor.step(state, time.monotonic()):
            self._commands.publish(rates_to_ros(steering.rates, stamp_ns, message.child_frame_id))
            if self._internals.get_subscription_count():
                self._internals.publish(internals_to_ros(steering.internals, stamp_ns))
        self._announce_changes()

    def _on_pilot_input(self, message: PilotInput) -> None:
        self._aircraft = message.aircraft
        self._supervisor.takeover.hear(controls_from_ros(message), time.monotonic())

    def _poll(self) -> None:
        self._supervisor.poll(time.monotonic())
        self._announce_changes()

    def _announce_changes(self) -> None:
        self._settings.adopt(self._supervisor.settings)
        status, previous = self._supervisor.status, self._announced
        if status != previous:
            self._publish_status()
            if previous and (status.mode, status.reason) != (previous.mode, previous.reason):
                self.get_logger().info(status.summary)

    def _publish_status(self) -> None:
        self._announced = status = self._supervisor.status
        self._status.publish(flight_status_to_ros(status, self._supervisor.watch.stamp_ns))

    def report(self) -> None:
        super().report()
        self._publish_status()

    def health(self) -> Health:
        status, watch = self._supervisor.status, self._supervisor.watch
        well = watch.is_fresh(time.monotonic()) and status.reason in ("", HANDED_BACK)
        return Health(OK if well else WARN, status.summary, self.link_values(watch))

    def stop(self) -> None:
        self._supervisor.configure(replace(self._supervisor.settings, engaged=False))
        self._publish_status()


if __name__ == "__main__":
    run_one_or_fleet("autopilot", Autopilot, AutopilotSettings(), roster="pilots")
