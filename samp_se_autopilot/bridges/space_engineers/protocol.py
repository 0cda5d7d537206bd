"""Lines of words, one message each. Text is percent-encoded, behind a colon."""

from __future__ import annotations

import math
import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from samp_se_autopilot.bridges.secret import Secret
from samp_se_autopilot.bridges.space_engineers import frames
from samp_se_autopilot.bridges.wire import RefusedInput, Words, header
from samp_se_autopilot.docking.state import (
    Box,
    Connector,
    ConnectorStatus,
    Dock,
    Motion,
    Obstacle,
    Physics,
    Ship,
    ShipCommand,
    ShipState,
)
from samp_se_autopilot.geometry import Quat, Vec3

VERSION = "2"
MAX_LINE_BYTES = 65_536
MAX_CONNECTORS = 32
MAX_OBSTACLES = 8
MAX_MESSAGE = 500
VERBS = ("dock", "undock", "save", "forget", "list", "stop", "waypoint", "clear-route")

_WHOLE = re.compile(rb"[0-9]{1,19}")


class ShipKey(NamedTuple):
    """A ship, as commanded by one player. Its saved locations are theirs alone."""

    owner: int
    grid: int

    @property
    def namespace(self) -> str:
        return f"player_{self.owner}/ship_{self.grid}"


class Report(NamedTuple):
    ship: ShipKey
    state: ShipState  # with no stamp or command delay yet


class Order(NamedTuple):
    """A player's chat command."""

    ship: ShipKey
    verb: str
    name: str
    speed: float  # of a waypoint; 0 is no limit


class Gone(NamedTuple):
    ship: ShipKey


type Message = Report | Order | Gone


def parse_line(line: bytes, secret: Secret) -> Message | None:
    """None is a heartbeat. Raises `RefusedInput`."""
    words = Words(line)
    words.check_header(secret, VERSION)
    kind, message = words.word(), None
    if kind != b"hello":
        message = _message(kind, ShipKey(_whole(words), _whole(words)), words)
    words.finish()
    return message


def _message(kind: bytes, ship: ShipKey, words: Words) -> Message:
    if kind == b"state":
        return Report(ship, _state(words))
    if kind == b"gone":
        return Gone(ship)
    if kind == b"order" and (verb := words.word().decode("latin-1")) in VERBS:
        return Order(ship, verb, _text(words), _number(words))
    raise RefusedInput("malformed", "a line is of no known kind")


def _state(words: Words) -> ShipState:
    tick, command_tick = _whole(words, most=2**32), _whole(words, most=2**32)
    pilot_override = bool(_whole(words, most=1))
    body = position, attitude = _pose(words)
    velocity, spin, gravity = _vector(words), _vector(words), _vector(words)
    mass, inertia = _number(words), frames.sizes_from_grid(_vector(words))
    thrusts = frames.thrusts_from_grid(_vector(words), _vector(words))
    torque, max_rate, speed_cap = _number(words), _number(words), _number(words)
    hull = frames.box_from_grid(body, _pose(words), _vector(words))
    height = _number(words)
    connectors = tuple(_connector(words, body) for _ in range(_whole(words, MAX_CONNECTORS)))
    docks = tuple(_dock(words) for _ in range(_whole(words, MAX_CONNECTORS + 1)))
    obstacles = tuple(_obstacle(words) for _ in range(_whole(words, MAX_OBSTACLES)))
    state = ShipState(
        stamp_ns=0,
        tick=tick,
        command_delay=0,
        motion=Motion(position, velocity, attitude, attitude.unrotate(spin)),
        ship=Ship(mass, inertia, *thrusts, torque, max_rate),
        gravity=gravity,
        physics=Physics(speed_cap=speed_cap),
        connectors=connectors,
        docks=docks,
        hull=hull,
        height_above_ground=math.inf if height < 0 else height,
        pilot_override=pilot_override,
        obstacles=obstacles,
        command_tick=command_tick,
    )
    if fault := state.fault():
        raise RefusedInput("malformed", f"a state is unusable: {fault}")
    return state


def _connector(words: Words, body: tuple[Vec3, Quat]) -> Connector:
    connector_id, mounting = str(_whole(words)), frames.relative_to(body, _pose(words))
    status, other = ConnectorStatus(_whole(words, most=2)), _whole(words)
    return Connector(connector_id, *mounting, status, str(other or ""))


def _dock(words: Words) -> Dock:
    dock_id, name, face = str(_whole(words)), _text(words), _pose(words)
    velocity, spin = _vector(words), _vector(words)
    hull = frames.box_from_grid(face, _pose(words), _vector(words))
    return Dock(dock_id, name, *face, velocity, spin, hull)


def _obstacle(words: Words) -> Obstacle:
    box = Box(*_pose(words), frames.sizes_from_grid(_vector(words)))
    return Obstacle(box, _vector(words))


def _whole(words: Words, most: int = 2**63 - 1) -> int:
    word = words.word()
    if not _WHOLE.fullmatch(word) or int(word) > most:
        raise RefusedInput("malformed", f"a word is not a whole number up to {most}")
    return int(word)


def _numbers(words: Words, count: int) -> list[float]:
    taken = words.take(count)
    try:
        numbers = list(map(float, taken))
    except ValueError:
        raise RefusedInput("malformed", "a word is not a number") from None
    if not math.hypot(*numbers) < 1e30:
        raise RefusedInput("malformed", "a number is not finite")
    return numbers


def _number(words: Words) -> float:
    return _numbers(words, 1)[0]


def _vector(words: Words) -> Vec3:
    return Vec3(*_numbers(words, 3))


def _pose(words: Words) -> tuple[Vec3, Quat]:
    numbers = _numbers(words, 9)
    return Vec3(*numbers[:3]), frames.attitude_from_axes(Vec3(*numbers[3:6]), Vec3(*numbers[6:]))


def _text(words: Words) -> str:
    word = words.word()
    if not word.startswith(b":"):
        raise RefusedInput("malformed", "text does not begin with a colon")
    return unquote(word[1:]).replace("\0", "\N{REPLACEMENT CHARACTER}")  # ROS strings end at NUL


def command_line(ship: ShipKey, command: ShipCommand) -> str:
    throttle = frames.vector_to_grid(command.throttle.clamped(-1.0, 1.0))
    rates = frames.vector_to_grid(command.rates.limited(100.0))
    ids = (_entity(command.connector_id), _entity(command.dock_id))
    words = (*ship, command.tick, int(command.active), *throttle, *rates, int(command.latch), *ids)
    return f"command {' '.join(map(str, words))}"


def message_line(ship: ShipKey, text: str) -> str:
    plain = "".join(each if each.isprintable() else " " for each in text[:MAX_MESSAGE])
    return f"say {ship.owner} {ship.grid} :{quote(plain, safe='')}"


def event_line(ship: ShipKey, event: str) -> str:
    return f"event {ship.owner} {ship.grid} {event}"


def frame(line: str, secret: Secret) -> bytes:
    return f"{header(secret, VERSION)} {line}\n".encode("ascii")


def _entity(text: str) -> int:
    """An entity id, or 0 for none. Anything else that a command names cannot be in the game."""
    return int(text) if _WHOLE.fullmatch(text.encode()) and int(text) < 2**63 else 0
