"""The HTTP end: one POST in, one reply out."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler

from samp_se_autopilot.bridges.listener import Listener
from samp_se_autopilot.bridges.samp import protocol
from samp_se_autopilot.bridges.secret import Secret
from samp_se_autopilot.bridges.wire import RateLimit, RefusedInput

MAX_REQUESTS_PER_SECOND = 200
SESSION_HANDOVER_S = 1.0  # of silence, before another server or a reloaded script is heard
REORDERING = 16  # how many requests one may be overtaken by

_STATUS = {
    "unauthorized": HTTPStatus.FORBIDDEN,
    "wrong_version": HTTPStatus.UPGRADE_REQUIRED,
    "oversized": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "malformed": HTTPStatus.BAD_REQUEST,
    "too_frequent": HTTPStatus.TOO_MANY_REQUESTS,
    "stale": HTTPStatus.CONFLICT,
}


class SampServer(Listener):
    def __init__(
        self, host: str, port: int, secret: Secret, serve: Callable[[protocol.Request], list[str]]
    ) -> None:
        """`serve` gives the lines of a reply. It is called on the connection's own thread."""
        super().__init__(host, port, secret, _Handler)
        self._serve = serve
        self._limit = RateLimit(MAX_REQUESTS_PER_SECOND)
        self._admitting = threading.Lock()
        self._session: int | None = None
        self._heard_at = 0.0
        self._recent: deque[int] = deque(maxlen=2 * REORDERING)

    def exchange(self, body: bytes) -> bytes:
        request = protocol.parse_request(body, self.secret)
        with self._admitting:
            self._admit(request, time.monotonic())
        return protocol.format_reply(request, self._serve(request), self.secret)

    def _admit(self, request: protocol.Request, now: float) -> None:
        self._limit.spend(now)  # only now, so that strangers cannot use up the game's share
        if request.session != self._session:
            if self._session is not None and now - self._heard_at < SESSION_HANDOVER_S:
                raise RefusedInput("stale", "another server is using this bridge")
            self._session = request.session
            self._recent.clear()
        newest = max(self._recent, default=0)
        if request.sequence in self._recent or request.sequence < newest - REORDERING:
            raise RefusedInput("stale", "a request came twice, or too late")
        self._recent.append(request.sequence)
        self._heard_at = now


class _Handler(BaseHTTPRequestHandler):
    server: SampServer
    timeout = 1.0
    wbufsize = 2**16  # SA-MP wants the whole reply in one write

    def do_POST(self) -> None:
        try:
            self._reply(HTTPStatus.OK, self.server.exchange(self._body()))
        except RefusedInput as refused:
            self.server.count(refused)
            self._reply(_STATUS[refused.cause], refused.cause.encode())

    def _body(self) -> bytes:
        length = self.headers.get("Content-Length", "").strip()
        if not (length.isascii() and length.isdigit()):
            raise RefusedInput("malformed", "the request has no length")
        if len(length) > 9 or int(length) > protocol.MAX_REQUEST_BYTES:
            raise RefusedInput("oversized", f"a request is over {protocol.MAX_REQUEST_BYTES} bytes")
        return self.rfile.read(int(length))

    def _reply(self, status: HTTPStatus, body: bytes) -> None:
        self.send_response_only(status)
        self.send_header("Content-Type", "text/plain")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, *_: object, **__: object) -> None:
        """Thirty a second would drown the log."""

    def log_error(self, format: str, *args: object) -> None:
        """Reached only by what the base class itself turns away."""
        self.server.count(RefusedInput("malformed", "it is not a whole HTTP POST"))
