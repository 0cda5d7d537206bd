"""The schema of a file of flight cases."""

from __future__ import annotations

import math
from collections import deque
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import (
    Controls,
    HeadingConvention,
    Target,
    heading_from_yaw,
    yaw_from_heading,
)
from samp_se_autopilot.settings import InputError, definitions, parse_changes, setting
from samp_se_autopilot.sim.aircraft import fleet
from samp_se_autopilot.sim.link import Fault
from samp_se_autopilot.wind.settings import Severity, TurbulenceSettings


def _at_start(default: float, description: str, low: float, high: float) -> Any:
    return setting(default, description, low=low, high=high, read_only=True)


@dataclass(frozen=True)
class PlaneSetup(Controls):
    """How a plane starts, and the player's machine and link."""

    aircraft: str = setting("dodo", "Which plane", choices=fleet, read_only=True)
    altitude_m: float = _at_start(300.0, "Where it starts", 1, 5000)
    east_m: float = _at_start(0.0, "Likewise", -1e6, 1e6)
    north_m: float = _at_start(0.0, "Likewise", -1e6, 1e6)
    heading_deg: float = _at_start(0.0, "Its first heading, by compass", -360, 360)
    pitch_deg: float = _at_start(0.0, "Its first pitch; positive is nose up", -90, 90)
    bank_deg: float = _at_start(0.0, "Its first bank; positive is right wing down", -180, 180)
    speed: float = _at_start(50.0, "Its first speed, along its nose, m/s", 0, 75)
    fps: float = _at_start(60.0, "The game's frame rate, which changes its physics", 17, 500)
    round_trip_s: float = _at_start(0.15, "Time from a sample to its command", 0, 2)
    jitter_s: float = setting(0.0, "Most that is added at random to each way", low=0, high=0.5)
    loss: float = setting(0.0, "Share of the messages that is lost each way", low=0, high=1)
    fault: Fault = setting("none", "What the link does to the states, or to the commands")
    seed: int = setting(
        0, "Seed of the link, and of a case's wind", low=0, high=2**31 - 1, read_only=True
    )


class Change(NamedTuple):
    at_s: float
    node: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Event:
    """Parameters to set in flight, by the node that has them."""

    at_s: float = setting(description="When, from the start", low=0, high=7200)
    autopilot: dict[str, str] | None = setting(None, "Parameters to set, such as a mode")
    turbulence: dict[str, str] | None = setting(None, "Likewise, for the wind")
    plane_sim: dict[str, str] | None = setting(None, "Likewise, for the pilot's keys and the link")
    description: object = None

    def __post_init__(self) -> None:
        self.changes()

    def __hash__(self) -> int:
        return hash(self.at_s)

    def changes(self) -> dict[str, dict[str, Any]]:
        """Checked values by node, for the nodes that have any."""
        nodes: dict[str, type] = {
            "plane_sim": PlaneSetup,
            "turbulence": TurbulenceSettings,
            "autopilot": AutopilotSettings,
        }
        changes = {}
        for node, kind in nodes.items():
            if written := getattr(self, node):
                folded = {name.strip().casefold(): value for name, value in written.items()}
                changes[node] = parse_changes(kind, folded)
                if fixed := [name for name in folded if definitions(kind)[name].rule.read_only]:
                    raise InputError(f"{fixed[0]} cannot change in flight")
        return changes


@dataclass(frozen=True)
class FlightCase(PlaneSetup):
    """The targets hold the starting altitude and heading, and then take one step."""

    id: str = setting("flight", "Names the case, and its trace")
    description: object = None
    hold_s: float = setting(0.0, "Time before the step", low=0, high=3600)
    climb_m: float = setting(0.0, "The step in altitude", low=-5000, high=5000)
    turn_left_deg: float = setting(0.0, "The step in heading", low=-180, high=180)
    duration_s: float = setting(70.0, "Time after the step", low=1, high=3600)
    turbulence: float | Severity = setting(0.0, "Strength of the turbulence", low=0, high=20)
    events: tuple[Event, ...] = ()

    @property
    def first_target(self) -> Target:
        return Target(self.altitude_m, yaw_from_heading(self.heading_deg))

    @property
    def stepped_target(self) -> Target:
        yaw = self.first_target.yaw + math.radians(self.turn_left_deg)
        return Target(self.altitude_m + self.climb_m, yaw)

    def first_parameters(self, settings: AutopilotSettings) -> dict[str, Any]:
        """An autopilot that starts engaged, holding what the plane starts with."""
        return {
            "engaged": True,
            "target_altitude": min(self.altitude_m, settings.ceiling),
            "target_heading_deg": heading_from_yaw(
                self.first_target.yaw, settings.heading_convention
            ),
        }

    def script(self, convention: HeadingConvention) -> deque[Change]:
        """The step and the events, in order of time."""
        target, step = self.stepped_target, {}
        if self.climb_m:
            step["target_altitude"] = target.altitude
        if self.turn_left_deg:
            step["target_heading_deg"] = heading_from_yaw(target.yaw, convention)
        changes = [Change(self.hold_s, "autopilot", step)] if step else []
        for event in self.events:
            changes += [Change(event.at_s, *each) for each in event.changes().items()]
        return deque(sorted(changes, key=lambda change: change.at_s))

    @property
    def is_scripted(self) -> bool:
        """Whether its targets come from events too, and not from the step alone."""
        return any(event.autopilot for event in self.events)

    def __post_init__(self) -> None:
        if self.stepped_target.altitude < 0:
            raise InputError("climb_m takes the target below the ground")


@dataclass(frozen=True)
class FlightFile:
    format: Literal["flight-cases/1"]
    cases: tuple[FlightCase, ...]
    description: object = None
    conventions: object = None
