"""A node's parameters as typed settings, in which each is declared once."""

from __future__ import annotations

import dataclasses
import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.node import Node

from hor_classifier.errors import InputError
from hor_classifier.perception.settings import Settings
from hor_classifier.ros.process import parameter_files

NodeSettings = TypeVar("NodeSettings", bound=Settings)

_KINDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    tuple: "a list of text",
}


class ConfigurableNode(Node, Generic[NodeSettings]):
    """A node with a parameter for each field of its `settings`.

    `inline_model` holds the `model.*` values of a model that was given as a parameter file.
    """

    def __init__(self, name: str, defaults: NodeSettings, **options: Any) -> None:
        super().__init__(name, automatically_declare_parameters_from_overrides=True, **options)
        given = {key: each.value for key, each in self.get_parameters_by_prefix("").items()}
        self.settings = updated(defaults, given)
        self.inline_model = {key: given[key] for key in given if key.partition(".")[0] == "model"}
        for key in given.keys() & (vars(defaults).keys() | self.inline_model.keys()):
            self.undeclare_parameter(key)
        for field in dataclasses.fields(defaults):
            value = getattr(self.settings, field.name)
            value = list(value or [""]) if isinstance(value, tuple) else value
            self.declare_parameter(field.name, value, _descriptor(field), ignore_override=True)
        # ROS ignores both in silence. They are not errors, since other nodes share the files.
        for doubt in *misspellings(given, list(vars(defaults))), *self._keys_out_of_reach():
            self.get_logger().warning(doubt)

    def declare_parameters(self, namespace: str, parameters: Any, *args: Any, **kw: Any) -> Any:
        """ROS reads `[]` as no value, which only a parameter of no fixed type may have."""
        for _, value, descriptor in parameters:
            descriptor.dynamic_typing |= value is None
        return super().declare_parameters(namespace, parameters, *args, **kw)

    def _keys_out_of_reach(self) -> Iterator[str]:
        bare_name = re.compile(rf"^/?{self.get_name()}:".encode(), re.MULTILINE)
        for path in parameter_files():
            if self.get_namespace() != "/" and bare_name.search(path.read_bytes()):
                yield f"{path}: the key {self.get_name()} does not apply in a namespace; use /**"


def updated(settings: NodeSettings, values: Mapping[str, Any]) -> NodeSettings:
    """A copy of `settings` with those of `values` that it has a field for, each checked."""
    fields = (field for field in dataclasses.fields(settings) if field.name in values)
    return dataclasses.replace(settings, **{f.name: _typed(f, values[f.name]) for f in fields})


def not_live(old: Settings, new: Settings) -> list[str]:
    """The names of the settings that differ, but may not change while the node is configured."""
    fixed = (field.name for field in dataclasses.fields(old) if not field.metadata.get("live"))
    return [name for name in fixed if getattr(old, name) != getattr(new, name)]


def misspellings(given: Iterable[str], names: list[str]) -> Iterator[str]:
    """A warning for each name `given` that resembles one of `names`, or is its first word."""
    for name in sorted(set(given).difference(names)):
        alike = difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.8)
        longer = [known for known in names if known.startswith(f"{name.lower()}_")]
        for meant in (alike or longer)[:1]:
            yield f"there is no parameter {name}; did you mean {meant}?"


def _typed(field: dataclasses.Field[Any], value: Any) -> Any:
    """Takes `1` for `1.0`, one string for a list of one, and `[]`, all of which ROS refuses."""
    kind = type(field.default)
    if kind is float and type(value) is int:
        value = float(value)
    if kind is tuple:
        items = value if isinstance(value, list) else [value]
        if all(isinstance(item, str | None) for item in items):
            value = tuple(filter(None, items))  # ROS has no empty list: [""] stands for it.
    if type(value) is not kind:
        raise InputError(f"{field.name} must be {_KINDS[kind]}, not {value!r}")
    return value


def _descriptor(field: dataclasses.Field[Any]) -> ParameterDescriptor:
    descriptor = ParameterDescriptor(description=field.metadata["meaning"], dynamic_typing=True)
    if limits := field.metadata["limits"]:
        low, high = map(type(field.default), limits)
        if isinstance(field.default, float):
            descriptor.floating_point_range = [FloatingPointRange(from_value=low, to_value=high)]
        else:
            descriptor.integer_range = [IntegerRange(from_value=low, to_value=high)]
    return descriptor
