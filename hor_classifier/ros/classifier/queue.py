"""The scans that wait to be processed, and which of them to give up when there are too many."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from hor_classifier.perception.observation import Observation
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import Scan

CAPACITY = 256
MAX_BACKLOG = 0.1  # s: with more work than this waiting, the node is behind
COST_GAIN = 0.05  # the cost of a scan is averaged over about the last twenty


class QueuedScan(NamedTuple):
    scan: Scan | Observation
    message: bytes  # as it came
    odometry: Pose | None
    taken: float  # by time.monotonic()

    @property
    def scanner(self) -> tuple[str, str]:
        return self.scan.topic, self.scan.frame_id


class ScanQueue:
    """A bounded queue that keeps each scanner's order. It counts what it has `dropped`."""

    def __init__(self) -> None:
        self.dropped = 0
        self._waiting: deque[QueuedScan] = deque(maxlen=CAPACITY)
        self._cost = 0.0  # s

    def __len__(self) -> int:
        return len(self._waiting)

    def put(self, queued: QueuedScan) -> None:
        self.dropped += len(self._waiting) == CAPACITY
        self._waiting.append(queued)

    def clear(self) -> None:
        self._waiting.clear()

    def serve(
        self,
        is_ready: Callable[[QueuedScan], bool],
        process: Callable[[QueuedScan], None],
        skip: bool,
    ) -> None:
        """Process those that are ready; if behind and allowed to `skip`, each scanner's newest."""
        batch = self._take(is_ready)
        if skip and len(batch) * self._cost > MAX_BACKLOG:
            newest = {queued.scanner: queued for queued in batch}
            self.dropped += len(batch) - len(newest)
            batch = sorted(newest.values(), key=lambda queued: queued.taken)
        for queued in batch:
            began = time.monotonic()
            process(queued)
            self._cost += COST_GAIN * (time.monotonic() - began - self._cost)

    def _take(self, is_ready: Callable[[QueuedScan], bool]) -> list[QueuedScan]:
        batch, held = [], set()
        for _ in range(len(self._waiting)):
            queued = self._waiting.popleft()
            if queued.scanner not in held and is_ready(queued):
                batch.append(queued)
            else:
                held.add(queued.scanner)
                self._waiting.append(queued)
        return batch
