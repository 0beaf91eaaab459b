"""State for each scanner, bounded however many frame names arrive."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")
MAX_SCANNERS = 16


class PerScanner(Generic[T]):
    """Look up by frame name, creating at first use and forgetting the longest unused."""

    def __init__(self, create: Callable[[], T]) -> None:
        self._create = create
        self._states: dict[str | None, T] = {}

    def __getitem__(self, frame_id: str | None) -> T:
        states = self._states
        states[frame_id] = state = states.pop(frame_id) if frame_id in states else self._create()
        if len(states) > MAX_SCANNERS:
            del states[next(iter(states))]
        return state
