"""A TCP server that strangers cannot tie up."""

from __future__ import annotations

import socket
import socketserver
import threading
from collections import Counter
from contextlib import suppress
from typing import Any

from samp_se_autopilot.bridges.secret import Secret
from samp_se_autopilot.bridges.wire import RefusedInput
from samp_se_autopilot.settings import InputError

MAX_STRANGERS = 32


class Listener(socketserver.ThreadingTCPServer):
    """A thread for each connection. Of those yet to show the secret, the oldest makes room."""

    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 128

    def __init__(
        self, host: str, port: int, secret: Secret, handler: type[socketserver.BaseRequestHandler]
    ) -> None:
        self.secret = secret
        self.refusals: Counter[str] = Counter()
        self.last_refusal = ""
        self._strangers: dict[socket.socket, None] = {}
        self._lock = threading.Lock()
        try:
            super().__init__((host, port), handler)
        except OSError as error:
            raise InputError(f"cannot listen on {host}:{port}: {error.strerror}") from None

    def start(self) -> None:
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def count(self, refused: RefusedInput) -> None:
        with self._lock:
            self.refusals[refused.cause] += 1
            self.last_refusal = str(refused)

    def trust(self, connection: socket.socket) -> None:
        with self._lock:
            self._strangers.pop(connection, None)

    def verify_request(self, request: Any, client_address: Any) -> bool:
        request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        with self._lock:
            self._strangers[request] = None
            if len(self._strangers) > MAX_STRANGERS:
                oldest = next(iter(self._strangers))
                del self._strangers[oldest]
                with suppress(OSError):
                    oldest.shutdown(socket.SHUT_RDWR)
        return True

    def finish_request(self, request: Any, client_address: Any) -> None:
        try:
            with suppress(OSError):  # the other end went away, or fell silent
                super().finish_request(request, client_address)
        finally:
            self.trust(request)
