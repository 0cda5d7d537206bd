"""What both protocols share: a line of words, a header, and the reasons to refuse them."""

from __future__ import annotations

import hmac
from typing import Literal

from samp_se_autopilot.bridges.secret import Secret

MAGIC = "samp-se"
VERSION = "1"

Cause = Literal["unauthorized", "wrong_version", "oversized", "malformed", "too_frequent", "stale"]


class RefusedInput(ValueError):
    """Input from the game that is counted, and otherwise changes nothing."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.cause = cause


def header(secret: Secret, version: str = VERSION) -> str:
    return f"{MAGIC} {version} {secret.bridge_key}"


class Words:
    """Reads a line, word by word."""

    def __init__(self, line: bytes) -> None:
        self._words = line.split()[::-1]

    def word(self) -> bytes:
        if not self._words:
            raise RefusedInput("malformed", "a line ends too soon")
        return self._words.pop()

    def take(self, count: int) -> list[bytes]:
        if len(self._words) < count:
            raise RefusedInput("malformed", "a line ends too soon")
        taken = self._words[: -count - 1 : -1]
        del self._words[-count:]
        return taken

    def finish(self) -> None:
        if self._words:
            raise RefusedInput("malformed", "a line goes on too long")

    def check_header(self, secret: Secret, version: str = VERSION) -> None:
        if len(self._words) < 3 or self.word() != MAGIC.encode():
            raise RefusedInput("unauthorized", "it is not from the game")
        spoken = self.word()
        if not hmac.compare_digest(self.word(), secret.game_key.encode()):
            raise RefusedInput("unauthorized", "the game's secret is not this bridge's")
        if spoken != version.encode():
            advice = "install it from the same release as this bridge"
            message = f"the game's side must speak version {version}: {advice}"
            raise RefusedInput("wrong_version", message)


class RateLimit:
    """Allows so many a second, in bursts of up to a second's worth."""

    def __init__(self, per_second: float) -> None:
        self._rate = self._allowance = per_second
        self._last = 0.0

    def spend(self, now: float) -> None:
        self._allowance = min(self._rate, self._allowance + max(0.0, now - self._last) * self._rate)
        self._last = now
        if self._allowance < 1:
            raise RefusedInput("too_frequent", f"over {self._rate:g} messages a second")
        self._allowance -= 1
