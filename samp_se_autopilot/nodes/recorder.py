"""Does what `ros2 bag record` would, where that is not installed."""

from __future__ import annotations

import functools
import re
import sys
import time
from pathlib import Path
from typing import Any

from rclpy.qos import QoSProfile, ReliabilityPolicy

from samp_se_autopilot.messages.common import message_type
from samp_se_autopilot.nodes import qos
from samp_se_autopilot.nodes.base import OK, BaseNode, Health
from samp_se_autopilot.nodes.process import FAREWELL_S, run, spin_for
from samp_se_autopilot.recording.writing import BagWriter
from samp_se_autopilot.topics import SHARED, VEHICLES, Topic

LOOK_EVERY_S = 0.2
FLUSH_EVERY_S = 0.5
LINGER_S = 2.0
RECORDED = (*SHARED, *(topic for each in VEHICLES.values() for topic in each.recorded))


class Recorder(BaseNode):
    def __init__(self, folder: Path, pattern: str, **options: Any) -> None:
        super().__init__("recorder", **options)
        self._bag, self._pattern = BagWriter(folder), re.compile(pattern)
        self._names: set[str] = set()
        self._messages = self._log_ns = 0
        self.every(LOOK_EVERY_S, self._look_for_topics)
        self.every(FLUSH_EVERY_S, self._bag.flush)
        self.get_logger().info(f"recording to {folder}")

    def _look_for_topics(self) -> None:
        for name, _ in self.get_topic_names_and_types():
            if name not in self._names and self._pattern.match(name):
                topic = next(each for each in RECORDED if name.endswith(each.under("")))
                offers = [each.qos_profile for each in self.get_publishers_info_by_topic(name)]
                if offers:
                    self._names.add(name)
                    write = functools.partial(
                        self._write, topic, name.removesuffix(topic.under(""))
                    )
                    profile = _matching(topic, offers)
                    self.create_subscription(message_type(topic), name, write, profile, raw=True)

    def _write(self, topic: Topic, namespace: str, data: bytes) -> None:
        # A bag is played in the order of these times, so they must not go back with the clock.
        self._log_ns = max(self._log_ns, self.get_clock().now().nanoseconds)
        self._bag.write_raw(topic, data, self._log_ns, namespace)
        self._messages += 1

    def health(self) -> Health:
        return Health(OK, "recording", {"messages": self._messages})

    def stop(self) -> None:
        """Ctrl-C reaches every node at once, and the others' last words belong on the bag."""
        deadline = time.monotonic() + LINGER_S
        theirs = self._names - {topic.name for topic in SHARED}
        while time.monotonic() < deadline and any(map(self.count_publishers, theirs)):
            spin_for(self.executor, FAREWELL_S)

    def close(self) -> None:
        self._bag.close()


def _matching(topic: Topic, offers: list[QoSProfile]) -> QoSProfile:
    """Reliable, unless someone else's node publishes best-effort."""
    is_reliable = all(each.reliability == ReliabilityPolicy.RELIABLE for each in offers)
    return QoSProfile(
        depth=qos.BACKLOG.depth,
        reliability=ReliabilityPolicy.RELIABLE if is_reliable else ReliabilityPolicy.BEST_EFFORT,
        durability=qos.TO_PUBLISH[topic.delivery].durability,
    )


if __name__ == "__main__":
    run(lambda: Recorder(Path(sys.argv[1]), sys.argv[2]))
