"""Labels for a parked robot's recording, by background subtraction."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from hor_classifier.errors import InputError
from hor_classifier.labelling.walkers import Sightings, find_walkers, labelled
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.scan import MAX_SCANNERS, Scan
from hor_classifier.recordings.frames import Frame


def watch(scans: Callable[[], Iterable[Scan]]) -> dict[str, Sightings]:
    """What each scanner saw, by `frame_id`. `scans` must play the recording from its start."""

    def sweeps(frame_id: str) -> Iterator[tuple[int, RangeImage]]:
        return ((scan.stamp_ns, RangeImage(scan)) for scan in scans() if scan.frame_id == frame_id)

    frame_ids = sorted({scan.frame_id for scan in scans()})
    if len(frame_ids) > MAX_SCANNERS:
        raise InputError(f"the scans have more frame_ids than the limit of {MAX_SCANNERS}")
    scanners = {frame_id: find_walkers(partial(sweeps, frame_id)) for frame_id in frame_ids}
    if not any(f.is_person for seen in scanners.values() for scan in seen.figures for f in scan):
        raise InputError(
            "nobody walks in this recording; if nobody is in it, use `train --background`"
        )
    return scanners


def label_scans(scans: Iterable[Scan], scanners: Mapping[str, Sightings]) -> Iterator[Frame]:
    """The scans that were watched, with their labels."""
    figures = {frame_id: iter(seen.figures) for frame_id, seen in scanners.items()}
    return (labelled(scan, next(figures[scan.frame_id])) for scan in scans)
