"""An action server whose goals are carried out by the docking supervisor."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.task import Future

from samp_se_autopilot.docking.goals import CANCELED, Code, Outcome, Refusal
from samp_se_autopilot.messages.docking import outcome_to_ros
from samp_se_autopilot.msg import DockingStatus


class GoalServer:
    """Accepts every goal, since a rejection cannot say why, and refuses it by its result."""

    def __init__(
        self,
        node: Node,
        kind: Any,
        name: str,
        start: Callable[[Any, Callable[[Outcome], None]], None],
        end: Callable[[Outcome], None],
    ) -> None:
        self._node, self._kind, self._name = node, kind, name
        self._start, self._end = start, end
        self._running: ServerGoalHandle | None = None
        ActionServer(
            node,
            kind,
            name,
            self._execute,
            cancel_callback=self._cancel,
            callback_group=ReentrantCallbackGroup(),
        )

    def give_feedback(self, status: DockingStatus) -> None:
        if self._running is not None:
            self._running.publish_feedback(self._kind.Feedback(status=status))

    async def _execute(self, handle: ServerGoalHandle) -> Any:
        ended = Future(executor=self._node.executor)

        def on_end(outcome: Outcome) -> None:
            if self._running is handle:
                self._running = None
            ended.set_result(outcome)

        try:
            if handle.is_cancel_requested:
                raise Refusal(*CANCELED)
            self._start(handle.request, on_end)
            if not ended.done():
                self._running = handle
                self._node.get_logger().info(f"{self._name}: started")
            outcome = await ended
        except Refusal as refusal:
            outcome = refusal.outcome

        self._node.get_logger().info(f"{self._name}: {outcome.message}")
        if outcome.code == Code.SUCCEEDED:
            handle.succeed()
        elif handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.abort()
        return self._kind.Result(outcome=outcome_to_ros(outcome))

    def _cancel(self, handle: ServerGoalHandle) -> CancelResponse:
        if self._running is handle:
            self._end(CANCELED)
        return CancelResponse.ACCEPT
