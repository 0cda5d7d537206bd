"""Times a node's answers, from another process."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

from rclpy.action import ActionClient
from rclpy.executors import Executor
from rclpy.node import Node

from samp_se_autopilot.action import Dock
from samp_se_autopilot.messages.common import message_type
from samp_se_autopilot.nodes import qos
from samp_se_autopilot.topics import Topic

PATIENCE_S = 20.0


class Probe(Node):  # type: ignore[misc]
    def __init__(self, executor: Executor, namespace: str, asked: Topic, answered: Topic) -> None:
        super().__init__("probe", namespace=namespace)
        self._executor = executor
        self._questions = self.create_publisher(message_type(asked), asked.name, qos.STREAM)
        self._answers = self.create_subscription(
            message_type(answered), answered.name, self._on_answer, qos.NEWEST
        )
        self._answer: tuple[float, Any] | None = None
        self._stamp = None
        executor.add_node(self)
        self._wait(self._is_connected, PATIENCE_S)

    def ask(self, state: Any, timeout: float) -> tuple[float, Any] | None:
        """The round trip in seconds, and the answer; or None if none came."""
        self._answer, self._stamp = None, state.header.stamp
        sent = time.perf_counter()
        self._questions.publish(state)
        self._wait(lambda: self._answer is not None, timeout)
        return self._answer and (self._answer[0] - sent, self._answer[1])

    def start_docking(self, name: str, next_state: Callable[[], Any]) -> None:
        """Send a goal, again if need be: it is refused until states have got through."""
        self._client = client = ActionClient(self, Dock, "dock")
        client.wait_for_server(PATIENCE_S)
        for _ in range(10):
            if any(self.ask(next_state(), timeout=0.02) for _ in range(10)):
                return
            client.send_goal_async(Dock.Goal(name=name))
        raise RuntimeError("the planner does not start docking")

    def _is_connected(self) -> bool:
        return bool(
            self._questions.get_subscription_count() and self._answers.get_publisher_count()
        )

    def _on_answer(self, message: Any) -> None:
        arrived = time.perf_counter()
        if message.header.stamp == self._stamp:
            self._answer = arrived, message

    def _wait(self, condition: Callable[[], bool], timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while not condition() and time.monotonic() < deadline:
            self._executor.spin_once(timeout_sec=0.02)
