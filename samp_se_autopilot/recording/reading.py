"""Reading a rosbag2: MCAP or SQLite, whoever wrote it, and even if it was cut short."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from rosbags.rosbag2 import Reader

from samp_se_autopilot.recording import salvage
from samp_se_autopilot.recording.definitions import typestore
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.topics import VEHICLES, Topic


class Vehicle(NamedTuple):
    namespace: str  # absolute, or empty
    kind: str  # flight or docking


class Bag:
    """Whatever is wrong with it is raised as an `InputError`. `open_bag` makes one."""

    def __init__(self, path: Path, readers: list[Reader], is_cut: bool) -> None:
        self.path, self.is_cut = path, is_cut
        self._readers = readers
        self._filled = {(c.topic, c.msgtype) for r in readers for c in r.connections if c.msgcount}

    def has(self, topic: Topic, namespace: str) -> bool:
        return (topic.under(namespace), topic.type) in self._filled

    def vehicles(self, namespace: str | None = None) -> list[Vehicle]:
        """Those whose state it holds: all, or the ones in a namespace. Never none."""
        found = sorted(
            Vehicle(name.rpartition("/")[0], kind)
            for name, _ in self._filled
            for kind, topics in VEHICLES.items()
            if name.endswith(f"/{topics.state.name}") and (name, topics.state.type) in self._filled
        )
        if not found:
            names = ", ".join(sorted(name for name, _ in self._filled)[:20])
            holds = f"only {names}" if names else "no messages"
            raise InputError(f"{self.path} has neither odom nor ship_state; it has {holds}")
        if namespace is None:
            return found
        chosen = [each for each in found if each.namespace.strip("/") == namespace.strip("/")]
        if not chosen:
            names = ", ".join(each.namespace or "/" for each in found)
            raise InputError(f"{self.path} has no vehicle in {namespace!r}; it has {names}")
        return chosen

    def raw(self, topics: Iterable[Topic], namespace: str) -> Iterator[tuple[Topic, int, bytes]]:
        """Each message in the order recorded, with the time of that in nanoseconds."""
        wanted = {(topic.under(namespace), topic.type): topic for topic in topics}
        with _reading(self.path):
            for reader in self._readers:
                chosen = [c for c in reader.connections if (c.topic, c.msgtype) in wanted]
                by_id = {c.id: wanted[c.topic, c.msgtype] for c in chosen}
                for connection, log_ns, data in reader.messages(chosen) if chosen else ():
                    yield by_id[connection.id], log_ns, data

    def read(self, topics: Iterable[Topic], namespace: str) -> Iterator[tuple[Topic, int, Any]]:
        for topic, log_ns, data in self.raw(topics, namespace):
            yield topic, log_ns, self.decode(topic, data)

    def decode(self, topic: Topic, data: bytes) -> Any:
        """It has the fields of the ROS message, so the `…_from_ros` conversions take it."""
        try:
            return typestore().deserialize_cdr(data, topic.type)
        except Exception as error:
            problem = f"a message on {topic.name} is not a {topic.type} of this version"
            raise InputError(f"{self.path}: {problem}") from error


@contextmanager
def open_bag(path: Path) -> Iterator[Bag]:
    """`path` is a bag's folder, or a file in it. It is never changed."""
    path = path.expanduser()
    if not path.exists():
        raise InputError(f"{path}: no such bag")
    folder_or_file = path.parent if path.name == "metadata.yaml" else path
    with ExitStack() as stack:
        with _reading(path):
            files = salvage.storage_files(folder_or_file)
            cut = list(filter(salvage.is_cut, files))
            is_whole = not cut and (folder_or_file / "metadata.yaml").exists()
            if not (files or is_whole):
                raise InputError(f"{path} is not a bag: it has no .mcap or .db3 file")
            if cut:
                scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                files = [salvage.mended(f, scratch / f.name) if f in cut else f for f in files]
            parts = [folder_or_file] if is_whole else files
            readers = [stack.enter_context(Reader(part)) for part in parts]
        yield Bag(path, readers, is_cut=bool(cut) or (path.is_dir() and not is_whole))


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """A damaged file can make the library, or its decompressors, raise anything at all."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{path} cannot be read as a bag: {error}") from error
