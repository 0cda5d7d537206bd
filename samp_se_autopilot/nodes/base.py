"""What every node of ours has: checked start-up settings, diagnostics and a clean stop."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.action import ActionClient, ActionServer
from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from rclpy.publisher import Publisher
from rclpy.subscription import Subscription
from rclpy.timer import Timer

from samp_se_autopilot.freshness import StateWatch
from samp_se_autopilot.messages.common import message_type
from samp_se_autopilot.nodes import qos
from samp_se_autopilot.nodes.parameters import take_overrides
from samp_se_autopilot.settings import definitions, updated
from samp_se_autopilot.topics import DIAGNOSTICS, IsHeard, Publish, Topic

# A step is slow because the crowd is large, so the rest grows as its square: 5 ms earns 0.1 s.
REST_PER_WORK_SQUARED, LONGEST_REST_S = 4000, 0.1
STREAMS = "newest", "recent", "every"

OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR


class Health(NamedTuple):
    level: bytes
    message: str
    values: dict[str, object]


class BaseNode(Node):  # type: ignore[misc]
    def __init__(self, name: str, in_a_crowd: bool = False, **options: Any) -> None:
        """`in_a_crowd` is for a process that serves many vehicles."""
        self.in_a_crowd = in_a_crowd
        self._types = _fast_types() if in_a_crowd else None  # now, before any game is waiting
        self._rested_at = time.thread_time()
        super().__init__(name, automatically_declare_parameters_from_overrides=True, **options)
        self._overrides = take_overrides(self)
        self._steady_clock = Clock(clock_type=ClockType.STEADY_TIME)
        self._diagnostics = self.publisher(DIAGNOSTICS)
        self._counted = (time.monotonic(), 0)
        self.every(1.0, self.report)

    def startup_settings[S](self, defaults: S) -> S:
        """The defaults, with what the node was started with. Raises `InputError`."""
        known = definitions(type(defaults))
        # A file's /** section reaches every node, so an unknown name may be another's.
        for name in sorted(self._overrides.keys() - known.keys()):
            self.get_logger().warning(f"ignoring {name}; my parameters are {', '.join(known)}")
            del self._overrides[name]
        return updated(defaults, self._overrides)

    def publisher(self, topic: Topic, namespace: str = "") -> Publisher:
        name = topic.seen_from_node(namespace)
        return self.create_publisher(message_type(topic), name, qos.TO_PUBLISH[topic.delivery])

    def publishers_for(self, topics: Iterable[Topic]) -> tuple[Publish, IsHeard]:
        made = {topic.name: self.publisher(topic) for topic in topics}
        return (
            lambda topic, message: made[topic.name].publish(message),
            lambda topic: bool(made[topic.name].get_subscription_count()),
        )

    def subscribe(
        self, topic: Topic, callback: Callable[[Any], object], namespace: str = ""
    ) -> Subscription:
        name = topic.seen_from_node(namespace)
        profile = qos.TO_SUBSCRIBE[topic.delivery]
        kind, types = message_type(topic), self._types
        if types is None or topic.delivery not in STREAMS:
            return self.create_subscription(kind, name, callback, profile)

        def decode(data: bytes) -> None:
            callback(types.deserialize_cdr(data, topic.type))

        types.get_msgdef(topic.type)  # compiled now, and not while the first message waits
        return self.create_subscription(kind, name, decode, profile, raw=True)

    def every(self, period: float, callback: Callable[[], object]) -> Timer:
        """A timer on the steady clock, which runs on when simulated time stops."""
        return self.create_timer(period, callback, clock=self._steady_clock)

    def now(self) -> float:
        """The time that watchdogs go by, in seconds."""
        return time.monotonic()

    def stamp_or_now(self, stamp_ns: int) -> int:
        return stamp_ns or int(self.get_clock().now().nanoseconds)

    def health(self) -> Health:
        raise NotImplementedError

    def report(self) -> None:
        """Called once a second."""
        level, message, values = self.health()
        if not self._diagnostics.get_subscription_count():
            return
        status = DiagnosticStatus(
            level=level,
            name=self.get_fully_qualified_name(),
            message=message,
            hardware_id=self.get_namespace(),
            values=[KeyValue(key=key, value=str(value)) for key, value in values.items()],
        )
        array = DiagnosticArray(status=[status])
        array.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(array)

    def link_values(self, watch: StateWatch) -> dict[str, object]:
        """Diagnostics of a stream of states, with the rate since the last call."""
        now = time.monotonic()
        (then, accepted_then), self._counted = self._counted, (now, watch.accepted)
        return {
            "state_age_s": round(watch.age(self.now()), 3),
            "state_rate_hz": round((watch.accepted - accepted_then) / (now - then), 1),
            "rejected_states": watch.rejected,
        }

    def start(self) -> None:
        """Called once the node has its executor."""

    def stop(self) -> None:
        """Let go of the vehicle. The node can still publish, and is spun a little longer."""

    def close(self) -> None:
        """Called last of all."""

    def _wake_executor(self) -> None:
        """rclpy calls this after making or destroying each topic and service.

        Among 50 vehicles, each costs up to 6 ms here, and more in every other process. A fleet does
        that work on another thread, which rests here so that those who are flying never wait long.
        """
        super()._wake_executor()
        if threading.current_thread() is not threading.main_thread():
            worked, self._rested_at = time.thread_time() - self._rested_at, time.thread_time()
            time.sleep(min(REST_PER_WORK_SQUARED * worked**2, LONGEST_REST_S))

    def destroy_node(self) -> None:
        # rclpy leaves actions alone, and they would keep the node on the graph.
        for waitable in list(self.waitables):
            if isinstance(waitable, ActionClient | ActionServer):
                waitable.destroy()
        super().destroy_node()


def _fast_types() -> Any:
    """rosbags decodes the same fields in a quarter of rclpy's time, but is slow to load."""
    from samp_se_autopilot.recording.definitions import typestore

    return typestore()
