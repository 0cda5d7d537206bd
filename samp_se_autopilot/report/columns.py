"""Decoding a stream of messages into arrays, a thousand at a time.

An hour holds half a million, and decoding each into objects would take most of a report's time.
Messages whose strings and sequences are equally long have every field in the same place, so
NumPy can read them as one array of records.
"""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from rosbags.interfaces import Nodetype

from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.geometry import Quat, Vec3
from samp_se_autopilot.recording.definitions import typestore

type Array = NDArray[Any]

BATCH = 1024
LONGEST_TEXT = 128  # bytes that are kept of a string
_PREAMBLE = 4  # bytes before the first field, from which alignment is counted
_BYTE_ORDERS: dict[bytes, Literal["<", ">"]] = {b"\0\0": ">", b"\0\1": "<"}


class _Layout:
    """Where one message has its fields. Raises `ValueError` if it is not of that type."""

    def __init__(self, data: bytes, message_type: str, wanted: re.Pattern[str]) -> None:
        if data[:2] not in _BYTE_ORDERS:
            raise ValueError("it is not CDR")
        self._data, self._order, self._at = data, _BYTE_ORDERS[data[:2]], _PREAMBLE
        self._fields: list[tuple[str, str, int]] = []
        self._shape_at = [0, 1]  # the bytes that decide where all the others are
        self._walk("", (Nodetype.NAME, message_type))
        if not 0 <= len(data) - self._at < 4:
            raise ValueError("it has another length")
        self._shape = np.frombuffer(data, np.uint8)[self._shape_at]
        names, formats, offsets = zip(*(f for f in self._fields if wanted.match(f[0])), strict=True)
        self._record = np.dtype(
            {"names": names, "formats": formats, "offsets": offsets, "itemsize": len(data)}
        )

    def fits(self, messages: Array) -> Array:
        return np.asarray((messages[:, self._shape_at] == self._shape).all(axis=1))

    def fields(self, messages: Array) -> dict[str, Array]:
        """One that never changes, as most of a ship's do not, is kept only once."""
        records = messages.view(self._record)[:, 0]
        columns = ((name, records[name]) for name in self._record.names or ())
        return {name: (c[:1] if (c == c[0]).all() else c).copy() for name, c in columns}

    def _walk(self, name: str, node: tuple[Nodetype, Any]) -> None:
        kind, detail = node
        if kind == Nodetype.NAME:
            for field, inner in typestore().fielddefs[detail][1]:
                self._walk(f"{name}.{field}".lstrip("."), inner)
        elif kind != Nodetype.BASE:
            for index in range(detail[1] if kind == Nodetype.ARRAY else self._length()):
                self._walk(f"{name}.{index}", detail[0])
        elif detail[0] == "string":
            size = self._length()
            self._fields.append((name, f"S{min(size, LONGEST_TEXT)}", self._take(size, 1)))
        else:
            number = np.dtype(detail[0]).newbyteorder(self._order)
            self._fields.append((name, number.str, self._take(number.itemsize, number.itemsize)))

    def _length(self) -> int:
        at = self._take(4, 4)
        self._shape_at += range(at, at + 4)
        return int(np.frombuffer(self._data, f"{self._order}u4", 1, at)[0])

    def _take(self, size: int, alignment: int) -> int:
        start = self._at + -(self._at - _PREAMBLE) % alignment
        self._at = start + size
        if self._at > len(self._data):
            raise ValueError("it is too short")
        return start


class Columns:
    """`add` every message, then `finish`. Fields have names like `docks.0.pose.position.x`."""

    def __init__(self, message_type: str, wanted: str) -> None:
        """`wanted` is a pattern for the start of the names to keep, beside the stamp's."""
        self.log_ns: Array = np.empty(0, np.int64)
        self.undecodable = 0
        self._type, self._wanted = message_type, re.compile(f"header.stamp|{wanted}")
        self._times: list[int] = []
        self._waiting: list[bytes] = []
        self._layouts: dict[int, _Layout] = {}  # the last that fitted, by the size of a message
        self._blocks: list[tuple[Array, dict[str, Array]]] = []  # places in the stream, and fields

    def __len__(self) -> int:
        return len(self.log_ns)

    def add(self, log_ns: int, data: bytes) -> None:
        self._times.append(log_ns)
        self._waiting.append(data)
        if len(self._waiting) == BATCH:
            self._decode_waiting()

    def finish(self) -> None:
        self._decode_waiting()
        is_decoded = np.zeros(len(self._times), bool)
        for places, _ in self._blocks:
            is_decoded[places] = True
        closed_up = np.cumsum(is_decoded) - 1
        self._blocks = [(closed_up[places], fields) for places, fields in self._blocks]
        self.log_ns, self._times = np.array(self._times, np.int64)[is_decoded], []

    def numbers(self, name: str) -> Array:
        """NaN where a message has no such field."""
        return self._fill(name, np.full(len(self), np.nan))

    def texts(self, name: str) -> Array:
        """As bytes, which are empty where a message has no such field."""
        sizes = (each[name].itemsize for _, each in self._blocks if name in each)
        return self._fill(name, np.zeros(len(self), f"S{max(sizes, default=1)}"))

    def vectors(self, name: str) -> Any:
        """A `Vec3` of arrays, on which its arithmetic works as it does on numbers."""
        return Vec3._make(self.numbers(f"{name}.{axis}") for axis in "xyz")

    def rotations(self, name: str) -> Any:
        """Likewise, a `Quat`, at unit length."""
        parts = np.array([self.numbers(f"{name}.{axis}") for axis in "xyzw"])
        return Quat._make(parts / np.linalg.norm(parts, axis=0))

    def most(self, sequence: str) -> int:
        """The greatest length that a sequence has."""
        names = {name for _, fields in self._blocks for name in fields}
        return len({name.split(".")[1] for name in names if name.startswith(f"{sequence}.")})

    @property
    def stamp_ns(self) -> Array:
        seconds, rest = (self.numbers(f"header.stamp.{part}") for part in ("sec", "nanosec"))
        return np.asarray(seconds.astype(np.int64) * SECOND_NS + rest.astype(np.int64))

    def _fill(self, name: str, column: Array) -> Array:
        for places, fields in self._blocks:
            if name in fields:
                column[places] = fields[name]
        return column

    def _decode_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        by_size = defaultdict(list)
        for place, data in enumerate(waiting):
            by_size[len(data)].append(place)
        for size, places in by_size.items():
            joined = np.frombuffer(b"".join([waiting[place] for place in places]), np.uint8)
            first = len(self._times) - len(waiting)
            self._decode(np.array(places) + first, joined.reshape(len(places), size))

    def _decode(self, places: Array, messages: Array) -> None:
        """They are all of one size, which nearly always means one layout."""
        size = messages.shape[1]
        while len(places):
            layout = self._layouts.get(size)
            if not (layout and layout.fits(messages[:1])[0]):
                try:
                    layout = _Layout(messages[0].tobytes(), self._type, self._wanted)
                except ValueError:
                    self.undecodable += 1
                    places, messages = places[1:], messages[1:]
                    continue
            self._layouts[size], fits = layout, layout.fits(messages)
            self._blocks.append((places[fits], layout.fields(messages[fits])))
            places, messages = places[~fits], messages[~fits]
