"""Saved locations, and the file that they are kept in."""

from __future__ import annotations

import fcntl
import os
import reprlib
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

import yaml

from samp_se_autopilot.docking.goals import Code, Refusal
from samp_se_autopilot.docking.state import ConnectorStatus, ShipState
from samp_se_autopilot.documents import blaming, read_document
from samp_se_autopilot.geometry import Quat, Vec3
from samp_se_autopilot.settings import InputError, parse

MAX_NAMES = 500
MAX_NAME_LENGTH = 1000


@dataclass(frozen=True)
class Location:
    names: tuple[str, ...]
    ship_connector: str
    dock_connector: str
    dock_position_m: Vec3
    dock_orientation_xyzw: Quat
    ship_orientation_xyzw: Quat  # as it was docked, in the dock's frame


@dataclass(frozen=True)
class _Contents:
    format: Literal["docking-locations/1"]
    locations: tuple[Location, ...]

    def __post_init__(self) -> None:
        names = Counter(name for location in self.locations for name in location.names)
        if len(names) > MAX_NAMES:
            raise InputError(f"more names than the limit of {MAX_NAMES}")
        for name, uses in names.items():
            if len(name) > MAX_NAME_LENGTH:
                raise InputError(f"a name is longer than the limit of {MAX_NAME_LENGTH} characters")
            if uses > 1:
                raise InputError(f"the name {name!r} is given twice")


class _Dumper(yaml.CSafeDumper):
    pass


_Dumper.add_multi_representer(tuple, _Dumper.represent_list)


def location_here(state: ShipState, name: str) -> Location:
    """Where the ship is docked, or is near enough to lock."""
    for connector in sorted(state.connectors, key=lambda each: each.status, reverse=True):
        dock = state.dock(connector.dock_id)
        if dock and connector.status != ConnectorStatus.UNCONNECTED:
            docked = dock.orientation.inverse() * state.motion.attitude
            return Location((name,), connector.id, dock.id, dock.position, dock.orientation, docked)
    raise InputError("the ship is not docked, so there is no location to save")


def unknown_location(name: str, known: list[str]) -> Refusal:
    listing = reprlib.Repr()
    listing.maxlist = 20
    message = f"no location is named {reprlib.repr(name)}; the names are {listing.repr(known)}"
    return Refusal(Code.UNKNOWN_LOCATION, message)


class LocationStore:
    """The file is the only copy. It is read for each use, so that edits by hand count."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def locations(self) -> tuple[Location, ...]:
        try:
            with blaming(self.path):
                if not self.path.exists():
                    return ()
                return parse(_Contents, read_document(self.path)).locations
        except InputError as error:
            advice = "The file has been left as it is: mend it, or move it away"
            raise Refusal(Code.LOCATIONS_UNREADABLE, f"{error}. {advice}") from None

    def save(self, new: Location) -> None:
        """Add a location, or names to it. Any other that had those names loses them."""

        def add(locations: list[Location]) -> list[Location]:
            others, names = [], new.names
            for old in _without(locations, new.names):
                if (old.ship_connector, old.dock_connector) == pair:
                    names = old.names + names
                else:
                    others.append(old)
            return [*others, replace(new, names=names)]

        pair = new.ship_connector, new.dock_connector
        self._update(add)

    def forget(self, name: str) -> None:
        def remove(locations: list[Location]) -> list[Location]:
            known = [each for location in locations for each in location.names]
            if name not in known:
                raise unknown_location(name, known)
            return _without(locations, (name,))

        self._update(remove)

    def clear(self) -> None:
        self._update(lambda _: [])

    def _update(self, change: Callable[[list[Location]], list[Location]]) -> None:
        path = self.path.resolve()  # so that a symbolic link is written through, not replaced
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.with_name(f".{path.name}.lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)  # planners may share a file
                contents = _Contents("docking-locations/1", tuple(change(list(self.locations()))))
                _write_atomically(path, contents)
        except OSError as error:
            raise InputError(f"{self.path} cannot be written: {error.strerror}") from None


def _without(locations: list[Location], names: tuple[str, ...]) -> list[Location]:
    """A location goes with its last name."""
    left = [tuple(name for name in each.names if name not in names) for each in locations]
    return [replace(each, names=kept) for each, kept in zip(locations, left, strict=True) if kept]


def _write_atomically(path: Path, contents: _Contents) -> None:
    draft = path.with_name(f".{path.name}.new")
    with draft.open("w", encoding="utf-8") as file:
        document = asdict(contents)
        yaml.dump(
            document,
            file,
            _Dumper,
            allow_unicode=True,
            sort_keys=False,
            default_flow_style=None,
            width=120,
        )
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
