"""Reading the YAML and JSON files that users write."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

import yaml

from samp_se_autopilot.settings import InputError

MAX_BYTES = 8 * 2**20
MAX_DEPTH = 16
MAX_VALUES = 1_000_000  # counting an alias as all that it stands for


class _TextLoader(yaml.CSafeLoader):
    """Leaves scalars as text, for each setting to read as its own type.

    YAML's guesses would make 37 of the heading `045`, and False of the name `off`.
    """

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        first: [(tag, pattern) for tag, pattern in rules if tag.endswith((":null", ":merge"))]
        for first, rules in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise InputError(f"line {key.start_mark.line + 1}: {key.value} is given twice")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Report whatever goes wrong with a file as an `InputError` that names it."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def read_document(path: Path) -> object:
    """The file as nested dicts and lists of text. Call it inside `blaming`."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES // 2**20} MiB")
    try:
        _check_shape(content)
        return yaml.load(content, _TextLoader)
    except yaml.reader.ReaderError as error:
        raise InputError(f"not UTF-8 text, at byte {error.position}") from None
    except yaml.MarkedYAMLError as error:
        number = error.problem_mark.line if error.problem_mark else 0
        line = b"".join(content.splitlines()[number : number + 1])[:80].decode(errors="replace")
        problem = f"not valid YAML or JSON: {error.problem}"
        raise InputError(f"line {number + 1}: {problem}, in {line!r}") from None  # repr shows tabs


def _check_shape(content: bytes) -> None:
    """Refuse what would exhaust the stack or memory, before any of it is built."""
    values = 0
    anchored: dict[str | None, int] = {}
    unfinished: list[tuple[str | None, int]] = []
    for event in yaml.parse(content, _TextLoader):
        values += anchored.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            unfinished.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before = unfinished.pop()
            anchored[anchor] = values - values_before
        if len(unfinished) > MAX_DEPTH:
            raise InputError(f"nested deeper than the limit of {MAX_DEPTH} levels")
        if values > MAX_VALUES:
            raise InputError(f"more values than the limit of {MAX_VALUES:,}")
