"""Reading a rosbag2: MCAP or SQLite, whoever wrote it, and even if it was cut short."""

from __future__ import annotations

import os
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

type Source = tuple[Topic, str]  # with its namespace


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
            holds += " before the place where it was cut short" * self.is_cut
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
        for (topic, _), log_ns, data in self.raw_across((topic, namespace) for topic in topics):
            yield topic, log_ns, data

    def raw_across(self, sources: Iterable[Source]) -> Iterator[tuple[Source, int, bytes]]:
        """As `raw`, for any number of namespaces in one pass."""
        wanted = {(topic.under(where), topic.type): (topic, where) for topic, where in sources}
        with _reading(self.path):
            for reader in self._readers:
                chosen = [c for c in reader.connections if (c.topic, c.msgtype) in wanted]
                by_id = {c.id: wanted[c.topic, c.msgtype] for c in chosen}
                for connection, log_ns, data in reader.messages(chosen) if chosen else ():
                    yield by_id[connection.id], log_ns, salvage.unpacked_message(data)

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
    if not os.path.exists(path):  # noqa: PTH110 (Path's raises in a folder that is closed to us)
        raise InputError(f"{path}: no such bag")
    path = path.parent if path.name == "metadata.yaml" else path
    with ExitStack() as stack:
        with _reading(path):
            files = salvage.storage_files(path)
            if not files:
                inner = next(path.glob("*/metadata.yaml"), None)
                hint = f"; {inner.parent} is one" if inner else ""
                raise InputError(f"{path} is not a bag: it has no .mcap or .db3 file{hint}")
            is_unfinished = path.is_dir() and files != salvage.listed_files(path)
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            parts = [
                _readable(file, scratch / str(number), is_unfinished and file == files[-1])
                for number, file in enumerate(files)
            ]
            readers = [stack.enter_context(Reader(part)) for part, _ in parts]
        yield Bag(path, readers, is_cut=is_unfinished or any(is_cut for _, is_cut in parts))


def _readable(file: Path, scratch: Path, was_open: bool) -> tuple[Path, bool]:
    """The file as the library can read it, and whether it was cut."""
    plain = scratch.with_suffix(Path(file.name.removesuffix(".zstd")).suffix)
    if file.suffix == ".zstd":
        salvage.unpacked(file, plain)
    else:  # the library would take a ?, # or % in an SQLite file's path for part of a URI
        plain.symlink_to(file.absolute())
    is_cut = salvage.is_cut(plain)
    if is_cut or (was_open and plain.suffix == ".db3"):  # which shows no sign of a torn write
        return salvage.mended(plain, scratch), is_cut
    return plain, False


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """A damaged file can make the library, or its decompressors, raise anything at all."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{path} cannot be read as a bag: {cause}") from error
