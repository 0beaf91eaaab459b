"""The messages that wait to be processed, and which of them to give up when there are too many."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

CAPACITY = 256
MAX_BACKLOG = 0.1  # s: with more work than this waiting, the node is behind


class Arrival(NamedTuple):
    message: Any
    time: float  # by time.monotonic()


class Inbox:
    """A bounded queue that keeps the order of each `frame_id`. It counts what it has `dropped`."""

    def __init__(self) -> None:
        self.dropped = 0
        self._waiting: deque[Arrival] = deque(maxlen=CAPACITY)
        self._cost = 0.0  # s for one message, lately

    def __len__(self) -> int:
        return len(self._waiting)

    def put(self, message: Any) -> None:
        self.dropped += len(self._waiting) == CAPACITY
        self._waiting.append(Arrival(message, time.monotonic()))

    def clear(self) -> None:
        self._waiting.clear()

    def serve(
        self, is_ready: Callable[[Arrival], bool], process: Callable[[Arrival], None], skip: bool
    ) -> None:
        """Process those that are ready; if behind and allowed to `skip`, each frame's newest."""
        batch = self._take(is_ready)
        if skip and len(batch) * self._cost > MAX_BACKLOG:
            newest = {arrival.message.header.frame_id: arrival for arrival in batch}
            self.dropped += len(batch) - len(newest)
            batch = sorted(newest.values(), key=lambda arrival: arrival.time)
        for arrival in batch:
            began = time.monotonic()
            process(arrival)
            self._cost += 0.05 * (time.monotonic() - began - self._cost)

    def _take(self, is_ready: Callable[[Arrival], bool]) -> list[Arrival]:
        batch, held_frames = [], set()
        for _ in range(len(self._waiting)):
            arrival = self._waiting.popleft()
            frame = arrival.message.header.frame_id
            if frame not in held_frames and is_ready(arrival):
                batch.append(arrival)
            else:
                held_frames.add(frame)
                self._waiting.append(arrival)
        return batch
