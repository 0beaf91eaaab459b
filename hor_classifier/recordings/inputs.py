"""What the user names as input: bags with their labels, feature tables, and lists of bags."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hor_classifier.errors import InputError
from hor_classifier.files import read_yaml
from hor_classifier.perception.transforms import ODOM_FRAME
from hor_classifier.recordings.bag.storage import METADATA
from hor_classifier.recordings.frames import EVERYWHERE, LABEL_KINDS, Region
from hor_classifier.recordings.table.spreadsheet import is_csv

_ABOUT_LABELS = ("labels", "label_kind", "region")


@dataclass(frozen=True)
class Recording:
    """One scan topic of a bag, and where its labels are.

    `labels` is a topic (a str; None means /labels), or the Path of a CSV file or another bag.
    A `background` has only passers-by in it, and needs no labels. `odom_frame` names the frame of
    wheel odometry in the bag's transforms; with "", the scans alone tell the robot's motion.
    The map on `map_topic`, if one is named, tells the detector where the walls are.
    """

    bag: Path
    scan_topic: str | None = None
    labels: str | Path | None = None
    label_kind: str = "people"
    region: Region = EVERYWHERE
    background: bool = False
    odom_frame: str = ODOM_FRAME
    map_topic: str | None = None

    def __post_init__(self) -> None:
        if self.label_kind not in LABEL_KINDS:
            raise InputError(f"label_kind must be people or legs, not {self.label_kind!r}")

    def __str__(self) -> str:
        return f"{self.bag} ({self.scan_topic})" if self.scan_topic else str(self.bag)


def resolve(
    paths: Iterable[str | Path], backgrounds: Iterable[str | Path] = (), **fields: Any
) -> list[Recording | Path]:
    """A Recording for each bag, given or listed in a YAML file, and a Path for each table.

    `fields` are those of Recording, also as text; None means "not given", as does "" for all but
    `odom_frame`. They are the defaults for a list's entries. Backgrounds take those that are not
    about labels.
    """
    given = _parse_fields(fields, Path())
    nobody = {name: value for name, value in given.items() if name not in _ABOUT_LABELS}
    found = [item for path in paths for item in _expand(path, given)]
    for path in backgrounds:
        items = _expand(path, {**nobody, "background": True})
        if not all(isinstance(item, Recording) and item.background for item in items):
            raise InputError(f"{path} cannot be a background: give bags with nobody in them")
        found += items
    if not found:
        raise InputError("no input: name at least one bag, feature table or list of recordings")
    return found


def files_of(inputs: Iterable[Recording | Path]) -> list[Path]:
    """Every file and folder that is read for these inputs."""
    sources = [(item,) if isinstance(item, Path) else (item.bag, item.labels) for item in inputs]
    return [path for paths in sources for path in paths if isinstance(path, Path)]


def _expand(name: str | Path, defaults: Mapping[str, Any]) -> list[Recording | Path]:
    path = _existing(name, Path())
    if is_csv(path):
        return [path]
    if path.suffix.lower() in (".yaml", ".yml") and path.name != METADATA:
        return list(_read_list(path, defaults))
    return [Recording(path, **defaults)]


def _read_list(path: Path, defaults: Mapping[str, Any]) -> list[Recording]:
    entries = read_yaml(path)
    if not isinstance(entries, list) or not entries:
        raise InputError(f"{path} is not a list of recordings; begin each with '- bag: PATH'")
    recordings = []
    for number, entry in enumerate(entries, 1):
        try:
            own = _parse_fields(entry if isinstance(entry, dict) else {"bag": entry}, path.parent)
            if "bag" not in own:
                raise InputError("it names no bag")
            if own.get("background") and "labels" in own:
                raise InputError("a background takes no labels")
            recordings.append(Recording(**{**defaults, **own}))
        except InputError as error:
            raise InputError(f"{path}, recording {number}: {error}") from None
    return recordings


def _parse_fields(fields: Mapping[Any, Any], folder: Path) -> dict[str, Any]:
    """Recording's fields from what a user typed, with paths taken from `folder`."""
    known = [field.name for field in dataclasses.fields(Recording)]
    parsed = {}
    for key, value in fields.items():
        name = str(key).lower().replace("-", "_")
        if name not in known:
            raise InputError(f"unknown key {key!r}; the keys are {', '.join(known)}")
        if value is not None and (value != "" or name == "odom_frame"):
            parsed[name] = _parse_field(name, value, folder)
    return parsed


def _parse_field(name: str, value: Any, folder: Path) -> object:
    if name == "background":
        if value not in (True, False):
            raise InputError(f"background must be true or false, not {value!r}")
        return bool(value)
    if name == "region":
        text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        return value if isinstance(value, Region) else Region.parse(text)
    if not isinstance(value, str | Path):
        raise InputError(f"{name} must be text, not {value!r}; put it in quotes")
    # A topic's name holds no dot, so only a ROS 2 bag's folder could be taken for one.
    if name == "bag" or (name == "labels" and ("." in str(value) or (folder / value).is_dir())):
        return _existing(value, folder)
    return str(value).lower() if name == "label_kind" else value


def _existing(name: str | Path, folder: Path) -> Path:
    path = folder / os.path.expanduser(name)  # noqa: PTH111 - Path's raises for an unknown user.
    if not path.exists():
        raise InputError(f"{path} does not exist")
    return path
