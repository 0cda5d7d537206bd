"""A settings class as a node's ROS parameters."""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection
from contextlib import suppress

from rcl_interfaces.msg import (
    FloatingPointRange,
    IntegerRange,
    ParameterDescriptor,
    SetParametersResult,
)
from rclpy.node import Node
from rclpy.parameter import Parameter

from samp_se_autopilot.settings import (
    Definition,
    InputError,
    definitions,
    is_ros_parameter,
    updated,
    value_of,
    values_of,
)


def take_overrides(node: Node) -> dict[str, object]:
    """What the node was started with, as yet unchecked. It must have declared them by itself."""
    given = node.get_parameters_by_prefix("")
    overrides = {name: each.value for name, each in given.items() if not is_ros_parameter(name)}
    for name in overrides:
        node.undeclare_parameter(name)
    return overrides


class Parameters[S]:
    """Keeps `settings` equal to the node's parameters. A change is checked whole, then applied."""

    def __init__(
        self,
        node: Node,
        settings: S,
        check: Callable[[S], object] = lambda _: None,
        apply: Callable[[S, Collection[str]], object] = lambda *_: None,
    ) -> None:
        """`check` may raise `InputError`. `apply` is also told which parameters were set."""
        self.settings = settings
        self._node, self._check, self._apply = node, check, apply
        self._definitions = definitions(type(settings))
        self._adopting = False
        kind: type = type(settings)
        described = _descriptors(kind)
        declarations = [
            (name, value, described[name]) for name, value in values_of(settings).items()
        ]
        node.declare_parameters("", declarations, ignore_override=True)
        node.add_pre_set_parameters_callback(self._converted)
        node.add_on_set_parameters_callback(self._validate)
        node.add_post_set_parameters_callback(self._commit)

    def adopt(self, settings: S) -> None:
        """Publish changes that the node has already acted on."""
        if settings is self.settings:
            return
        values = values_of(settings)
        changed = [name for name in values if values[name] != value_of(self.settings, name)]
        self.settings, self._adopting = settings, True
        self._node.set_parameters([Parameter(name, value=values[name]) for name in changed])
        self._adopting = False

    def _converted(self, parameters: list[Parameter]) -> list[Parameter]:
        """Runs before rclpy's type check, which would refuse 300 for 300.0."""
        converted = list(parameters)
        for index, given in enumerate(parameters):
            if definition := self._definitions.get(given.name):
                with suppress(InputError):  # refusing is the next callback's job
                    converted[index] = Parameter(given.name, value=definition.parse(given.value))
        return converted

    def _changes(self, parameters: list[Parameter]) -> dict[str, object]:
        ours = () if self._adopting else self._definitions
        return {each.name: each.value for each in parameters if each.name in ours}

    def _validate(self, parameters: list[Parameter]) -> SetParametersResult:
        try:
            if changes := self._changes(parameters):
                self._check(updated(self.settings, changes))
        except InputError as error:
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)

    def _commit(self, parameters: list[Parameter]) -> None:
        if changes := self._changes(parameters):
            self.settings = updated(self.settings, changes)
            self._apply(self.settings, changes.keys())


@functools.cache
def _descriptors(kind: type) -> dict[str, ParameterDescriptor]:
    return {name: _descriptor(definition) for name, definition in definitions(kind).items()}


def _descriptor(definition: Definition) -> ParameterDescriptor:
    rule, kind = definition.rule, definition.kind
    descriptor = ParameterDescriptor(
        description=rule.description,
        additional_constraints=definition.allowed,
        read_only=rule.read_only,
        # So that a value of the wrong type gets our refusal, which says what is allowed.
        dynamic_typing=True,
    )
    if kind is int:
        descriptor.integer_range = [IntegerRange(from_value=int(rule.low), to_value=int(rule.high))]
    elif kind is float or float in getattr(kind, "__args__", ()):
        limits = FloatingPointRange(from_value=float(rule.low), to_value=float(rule.high))
        descriptor.floating_point_range = [limits]
    return descriptor
