"""The page's data as JSON, with its arrays in one compressed block that web/unpack.js reads."""

from __future__ import annotations

import base64
import json
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hor_classifier.learning.text import to_json


def pack(content: Any) -> tuple[str, str]:
    """JSON in which each array is a reference, and the block in base 64."""
    block = bytearray()

    def store(value: NDArray[Any] | np.generic) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        stored = _narrowed(value)
        reference = {"$array": [stored.dtype.name, len(block), len(stored)]}
        if stored.dtype == np.uint16:  # Ranges and bearings: the steps between them are small.
            stored = np.diff(stored, prepend=np.uint16(0))
        # The first byte of every number, then the second: like bytes compress well together.
        block.extend(stored.view(np.uint8).reshape(len(stored), stored.itemsize).T.tobytes())
        return reference

    plain = json.loads(to_json(json.loads(json.dumps(content, default=store))))
    # No "<" may reach the script element: "</script>" in a name would end it.
    text = json.dumps(plain, separators=(",", ":")).replace("<", "\\u003c")
    return text, base64.b64encode(zlib.compress(block, 4)).decode()


def coarse(values: NDArray[Any]) -> NDArray[np.float32]:
    """To the nearest 1/512, which leaves the low bytes empty."""
    return np.asarray(np.round(np.asarray(values, float) * 512) / 512, np.float32)


def _narrowed(values: NDArray[Any]) -> NDArray[Any]:
    if values.dtype in (np.uint8, np.uint16, np.float32, np.float64):
        return np.ascontiguousarray(values)
    return values.astype(np.uint8 if values.dtype == bool else np.int32)
