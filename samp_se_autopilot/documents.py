"""Reading the YAML and JSON files that users write, and writing those that they may edit."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

import yaml

from samp_se_autopilot.settings import InputError

MAX_BYTES = 8 * 2**20
MAX_DEPTH = 16
MAX_VALUES = 1_000_000  # counting an alias as all that it stands for
CHARACTERS_IN_A_VALUE = 256  # longer text counts as several

_ESCAPES = re.compile(rb"(\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\.", re.IGNORECASE)


class _TextLoader(yaml.CSafeLoader):
    """Leaves scalars as text, for each setting to read as its own type.

    YAML's guesses would make 37 of the heading `045`, and False of the name `off`.
    """

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        first: [(tag, pattern) for tag, pattern in rules if tag.endswith((":null", ":merge"))]
        for first, rules in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }

    yaml_constructors: ClassVar[dict[Any, Any]] = {
        **yaml.CSafeLoader.yaml_constructors,
        **{
            f"tag:yaml.org,2002:{tag}": yaml.CSafeLoader.construct_yaml_str
            for tag in ("bool", "int", "float", "timestamp")
        },
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
            if str(key.value) in seen:
                raise InputError(f"line {key.start_mark.line + 1}: {key.value} is given twice")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


class _Dumper(yaml.CSafeDumper):
    pass


_Dumper.add_multi_representer(tuple, _Dumper.represent_list)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Report whatever goes wrong with a file as an `InputError` that names it."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except RecursionError:
        raise InputError(f"{path}: its aliases are nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def read_document(path: Path, max_values: int = MAX_VALUES) -> object:
    """The file as nested dicts and lists of text. Call it inside `blaming`."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES // 2**20} MiB")
    if path.suffix.casefold() == ".json":
        content = _ESCAPES.sub(_as_yaml_escape, content)
    try:
        _check_shape(content, max_values)
        return yaml.load(content, _TextLoader)
    except yaml.reader.ReaderError as error:
        raise InputError(f"not UTF-8 text, at byte {error.position}") from None
    except yaml.MarkedYAMLError as error:
        raise InputError(_explained(error, content.splitlines())) from None


def write_document(path: Path, document: object) -> None:
    """Whenever the process dies, the file is the old one or the new. One writer at a time."""
    content = yaml.dump(
        document,
        Dumper=_Dumper,
        encoding="utf-8",
        allow_unicode=True,
        sort_keys=False,
        default_flow_style=None,
        width=120,
    )
    if len(content) > MAX_BYTES:  # it could not be read again
        raise InputError(f"{path} would be larger than the limit of {MAX_BYTES // 2**20} MiB")
    draft = path.with_name(f".{path.name}.new")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _as_yaml_escape(escape: re.Match[bytes]) -> bytes:
    """JSON spells an emoji as two escapes, which YAML would take for two characters."""
    return b"\\U%08x" % ord(json.loads(b'"%s"' % escape[1])) if escape[1] else escape[0]


def _explained(error: yaml.MarkedYAMLError, lines: list[bytes]) -> str:
    number = error.problem_mark.line if error.problem_mark else 0
    line = b"".join(lines[number : number + 1])[:80].decode(errors="replace")
    message = (
        f"line {number + 1}: not valid YAML or JSON: {error.problem}, in {line!r}"  # tabs show
    )
    for earlier, text in enumerate(lines[: number + 1], 1):
        if ":\N{NO-BREAK SPACE}".encode() in text:  # pasted from a web page, and invisible
            return f"{message}. Line {earlier} has a no-break space after a colon"
    return message


def _check_shape(content: bytes, max_values: int) -> None:
    """Refuse what would exhaust the stack or memory, before any of it is built."""
    values = 0
    anchored: dict[str | None, int] = {}
    unfinished: list[tuple[str | None, int]] = []
    for event in yaml.parse(content, _TextLoader):
        if isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = 1 + len(event.value) // CHARACTERS_IN_A_VALUE
            values += anchored[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            unfinished.append((event.anchor, values))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before = unfinished.pop()
            anchored[anchor] = values - values_before
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor in dict(unfinished):
                raise InputError(f"*{event.anchor} is used inside what it stands for")
            values += anchored.get(event.anchor, 1)
        if len(unfinished) > MAX_DEPTH:
            raise InputError(f"nested deeper than the limit of {MAX_DEPTH} levels")
        if values > max_values:
            raise InputError(f"more values than the limit of {max_values:,}")
