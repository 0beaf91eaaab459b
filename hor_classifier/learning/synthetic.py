"""Labelled recordings that cost no labelling: simulated people in real and simulated places."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from hor_classifier.learning.streams import FrameMaker
from hor_classifier.recordings import Frame
from hor_classifier.simulation.populate import populate
from hor_classifier.simulation.scenes import random_scene

SCANS = 80  # in one clip of a background, or one simulated room
CLIPS, ROOMS = 60, 90  # as many as keep training under a minute
MIN_INTERVAL_NS = 60_000_000  # a fast scanner's clips are thinned, to last some seconds
PAUSE_NS = 60 * 10**9  # between clips, so that each begins with no history


def simulated_sequences(
    backgrounds: Sequence[FrameMaker], seed: int, clips: int = CLIPS, rooms: int = ROOMS
) -> list[FrameMaker]:
    """One sequence for each background, with `clips` shared among them, and then the rooms."""
    share = -(-clips // max(len(backgrounds), 1))
    return [
        *(partial(_populated, each, (seed, 0, i), share) for i, each in enumerate(backgrounds)),
        *(partial(random_scene, (seed, 1, number), SCANS) for number in range(rooms)),
    ]


def _populated(background: FrameMaker, seed: tuple[int, ...], clips: int) -> Iterator[Frame]:
    now_ns = 0
    for number, clip in enumerate(_clips(background, clips, np.random.default_rng(seed))):
        offset_ns = now_ns + PAUSE_NS - clip[0].scan.stamp_ns
        for frame in populate(clip, (*seed, number)):
            now_ns = frame.scan.stamp_ns + offset_ns
            yield replace(frame, scan=replace(frame.scan, stamp_ns=now_ns))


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
