"""State for each scanner, bounded however many frame names arrive."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")
MAX_SCANNERS = 16


def per_scanner(create: Callable[[], T]) -> Callable[[str | None], T]:
    """Look up by frame name, creating at first use and forgetting the longest unused."""
    return lru_cache(MAX_SCANNERS)(lambda _frame_id: create())
