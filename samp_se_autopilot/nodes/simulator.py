"""What the two simulator nodes share: keeping pace with real time, and /clock."""

from __future__ import annotations

import time

from rosgraph_msgs.msg import Clock

from samp_se_autopilot.messages.common import fill_stamp
from samp_se_autopilot.nodes.base import BaseNode
from samp_se_autopilot.sim import START_NS
from samp_se_autopilot.topics import CLOCK, Topic, VehicleTopics

MAX_BACKLOG_S = 0.25  # beyond this the simulation runs slow, as a game would
MAX_STEPS_AT_ONCE = 2  # more would leave no time for the controller to answer
MOST_WAIT_S = 20.0


class Simulator(BaseNode):
    def run_at(self, steps_per_second: float, topics: VehicleTopics, wait_for: str) -> None:
        """Time starts once the node `wait_for` listens, so that a recording is whole."""
        self._period = 1 / steps_per_second
        self._clock_topic = None
        if self.get_parameter("use_sim_time").value:
            self._clock_topic = self.publisher(CLOCK)
        self._give_up_at = time.monotonic() + MOST_WAIT_S
        if wait_for:
            self._waiting = self.every(0.1, lambda: self._wait(topics, wait_for))
        else:
            self._run()

    def start_ns(self) -> int:
        return max(int(self.get_clock().now().nanoseconds), START_NS)

    def restart(self) -> None:
        """Make the world anew, at `start_ns`."""
        raise NotImplementedError

    def step(self) -> int:
        """Advance the world once, and return its time in nanoseconds."""
        raise NotImplementedError

    def _wait(self, topics: VehicleTopics, listener: str) -> None:
        def hears(topic: Topic) -> bool:
            listeners = self.get_subscriptions_info_by_topic(topic.under(self.get_namespace()))
            return any(each.node_name == listener for each in listeners)

        self._tell_time(self.start_ns())  # a recorder on simulated time waits for this
        if not all(map(hears, (topics.state, *topics.outputs))):
            if time.monotonic() < self._give_up_at:
                return
            self.get_logger().warning(f"starting without {listener}, which is not listening")
        self._waiting.cancel()
        self.restart()
        self._run()

    def _run(self) -> None:
        self._due = time.monotonic()
        self.every(self._period, self._catch_up)

    def _catch_up(self) -> None:
        now = time.monotonic()
        self._due = max(self._due, now - MAX_BACKLOG_S)
        for _ in range(MAX_STEPS_AT_ONCE):
            if self._due > now:
                return
            self._due += self._period
            self._tell_time(self.step())

    def _tell_time(self, stamp_ns: int) -> None:
        if self._clock_topic:
            message = Clock()
            fill_stamp(message.clock, stamp_ns)
            self._clock_topic.publish(message)
