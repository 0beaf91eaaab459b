"""The public recordings behind the shipped models; docs/model-card.md credits them."""

from __future__ import annotations

import bz2
import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from hor_classifier import Scan
from hor_classifier.labelling import label_recording
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.recordings import Frame, Recording, Region, read_unlabelled

# Each walk's labels are complete within this sector, in degrees, out to 5 m.
WALKS = {1: (-15, 15), 2: (-15, 15), 3: (-15, 15), 4: (-15, 10), 6: (-15, 15), 7: (-15, 15)}
CARMEN_NO_RETURN = 50.0  # m: the logs write this or more


def labelled(data: Path) -> list[Stream]:
    """Real people: legs labelled by the data's authors, and one bag labelled by `label`."""
    walks = [
        Recording(
            data / f"leg_tracker/positive_{number}.bag",
            labels=data / f"leg_tracker/positive_{number}_extracted.bag",
            label_kind="legs",
            region=Region(*sector, 5),
        )
        for number, sector in WALKS.items()
    ]
    mir = [
        Recording(
            data / "mir/both_scanners.bag",
            f"{side}_laser_link",
            labels=data / f"mir/{side}_extracted.bag",
            label_kind="legs",
        )
        for side in ("front", "back")
    ]
    parked = data / "leg_tracker/demo_stationary_simple_environment.bag"
    return [*map(Stream.of, walks + mir), _model_labelled(parked)]


def whole_views(data: Path) -> list[Stream]:
    """The walks again, labelled by `label` all round: that adds far people, and furniture."""
    return [_model_labelled(bag) for bag in sorted(data.glob("leg_tracker/positive_?.bag"))]


def backgrounds(data: Path) -> list[Stream]:
    """Places without people, bar the odd passer-by."""
    negative = data / "leg_tracker/negative_2.bag"
    bags = [
        Recording(negative, f"/{side}_scan", background=True) for side in ("left", "rear", "right")
    ]
    logs = sorted(data.glob("carmen/*.clf.bz2"))
    return [
        *map(Stream.of, bags),
        *(Stream(log.name, partial(_read_carmen, log), background=True) for log in logs),
    ]


def _model_labelled(bag: Path) -> Stream:
    return Stream(f"{bag.name} (model-labelled)", partial(_read_and_label, bag))


def _read_and_label(bag: Path) -> Iterator[Frame]:
    frames = list(read_unlabelled(Recording(bag)))
    return label_recording(frames).apply(frames)


def _read_carmen(log: Path) -> Iterator[Frame]:
    """Half-circle scans from FLASER and ROBOTLASER1 lines, by the logger's own clock."""
    with bz2.open(log, "rt") as lines:
        for words in map(str.split, lines):
            if at := {"FLASER": 1, "ROBOTLASER1": 8}.get(words[0] if words else ""):
                count = int(words[at])
                ranges = np.array(words[at + 1 : at + 1 + count], np.float32)
                increment, stamp_ns = math.pi / (count // 2 * 2), round(float(words[-1]) * 1e9)
                scan = Scan(ranges, -math.pi / 2, increment, 0.0, CARMEN_NO_RETURN, stamp_ns)
                yield Frame(scan, labels=np.zeros(0, np.complex128))
