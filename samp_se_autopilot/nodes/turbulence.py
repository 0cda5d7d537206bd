"""Answers each `odom` with a nudge on `wind`."""

from __future__ import annotations

import random
import time
from collections.abc import Collection
from typing import Any

from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import Odometry

from samp_se_autopilot.freshness import StateWatch
from samp_se_autopilot.messages.common import stamp_from_ros
from samp_se_autopilot.messages.flight import wind_to_ros
from samp_se_autopilot.nodes import qos
from samp_se_autopilot.nodes.base import OK, WARN, BaseNode, Health
from samp_se_autopilot.nodes.parameters import Parameters
from samp_se_autopilot.nodes.process import run
from samp_se_autopilot.wind.turbulence import Turbulence, TurbulenceSettings


class TurbulenceNode(BaseNode):
    def __init__(self, **options: Any) -> None:
        super().__init__("turbulence", **options)
        settings = self.startup_settings(TurbulenceSettings())
        self._settings = Parameters(self, settings, apply=self._apply)
        self._turbulence = Turbulence(random.Random(settings.seed))
        self._watch = StateWatch()
        self._blowing = False
        self._wind = self.create_publisher(TwistStamped, "wind", qos.STREAM)
        self.create_subscription(Odometry, "odom", self._on_odometry, qos.NEWEST)

    def _apply(self, settings: TurbulenceSettings, changed: Collection[str]) -> None:
        if "seed" in changed:
            self._turbulence = Turbulence(random.Random(settings.seed))

    def _on_odometry(self, message: Odometry) -> None:
        stamp_ns, strength = stamp_from_ros(message.header.stamp), self._settings.settings.strength
        dt = self._watch.admit(self.stamp_or_now(stamp_ns), "", time.monotonic())
        if dt is not None and (strength or self._blowing):  # one calm message ends the wind
            wind = self._turbulence.step(strength, dt)
            self._wind.publish(wind_to_ros(wind, stamp_ns, message.header.frame_id))
            self._blowing = strength > 0

    def health(self) -> Health:
        values = self.link_values(self._watch)
        if not self._watch.is_fresh(time.monotonic()):
            return Health(WARN, self._watch.trouble, values)
        return Health(OK, "blowing" if self._blowing else "calm", values)


if __name__ == "__main__":
    run(TurbulenceNode)
