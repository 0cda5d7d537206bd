"""What the planner can be asked to do, and how that can end."""

from __future__ import annotations

import enum
from typing import NamedTuple

from samp_se_autopilot.docking.state import Berth, Dock
from samp_se_autopilot.settings import InputError


class Code(enum.IntEnum):
    """As in msg/Outcome.msg, which explains each."""

    UNKNOWN = 0
    SUCCEEDED = 1
    CANCELED = 2
    PREEMPTED = 3
    INVALID_GOAL = 4
    UNKNOWN_LOCATION = 5
    LOCATIONS_UNREADABLE = 6
    NO_STATE = 7
    INCAPABLE = 8
    DOCKED_ELSEWHERE = 9
    TIMED_OUT = 10
    NO_LOCK = 11
    CONTROLLER_FAILED = 12
    TARGET_LOST = 13
    SHUTDOWN = 14
    PILOT_TOOK_OVER = 15
    BLOCKED = 16


class Outcome(NamedTuple):
    code: Code
    message: str


CANCELED = Outcome(Code.CANCELED, "canceled")


class Refusal(InputError):
    """A goal cannot start, or cannot go on."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.outcome = Outcome(code, message)


class Destination(NamedTuple):
    name: str
    connector_id: str
    dock: Dock  # as last known; an empty id makes it a bare pose
    berth: Berth = Berth()


class EventKind(enum.IntEnum):
    """As in msg/DockingEvent.msg."""

    STARTED = 1
    DOCKED = 2
    UNDOCKING = 3
    UNDOCKED = 4
    RETRYING = 5
    FAILED = 6
    STOPPED = 7


class Event(NamedTuple):
    kind: EventKind
    target: str
    outcome: Outcome = Outcome(Code.UNKNOWN, "")

    @staticmethod
    def ending(target: str, outcome: Outcome, undocking: bool) -> Event:
        if outcome.code == Code.SUCCEEDED:
            return Event(EventKind.UNDOCKED if undocking else EventKind.DOCKED, target, outcome)
        asked = outcome.code in (Code.CANCELED, Code.PREEMPTED, Code.PILOT_TOOK_OVER)
        return Event(EventKind.STOPPED if asked else EventKind.FAILED, target, outcome)
