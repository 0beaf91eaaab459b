"""The scans that the page's script draws, as compact JSON."""

from __future__ import annotations

import base64
import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from hor_classifier.arrays import Points
from hor_classifier.learning.evaluation import Evaluation
from hor_classifier.learning.evaluation.snapshots import WORST, Error, Snapshot
from hor_classifier.recordings.frames import HOLE_RADIUS

MAX_POINTS = 700
_FAR = 300.0  # m: centimetres must fit an int16


def scenes_json(evaluation: Evaluation) -> str | None:
    """Each recording's sample of scans, and the worst errors of all; None for tables."""
    reels = [
        (outcome.examples.sources[0].name, outcome.reel)
        for outcome in evaluation.outcomes
        if outcome.reel
    ]
    if not reels:
        return None
    misses = [(index, error) for index, (_, reel) in enumerate(reels) for error in reel.misses]
    false = [(index, error) for index, (_, reel) in enumerate(reels) for error in reel.false_alarms]
    scenes = {
        "holeRadius": HOLE_RADIUS,
        "minProbability": evaluation.options.min_probability,
        "recordings": [
            {"name": name, "stride": reel.stride, "scans": list(map(_scan, reel.snapshots))}
            for name, reel in reels
        ],
        "misses": _errors(sorted(misses, key=lambda found: found[1].probability)),
        "falseAlarms": _errors(sorted(false, key=lambda found: -found[1].probability)),
    }
    # No "<" may reach the script element: "</script>" in a name would end it.
    return json.dumps(scenes, separators=(",", ":")).replace("<", "\\u003c")


def _errors(found: Sequence[tuple[int, Error]]) -> list[dict[str, Any]]:
    return [
        {
            "recording": recording,
            "place": _pairs(np.array([error.place]))[0],
            "probability": error.probability,
            "scan": _scan(error.snapshot, around=error.place),
        }
        for recording, error in found[:WORST]
    ]


def _scan(snapshot: Snapshot, around: complex | None = None) -> dict[str, Any]:
    region, points = snapshot.region, snapshot.points[np.abs(snapshot.points) < _FAR]
    if around is None:
        points = points[:: len(points) // MAX_POINTS + 1]
    else:
        points = points[np.argsort(np.abs(points - around))[:MAX_POINTS]]
    centimetres = np.round(100 * np.c_[points.real, points.imag]).astype("<i2")
    return {
        "number": snapshot.number,
        "seconds": snapshot.stamp_ns / 1e9,
        "points": base64.b64encode(centimetres.tobytes()).decode(),
        "labels": None if snapshot.labels is None else _pairs(snapshot.labels),
        "region": [
            region.min_bearing,
            region.max_bearing,
            min(region.max_range, _FAR),
            region.min_range,
        ],
        "holes": _pairs(np.array(region.holes, complex)),
        "people": _pairs(snapshot.people),
        "probability": snapshot.probability.round(3).tolist(),
    }


def _pairs(points: Points) -> list[list[float]]:
    return [[round(point.real, 2), round(point.imag, 2)] for point in points.tolist()]
