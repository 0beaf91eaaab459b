"""Labelled recordings of simulated people in real, people-free scans."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.errors import InputError
from hor_classifier.perception.features.motion import History
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segmentation import Segments
from hor_classifier.perception.settings import Segmentation
from hor_classifier.recordings.frames import Frame
from hor_classifier.simulation.body import random_height
from hor_classifier.simulation.crowd import VARIED, Crowd
from hor_classifier.simulation.movers import Mover, Space
from hor_classifier.simulation.rays import NOBODY, Rays
from hor_classifier.simulation.scanner import Scanner

LONGEST_GAP = 1.0  # s between scans
USUAL_GAP = 0.1  # s, where the stamps do not advance
LONGEST_RANGE = 100.0  # m


def populate(background: Sequence[Frame], seed: Sequence[int]) -> Iterator[Frame]:
    """Ray-cast one crowd into one scanner's scans, on ground that scan matching holds still."""
    rng = np.random.default_rng(seed)
    history, robot, scanner = History(), Mover(0j, 0.0, cruise=0.0), Scanner.random(rng)
    space, crowd, last = Space(robot, VARIED.far), None, None
    for frame in background:
        scan = frame.scan
        assert isinstance(scan, Scan)
        try:
            image = RangeImage(scan)
        except InputError:
            continue
        real = _ranges_as_published(image, np.size(scan.ranges))
        if np.count_nonzero(real < np.inf) < 3:
            continue
        if last is None or _layout(scan) != _layout(last):
            scanner = _scanner_like(scan, real, scanner)
        history.update(scan, Segments(image, Segmentation()), frame.odometry)
        pose, gap = history.odometry.pose, (scan.stamp_ns - (last or scan).stamp_ns) / 1e9
        dt, last = min(gap, LONGEST_GAP) if gap > 0 else USUAL_GAP, scan
        robot.velocity = (pose.position - robot.position) / dt
        robot.spin = math.remainder(pose.yaw - robot.heading, math.tau) / dt
        robot.position, robot.heading = pose.position, pose.yaw

        rays = Rays(scanner, pose.position, pose.yaw, robot.velocity, robot.spin)
        rays.block(real)
        space.see(rays, scanner.range_max)
        if crowd is None:
            crowd = Crowd(rng, random_height(rng), space, VARIED)
            crowd.add_people(rng.choice([3, 4, 6]))
        crowd.advance(dt)
        ranges = crowd.measure(scanner, rays)
        # The real beams have their own noise already. Those beside a person may turn mixed.
        is_touched = np.convolve(np.asarray(rays.owners) != NOBODY, [True] * 3, "same")
        painted = replace(scan, ranges=np.where(is_touched, ranges, real).astype(np.float32))
        labelled = crowd.label(painted, pose, rays, frame.odometry)
        if frame.labels is None:
            yield Frame(painted, odometry=frame.odometry)
        else:
            yield replace(labelled, region=frame.region)


def _ranges_as_published(image: RangeImage, beams: int) -> Floats:
    """In the scan's own order, with inf for no usable return."""
    usable, ranges = np.asarray(image.ranges), np.full(beams, np.inf)
    usable = usable[::-1] if image.is_reversed else usable
    np.copyto(ranges[: image.count], usable, where=usable > 0)
    return ranges


def _layout(scan: Scan) -> tuple[float, ...]:
    return np.size(scan.ranges), scan.angle_min, scan.angle_increment


def _scanner_like(scan: Scan, ranges: Floats, faults: Scanner) -> Scanner:
    # Only on plain surfaces: people rougher than their background teach that rough is human.
    bends = np.sort(abs(np.diff(ranges[ranges < np.inf], 2)))
    # For Gaussian noise, the lesser half of the second differences average 0.8 standard deviations.
    noise = bends[: len(bends) // 2 + 1].mean() / 0.8
    turn_time = scan.time_increment * math.tau / abs(scan.angle_increment)
    return replace(
        faults,
        beams=len(ranges),
        angle_min=scan.angle_min,
        increment=scan.angle_increment,
        range_max=min(scan.range_max, LONGEST_RANGE),
        noise=float(np.clip(noise, 0.002, 0.03)),
        noise_doubles_at=Scanner.noise_doubles_at,
        turn_time=turn_time if 0 < turn_time < LONGEST_GAP else 0.0,
    )
