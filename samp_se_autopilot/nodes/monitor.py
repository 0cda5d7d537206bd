"""Listens to a vehicle, for the terminal view."""

from __future__ import annotations

from nav_msgs.msg import Odometry
from rclpy.node import Node

from samp_se_autopilot import msg
from samp_se_autopilot.docking.status import DockingStatus
from samp_se_autopilot.flight.state import PlaneState
from samp_se_autopilot.flight.status import FlightStatus
from samp_se_autopilot.messages.docking import docking_status_from_ros
from samp_se_autopilot.messages.flight import flight_status_from_ros, plane_state_from_ros
from samp_se_autopilot.nodes import qos


class Monitor(Node):  # type: ignore[misc]
    """Keeps the newest of what it hears in one namespace."""

    def __init__(self, kind: str, namespace: str) -> None:
        super().__init__(
            f"_{kind}_monitor",  # hidden from `ros2 node list`
            namespace=namespace,
            start_parameter_services=False,
            enable_rosout=False,
        )
        self.kind = kind
        self.plane: PlaneState | None = None
        self.flight: FlightStatus | None = None
        self.docking: DockingStatus | None = None
        self.vehicles: list[str] | None = None  # those of a game bridge
        listen = self.create_subscription
        listen(msg.Roster, "pilots" if kind == "flight" else "ships", self._on_roster, qos.LATCHED)
        if kind == "flight":
            listen(Odometry, "odom", self._on_odometry, qos.NEWEST)
            listen(msg.AutopilotStatus, "autopilot/status", self._on_flight, qos.LATCHED)
        else:
            listen(msg.DockingStatus, "docking_planner/status", self._on_docking, qos.LATCHED)

    def _on_roster(self, message: msg.Roster) -> None:
        self.vehicles = [vehicle.name for vehicle in message.vehicles]

    def _on_odometry(self, message: Odometry) -> None:
        self.plane = plane_state_from_ros(message)

    def _on_flight(self, message: msg.AutopilotStatus) -> None:
        self.flight = flight_status_from_ros(message)

    def _on_docking(self, message: msg.DockingStatus) -> None:
        self.docking = docking_status_from_ros(message)
