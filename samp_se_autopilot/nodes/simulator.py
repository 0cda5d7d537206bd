"""What the two simulator nodes share: keeping pace with real time, and /clock."""

from __future__ import annotations

import time

from rosgraph_msgs.msg import Clock

from samp_se_autopilot.messages.common import fill_stamp
from samp_se_autopilot.nodes import qos
from samp_se_autopilot.nodes.base import BaseNode

MAX_BACKLOG_S = 0.25  # beyond this the simulation runs slow, as a game would
MAX_STEPS_AT_ONCE = 2  # more would leave no time for the controller to answer


class Simulator(BaseNode):
    def run_at(self, steps_per_second: float) -> None:
        self._period = 1 / steps_per_second
        self._due = time.monotonic()
        self._clock_topic = None
        if self.get_parameter("use_sim_time").value:
            self._clock_topic = self.create_publisher(Clock, "/clock", qos.STREAM)
        self.every(self._period, self._catch_up)

    def step(self) -> int:
        """Advance the world once, and return its time in nanoseconds."""
        raise NotImplementedError

    def _catch_up(self) -> None:
        now = time.monotonic()
        self._due = max(self._due, now - MAX_BACKLOG_S)
        for _ in range(MAX_STEPS_AT_ONCE):
            if self._due > now:
                return
            self._due += self._period
            stamp_ns = self.step()
            if self._clock_topic:
                message = Clock()
                fill_stamp(message.clock, stamp_ns)
                self._clock_topic.publish(message)
