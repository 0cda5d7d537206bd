"""Finding controllers by name: ours, and those that other packages add as entry points."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from importlib import metadata

from samp_se_autopilot.settings import InputError


class Registry[T]:
    def __init__(self, group: str, built_in: Mapping[str, str]) -> None:
        """`built_in` gives ours in entry point syntax, since colcon installs no entry points."""
        self._group = group
        self.built_in = built_in

    @functools.cached_property
    def _entries(self) -> dict[str, metadata.EntryPoint]:
        ours = {n: metadata.EntryPoint(n, to, self._group) for n, to in self.built_in.items()}
        theirs = metadata.entry_points(group=self._group)
        return ours | {entry.name: entry for entry in theirs if entry.name not in ours}

    def names(self) -> list[str]:
        return list(self._entries)

    def load(self, name: str) -> Callable[[], T]:
        """What makes a fresh controller of that name."""
        try:
            factory: Callable[[], T] = self._entries[name].load()
        except Exception as error:
            raise InputError(f"controller {name} cannot be loaded: {error!r}") from error
        return factory
