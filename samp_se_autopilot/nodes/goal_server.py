"""An action server whose goals are carried out by the docking supervisor."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import GoalEvent, ServerGoalHandle
from rclpy.node import Node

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
        # No coroutine awaits the end: the executor would poll it after every event.
        self._server = ActionServer(
            node,
            kind,
            name,
            self._finish,
            handle_accepted_callback=self._begin,
            cancel_callback=self._cancel,
        )

    def give_feedback(self, status: DockingStatus) -> None:
        if self._running is not None:
            self._running.publish_feedback(self._kind.Feedback(status=status))

    def _begin(self, handle: ServerGoalHandle) -> None:
        has_ended = False

        def on_end(outcome: Outcome) -> None:
            nonlocal has_ended
            has_ended = True
            if self._running is handle:
                self._running = None
            self._server.notify_execute(handle, functools.partial(self._finish, outcome=outcome))

        handle._update_state(GoalEvent.EXECUTE)  # `execute` would also call `_finish`
        try:
            self._start(handle.request, on_end)
        except Refusal as refusal:
            on_end(refusal.outcome)
        if not has_ended:
            self._running = handle
            self._node.get_logger().info(f"{self._name}: started")

    def _finish(self, handle: ServerGoalHandle, outcome: Outcome = CANCELED) -> Any:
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
