"""`Detector.detect` on real recordings beside leg_tracker, and on ever larger simulated scans."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from yardstick import yardstick

from hor_classifier import Detector, Model, Scan
from hor_classifier.recordings import read_scans
from hor_classifier.simulation.movers import Mover
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.scenes import Scene
from hor_classifier.simulation.shapes import box, post

Row = tuple[str, ...]
# The median time a scan of leg_tracker's C++ detector, without its tracker, in yardsticks.
LEG_TRACKER = {"classroom": 11.0, "hallway_1": 6.4, "office_1": 16.6, "outdoor": 2.2}
MODELS = {
    "single_scan": Model.load("single_scan"),
    "default, no tracker": replace(Model.load(), tracking=None),
    "default": Model.load(),
}
TAIL = "default, p99 / median"
ROUNDS = 15


def times(model: Model, scans: Sequence[Scan], passes: int = ROUNDS) -> np.ndarray:
    """Each scan's time in µs, played in order: its least of a few passes, to shed noise."""
    taken = np.empty((passes, len(scans)))
    for row in taken:
        detector = Detector(model)
        for index, scan in enumerate(scans):
            began = time.perf_counter()
            detector.detect(scan)
            row[index] = time.perf_counter() - began
    return 1e6 * taken.min(axis=0)


def against_leg_tracker(validation: Path) -> Iterator[Row]:
    yield "Recording", "Yardstick", "leg_tracker", *MODELS, TAIL
    speedups = []
    for name, units in LEG_TRACKER.items():
        scans = list(read_scans(validation / name))
        # A shared machine changes speed by the second, so all take turns and keep their best.
        rounds = [
            (yardstick(500), *(times(model, scans, passes=1) for model in MODELS.values()))
            for _ in range(ROUNDS)
        ]
        unit, *taken = (np.min(each, axis=0) for each in zip(*rounds, strict=True))
        medians = np.median(taken, axis=1)
        speedups.append(units * unit / medians)
        cells = (f"{median:.0f} µs, {units * unit / median:.1f}x" for median in medians)
        yield name, f"{unit:.0f} µs", f"{units * unit:.0f} µs", *cells, _tail(taken[-1])
    means = (f"{geometric_mean(each):.1f}x" for each in np.transpose(speedups))
    yield "geometric mean", "", "", *means, ""


def scaling() -> Iterator[Row]:
    yield "Beams", "People", "Posts", "Segments", *MODELS, TAIL
    cases = [(360, 5, 0), (2000, 0, 0), (2000, 5, 0), (2000, 50, 0), (20_000, 5, 0)]
    for beams, people, posts in [*cases, (20_000, 0, 40), (20_000, 0, 400)]:
        scans = _hall(beams, people, posts)
        segments = len(Detector(MODELS["default"]).detect(scans[-1]).segments)
        taken = [times(model, scans) for model in MODELS.values()]
        cells = (f"{np.median(each):.0f} µs" for each in taken)
        yield f"{beams:,}", str(people), str(posts), str(segments), *cells, _tail(taken[-1])


def _tail(taken: np.ndarray) -> str:
    return f"{np.percentile(taken, 99) / np.median(taken):.1f}"


def _hall(beams: int, people: int, posts: int) -> list[Scan]:
    rng = np.random.default_rng(0)
    places = rng.uniform(6, 9.5, posts) * np.exp(1j * rng.uniform(0, math.tau, posts))
    edges = np.concatenate([box(20, 20), *(post(0.03, place) for place in places)])
    scanner = Scanner(beams, -math.pi, math.tau / beams)
    scene = Scene(edges, Mover(0j, 0.0, cruise=0.4, turn_rate=0.5), scanner)
    return [frame.scan for frame in scene.film(rng, people, 60)]
