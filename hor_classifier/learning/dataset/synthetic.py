"""Labelled recordings that cost no labelling: simulated people in real and simulated places."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from hor_classifier.learning.dataset.streams import FrameMaker
from hor_classifier.recordings import Frame
from hor_classifier.simulation.populate import populate
from hor_classifier.simulation.scenes import random_scene

SCANS = 80  # in one clip of a background, or one simulated room
CLIPS, ROOMS = 60, 90  # as many as keep training under a minute
# Simulated places are crowded with look-alikes, to teach the difference. Counted in full, they
# would also teach that people are rare, and make the model timid.
NON_PERSON_WEIGHT = 0.45
MIN_INTERVAL_NS = 60_000_000  # a fast scanner's clips are thinned, to last some seconds


def simulated_sequences(
    backgrounds: Sequence[FrameMaker], seed: int, clips: int = CLIPS, rooms: int = ROOMS
) -> list[FrameMaker]:
    """About `clips` stretches, shared among the backgrounds, and then `rooms` simulated places."""
    rng, share = np.random.default_rng(seed), -(-clips // max(len(backgrounds), 1))
    stretches = [clip for background in backgrounds for clip in _clips(background, share, rng)]
    return [
        *(partial(populate, clip, (seed, 0, number)) for number, clip in enumerate(stretches)),
        *(partial(random_scene, (seed, 1, number), SCANS) for number in range(rooms)),
    ]


def _clips(background: FrameMaker, count: int, rng: np.random.Generator) -> Iterator[list[Frame]]:
    """Stretches of one scanner's frames, from random starts. They may overlap."""
    length = sum(1 for _ in background())
    starts = rng.integers(max(length - SCANS, 1), size=count).tolist()
    growing: list[list[Frame]] = []
    for number, frame in enumerate(background()):
        for clip in growing:
            last = clip[-1].scan
            is_due = not 0 < abs(frame.scan.stamp_ns - last.stamp_ns) < MIN_INTERVAL_NS
            if is_due and frame.scan.frame_id == last.frame_id:
                clip.append(frame)
        yield from (clip for clip in growing if len(clip) == SCANS)
        growing = [clip for clip in growing if len(clip) < SCANS]
        growing += [[frame] for _ in range(starts.count(number))]
    yield from growing
