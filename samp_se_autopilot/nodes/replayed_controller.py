"""The `autopilot` or `docking_planner` node, told what the one on a bag was told.

It answers every state and keeps time by their stamps, so the rate of play, a pause or a busy
machine does not upset it.
"""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable
from typing import Any

from rclpy.subscription import Subscription

from samp_se_autopilot.docking.optimal.controller import solve_now
from samp_se_autopilot.docking.optimal.planning import preparations
from samp_se_autopilot.freshness import SECOND_NS, STALE_AFTER_S
from samp_se_autopilot.messages.common import message_type, stamp_from_ros
from samp_se_autopilot.messages.setups import docking_setup_from_ros, flight_setup_from_ros
from samp_se_autopilot.nodes import qos
from samp_se_autopilot.nodes.autopilot import Autopilot
from samp_se_autopilot.nodes.base import BaseNode
from samp_se_autopilot.nodes.docking_planner import DockingPlanner
from samp_se_autopilot.nodes.process import FAREWELL_S, run, spin_for
from samp_se_autopilot.recording.following import READY, DockingFollower, FlightFollower, Follower
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.topics import RECORDED, VEHICLES, Topic, VehicleTopics


class Replayed(BaseNode):
    topics: VehicleTopics
    follower: Follower

    def __init__(self, **options: Any) -> None:
        self._now, self._stamp_ns = 0.0, 0
        self._setups: deque[tuple[int, Any]] = deque(maxlen=qos.BACKLOG.depth)
        super().__init__(**options)

    def now(self) -> float:
        return self._now

    def subscribe(
        self, topic: Topic, callback: Callable[[Any], object], namespace: str = ""
    ) -> Subscription:
        if topic is not self.topics.state:
            return super().subscribe(topic, callback, namespace)

        def hear_state(message: Any) -> None:
            self._keep_time(stamp_from_ros(message.header.stamp))
            callback(message)
            self._follow_what_is_due()
            self.after_state()

        kind = message_type(topic)
        self._states = self.create_subscription(kind, topic.name, hear_state, qos.BACKLOG)
        return self._states

    def start(self) -> None:
        self.subscribe(self.topics.setup, self._hear_setup, RECORDED)
        self._looking = self.every(FAREWELL_S, self._look_for_player)

    def _look_for_player(self) -> None:
        if self._states.get_publisher_count():
            self._looking.cancel()
            self.get_logger().info(READY)

    def stop(self) -> None:
        """A bag that is played fast can end before all its states are answered."""
        before = None
        while before != self._stamp_ns:
            before = self._stamp_ns
            spin_for(self.executor, FAREWELL_S)
        super().stop()

    def follow(self, setup: Any) -> None:
        raise NotImplementedError

    def after_state(self) -> None:
        pass

    def _keep_time(self, stamp_ns: int) -> None:
        step, self._stamp_ns = (stamp_ns - self._stamp_ns) / SECOND_NS, stamp_ns
        if abs(step) > STALE_AFTER_S:
            self.follower.lose_place()
        else:
            self._now += max(step, 0.0)

    def _hear_setup(self, message: Any) -> None:
        """It can overtake a backlog of states, so it waits for the one whose stamp it has."""
        stamp_ns = stamp_from_ros(message.header.stamp)
        if self._setups and stamp_ns < self._setups[-1][0]:  # the bag has gone back
            self._setups.clear()
        self._setups.append((stamp_ns, message))
        self._follow_what_is_due()

    def _follow_what_is_due(self) -> None:
        while self._setups and self._setups[0][0] <= self._stamp_ns:
            try:
                self.follow(self._setups.popleft()[1])
            except InputError as error:
                self.get_logger().error(f"cannot follow the bag: {error}", throttle_duration_sec=10)


class ReplayedAutopilot(Replayed, Autopilot):
    topics = VEHICLES["flight"]
    follower: FlightFollower

    def __init__(self) -> None:
        super().__init__()
        self.follower = FlightFollower(self._supervisor, self._overrides.keys())

    def follow(self, setup: Any) -> None:
        self.follower.follow(flight_setup_from_ros(setup))
        self._announce()


class ReplayedPlanner(Replayed, DockingPlanner):
    topics = VEHICLES["docking"]
    follower: DockingFollower

    def __init__(self) -> None:
        super().__init__(solver=solve_now)
        for prepare in preparations():
            prepare()
        self.follower = DockingFollower(self._supervisor, self._overrides.keys())

    def follow(self, setup: Any) -> None:
        self.follower.follow(docking_setup_from_ros(setup), self.now())
        self._announce()

    def after_state(self) -> None:
        self.follower.catch_up(self.now())


if __name__ == "__main__":
    run(ReplayedAutopilot if sys.argv[1] == "flight" else ReplayedPlanner)
