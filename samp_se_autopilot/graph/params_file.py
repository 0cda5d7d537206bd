"""Reading a ROS parameters file, so that its mistakes are reported before any node starts."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from samp_se_autopilot.documents import read_document
from samp_se_autopilot.settings import InputError, is_ros_parameter

MARKER = "ros__parameters"


def read_parameters(
    path: Path, namespace: str, nodes: Mapping[str, Collection[str]]
) -> dict[str, dict[str, object]]:
    """Each node's values. `nodes` gives the names of their parameters. Call it inside `blaming`."""
    found: dict[str, dict[str, object]] = {node: {} for node in nodes}
    sections = list(_sections(read_document(path) or {}, ""))
    addressed = False
    for pattern, values in sections:
        receivers = [node for node in nodes if _matches(pattern, namespace, node)]
        addressed |= bool(receivers)
        for name, value in _flattened(values, "") if receivers else ():
            takers = [node for node in receivers if name in nodes[node] or name == "use_sim_time"]
            if not takers and not is_ros_parameter(name):
                known = ", ".join(each for node in receivers for each in nodes[node])
                raise InputError(f"{pattern} has no parameter {name!r}; it has {known}")
            for node in takers:
                found[node][name] = "" if value is None else value
    if sections and not addressed:
        names = ", ".join(f"{namespace}/{node}" for node in nodes)
        raise InputError(f"no section is for a node of this graph, which has {names}")
    return found


def _sections(tree: object, pattern: str) -> Iterator[tuple[str, object]]:
    if not isinstance(tree, dict):
        raise InputError(f"{pattern or 'the file'} is not under a node's name and {MARKER}")
    for key, branch in tree.items():
        if str(key).casefold() == MARKER:
            yield pattern, branch or {}
        else:
            yield from _sections(branch, f"{pattern}/{key}" if pattern else str(key))


def _matches(pattern: str, namespace: str, node: str) -> bool:
    """As in ROS, except that a bare node name goes on applying under a namespace."""
    wildcards = {"**": r"(/\w+)*", "*": r"/\w+"}
    parts = [wildcards.get(part, f"/{re.escape(part)}") for part in pattern.split("/") if part]
    if pattern.count("**") > 2:  # matching is exponential in them
        raise InputError(f"{pattern} has more than two ** wildcards")
    is_bare = pattern.casefold() == node
    return is_bare or bool(re.fullmatch("".join(parts), f"{namespace}/{node}"))


def _flattened(tree: object, prefix: str) -> Iterator[tuple[str, object]]:
    if not isinstance(tree, dict):
        raise InputError(f"{MARKER} must hold names and values")
    for key, value in tree.items():
        name = prefix + str(key).casefold()
        if isinstance(value, dict):
            yield from _flattened(value, f"{name}.")
        else:
            yield name, value
