"""What the planner can be asked to do, and how that can end."""

from __future__ import annotations

import enum
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from samp_se_autopilot.docking.attitude import docking_attitude
from samp_se_autopilot.docking.envelope import Envelope
from samp_se_autopilot.docking.state import Berth, Connector, Dock, Phase, ShipState, face_offset
from samp_se_autopilot.settings import InputError

LEAST_MARGIN = 0.02  # m/s² to spare in every direction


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


@dataclass
class Goal:
    """A goal in progress. Times are summed from state stamps."""

    destination: Destination
    on_end: Callable[[Outcome], None]
    start: ShipState
    undocking: bool = False
    failure: Outcome | None = None  # to report, once the ship has backed out
    elapsed: float = 0.0
    time_in: dict[Phase, float] = field(default_factory=dict)
    waiting_on_connector: float = 0.0
    time_limit: float = 0.0  # of each phase


def check_capable(state: ShipState, connector: Connector, dock: Dock) -> None:
    """Raise `Refusal` unless the ship could hold still at the dock."""
    if not (state.ship.gyro_torque and state.ship.max_rate):
        raise Refusal(Code.INCAPABLE, "the ship has no working gyroscope")
    if dock.velocity.length() >= state.physics.speed_cap:
        raise Refusal(Code.INCAPABLE, "the dock moves as fast as the ship can fly")
    margin = _margin(state, connector, dock)
    if margin < 0:
        message = f"the ship cannot hover in its docking attitude: it is {-margin:.2f} m/s² short"
        raise Refusal(Code.INCAPABLE, message)
    if margin < LEAST_MARGIN:
        raise Refusal(Code.INCAPABLE, "the ship needs thrust to spare in all six directions")


def estimate_duration(state: ShipState, connector: Connector, dock: Dock, speed: float) -> float:
    """A generous time to stop, turn and fly there, on the weakest thrusters alone."""
    ship, motion = state.ship, state.motion
    weakest = max(_margin(state, connector, dock), LEAST_MARGIN)
    speed = min(speed, max(state.physics.speed_cap - dock.velocity.length(), 0.5))
    stopping = (motion.velocity - dock.velocity).length() / weakest
    distance = face_offset(motion, connector, dock).length() + weakest * stopping**2 / 2
    turning = 2 * math.sqrt(math.pi * max(ship.inertia) / max(ship.gyro_torque, 1e-9))
    return stopping + turning + distance / speed + 2 * math.sqrt(distance / weakest)


def _margin(state: ShipState, connector: Connector, dock: Dock) -> float:
    return Envelope(state.ship, docking_attitude(state, connector, dock), state.gravity).margin
