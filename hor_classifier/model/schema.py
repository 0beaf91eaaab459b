"""Typed values into and out of a model's parameters."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from hor_classifier.classifiers import Classifier, State
from hor_classifier.errors import ModelError
from hor_classifier.model.parameter_file import Rows

PREFIX = "model."

Value = TypeVar("Value")


def plain(name: str, value: object) -> Any:
    """A scalar or a flat list of one type, which is all that a ROS parameter can hold."""
    items = value if isinstance(value, list | tuple) else ()
    flat = all(isinstance(item, str | int | float | np.generic) for item in items)
    array = np.asarray(value if flat else None)
    if array.ndim > 1 or array.dtype.kind not in "biufU":
        raise ModelError(f"{name} must be a number, a string or a flat list of one of those")
    return array.tolist()


def state_sections(classifier: Classifier, labels: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """A classifier's state as flat lists and their shapes. `labels` names the entries of axes."""
    values: dict[str, Any] = {}
    shapes = {}
    for key, value in classifier.state().items():
        array = np.asarray(value)
        values[key] = plain(key, array.ravel() if array.ndim else array)
        if array.ndim > 1 or not array.size:
            shapes[key] = list(array.shape)
        if array.ndim > 1 and array.size:
            first_axis = classifier.axes().get(key, "").partition(" ")[0]
            values[key] = Rows(array.reshape(len(array), -1).tolist(), labels.get(first_axis, ()))
    return {"shapes": shapes, "classifier": values}


class Fields:
    """Hands out each of a model's parameters once, so that those left over are the unknown ones."""

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        self.left = dict(parameters)

    def has(self, section: str) -> bool:
        return bool(self._keys(section))

    def take(self, name: str, kind: type[Value]) -> Value:
        return _converted(name, self._pop(name), kind)

    def take_list(self, name: str, kind: type[Value]) -> tuple[Value, ...]:
        values = self._pop(name)
        if not isinstance(values, list):
            raise ModelError(f"{PREFIX}{name} must be a list, not {values!r:.40}")
        return tuple(_converted(name, value, kind) for value in values)

    def take_section(self, section: str) -> dict[str, Any]:
        return {key: self._pop(f"{section}.{key}") for key in self._keys(section)}

    def take_settings(self, section: str, kind: Any) -> Any:
        """A dataclass of numbers and of such dataclasses."""
        values = {}
        for field in dataclasses.fields(kind):
            take: Any = self.take_settings if dataclasses.is_dataclass(field.default) else self.take
            values[field.name] = take(f"{section}.{field.name}", type(field.default))
        try:
            return kind(**values)
        except ValueError as error:
            raise ModelError(f"{PREFIX}{section}: {error}") from error

    def take_state(self) -> State:
        """The inverse of `state_sections`."""
        state = {
            key: np.array(value) if isinstance(value, list) else value
            for key, value in self.take_section("classifier").items()
        }
        for key in self._keys("shapes"):
            shape, values = self.take_list(f"shapes.{key}", int), np.asarray(state.get(key, []))
            try:
                state[key] = values.reshape(shape)
            except (OverflowError, ValueError):
                raise ModelError(
                    f"{PREFIX}classifier.{key} has {values.size} values, "
                    f"but its shape needs {math.prod(shape)}"
                ) from None
        return state

    def _keys(self, section: str) -> list[str]:
        start = f"{PREFIX}{section}."
        return [name.removeprefix(start) for name in self.left if name.startswith(start)]

    def _pop(self, name: str) -> Any:
        key = PREFIX + name
        if key not in self.left:
            alike = [other for other in self.left if other.lower() == key]
            raise ModelError(f"{key} is missing" + (f"; is {alike[0]} meant?" if alike else ""))
        return plain(key, self.left.pop(key))


def _converted(name: str, value: Any, kind: type[Value]) -> Value:
    if kind is float and type(value) is int:
        value = float(value)
    if kind is int and type(value) is float and value.is_integer():
        value = int(value)
    if type(value) is not kind:
        raise ModelError(f"{PREFIX}{name} must be of type {kind.__name__}, not {value!r:.40}")
    return value
