"""The parameters of the two simulator nodes."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import Any

from samp_se_autopilot.settings import setting
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.flight_case import FlightCase, PlaneSetup
from samp_se_autopilot.sim.scenarios import load_case


def _scenario(default: str) -> Any:
    return setting(default, "A file of cases, or the name of a shipped one", read_only=True)


@dataclass(frozen=True)
class SimSettings:
    case: str = setting("", "Which case of the scenario; empty is the first", read_only=True)
    real_time_factor: float = setting(
        1.0, "Simulated seconds to each real one", low=0.2, high=10, read_only=True
    )
    wait_for: str = setting(
        "", "A node that must be listening before time starts, for 20 s at most", read_only=True
    )
    world_frame: str = setting("map", "Frame id of the world", read_only=True)


@dataclass(frozen=True)
class PlaneSimSettings(PlaneSetup, SimSettings):
    """The plane's own parameters default to the scenario's."""

    scenario: str = _scenario("level_flight")
    body_frame: str = setting("base_link", "Frame id of the plane", read_only=True)

    def load_case(self) -> FlightCase:
        return load_case(FlightCase, self.scenario, self.case)

    def as_in(self, case: FlightCase) -> PlaneSimSettings:
        return replace(self, **{each.name: getattr(case, each.name) for each in fields(PlaneSetup)})


@dataclass(frozen=True)
class ShipSimSettings(SimSettings):
    scenario: str = _scenario("landing_pad")
    autostart: bool = setting(False, "Ask the planner to dock, once it is ready", read_only=True)

    def load_case(self) -> DockingCase:
        return load_case(DockingCase, self.scenario, self.case)
