"""One definition for each value that users give us.

A frozen dataclass whose fields come from `setting` is the default, the check, the ROS
descriptor and the row in the docs. Parameters, scenarios and saved locations all go
through `parse`. (Pydantic would serve, but Jazzy's apt has version 1 and later ones 2.)
"""

from __future__ import annotations

import dataclasses
import functools
import math
import reprlib
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, dataclass
from typing import Any, Literal

from samp_se_autopilot.geometry import Quat, Vec3

Scalar = bool | int | float | str

_BOOLEANS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


class InputError(ValueError):
    """Something that a user gave us cannot be used. The message says why, in their terms."""


@dataclass(frozen=True)
class Rule:
    """What a setting means, and what it may be."""

    description: str = ""
    low: float = -1e12
    high: float = 1e12
    choices: Callable[[], Iterable[str]] | None = None
    read_only: bool = False
    key: str = ""  # its name in a file, where that is not a Python name

    def allowed(self, kind: Any) -> str:
        if self.choices:
            return _one_of(self.choices())
        if typing.get_origin(kind) is Literal:
            return _one_of(typing.get_args(kind))
        if options := _options(kind):
            return ", or ".join(
                self.allowed(each) for each in options if each is not types.NoneType
            )
        if kind in (Vec3, Quat):
            return f"a list [{', '.join(kind._fields)}]"
        if typing.get_origin(kind) is dict:
            return "names and values"
        if kind in (float, int):
            number = "a number" if kind is float else "a whole number"
            return f"{number} from {self.low:.10g} to {self.high:.10g}"
        return {bool: "true or false", str: "text"}[kind]


def setting(default: Any = MISSING, description: str = "", **rule: Any) -> Any:
    """A dataclass field with a `Rule`."""
    return dataclasses.field(default=default, metadata={Rule: Rule(description, **rule)})


@dataclass(frozen=True)
class Definition:
    name: str
    kind: Any
    default: Any
    rule: Rule

    @property
    def allowed(self) -> str:
        return self.rule.allowed(self.kind)

    def parse(self, value: object, where: str = "") -> Any:
        return parse(self.kind, value, where or self.name, self.rule)


def parse[T](kind: type[T], value: object, where: str = "", rule: Rule = Rule()) -> T:
    """Turn what a user wrote into a `kind`, or raise `InputError` naming the place."""
    return typing.cast(T, _parse(kind, value, where, rule))


def definitions(kind: type) -> dict[str, Definition]:
    """The settings of a class by parameter name, with groups joined by dots."""
    return dict(_flattened(kind, ""))


def is_ros_parameter(name: str) -> bool:
    """Whether every ROS node has it, so that it is rclpy's to check and not ours."""
    return name.partition(".")[0] in (
        "use_sim_time",
        "start_type_description_service",
        "qos_overrides",
    )


def value_of(settings: object, name: str) -> Any:
    return functools.reduce(getattr, name.split("."), settings)


def values_of(settings: object) -> dict[str, Any]:
    """By parameter name."""
    return {name: value_of(settings, name) for name in definitions(type(settings))}


def updated[T](settings: T, changes: Mapping[str, object]) -> T:
    """A copy with the named parameters changed: all of them, or none."""
    return _replaced(settings, parse_changes(type(settings), changes))


def parse_changes(kind: type, changes: Mapping[str, object]) -> dict[str, Any]:
    """Each value as its parameter's type. They are not yet checked against each other."""
    known = definitions(kind)
    for name in changes:
        if name not in known:
            raise InputError(f"there is no parameter {name!r}; there are {', '.join(known)}")
    return {name: known[name].parse(changes[name]) for name in changes}


def _replaced[T](settings: T, changes: dict[str, Any]) -> T:
    own = {name: value for name, value in changes.items() if "." not in name}
    for group in {name.partition(".")[0] for name in changes.keys() - own.keys()}:
        prefix = f"{group}."
        inner = {n.removeprefix(prefix): v for n, v in changes.items() if n.startswith(prefix)}
        own[group] = _replaced(getattr(settings, group), inner)
    return dataclasses.replace(settings, **own)  # type: ignore[type-var]


@functools.cache
def file_keys(kind: type) -> dict[str, Definition]:
    """A dataclass's own fields, by their key in a file."""
    hints = typing.get_type_hints(kind)
    fields = {}
    for field in dataclasses.fields(kind):
        rule = field.metadata.get(Rule, Rule())
        definition = Definition(field.name, hints[field.name], field.default, rule)
        fields[rule.key or field.name] = definition
    return fields


