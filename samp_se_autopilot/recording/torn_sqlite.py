"""The messages in an SQLite bag that lacks pages, which SQLite refuses.

The rows are taken straight from the leaves, since the pages that lead to them may be among the
lost. The format is at https://sqlite.org/fileformat.html.
"""

from __future__ import annotations

import shutil
import sqlite3
import struct
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, BinaryIO

MAGIC = b"SQLite format 3\0"
_HEADER = struct.Struct(">16xH10xI")  # the size of a page, and their number
_TABLE_LEAF = 0x0D
_NUMBER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)  # by serial type; the rest are blobs and text


def is_cut(file: Path) -> bool:
    with file.open("rb") as stream:
        start = stream.read(_HEADER.size)
    if not start.startswith(MAGIC) or len(start) < _HEADER.size:
        return MAGIC.startswith(start[: len(MAGIC)].rstrip(b"\0"))
    page_size, pages = _geometry(start)
    return file.stat().st_size != page_size * pages or _has_log(file)


def messages(file: Path) -> Iterator[tuple[tuple[str, str], int, bytes]]:
    """The topic and type, the log time and the data of each."""
    with tempfile.TemporaryDirectory() as scratch:
        if _has_log(file):
            file = _with_log_applied(file, Path(scratch, "bag.db3"))
        channels = {
            key: (row[1], row[2])
            for key, row in _rows(file, columns=(4, 5, 6), first_text=1)
            if row[3] == "cdr"
        }
        seen = set()  # a page that was given up may still hold old copies
        for key, (_, topic, log_ns, data) in _rows(file, columns=(4,), first_text=None):
            if topic in channels and isinstance(data, bytes) and key not in seen:
                seen.add(key)
                yield channels[topic], log_ns, data


def _has_log(file: Path) -> bool:
    """The `resilient` preset keeps the newest messages in a write-ahead log."""
    log = Path(f"{file.resolve()}-wal")
    return log.exists() and log.stat().st_size > 0


def _with_log_applied(file: Path, copy: Path) -> Path:
    for suffix in ("", "-wal"):
        shutil.copyfile(f"{file.resolve()}{suffix}", f"{copy}{suffix}")
    with closing(sqlite3.connect(copy)) as database, suppress(sqlite3.DatabaseError):
        database.execute("PRAGMA wal_checkpoint")
    return copy


def _geometry(start: bytes) -> tuple[int, int]:
    page_size, pages = _HEADER.unpack(start.ljust(_HEADER.size, b"\0"))
    return (page_size if page_size >= 512 else 2**16), pages


def _rows(
    file: Path, columns: tuple[int, ...], first_text: int | None
) -> Iterator[tuple[int, list[Any]]]:
    """The key and the values of those that have such a number of columns, and text there first."""
    with file.open("rb") as stream:
        page_size, _ = _geometry(stream.read(_HEADER.size))
        for start in range(page_size, file.stat().st_size - page_size + 1, page_size):
            stream.seek(start)
            page = stream.read(page_size)
            if page[0] != _TABLE_LEAF:
                continue
            with suppress(IndexError, struct.error):  # it is torn, or leads to a lost page
                cells = int.from_bytes(page[3:5], "big")
                for at in struct.unpack_from(f">{cells}H", page, 8):
                    key, row = _cell(page, at, stream)
                    texts = (i for i, value in enumerate(row) if isinstance(value, str))
                    if len(row) not in columns or next(texts, None) != first_text:
                        break  # a page holds one table
                    yield key, row


def _cell(page: bytes, at: int, stream: BinaryIO) -> tuple[int, list[Any]]:
    size, at = _varint(page, at)
    key, at = _varint(page, at)
    most, least = len(page) - 35, (len(page) - 12) * 32 // 255 - 23
    local = size if size <= most else least + (size - least) % (len(page) - 4)
    local = local if local <= most else least
    record, link = page[at : at + local], page[at + local : at + local + 4]
    while len(record) < size:  # the rest is on a chain of pages
        stream.seek(max(0, int.from_bytes(link, "big") - 1) * len(page))
        link, more = stream.read(4), stream.read(len(page) - 4)
        if not more or stream.tell() <= len(page):
            raise IndexError
        record += more
    return key, _values(record)


def _values(record: bytes) -> list[Any]:
    end, at = _varint(record, 0)
    values: list[Any] = []
    start = end
    while at < end:
        kind, at = _varint(record, at)
        size = (kind - 12) // 2 if kind >= 12 else _NUMBER_SIZES[kind]
        value, start = record[start : start + size], start + size
        if kind >= 12:
            values.append(value.decode(errors="replace") if kind % 2 else value)
        else:
            values.append(1 if kind == 9 else int.from_bytes(value, "big", signed=True))
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Its value, and where it ends. Nothing in a bag is so large as to need the ninth byte."""
    value = 0
    while data[at] & 0x80:
        value, at = value << 7 | data[at] & 0x7F, at + 1
    return value << 7 | data[at], at + 1
