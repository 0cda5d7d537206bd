"""The TCP end: the plugin connects, and lines go both ways."""

from __future__ import annotations

import select
import socket
import socketserver
import time
from collections.abc import Callable
from contextlib import suppress

from samp_se_autopilot.bridges.listener import Listener
from samp_se_autopilot.bridges.secret import Secret
from samp_se_autopilot.bridges.space_engineers import protocol
from samp_se_autopilot.bridges.wire import RateLimit, RefusedInput

MAX_LINES_PER_SECOND = 4000  # 64 ships at 60 Hz, and their orders
SILENCE_S = 5.0  # the plugin says hello every second


class Connection(socketserver.BaseRequestHandler):
    server: SpaceEngineersServer

    def send(self, line: str) -> None:
        """Never blocks: a game that has stopped reading is cut off, and so lets go by itself."""
        data = protocol.frame(line, self.server.secret)
        with suppress(OSError):
            if self.request.send(data, socket.MSG_DONTWAIT) == len(data):
                return
        with suppress(OSError):
            self.request.shutdown(socket.SHUT_RDWR)

    def handle(self) -> None:
        self._limit = RateLimit(MAX_LINES_PER_SECOND)
        unfinished = b""
        try:
            while chunk := self._receive():
                *lines, unfinished = (unfinished + chunk).split(b"\n")
                if max(map(len, (unfinished, *lines))) > protocol.MAX_LINE_BYTES:
                    raise RefusedInput(
                        "oversized", f"a line is over {protocol.MAX_LINE_BYTES} bytes"
                    )
                if messages := [message for line in lines if (message := self._read(line))]:
                    self.server.deliver(messages, self)
        except RefusedInput as refused:
            self.server.count(refused)

    def _receive(self) -> bytes:
        readable, _, _ = select.select([self.request], [], [], SILENCE_S)
        return bytes(self.request.recv(protocol.MAX_LINE_BYTES)) if readable else b""

    def _read(self, line: bytes) -> protocol.Message | None:
        """A bad line from the game is skipped. One from anyone else ends the connection."""
        try:
            self._limit.spend(time.monotonic())
            message = protocol.parse_line(line, self.server.secret)
        except RefusedInput as refused:
            if refused.cause == "wrong_version":
                self.send("hello")  # it has the secret, and can tell its player our version
            if refused.cause in ("unauthorized", "wrong_version"):
                raise
            self.server.count(refused)
            return None
        self.server.trust(self.request)
        if message is None:
            self.send("hello")
        return message


class SpaceEngineersServer(Listener):
    def __init__(
        self,
        host: str,
        port: int,
        secret: Secret,
        deliver: Callable[[list[protocol.Message], Connection], object],
    ) -> None:
        """`deliver` is called on the connection's own thread, with all that has arrived."""
        super().__init__(host, port, secret, Connection)
        self.deliver = deliver
