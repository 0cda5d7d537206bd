"""The readable part of a bag whose recorder was killed, or whose copy was cut short."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

import yaml
from rosbags.interfaces import Connection
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.rosbag2.reader import zstd  # type: ignore[attr-defined]

from samp_se_autopilot.recording import torn_mcap, torn_sqlite

_FORMATS = {".mcap": torn_mcap, ".db3": torn_sqlite}
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"  # no CDR message begins so


def listed_files(folder: Path) -> list[Path]:
    """Those that its metadata names, which a recorder writes last. None if it never did."""
    try:
        metadata = yaml.load((folder / "metadata.yaml").read_bytes(), yaml.CSafeLoader)
        names = metadata["rosbag2_bagfile_information"]["relative_file_paths"]
        return [folder / Path(name).name for name in names]
    except (FileNotFoundError, yaml.YAMLError, KeyError, TypeError):
        return []


def storage_files(path: Path) -> list[Path]:
    """In the order written: a split bag's are numbered."""
    if not path.is_dir():
        return [path] if path.name.removesuffix(".zstd").endswith(tuple(_FORMATS)) else []
    listed = listed_files(path)
    if listed and all(file.is_file() for file in listed):
        return listed
    files = [file for suffix in _FORMATS for file in path.glob(f"*{suffix}")]
    # One that is still beside its original was being compressed at the time.
    packed = [file for suffix in _FORMATS for file in path.glob(f"*{suffix}.zstd")]
    files += [file for file in packed if file.with_suffix("") not in files]
    return sorted(files, key=lambda file: [int(n) for n in re.findall("[0-9]+", file.name)])


def unpacked(file: Path, copy: Path) -> Path:
    """As much of a compressed file as there is."""
    with zstd.open(file) as packed, copy.open("wb") as plain, suppress(EOFError, zstd.ZstdError):
        while block := packed.read1(2**16):
            plain.write(block)
    return copy


def unpacked_message(data: bytes) -> bytes:
    """Each says for itself whether it is compressed: a cut bag has no metadata to ask."""
    return zstd.decompress(data) if data[:4] == _ZSTD_MAGIC else data


def is_cut(file: Path) -> bool:
    return bool(_FORMATS[file.suffix].is_cut(file))


def mended(file: Path, copy: Path) -> Path:
    """A whole bag, in the new folder `copy`, of every message that can be found in the file."""
    connections: dict[tuple[str, str], Connection] = {}
    with Writer(copy, version=8, storage_plugin=StoragePlugin.MCAP) as writer:
        for channel, log_ns, data in _FORMATS[file.suffix].messages(file):
            if channel not in connections:  # we decode by our own definitions
                connections[channel] = writer.add_connection(*channel, msgdef="#", rihs01="none")
            writer.write(connections[channel], log_ns, data)
    return storage_files(copy)[0]
