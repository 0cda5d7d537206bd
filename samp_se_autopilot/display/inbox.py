"""The newest message of each of a vehicle's topics. One is converted only if it is drawn."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from samp_se_autopilot.settings import InputError, updated
from samp_se_autopilot.topics import Topic

REMEMBERED_S = 3.0  # all that changes seldom is repeated once a second


class Moment(NamedTuple):
    real: float = 0.0  # s, on a steady clock
    flown: float = 0.0  # s by which the states' stamps have advanced, jumps apart

    def is_long_after(self, then: Moment) -> bool:
        """By both clocks, so that neither a pause nor a slow or fast replay makes anything old."""
        return min(self.real - then.real, self.flown - then.flown) > REMEMBERED_S


class Inbox:
    def __init__(self) -> None:
        self.unread: dict[Topic, Any] = {}
        self._read: dict[Topic, tuple[Moment, Any]] = {}

    def newest[T](self, topic: Topic, convert: Callable[[Any], T], now: Moment) -> T | None:
        """None if nothing has come lately, or it cannot be understood."""
        if topic in self.unread:
            try:
                self._read[topic] = now, convert(self.unread.pop(topic))
            except ValueError:
                self._read[topic] = now, None
        heard, value = self._read.get(topic, (now, None))
        return None if now.is_long_after(heard) else value


def settings_from[T](defaults: T, parameters: dict[str, str], *names: str) -> T:
    """With those of the named parameters that are given, and allowed."""
    for name in parameters.keys() & names:
        with suppress(InputError):
            defaults = updated(defaults, {name: parameters[name]})
    return defaults
