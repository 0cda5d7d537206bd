"""The built-in ship: a driver that stands in for Space Engineers."""

from __future__ import annotations

from typing import Any

from rclpy.action import ActionClient

from samp_se_autopilot.action import Dock, Undock
from samp_se_autopilot.messages.docking import ship_command_from_ros, ship_state_to_ros
from samp_se_autopilot.msg import DockingStatus, ShipCommand
from samp_se_autopilot.nodes.base import OK, Health
from samp_se_autopilot.nodes.parameters import Parameters
from samp_se_autopilot.nodes.process import run
from samp_se_autopilot.nodes.simulator import Simulator
from samp_se_autopilot.sim.docking_world import DockingWorld
from samp_se_autopilot.sim.settings import ShipSimSettings
from samp_se_autopilot.topics import DOCKING_STATUS, SHIP_COMMAND, SHIP_STATE, VEHICLES


class ShipSim(Simulator):
    def __init__(self, **options: Any) -> None:
        super().__init__("ship_sim", **options)
        settings = self.startup_settings(ShipSimSettings())
        self._settings = Parameters(self, settings)
        self._case = settings.load_case()
        self.restart()
        self._rejected = 0
        self._has_a_goal = settings.autostart

        self._states = self.publisher(SHIP_STATE)
        self.subscribe(SHIP_COMMAND, self._on_command)
        if settings.autostart:
            undocking, name = self._world.case.undocking, self._world.dock.name
            self._goal = Undock.Goal() if undocking else Dock.Goal(name=name)
            self._client = ActionClient(
                self, *((Undock, "undock") if undocking else (Dock, "dock"))
            )
            self.subscribe(DOCKING_STATUS, self._on_status)
        rate = self._case.model.tick_hz * settings.real_time_factor
        self.run_at(rate, VEHICLES["docking"], settings.wait_for)

    def restart(self) -> None:
        self._world = DockingWorld(self._case, self.start_ns())

    def step(self) -> int:
        self._world.advance()  # the tick whose state went out last time, now that it is answered
        if state := self._world.report():
            self._states.publish(ship_state_to_ros(state, self._settings.settings.world_frame))
        return self._world.now_ns

    def _on_command(self, message: ShipCommand) -> None:
        self._rejected += not self._world.command(ship_command_from_ros(message))

    def _on_status(self, status: DockingStatus) -> None:
        """Play the scenario's pilot, who asks as any other user would."""
        if self._has_a_goal and status.ready and self._client.server_is_ready():
            self._has_a_goal = False
            self._client.send_goal_async(self._goal)

    def health(self) -> Health:
        world = self._world
        values = {"rejected_inputs": self._rejected, "connector": world.status.name.lower()}
        return Health(OK, "under command" if world.in_force else "released", values)


if __name__ == "__main__":
    run(ShipSim)
