"""The messages in an MCAP file that lacks its end, which rosbags refuses.

The format is at https://mcap.dev/spec.
"""

from __future__ import annotations

import os
import struct
from collections.abc import Iterator
from pathlib import Path

from rosbags.rosbag2.reader import zstd  # type: ignore[attr-defined]
from rosbags.rosbag2.storage_mcap import lz4_decompress  # type: ignore[attr-defined]

MAGIC = b"\x89MCAP0\r\n"
_RECORD = struct.Struct("<BQ")  # its kind and its length
_MESSAGE_HEAD = struct.Struct("<H4xQ8x")  # its channel and its log time
_CHUNK_HEAD = 28  # bytes before the name of its compression
_SCHEMA, _CHANNEL, _MESSAGE, _CHUNK, _DATA_END = 0x03, 0x04, 0x05, 0x06, 0x0F


def is_cut(file: Path) -> bool:
    with file.open("rb") as stream:
        start = stream.read(len(MAGIC))
        if start != MAGIC:
            return MAGIC.startswith(start.rstrip(b"\0"))
        return stream.seek(-len(MAGIC), os.SEEK_END) == 0 or stream.read() != MAGIC


def messages(file: Path) -> Iterator[tuple[tuple[str, str], int, bytes]]:
    """The topic and type, the log time and the data of each."""
    types: dict[bytes, str] = {}
    channels: dict[int, tuple[str, str]] = {}
    for kind, body in _records(file):
        if kind == _MESSAGE:
            channel, log_ns = _MESSAGE_HEAD.unpack_from(body)
            yield channels[channel], log_ns, body[_MESSAGE_HEAD.size :]
        elif kind == _SCHEMA:
            types[body[:2]] = _text(body, 2)
        elif kind == _CHANNEL:
            channels[int.from_bytes(body[:2], "little")] = _text(body, 4), types.get(body[2:4], "")


def _records(file: Path) -> Iterator[tuple[int, bytes]]:
    """Every whole one, with those in a chunk in place of the chunk."""
    size = file.stat().st_size
    with file.open("rb") as stream:
        stream.seek(len(MAGIC))
        while len(head := stream.read(_RECORD.size)) == _RECORD.size:
            kind, length = _RECORD.unpack(head)
            if kind in (0, _DATA_END):
                return
            body = stream.read(min(length, size))
            # A power cut can leave zeros where the last writes should be.
            if len(body) < length or stream.peek(1)[:1] == b"\0":
                body = body.rstrip(b"\0")
            if kind == _CHUNK:
                yield from _split(_contents(body, is_whole=len(body) == length))
            elif len(body) == length:
                yield kind, body


def _contents(chunk: bytes, is_whole: bool) -> bytes:
    compression = _text(chunk, _CHUNK_HEAD)
    packed = chunk[_CHUNK_HEAD + 4 + len(compression) + 8 :]
    if compression == "zstd":
        return zstd.ZstdDecompressor().decompress(packed)  # which stops at the last whole block
    if compression == "lz4":
        return lz4_decompress(packed) if is_whole else b""
    return packed


def _split(contents: bytes) -> Iterator[tuple[int, bytes]]:
    end = 0
    while (start := end + _RECORD.size) <= len(contents):
        kind, length = _RECORD.unpack_from(contents, end)
        if (end := start + length) <= len(contents):
            yield kind, contents[start:end]


def _text(body: bytes, at: int) -> str:
    length = int.from_bytes(body[at : at + 4], "little")
    return body[at + 4 : at + 4 + length].decode(errors="replace")
