"""Requests and replies. Every number is a 32-bit cell in hex, and a float is its bit pattern."""

from __future__ import annotations

import functools
import math
import re
import struct
from collections.abc import Iterable
from typing import NamedTuple

from samp_se_autopilot.bridges.samp import frames
from samp_se_autopilot.bridges.secret import Secret
from samp_se_autopilot.bridges.wire import RefusedInput, Words, header
from samp_se_autopilot.flight.state import Controls, PlaneState, heading_from_yaw
from samp_se_autopilot.flight.status import FlightStatus
from samp_se_autopilot.geometry import Vec3

MAX_REQUEST_BYTES = 8000  # SA-MP cuts a body at 8192
MAX_REPLY_BYTES = 30_000  # it lands on the script's heap
MAX_PLAYERS = 1000
MAX_ARGUMENT = 100
MAX_MESSAGE = 128
VERBS = ("ap", "alt", "hdg", "turb", "vs", "trk", "route", "ils", "floor", "gust", "law")
NO_AUTOPILOT = 3  # a HUD mode, after those of `Mode`
HUD_PILOT = 4  # a HUD notice, after those of `Protection`

_CELLS = re.compile(rb"[0-9a-fA-F]{1,8}( [0-9a-fA-F]{1,8})*")


class Seat(NamedTuple):
    player: int
    boarding: int  # grows each time that anyone takes a plane's controls


class Sample(NamedTuple):
    seat: Seat
    time_ms: int
    state: PlaneState  # with no stamp yet
    controls: Controls


class Seated(NamedTuple):
    """Still at the controls, but with no new sample: paused, or lagging."""

    seat: Seat


class Left(NamedTuple):
    seat: Seat


class ChatCommand(NamedTuple):
    seat: Seat
    id: int
    verb: str
    argument: str


type Record = Sample | Seated | Left | ChatCommand


class Request(NamedTuple):
    session: int
    sequence: int
    records: list[Record]


def parse_request(body: bytes, secret: Secret) -> Request:
    """Raises `RefusedInput` if its header or shape is wrong anywhere.

    A sample that is well formed but not finite stays in, so that one pilot's broken game
    does not cost the others their answers. Its state's `fault` tells.
    """
    first, *lines = body.splitlines() or [b""]
    words = Words(first)
    words.check_header(secret)
    session, sequence = _read_cells(words, 2)
    words.finish()
    if lines[-1:] != [b"end"]:
        raise RefusedInput("malformed", "the request is cut short")
    return Request(session, sequence, [_record(Words(line)) for line in lines[:-1]])


def _record(words: Words) -> Record:
    kind, seat = words.word(), Seat(*_read_cells(words, 2))
    if seat.player >= MAX_PLAYERS:
        raise RefusedInput("malformed", "there is no such player")
    record: Record
    if kind == b"P":
        record = _sample(seat, words)
    elif kind == b"S":
        record = Seated(seat)
    elif kind == b"L":
        record = Left(seat)
    elif kind == b"C":
        record = _chat_command(seat, words)
    else:
        raise RefusedInput("malformed", "a line is of no known kind")
    words.finish()
    return record


def _sample(seat: Seat, words: Words) -> Sample:
    time_ms, model, *bits, keys, up_down, left_right, gear = _read_cells(words, 16)
    numbers = struct.unpack("<10f", struct.pack("<10I", *bits))
    if model not in frames.AIRCRAFT:
        raise RefusedInput("malformed", "a vehicle is not a plane")
    state = PlaneState(
        stamp_ns=0,
        position=Vec3(*numbers[:3]),
        attitude=frames.attitude_from_game(*numbers[3:7]),
        velocity=frames.velocity_from_game(Vec3(*numbers[7:])),
        aircraft=frames.AIRCRAFT[model],
    )
    controls = frames.controls_from_game(
        keys, frames.signed(up_down), frames.signed(left_right), gear == 1
    )
    return Sample(seat, time_ms, state, controls)


def _chat_command(seat: Seat, words: Words) -> ChatCommand:
    (command_id,), verb, argument = (
        _read_cells(words, 1),
        words.word().decode("latin-1"),
        words.word(),
    )
    if verb not in VERBS or not re.fullmatch(rb":(?:[0-9a-f]{2}){0,%d}" % MAX_ARGUMENT, argument):
        raise RefusedInput("malformed", "a chat command cannot be read")
    return ChatCommand(
        seat, command_id, verb, bytes.fromhex(argument[1:].decode()).decode("latin-1")
    )


def _read_cells(words: Words, count: int) -> list[int]:
    cells = words.take(count)
    if not _CELLS.fullmatch(b" ".join(cells)):
        raise RefusedInput("malformed", "a number is not 1 to 8 hex digits")
    return [int(cell, 16) for cell in cells]


def format_reply(request: Request, lines: Iterable[str], secret: Secret) -> bytes:
    reply = f"{header(secret)} {_cells(request.session, request.sequence)}\n"
    for line in lines:
        if len(reply) + len(line) > MAX_REPLY_BYTES - len("\nend\n"):
            break
        reply += f"{line}\n"
    return f"{reply}end\n".encode("ascii")


def rates_line(seat: Seat, time_ms: int, rates: Vec3) -> str:
    return f"R {_cells(*seat, time_ms, *_bits(frames.rates_to_game(rates)))}"


def nudge_line(seat: Seat, time_ms: int, change: Vec3) -> str:
    return f"V {_cells(*seat, time_ms, *_bits(frames.velocity_to_game(change)))}"


@functools.lru_cache(maxsize=MAX_PLAYERS)  # it is in every reply, and seldom changes
def hud_line(seat: Seat, status: FlightStatus | None) -> str:
    if status is None:
        return f"H {_cells(*seat, NO_AUTOPILOT, -1, -1, 0, 0, 0, 0, 0)}"
    altitude, yaw = status.target_altitude, status.target_yaw
    heading = None if yaw is None else heading_from_yaw(yaw, status.heading_convention)
    shown_altitude = -1 if altitude is None else max(0, round(altitude))
    shown_heading = -1 if heading is None else math.floor(heading + 0.5) % 360
    modes = status.vertical_mode, status.lateral_mode, round(10 * status.vertical_speed)
    notice = status.protection or HUD_PILOT * status.takeover
    shown = status.mode, shown_altitude, shown_heading, *modes, status.waypoint, notice
    return f"H {_cells(*seat, *shown)}"


def message_line(seat: Seat, command_id: int, text: str) -> str:
    """Only harmless characters get through: the game acts on %, ~ and braces."""
    plain = re.sub(r"[^A-Za-z0-9 .,:;'()/+=_!?-]", "?", text)
    return f"M {_cells(*seat, command_id)} {plain[:MAX_MESSAGE]}"


def _cells(*numbers: int) -> str:
    return " ".join([f"{number & 0xFFFFFFFF:x}" for number in numbers])


def _bits(vector: Vec3) -> tuple[int, ...]:
    return struct.unpack("<3I", struct.pack("<3f", *vector))
