"""One pass over a bag, for all that a report needs of every vehicle in it."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from samp_se_autopilot import topics
from samp_se_autopilot.messages.common import stamp_from_ros
from samp_se_autopilot.recording.reading import Bag, Source, Vehicle
from samp_se_autopilot.report.columns import Columns
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.topics import DIAGNOSTICS, VEHICLES, Topic

# The topics that come with every state, and the fields that are wanted of each.
_STREAMS = {
    topics.ODOMETRY: "pose.pose|twist.twist.linear",
    topics.RATE_COMMAND: "twist.angular",
    topics.WIND: "twist.linear",
    topics.AUTOPILOT_INTERNALS: "",
    topics.SHIP_STATE: r"pose|velocity|angular_velocity|connectors|docks.\d+.(id|name|pose|\w*vel)",
    topics.SHIP_COMMAND: "active|throttle|angular_velocity|connector_id|dock_id",
}
_AFTER_STAMP = 12  # bytes into a message that begins with a header
OK = 0  # a diagnostic level


class Said(NamedTuple):
    log_ns: int
    stamp_ns: int
    message: Any


@dataclass
class NodeHealth:
    reports: int = 0
    troubles: Counter[tuple[int, str]] = field(default_factory=Counter)  # by level and message


class Recording:
    """What a bag has of one vehicle. A topic that it lacks is empty."""

    def __init__(self, vehicle: Vehicle) -> None:
        self.vehicle, self.topics = vehicle, VEHICLES[vehicle.kind]
        self.streams = {
            topic: Columns(topic.type, _STREAMS[topic])
            for topic in self.topics.recorded
            if topic in _STREAMS
        }
        self.changes: dict[Topic, list[Said]] = defaultdict(list)  # of the other topics
        self.nodes: dict[str, NodeHealth] = {}
        self.undecodable: Counter[str] = Counter()

    @property
    def states(self) -> Columns:
        return self.streams[self.topics.state]

    @property
    def commands(self) -> Columns:
        return self.streams[self.topics.command]


def gather(bag: Bag, vehicles: list[Vehicle]) -> list[Recording]:
    recordings = list(map(Recording, vehicles))
    owners = {(t, r.vehicle.namespace): r for r in recordings for t in r.topics.recorded}
    streams = {(t, r.vehicle.namespace): s for r in recordings for t, s in r.streams.items()}
    nodes: dict[str, NodeHealth] = defaultdict(NodeHealth)
    last_said: dict[Source, bytes] = {}
    for source, log_ns, data in bag.raw_across([*owners, (DIAGNOSTICS, "")]):
        if (stream := streams.get(source)) is not None:
            stream.add(log_ns, data)
            continue
        topic, content = source[0], data[_AFTER_STAMP:]
        if topic.delivery == "latched" and last_said.get(source) == content:
            continue
        last_said[source] = content
        try:
            message = bag.decode(topic, data)
        except InputError:
            for recording in [owners[source]] if source in owners else recordings:
                recording.undecodable[topic.name] += 1
            continue
        if topic is DIAGNOSTICS:
            _note_health(nodes, message)
        else:
            said = Said(log_ns, stamp_from_ros(message.header.stamp), message)
            owners[source].changes[topic].append(said)

    for recording in recordings:
        for topic, stream in recording.streams.items():
            stream.finish()
            recording.undecodable += Counter({topic.name: stream.undecodable})
        # A bridge, which serves them all, is in a namespace above theirs.
        below = f"{recording.vehicle.namespace}/"
        for name in sorted(nodes):
            if below.startswith(name[: name.rfind("/") + 1]):
                recording.nodes[name] = nodes[name]
    return recordings


def _note_health(nodes: dict[str, NodeHealth], message: Any) -> None:
    for status in message.status:
        health = nodes[status.name]
        health.reports += 1
        if status.level != OK:
            health.troubles[status.level, status.message] += 1
