"""A bridge and its controllers, running for a stand-in game on loopback."""

from __future__ import annotations

import os
import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from samp_se_autopilot.bridges.secret import load_secret
from samp_se_autopilot.graph.description import describe
from samp_se_autopilot.graph.processes import RunningGraph

PATIENCE_S = 120.0


class Bridged(NamedTuple):
    port: int
    key: str
    running: RunningGraph


@contextmanager
def bridged(kind: str, driver: str, **arguments: str) -> Iterator[Bridged]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    namespace = f"bench_{os.getpid()}"
    graph = describe(
        kind, {"driver": driver, "port": str(port), "namespace": namespace, **arguments}
    )
    with tempfile.TemporaryDirectory() as folder:
        graph.nodes[graph.driver]["secret_file"] = secret_file = f"{folder}/secret"
        graph.environment["XDG_DATA_HOME"] = folder
        key, lines = load_secret(Path(secret_file)).game_key, list[str]()
        with RunningGraph(graph, lines.append) as running:
            for _ in waiting("the bridge to listen"):
                if any("listening" in line for line in lines):
                    break
                time.sleep(0.05)
            yield Bridged(port, key, running)


def waiting(what: str) -> Iterator[None]:
    """To loop over until that has happened."""
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        yield
    raise RuntimeError(f"gave up waiting for {what}")


class Metronome:
    def __init__(self, period: float) -> None:
        self.period, self.due = period, time.monotonic()

    def wait(self) -> None:
        """Like a game, it drops the time that it has lost."""
        self.due = max(self.due + self.period, time.monotonic())
        time.sleep(max(0.0, self.due - time.monotonic()))


class Usage:
    """Of a graph's processes and their children, from now on."""

    def __init__(self, running: RunningGraph) -> None:
        parents = {name: psutil.Process(each.pid) for name, each in running.processes.items()}
        self._families = {name: [each, *each.children()] for name, each in parents.items()}
        self._since, self._before = time.monotonic(), self._processor_seconds()

    def cores(self) -> dict[str, float]:
        elapsed, used = time.monotonic() - self._since, self._processor_seconds()
        return {name: (used[name] - self._before[name]) / elapsed for name in used}

    def megabytes(self) -> float:
        """Resident, so libraries that they share are counted in each."""
        return sum(p.memory_info().rss for each in self._families.values() for p in each) / 1e6

    def _processor_seconds(self) -> dict[str, float]:
        return {
            name: sum(sum(p.cpu_times()[:2]) for p in each) for name, each in self._families.items()
        }
