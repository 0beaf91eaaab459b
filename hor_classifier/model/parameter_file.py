"""ROS 2 parameter files as flat mappings, written so that ROS and PyYAML read the same values."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from hor_classifier.errors import InputError
from hor_classifier.files import read_yaml

# The wildcard applies to a node of any name, in any namespace.
_ROOT = ("/**", "ros__parameters")
MODEL_WORDS = ("ros__parameters", "format_version", "end_of_model")  # in every whole model
_LINE_WIDTH = 100


class Rows(NamedTuple):
    """One flat list, laid out a row to a line, each with a comment that names it."""

    rows: Sequence[Sequence[Any]]
    comments: Sequence[str] = ()


def read_parameters(path: Path) -> dict[str, Any]:
    """The file's parameters by their dotted names, as ROS would give them to a node."""
    tree = read_yaml(path, MODEL_WORDS)
    for key in _ROOT:
        if not isinstance(tree, dict) or list(tree) != [key] or not isinstance(tree[key], dict):
            raise InputError(
                f"{path} is cut short or is no model file: "
                f"everything must lie under '{_ROOT[0]}' and then '{_ROOT[1]}'"
            )
        tree = tree[key]
    parameters = {}
    for name, value in _flatten(tree):
        if name in parameters:
            raise InputError(f"{path}: {name} is given twice")
        parameters[name] = value
    return parameters


def _flatten(tree: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def format_parameters(tree: Mapping[str, Any]) -> str:
    """The text of a file holding nested mappings of scalars, lists and `Rows`.

    It has no final newline, so that no shorter part of it is a whole file.
    """
    return "\n".join([f"{_ROOT[0]}:", *_mapping_lines({_ROOT[1]: tree}, "  ")])


def _mapping_lines(tree: Mapping[str, Any], indent: str) -> Iterator[str]:
    for key, value in tree.items():
        plain = key.isascii() and key.isidentifier() and yaml.safe_load(key) == key
        head = f"{indent}{key if plain else _scalar(key)}:"
        if not isinstance(value, Mapping | list | Rows):
            yield f"{head} {_scalar(value)}"
        elif not value:
            continue  # ROS has no empty list or mapping.
        elif isinstance(value, Mapping):
            yield head
            yield from _mapping_lines(value, indent + "  ")
        else:
            yield from _list_lines(head, value, indent)


def _list_lines(head: str, value: list[Any] | Rows, indent: str) -> Iterator[str]:
    if isinstance(value, list):
        line = f"{head} [{', '.join(map(_scalar, value))}]"
        if len(line) <= _LINE_WIDTH:
            yield line
            return
        value = Rows([[item] for item in value])
    yield f"{head} ["
    for index, row in enumerate(value.rows):
        # Quoting escapes whatever would end the comment or upset a parser.
        comment = f"  # {_scalar(value.comments[index])[1:-1]}" if value.comments else ""
        yield f"{indent}  {', '.join(map(_scalar, row))},{comment}"
    yield f"{indent}  ]"


def _scalar(value: object) -> str:
    if isinstance(value, str):
        # Unquoted, `y`, `n` and `1234e56` change type in ROS.
        text = yaml.safe_dump(str(value), default_style='"', allow_unicode=True, width=sys.maxsize)
        return text.rstrip("\n")
    if isinstance(value, float):
        # ROS takes a subnormal number for a string.
        number = 0.0 if 0 < abs(value) < sys.float_info.min else float(value)
        return str(yaml.representer.SafeRepresenter().represent_float(number).value)
    if isinstance(value, int):
        return str(value).lower()
    raise InputError(f"a parameter cannot hold {value!r}")
