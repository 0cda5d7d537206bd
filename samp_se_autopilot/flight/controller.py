"""The contract of a flight controller, and the ones that can be chosen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from samp_se_autopilot.flight.state import PlaneState, Steering, Target
from samp_se_autopilot.plugins import Registry

if TYPE_CHECKING:
    from samp_se_autopilot.flight.settings import AutopilotSettings


class FlightController(Protocol):
    """Made afresh, with no arguments, whenever control starts: there is nothing to reset.

    One that keeps track of its commands may also have a method `overruled(rates)`. That is told
    what was sent instead of its last answer, when the pilot or a handover has changed it.
    """

    def step(
        self, state: PlaneState, target: Target, settings: AutopilotSettings, dt: float
    ) -> Steering:
        """Answer one state, which is finite. `dt` is zero for the first."""


FALLBACK = "classic"

CONTROLLERS: Registry[FlightController] = Registry(
    "samp_se_autopilot.flight_controllers",
    {
        "classic": "samp_se_autopilot.flight.classic:ClassicAutopilot",
        "predictive": "samp_se_autopilot.flight.predictive:PredictiveAutopilot",
    },
)
