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


def fingerprint(modules: list[Path]) -> int:
    files = (file for module in modules for file in (module, module.with_suffix(".pxd")))
    return zlib.crc32(b"".join(file.read_bytes() for file in files))


def require_current_build() -> None:
    """Python would run old loops, or slow ones, without a word."""
    modules = sources()
    is_built = [module.with_suffix(EXTENSION_SUFFIXES[0]).exists() for module in modules]
    if not any(is_built) and os.environ.get(UNCOMPILED):
        return
    if not all(is_built):
        raise ImportError(
            f"{PACKAGE} is not compiled for this Python. Build it with {REBUILD}, or leave the "
            f"source folder to use an installed copy. {UNCOMPILED}=1 runs it slowly, for debugging."
        )
    if fingerprint(modules) != import_module(BUILD_RECORD).FINGERPRINT:
        raise ImportError(f"{PACKAGE} has changed since it was compiled. Run {REBUILD} again.")


def picklable(*classes: type) -> None:
    """Let pickle and copy take compiled classes that hold arrays. No two may hold the same one."""
    for kind in classes:
        copyreg.pickle(kind, lambda instance: _with_arrays(instance.__reduce__()))


def _with_arrays(state: Any) -> Any:
    if type(state) is tuple:
        return tuple(map(_with_arrays, state))
    # Cython's views cannot be pickled, unlike the arrays behind them.
    return state.base.copy() if type(state).__name__ == "_memoryviewslice" else state
