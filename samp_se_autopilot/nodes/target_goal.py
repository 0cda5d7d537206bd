"""The `dock` goal that stands behind the planner's `target` parameter."""

from __future__ import annotations

from collections.abc import Callable

from rclpy.action import ActionClient
from rclpy.node import Node
from rclpy.task import Future

from samp_se_autopilot.action import Dock


class TargetGoal:
    """Goes through the action like any client, so that its status and feedback can be watched."""

    def __init__(self, node: Node, on_end: Callable[[], None]) -> None:
        self._client = ActionClient(node, Dock, "dock")
        self._on_end = on_end
        self._sent: Future | None = None

    def submit(self, name: str) -> None:
        def ended(_: Future) -> None:
            if self._sent is sent:
                self._sent = None
                self._on_end()

        self._sent = sent = self._client.send_goal_async(Dock.Goal(name=name))
        sent.add_done_callback(lambda _: sent.result().get_result_async().add_done_callback(ended))

    def cancel(self) -> bool:
        """False if there is no such goal."""
        sent, self._sent = self._sent, None
        if sent is not None:
            sent.add_done_callback(lambda accepted: accepted.result().cancel_goal_async())
        return sent is not None
