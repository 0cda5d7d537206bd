"""The readable part of a bag whose recorder was killed."""

from __future__ import annotations

import os
import re
import shutil
import struct
from pathlib import Path

MCAP_MAGIC = b"\x89MCAP0\r\n"
_RECORD = struct.Struct("<BQ")  # its kind and its length
_DATA_END, _FOOTER = 0x0F, 0x02


def storage_files(path: Path) -> list[Path]:
    """In the order written: a split bag's are numbered."""
    if not path.is_dir():
        return [path]
    files = [*path.glob("*.mcap"), *path.glob("*.db3")]
    return sorted(files, key=lambda file: [int(n) for n in re.findall("[0-9]+", file.stem)])


def is_cut(file: Path) -> bool:
    """Whether it is an MCAP file that lacks its end."""
    with file.open("rb") as stream:
        if stream.read(len(MCAP_MAGIC)) != MCAP_MAGIC:
            return False
        return stream.seek(-len(MCAP_MAGIC), os.SEEK_END) == 0 or stream.read() != MCAP_MAGIC


def mended(file: Path, copy: Path) -> Path:
    """A copy that ends after its last whole record, with a footer that promises no index."""
    shutil.copyfile(file, copy)
    size, end = copy.stat().st_size, len(MCAP_MAGIC)
    with copy.open("r+b") as stream:
        while stream.seek(end) + _RECORD.size <= size:
            kind, length = _RECORD.unpack(stream.read(_RECORD.size))
            # A power cut can leave zeros where the last writes should be.
            if kind in (0, _DATA_END) or end + _RECORD.size + length > size:
                break
            end += _RECORD.size + length
        stream.truncate(stream.seek(end))
        stream.write(_RECORD.pack(_FOOTER, 20) + bytes(20) + MCAP_MAGIC)
    return copy
