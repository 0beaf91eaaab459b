"""A node's parameters as a dataclass, in which each is declared once."""

from __future__ import annotations

import dataclasses
import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.node import Node

from hor_classifier.errors import InputError
from hor_classifier.ros.process import parameter_files

Settings = TypeVar("Settings")
Value = TypeVar("Value", bool, int, float, str, tuple[str, ...])

_KINDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    tuple: "a list of text",
}


def parameter(
    default: Value, description: str, between: tuple[float, float] | None = None, live: bool = False
) -> Value:
    """A field of a node's settings. A `live` one may change while the node is configured."""
    metadata = {"description": description, "between": between, "live": live}
    return dataclasses.field(default=default, metadata=metadata)


def declare(node: Node, kind: type[Settings]) -> Settings:
    """Declare the fields of `kind` on the node, and return their values."""
    fields, settings = _fields(kind), updated(kind(), overrides(node))
    for name, field in fields.items():
        value = getattr(settings, name)
        value = list(value or [""]) if isinstance(value, tuple) else value
        node.declare_parameter(name, value, _descriptor(field), ignore_override=True)
    for doubt in _doubts(node, list(fields)):
        node.get_logger().warning(doubt)
    return settings


def overrides(node: Node) -> dict[str, Any]:
    """What the command line and the parameter files gave, declared or not."""
    return {name: given.value for name, given in node._parameter_overrides.items()}


def updated(settings: Settings, values: Mapping[str, Any]) -> Settings:
    """A copy of `settings` with those of `values` that it has a field for, each checked."""
    fields = _fields(settings)
    changes = {name: _checked(fields[name], values[name]) for name in fields if name in values}
    return type(settings)(**vars(settings) | changes)


def not_live(old: Settings, new: Settings) -> list[str]:
    """The names of the settings that differ, but may not change while the node is configured."""
    changed = (field for name, field in _fields(old).items() if vars(old)[name] != vars(new)[name])
    return [field.name for field in changed if not field.metadata["live"]]


def misspellings(given: Iterable[str], names: list[str]) -> Iterator[str]:
    """A warning for each name `given` that resembles one of `names`, or is its first word."""
    for name in sorted(set(given).difference(names)):
        alike = difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.8)
        longer = [known for known in names if known.startswith(f"{name.lower()}_")]
        for meant in (alike or longer)[:1]:
            yield f"there is no parameter {name}; did you mean {meant}?"


def _doubts(node: Node, names: list[str]) -> Iterator[str]:
    """Settings that ROS ignores in silence. Not errors, since files are shared with other nodes."""
    yield from misspellings(overrides(node), names)
    bare_name = re.compile(rf"^/?{node.get_name()}:".encode(), re.MULTILINE)
    for path in parameter_files():
        if node.get_namespace() != "/" and bare_name.search(path.read_bytes()):
            yield f"{path}: the key {node.get_name()} does not apply in a namespace; use /**"


def _fields(settings: Any) -> dict[str, dataclasses.Field[Any]]:
    return {field.name: field for field in dataclasses.fields(settings)}


def _checked(field: dataclasses.Field[Any], value: Any) -> Any:
    """Takes `1` for `1.0` and one string for a list of one, both of which ROS would refuse."""
    kind = type(field.default)
    if kind is float and type(value) is int:
        value = float(value)
    if kind is tuple:
        items = value if isinstance(value, list) else [value]
        if all(isinstance(item, str) for item in items):
            value = tuple(filter(None, items))  # ROS has no empty list: [""] stands for it.
    if type(value) is not kind:
        raise InputError(f"{field.name} must be {_KINDS[kind]}, not {value!r}")
    if (between := field.metadata["between"]) and not between[0] <= value <= between[1]:
        raise InputError(f"{field.name} must be from {between[0]} to {between[1]}, not {value}")
    return value


def _descriptor(field: dataclasses.Field[Any]) -> ParameterDescriptor:
    descriptor = ParameterDescriptor(description=field.metadata["description"], dynamic_typing=True)
    if between := field.metadata["between"]:
        ends = dict(zip(("from_value", "to_value"), between, strict=True))
        if isinstance(field.default, float):
            descriptor.floating_point_range = [FloatingPointRange(**ends)]
        else:
            descriptor.integer_range = [IntegerRange(**ends)]
    return descriptor
