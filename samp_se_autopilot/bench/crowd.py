"""Pilots through one SA-MP bridge: one flies, a crowd boards all at once, and then all fly."""

from __future__ import annotations

import http.client
import itertools
import os
import socket
import statistics
import struct
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.bridges.secret import load_secret
from samp_se_autopilot.graph.description import describe
from samp_se_autopilot.graph.processes import RunningGraph

PILOTS = 50
PERIOD_S = 1 / 30
REQUESTS = 300
PATIENCE_S = 60.0
# At 300 m, heading north at 50 m/s.
LEVEL_DODO = "251 0 {north} 43960000 3f800000 0 0 0 0 3f800000 0 8 0 0 1"


class Server:
    """The least that a game server does: it reports its pilots, who ask for the autopilot."""

    def __init__(self, port: int, key: str) -> None:
        self.flying: set[int] = set()  # those answered in the last reply
        self._port, self._key = port, key
        self._asking: dict[int, int] = {}
        self._sequence, self._ids = itertools.count(1), itertools.count(1)
        self._due = time.monotonic()

    def board(self, players: range) -> None:
        self._asking |= {player: next(self._ids) for player in players}

    def tick(self) -> float:
        """Send one request, and return the seconds that its reply took."""
        self._due = max(self._due + PERIOD_S, time.monotonic())
        time.sleep(max(0.0, self._due - time.monotonic()))
        now_ms = round(time.monotonic() * 1000) % 2**32
        lines = [f"samp-se 1 {self._key} 1 {next(self._sequence):x}"]
        sample = LEVEL_DODO.format(north=struct.pack(">f", now_ms % 100_000 / 20).hex())
        for player, asked in self._asking.items():
            lines.append(f"P {player:x} 1 {now_ms:x} {sample}")
            lines += [f"C {player:x} 1 {asked:x} ap :31"] if asked else []

        started, reply = time.perf_counter(), ""
        with (
            suppress(OSError),
            closing(http.client.HTTPConnection("127.0.0.1", self._port)) as link,
        ):
            link.request("POST", "/", "\n".join([*lines, "end\n"]).encode())
            reply = link.getresponse().read().decode()
        took = time.perf_counter() - started

        answers = [line.split() for line in reply.splitlines()]
        self.flying = {int(w[1], 16) for w in answers if w[0] == "R" and int(w[3], 16) == now_ms}
        for words in answers:
            if words[0] == "M":
                self._asking[int(words[1], 16)] = next(self._ids) if "Refused:" in words else 0
        return took

    def until(self, condition: Callable[[], bool]) -> Iterator[float]:
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            if time.monotonic() > deadline:
                raise RuntimeError("the pilots were never all answered")
            yield self.tick()


def measure() -> Iterator[Figure]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    graph = describe(
        "flight", {"driver": "samp", "port": str(port), "namespace": f"bench_{os.getpid()}"}
    )
    with tempfile.TemporaryDirectory() as folder:
        graph.nodes["samp_bridge"]["secret_file"] = secret_file = f"{folder}/secret"
        server = Server(port, load_secret(Path(secret_file)).game_key)
        with RunningGraph(graph, log=lambda _: None):
            server.board(range(1))
            list(server.until(lambda: 0 in server.flying))
            yield from _steady(server, 1)

            server.board(range(1, PILOTS))
            boarding = server.until(lambda: len(server.flying) == PILOTS)
            times, answered = zip(*((took, 0 in server.flying) for took in boarding), strict=True)
            name = f"SA-MP, while {PILOTS - 1} more board"
            yield Figure(f"{name}: time until all fly", len(times) * PERIOD_S, "s")
            yield Figure(f"{name}: longest reply", 1000 * max(times), "ms")
            yield Figure(
                f"{name}: the first's answers in time", 100 * statistics.fmean(answered), "%"
            )
            yield from _steady(server, PILOTS)


def _steady(server: Server, pilots: int) -> Iterator[Figure]:
    times, answered = zip(
        *((server.tick(), len(server.flying)) for _ in range(REQUESTS)), strict=True
    )
    yield Figure(f"SA-MP, {pilots} flying: median reply", 1000 * statistics.median(times), "ms")
    share = statistics.fmean(answered) / pilots
    yield Figure(f"SA-MP, {pilots} flying: answers on their own reply", 100 * share, "%")
