"""Answers each `odom` with body rates on `cmd_rate`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nav_msgs.msg import Odometry

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.supervisor import HANDED_BACK, FlightSupervisor
from samp_se_autopilot.messages.flight import (
    controls_from_ros,
    plane_state_from_ros,
)
from samp_se_autopilot.messages.outlets import AutopilotOutlet
from samp_se_autopilot.msg import PilotInput
from samp_se_autopilot.nodes.base import OK, WARN, BaseNode, Health
from samp_se_autopilot.nodes.fleet import run_one_or_fleet
from samp_se_autopilot.nodes.parameters import Parameters
from samp_se_autopilot.topics import ODOMETRY, PILOT_INPUT, PILOTS, VEHICLES


class Autopilot(BaseNode):
    def __init__(self, **options: Any) -> None:
        super().__init__("autopilot", **options)
        self._supervisor = supervisor = FlightSupervisor(self.startup_settings(AutopilotSettings()))
        self._settings = Parameters(
            self,
            supervisor.settings,
            check=lambda settings: supervisor.check(settings, self.now()),
            apply=self._apply,
        )
        self._aircraft = ""
        self._outlet = AutopilotOutlet(supervisor, *self.publishers_for(VEHICLES["flight"].outputs))
        self.subscribe(ODOMETRY, self._on_odometry)
        self.subscribe(PILOT_INPUT, self._on_pilot_input)
        self._outlet.announce()
        self.every(0.2, self._poll)

    def _apply(self, settings: AutopilotSettings, _: object) -> None:
        self._supervisor.configure(settings)
        self._announce()

    def _on_odometry(self, message: Odometry) -> None:
        state = plane_state_from_ros(message, self._aircraft)
        stamp_ns = state.stamp_ns
        if not stamp_ns:
            state = state._replace(stamp_ns=self.stamp_or_now(stamp_ns))
        if steering := self._supervisor.step(state, self.now()):
            self._outlet.command(steering, stamp_ns, message.child_frame_id)
        self._announce()

    def _on_pilot_input(self, message: PilotInput) -> None:
        self._aircraft = message.aircraft
        self._supervisor.takeover.hear(controls_from_ros(message), self.now())

    def _poll(self) -> None:
        self._supervisor.poll(self.now())
        self._announce()

    def _announce(self, again: bool = False) -> None:
        self._settings.adopt(self._supervisor.settings)
        before = self._outlet.status
        self._outlet.announce(again)
        status = self._outlet.status
        if before and status and (status.mode, status.reason) != (before.mode, before.reason):
            self.get_logger().info(status.summary)

    def report(self) -> None:
        super().report()
        self._announce(again=True)

    def health(self) -> Health:
        status, watch = self._supervisor.status, self._supervisor.watch
        well = watch.is_fresh(self.now()) and status.reason in ("", HANDED_BACK)
        return Health(OK if well else WARN, status.summary, self.link_values(watch))

    def stop(self) -> None:
        self._supervisor.configure(replace(self._supervisor.settings, engaged=False))
        self._outlet.announce()


if __name__ == "__main__":
    run_one_or_fleet("autopilot", Autopilot, AutopilotSettings(), roster=PILOTS)