@functools.cache
def _flattened(kind: type, prefix: str) -> dict[str, Definition]:
    found: dict[str, Definition] = {}
    for field in file_keys(kind).values():
        name = prefix + field.name
        if dataclasses.is_dataclass(field.kind):
            found |= _flattened(typing.cast(type, field.kind), f"{name}.")
        else:
            found[name] = dataclasses.replace(field, name=name)
    return found


def _one_of(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def _options(kind: Any) -> tuple[Any, ...]:
    is_union = typing.get_origin(kind) in (typing.Union, types.UnionType)
    return typing.get_args(kind) if is_union else ()


def _parse(kind: Any, value: object, where: str, rule: Rule) -> object:
    if kind is object:
        return None  # a note for people, which nothing may act on
    if kind in (Vec3, Quat):
        return _parse_numbers(kind, value, where, rule)
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return _parse_record(kind, value, where)
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if types.NoneType in arguments:
        return None if value is None else _parse(arguments[0], value, where, rule)
    if origin is tuple:
        if not isinstance(value, list):
            raise _refusal(where, value, "a list")
        items = enumerate(value)
        return tuple(_parse(arguments[0], item, f"{where}[{i}]", rule) for i, item in items)
    if origin is dict:
        entries = _mapping(value, where).items()
        return {key: _parse(arguments[1], item, f"{where}.{key}", rule) for key, item in entries}
    for option in _options(kind) or (kind,):
        if (parsed := _parse_scalar(option, value, rule)) is not None:
            return parsed
    misread = kind is str and not rule.choices and isinstance(value, Scalar)
    raise _refusal(where, value, "text, so put it in quotes" if misread else rule.allowed(kind))


def _parse_scalar(kind: Any, value: object, rule: Rule) -> Scalar | None:
    if not isinstance(value, Scalar):
        return None
    word = str(value).strip().casefold()
    if rule.choices or typing.get_origin(kind) is Literal:
        choices = rule.choices() if rule.choices else typing.get_args(kind)
        return next((choice for choice in choices if choice.casefold() == word), None)
    if kind is bool:
        return _BOOLEANS.get(word)
    if kind is str:
        # Once YAML has made a float or a boolean of some text, its spelling is lost.
        return None if isinstance(value, bool | float) else str(value)
    try:
        number = float(word.replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return None
    if not rule.low <= number <= rule.high:  # written so that NaN fails
        return None
    if kind is int:
        return int(number) if number.is_integer() else None
    return number


def _parse_numbers(kind: type[Vec3 | Quat], value: object, where: str, rule: Rule) -> Vec3 | Quat:
    if not isinstance(value, list) or len(value) != len(kind._fields):
        raise _refusal(where, value, rule.allowed(kind))
    numbers = parse(tuple[float, ...], value, where, rule)
    if kind is Vec3:
        return Vec3(*numbers)
    if not math.isclose(math.hypot(*numbers), 1.0, abs_tol=0.05):
        raise _refusal(where, value, "a quaternion of length 1")
    return Quat(*numbers).normalized()


def _parse_record(kind: type, value: object, where: str) -> object:
    fields, given = file_keys(kind), {}
    place = f"{where}: " if where else ""
    for written, item in _mapping(value, where).items():
        key = written.strip().casefold()
        if key not in fields:
            raise InputError(f"{place}unknown key {written!r}; the keys are {', '.join(fields)}")
        if fields[key].name in given:
            raise InputError(f"{place}{key} is given twice")
        given[fields[key].name] = fields[key].parse(item, f"{where}.{key}".lstrip("."))
    required = (key for key, field in fields.items() if field.default is MISSING)
    if missing := [key for key in required if fields[key].name not in given]:
        raise InputError(f"{place}missing {', '.join(missing)}")
    try:
        return kind(**given)
    except InputError as error:
        raise InputError(f"{place}{error}") from None


def _mapping(value: object, where: str) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _refusal(where, value, "a mapping of keys to values")
    return {str(key): item for key, item in value.items()}


def _refusal(where: str, value: object, allowed: str) -> InputError:
    found = "empty" if value is None else reprlib.repr(value)
    return InputError(f"{where or 'the file'} must be {allowed}, not {found}")
