"""Writes docs/reference.md, from the definitions that the code itself uses: `make docs`."""

from __future__ import annotations

import dataclasses
import typing
from collections.abc import Iterable, Iterator
from typing import Any

from samp_se_autopilot import topics
from samp_se_autopilot.flight.navigation import NavigationFile
from samp_se_autopilot.graph.arguments import ARGUMENTS, REPLAY_ARGUMENTS
from samp_se_autopilot.graph.description import NODES
from samp_se_autopilot.paths import PACKAGE
from samp_se_autopilot.settings import Definition, definitions, file_keys
from samp_se_autopilot.sim.docking_case import DockingFile
from samp_se_autopilot.sim.flight_case import FlightCase


def reference() -> Iterator[str]:
    yield "# Reference\n\n<!-- Written by `make docs`. Edit the definitions, not this page. -->"
    yield "## Topics"
    described = [each for each in vars(topics).values() if isinstance(each, topics.Topic)]
    yield _table(
        ("Topic", "Type", "Delivery", "Holds"),
        (
            (f"`{name}`", kind.replace("/msg", "").removeprefix(f"{PACKAGE}/"), delivery, holds)
            for name, kind, delivery, holds in described
        ),
    )
    for kind, arguments in (ARGUMENTS | {"replay": REPLAY_ARGUMENTS}).items():
        also = f" and `samp-se up {kind}`" * (kind in ARGUMENTS)
        yield f"## Arguments of {kind}.launch.py{also}"
        rows = ((f"`{name}`", each.default, each.description) for name, each in arguments.items())
        yield _table(("Argument", "Default", "Meaning"), rows)
    for node, settings in sorted(NODES.items()):
        yield f"## Parameters of `{node}`"
        yield _table(
            ("Parameter", "Default", "Allowed", "Meaning"),
            (
                _row(name, each, " (set at start only)")
                for name, each in definitions(settings).items()
            ),
        )
    schemas = {
        "a flight case": FlightCase,
        "a navigation file": NavigationFile,
        "a docking file": DockingFile,
    }
    for title, schema in schemas.items():
        yield f"## Keys of {title}"
        yield _table(("Key", "Default", "Allowed", "Meaning"), _key_rows(schema, ""))


def _key_rows(schema: Any, prefix: str) -> Iterator[tuple[str, ...]]:
    for key, each in file_keys(schema).items():
        is_optional = type(None) in typing.get_args(each.kind)
        kind = typing.get_args(each.kind)[0] if is_optional else each.kind
        held = {tuple: "[]", dict: ".NAME"}.get(typing.get_origin(kind), "")
        inner = [k for k in (kind, *typing.get_args(kind)) if dataclasses.is_dataclass(k)]
        if inner:
            yield from _key_rows(inner[0], f"{prefix}{key}{held}.")
        elif each.rule.description:
            yield _row(prefix + key, each, "")


def _row(name: str, definition: Definition, if_read_only: str) -> tuple[str, ...]:
    default, rule = definition.default, definition.rule
    if default is dataclasses.MISSING:
        shown = "required"
    elif isinstance(default, tuple):
        shown = f"[{', '.join(f'{each:g}' for each in default)}]"
    elif isinstance(default, float):
        shown = f"{default:.4g}"
    else:
        shown = "" if default is None else str(default).lower()
    return f"`{name}`", shown, definition.allowed, rule.description + if_read_only * rule.read_only


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = (headings, ("---",) * len(headings), *rows)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


if __name__ == "__main__":
    print("\n\n".join(reference()))
