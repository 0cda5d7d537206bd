"""Writing a standard MCAP rosbag2."""

from __future__ import annotations

from pathlib import Path
from typing import Any, cast

from rosbags.interfaces import (
    Connection,
    Qos,
    QosDurability,
    QosHistory,
    QosLiveliness,
    QosReliability,
    QosTime,
)
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer
from rosbags.rosbag2.storage_mcap import McapWriter

from samp_se_autopilot.documents import blaming
from samp_se_autopilot.paths import check_unused
from samp_se_autopilot.recording.definitions import typestore
from samp_se_autopilot.topics import Topic


class BagWriter:
    """A context manager. However it is left, Ctrl-C included, the bag is whole."""

    def __init__(self, folder: Path) -> None:
        check_unused(folder)
        self._connections: dict[str, Connection] = {}
        self._writer = Writer(folder, version=8, storage_plugin=StoragePlugin.MCAP)
        self._writer.set_compression(CompressionMode.STORAGE, CompressionFormat.ZSTD)
        with blaming(folder):
            self._writer.open()

    def __enter__(self) -> BagWriter:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def write(self, topic: Topic, message: Any, log_ns: int, namespace: str = "") -> None:
        self.write_raw(topic, typestore().serialize_cdr(message, topic.type), log_ns, namespace)

    def write_raw(
        self, topic: Topic, data: bytes | memoryview, log_ns: int, namespace: str = ""
    ) -> None:
        name = topic.under(namespace)
        if name not in self._connections:
            self._connections[name] = self._writer.add_connection(
                name, topic.type, typestore=typestore(), offered_qos_profiles=[_offered(topic)]
            )
        self._writer.write(self._connections[name], log_ns, data)

    def flush(self) -> None:
        """What has been written now survives a crash. The library would hold back a megabyte."""
        storage = cast(McapWriter, self._writer.storage)
        if storage.chunk.msgs:
            storage.close_chunk()
            storage.bio.flush()

    def close(self) -> None:
        self._writer.close()


def _offered(topic: Topic) -> Qos:
    """`ros2 bag play` publishes with this."""
    is_latched, never = topic.delivery == "latched", QosTime(0, 0)
    durability = QosDurability.TRANSIENT_LOCAL if is_latched else QosDurability.VOLATILE
    return Qos(
        history=QosHistory.KEEP_LAST,
        depth=1 if is_latched else 100,
        reliability=QosReliability.RELIABLE,
        durability=durability,
        deadline=never,
        lifespan=never,
        liveliness=QosLiveliness.AUTOMATIC,
        liveliness_lease_duration=never,
        avoid_ros_namespace_conventions=False,
    )
