"""Writing files without spoiling any, and reading YAML within limits."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from hor_classifier.errors import InputError

MAX_YAML_BYTES = 32 * 2**20
LARGE_YAML_BYTES = 2**19  # takes about a second to parse
MAX_YAML_DEPTH = 16
MAX_YAML_ALIASES = 1000


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Reads 1e-05 as a number, as ROS does; to PyYAML alone it is text."""


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?(\d+\.?\d*|\.\d+)[eE][-+]?\d+$"), "-+.0123456789"
)


def check_output(output: str | Path, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse, before any work is done, an output that cannot be written or would spoil an input."""
    target = Path(output).resolve()
    for source in map(Path, inputs):
        if not source.exists():
            continue
        if target.exists() and target.samefile(source):
            raise InputError(f"{output} is also an input; choose another output")
        if source.resolve() in target.parents:
            raise InputError(f"{output} lies inside the input {source}; choose another output")
    if target.is_dir():
        raise InputError(f"{output} is an existing folder; choose another output")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {output}: there is no folder {target.parent}")


@contextmanager
def atomic_output(path: str | Path) -> Iterator[Path]:
    """Yield a free path at which to create a file or folder; it replaces `path` on success."""
    from tempfile import TemporaryDirectory  # Slow to import, and loading a model needs none.

    check_output(path)
    if Path(path).exists() and not Path(path).is_file():
        yield Path(path)  # A device or a pipe must not be replaced.
        return
    target = Path(path).resolve()
    with TemporaryDirectory(prefix=".partial-", dir=target.parent) as folder:
        draft = Path(folder, target.name)
        yield draft
        draft.replace(target)


def read_yaml(path: str | Path, words: Sequence[str] = ()) -> Any:
    """The plain data in a YAML file. Raises InputError, naming the file, for any fault."""
    content = yaml_bytes(path, words)
    try:
        _check_structure(yaml.parse(content, _Loader))
        return yaml.load(content, _Loader)
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        reason = " ".join(str(error).replace('in "<byte string>",', "at").split())
        raise InputError(f"{path} is not usable YAML: {reason}") from None


def yaml_bytes(path: str | Path, words: Sequence[str] = ()) -> bytes:
    """Parsing is slow, so only a kind of file that is known by its `words` may be large."""
    limit = MAX_YAML_BYTES if words else LARGE_YAML_BYTES
    try:
        with Path(path).open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > limit:
        raise InputError(f"{path} is larger than the limit of {limit / 2**20:g} MiB")
    if len(content) > LARGE_YAML_BYTES:
        text = content.replace(b"\0", b"")  # It may be in UTF-16.
        if missing := [word for word in words if word.encode() not in text]:
            raise InputError(f"{path} is cut short or another kind of file: it lacks {missing[0]}")
    return content


class _Collection:
    """A list or mapping that the parser is inside."""

    def __init__(self, start: yaml.CollectionStartEvent) -> None:
        self.anchored = start.anchor is not None
        self.is_mapping = isinstance(start, yaml.MappingStartEvent)
        self.keys: set[str] = set()
        self.size = 0

    def add(self, event: yaml.NodeEvent) -> None:
        if self.is_mapping and self.size % 2 == 0 and isinstance(event, yaml.ScalarEvent):
            if event.value in self.keys:
                raise ValueError(f"the key {event.value!r} is given twice")
            self.keys.add(event.value)
        self.size += 1


def _check_structure(events: Iterable[yaml.Event]) -> None:
    """Refuse what would exhaust the loader, and repeated keys, of which it would drop one."""
    parents: list[_Collection] = []
    aliases = 0
    for event in events:
        if isinstance(event, yaml.CollectionEndEvent):
            parents.pop()
        elif parents and isinstance(event, yaml.NodeEvent):
            parents[-1].add(event)
        if tag := getattr(event, "tag", None):
            raise ValueError(f"it holds the tag {tag}; only plain data is read")
        if isinstance(event, yaml.CollectionStartEvent):
            parents.append(_Collection(event))
            if len(parents) > MAX_YAML_DEPTH:
                raise ValueError(f"it is nested deeper than the limit of {MAX_YAML_DEPTH} levels")
        elif isinstance(event, yaml.AliasEvent):
            aliases += 1
            if aliases > MAX_YAML_ALIASES or any(parent.anchored for parent in parents):
                raise ValueError(
                    f"aliases are limited to {MAX_YAML_ALIASES}, none inside an anchored value"
                )
