"""The modules that Cython compiles: each `.py` file with a `.pxd` of C types beside it.

`setup.py` runs this file too, so it imports only the standard library.
"""

from __future__ import annotations

import copyreg
import os
import zlib
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent
# Generated and compiled by each build. It holds the fingerprint of the sources of that build.
BUILD_RECORD = "hor_classifier._build_record"
UNCOMPILED = "HOR_CLASSIFIER_UNCOMPILED"
REBUILD = "`pip install -e .`, `make build` or `colcon build`"


def sources() -> list[Path]:
    return sorted(types.with_suffix(".py") for types in PACKAGE.rglob("*.pxd"))


def with_types(modules: list[Path]) -> list[Path]:
    return [file for module in modules for file in (module, module.with_suffix(".pxd"))]


def fingerprint(modules: list[Path]) -> int:
    return zlib.crc32(b"".join(file.read_bytes() for file in with_types(modules)))


def require_current_build() -> None:
    """Python would run old loops, or slow ones, without a word."""
    modules, built = sources(), set(PACKAGE.rglob(f"*{EXTENSION_SUFFIXES[0]}"))
    if not built and os.environ.get(UNCOMPILED):
        return
    record = PACKAGE / BUILD_RECORD.rpartition(".")[2]
    wanted = {module.with_suffix(EXTENSION_SUFFIXES[0]) for module in [*modules, record]}
    if wanted - built:
        raise ImportError(
            f"{PACKAGE} is not compiled for this Python. Build it with {REBUILD}, or leave the "
            f"source folder to use an installed copy. {UNCOMPILED}=1 runs it slowly, for debugging."
        )
    for library in built - wanted:
        source = library.with_name(library.name.partition(".")[0] + ".py")
        if source.exists():
            raise ImportError(
                f"{library} is left from an old build, and hides {source.name}. Delete it."
            )
    if fingerprint(modules) != import_module(BUILD_RECORD).FINGERPRINT:
        raise ImportError(
            f"{PACKAGE} has changed since it was compiled. Run {REBUILD} again; "
            "if that does not help, first delete the old build and install folders."
        )


def picklable(*classes: type) -> None:
    """Let pickle and copy take compiled classes that hold arrays. No two may hold the same one."""
    for kind in classes:
        copyreg.pickle(kind, lambda instance: _with_arrays(instance.__reduce__()))


def _with_arrays(state: Any) -> Any:
    if type(state) is tuple:
        return tuple(map(_with_arrays, state))
    # Cython's views cannot be pickled, unlike the arrays behind them.
    return state.base.copy() if type(state).__name__ == "_memoryviewslice" else state
