"""Labelled recordings that cost no labelling: simulated people in real and simulated places."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from hor_classifier.learning.dataset.streams import FrameMaker
from hor_classifier.recordings import Frame
from hor_classifier.simulation.populate import populate
from hor_classifier.simulation.scenes import random_scene

SCANS = 80  # in one clip of a background, or one simulated room
CLIPS, ROOMS = 60, 90  # as many as keep training under a minute
# The places that models learn from are crowded with look-alikes. Counted in full, those
# would also teach that people are rare, and make the model timid.
NON_PERSON_WEIGHT = 0.45
# Nearly all real examples of people walk, which would teach that whatever is still is furniture.
STANDING_WEIGHT = 1.5
MIN_INTERVAL_NS = 60_000_000  # a fast scanner's clips are thinned, to last some seconds


def simulated_sequences(
    backgrounds: Sequence[FrameMaker],
    seed: int,
    clips: int = CLIPS,
    rooms: int = ROOMS,
    seconds: float = 0.0,
) -> list[FrameMaker]:
    """About `clips` stretches, shared among the backgrounds, and then `rooms` simulated places.

    Each has `SCANS` scans, or as many more as last `seconds`: tracks need 15 to 30.
    """
    rng, share = np.random.default_rng(seed), -(-clips // max(len(backgrounds), 1))
    stretches = [clip for frames in backgrounds for clip in _clips(frames, share, seconds, rng)]
    return [
        *(partial(populate, clip, (seed, 0, number)) for number, clip in enumerate(stretches)),
        *(partial(random_scene, (seed, 1, number), SCANS, seconds) for number in range(rooms)),
    ]


def _clips(
    background: FrameMaker, count: int, seconds: float, rng: np.random.Generator
) -> Iterator[list[Frame]]:
    """Stretches of one scanner's frames, from random starts. They may overlap."""
    length = sum(1 for _ in background())
    most = max(SCANS, round(seconds * 1e9 / MIN_INTERVAL_NS))
    starts = Counter(rng.integers(max(length - most, 1), size=count).tolist())
    growing: list[list[Frame]] = []

    def is_whole(clip: list[Frame]) -> bool:
        lasts = abs(clip[-1].scan.stamp_ns - clip[0].scan.stamp_ns) / 1e9
        return len(clip) == most or (len(clip) >= SCANS and lasts >= seconds)

    for number, frame in enumerate(background()):
        for clip in growing:
            last = clip[-1].scan
            is_due = not 0 < abs(frame.scan.stamp_ns - last.stamp_ns) < MIN_INTERVAL_NS
            if is_due and (frame.scan.topic, frame.scan.frame_id) == (last.topic, last.frame_id):
                clip.append(frame)
        yield from filter(is_whole, growing)
        growing = [clip for clip in growing if not is_whole(clip)]
        growing += [[frame] for _ in range(starts[number])]
    yield from growing
