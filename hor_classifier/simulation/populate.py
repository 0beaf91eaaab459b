"""Labelled recordings of simulated people in real, people-free scans."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from hor_classifier.errors import InputError
from hor_classifier.perception.features.motion import History
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segmentation import Segments
from hor_classifier.perception.settings import Segmentation
from hor_classifier.recordings.frames import Frame
from hor_classifier.simulation.body import random_height
from hor_classifier.simulation.crowd import Crowd, Decoys
from hor_classifier.simulation.movers import Space
from hor_classifier.simulation.scanner import NOBODY, Scanner

LONGEST_STEP = 1.0  # s


def populate(background: Sequence[Frame], seed: Sequence[int]) -> Iterator[Frame]:
    """Ray-cast one crowd into one scanner's scans, on ground that scan matching holds still."""
    rng = np.random.default_rng(seed)
    history, faults, crowd, previous_ns = History(), Scanner.random(rng), None, 0
    for frame in background:
        scan = frame.scan
        assert isinstance(scan, Scan)
        try:
            sweep = RangeImage(scan)
        except InputError:
            continue
        beams, points = sweep.returns
        if len(beams) < 3:
            continue
        history.update(scan, Segments(sweep, Segmentation()), None)
        pose, scanner = history.odometry.pose, _scanner_like(scan, sweep, faults)
        behind = np.full(scanner.beams, np.inf)
        behind[beams] = abs(points)
        space = Space(pose, scanner, behind)
        if crowd is None:
            crowd = Crowd(rng, rng.choice([2, 3, 5]), random_height(rng), space, Decoys(3))
        else:
            crowd.advance(min(max((scan.stamp_ns - previous_ns) / 1e9, 0), LONGEST_STEP), space)
        previous_ns = scan.stamp_ns

        ranges, hit = crowd.cast(scanner, pose, behind)
        # The real beams have their own noise already. Those beside a person may turn mixed.
        is_touched = np.convolve(hit != NOBODY, [1, 1, 1], "same") > 0
        painted = replace(scan, ranges=np.where(is_touched, ranges, behind))
        labelled = crowd.label(painted, pose, hit)
        yield replace(labelled, region=frame.region) if frame.labels is not None else Frame(painted)


def _scanner_like(scan: Scan, sweep: RangeImage, faults: Scanner) -> Scanner:
    # For Gaussian noise, the median second difference is 1.65 standard deviations.
    noise = np.median(abs(np.diff(abs(sweep.returns[1]), 2))) / 1.65
    return replace(
        faults,
        beams=np.size(scan.ranges),
        angle_min=scan.angle_min,
        increment=scan.angle_increment,
        range_max=min(scan.range_max, 1000.0),
        noise=float(np.clip(noise, 0.002, 0.03)),
    )
