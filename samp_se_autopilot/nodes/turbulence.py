"""Answers each `odom` with the air at that plane, on `wind`."""

from __future__ import annotations

import os
import random
import time
from collections.abc import Collection
from typing import Any

from nav_msgs.msg import Odometry
from rclpy.subscription import Subscription

from samp_se_autopilot.freshness import StateWatch
from samp_se_autopilot.messages.flight import plane_state_from_ros, wind_to_ros
from samp_se_autopilot.nodes.base import OK, WARN, BaseNode, Health
from samp_se_autopilot.nodes.fleet import run_one_or_fleet
from samp_se_autopilot.nodes.parameters import Parameters
from samp_se_autopilot.topics import ODOMETRY, PILOTS, WIND
from samp_se_autopilot.wind.settings import TurbulenceSettings
from samp_se_autopilot.wind.turbulence import CALM, Turbulence


class TurbulenceNode(BaseNode):
    def __init__(self, **options: Any) -> None:
        super().__init__("turbulence", **options)
        settings = self.startup_settings(TurbulenceSettings())
        self._settings = Parameters(self, settings, apply=self._apply)
        self._turbulence = Turbulence(random.Random(settings.seed))
        self._watch = StateWatch()
        self._world_frame = ""
        self._wind = self.publisher(WIND)
        self._odometry: Subscription | None = None
        self._apply(settings, ())

    def _apply(self, settings: TurbulenceSettings, changed: Collection[str]) -> None:
        if "seed" in changed:
            self._turbulence = Turbulence(random.Random(settings.seed))
        # Still air needs no states, which counts when every pilot has one of these nodes.
        if not settings.is_calm and not self._odometry:
            self._odometry = self.subscribe(ODOMETRY, self._blow)
        elif self._odometry and settings.is_calm:
            self.destroy_subscription(self._odometry)
            self._odometry = None
            self._wind.publish(wind_to_ros(CALM, self._watch.stamp_ns, self._world_frame))

    def _blow(self, message: Odometry) -> None:
        state, self._world_frame = plane_state_from_ros(message), message.header.frame_id
        dt = self._watch.admit(self.stamp_or_now(state.stamp_ns), state.fault(), time.monotonic())
        if dt is not None:
            wind = self._turbulence.step(
                self._settings.settings, state.position.z, state.velocity, dt
            )
            self._wind.publish(wind_to_ros(wind, state.stamp_ns, self._world_frame))

    def health(self) -> Health:
        if not self._odometry:
            return Health(OK, "calm", {})
        if not self._watch.is_fresh(time.monotonic()):
            return Health(WARN, self._watch.trouble, self.link_values(self._watch))
        return Health(OK, "blowing", self.link_values(self._watch))


if __name__ == "__main__":
    os.nice(8)  # no reply waits for the wind
    # A server can nudge a plane now and then, but cannot keep a steady wind on it.
    in_game = TurbulenceSettings(gusts_only=True)
    run_one_or_fleet("turbulence", TurbulenceNode, in_game, roster=PILOTS)
