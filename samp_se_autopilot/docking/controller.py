"""The contract of a docking controller, and the ones that can be chosen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from samp_se_autopilot.docking.state import Connector, Dock, Guidance, ShipState
from samp_se_autopilot.plugins import Registry

if TYPE_CHECKING:
    from samp_se_autopilot.docking.settings import DockingSettings


class DockingController(Protocol):
    """Made afresh, with no arguments, whenever control starts: there is nothing to reset."""

    def step(
        self,
        state: ShipState,
        connector: Connector,
        dock: Dock,
        settings: DockingSettings,
        dt: float,
    ) -> Guidance:
        """Bring the connector to the dock, and hold it there until the lock comes.

        `state` and `dock` are already predicted to the tick in which the answer acts, and
        `state.ship` is corrected by how it has flown. `dock.berth` has the heading and route.
        `dt` is zero for the first step.
        """


FALLBACK = "classic"

CONTROLLERS: Registry[DockingController] = Registry(
    "samp_se_autopilot.docking_controllers",
    {
        "classic": "samp_se_autopilot.docking.classic:ClassicDocking",
        "optimal": "samp_se_autopilot.docking.optimal.controller:OptimalDocking",
    },
)
