"""The scans that the page plays: a bounded choice, with all that the detector made of each."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hor_classifier.arrays import Floats, Ints, Mask, Points
from hor_classifier.learning.dataset.labels import match_people, people_of, to_find
from hor_classifier.learning.evaluation.snapshots import NOBODY, ScanLog, label_ids
from hor_classifier.learning.report.packing import coarse
from hor_classifier.learning.report.words import cue_words
from hor_classifier.perception.segmentation import Segments
from hor_classifier.recordings import Frame
from hor_classifier.result import Result

# Of compressed scans. Base 64 adds a third, and the page stays under 15 MiB.
MAX_BYTES = 9.5 * 2**20
RANGE_STEP = 0.005  # m: ranges and bearings travel as 16 bits
_STEPS = 2**16
# Bytes after compression, rounded up from those of noisy recordings.
_SCAN_BYTES, _BEAM_BYTES, _FEATURE_BYTES, _CANDIDATE_BYTES = 400, 1.0, 0.9, 40
# Seconds shown before and after each event: the longest that leave room for an even sample.
_CLIPS, _CLIPS_SHARE = (2.0, 1.0, 0.5, 0.2, 0.0), 0.7


class Table:
    """Columns with any number of rows for each scan."""

    def __init__(self) -> None:
        self._parts: defaultdict[str, list[NDArray[Any]]] = defaultdict(list)
        self._starts = [0]

    def add(self, place: Points | None = None, **columns: ArrayLike) -> None:
        if place is not None:
            columns |= {"x": place.real, "y": place.imag}
        for name, values in columns.items():
            self._parts[name].append(np.asarray(values))
        self._starts.append(self._starts[-1] + len(self._parts[name][-1]))

    def content(self) -> dict[str, Any]:
        """The `starts` of the scans' rows, and the `columns`. Only float32 is kept exactly."""
        joined = {name: np.concatenate(parts) for name, parts in self._parts.items()}
        columns = {name: coarse(it) if it.dtype == float else it for name, it in joined.items()}
        return {"starts": np.array(self._starts), "columns": columns}


def choose_scans(
    recordings: Sequence[Sequence[ScanLog]], events: Iterable[tuple[int, int]], is_hopeful: bool
) -> list[Mask]:
    """All scans if they fit; else those around each event's (recording, scan), and an even sample.

    Each recording comes with a log for each model. Most take half the room that is allowed for
    them, so a first try `is_hopeful`, and keeps them whole if that much would fit.
    """
    costs, events = [_bytes(logs) for logs in recordings], list(events)
    total = sum(cost.sum() for cost in costs)
    if total <= MAX_BYTES * (2 if is_hopeful else 1):
        return [np.ones(len(cost), bool) for cost in costs]
    for reach in _CLIPS:
        chosen = [np.zeros(len(cost), bool) for cost in costs]
        for recording, scan in events:
            seconds = recordings[recording][0].seconds
            chosen[recording] |= np.abs(seconds - seconds[scan]) < reach
            chosen[recording][scan] = True
        spent = sum(cost[mask].sum() for cost, mask in zip(costs, chosen, strict=True))
        if spent <= _CLIPS_SHARE * MAX_BYTES:
            break
    stride = math.ceil(total / max(MAX_BYTES - spent, (1 - _CLIPS_SHARE) * MAX_BYTES))
    for mask in chosen:
        mask[::stride] = True
    return chosen


def film(logs: Sequence[ScanLog], chosen: Mask) -> tuple[dict[str, Any], list[Floats]]:
    """The chosen scans of one recording, and for each model the features of all their segments."""
    beams, labels, holes = Table(), Table(), Table()
    runs, numbers, regions = [_Run(log) for log in logs], [], []
    for played in zip(*(log.replay(chosen) for log in logs), strict=True):
        number, frame, result = played[0]
        numbers.append(number)
        region, people = frame.region, people_of(frame)
        sector = region.min_bearing, region.max_bearing, region.min_range, region.max_range
        regions.append((math.nan,) * 4 if frame.labels is None else sector)
        beams.add(None, **_beams(result))
        labels.add(people, id=label_ids(frame), counts=to_find(frame, people))
        holes.add(np.array(region.holes, complex))
        for run, (_, _, result) in zip(runs, played, strict=True):
            run.add(frame, result)
    content = {
        "index": np.flatnonzero(chosen),
        "number": np.array(numbers),
        "seconds": logs[0].seconds[chosen],
        "region": list(np.array(regions, np.float32).T),
        "beams": beams.content(),
        "labels": labels.content(),
        "holes": holes.content(),
        "runs": [run.content(chosen) for run in runs],
    }
    return content, [np.concatenate(run.features) for run in runs]


class _Run:
    """One model's segments and candidates in the chosen scans of one recording."""

    def __init__(self, log: ScanLog) -> None:
        self.features: list[NDArray[np.float32]] = []
        self._log = log
        self._beams, self._segments, self._people = Table(), Table(), Table()

    def add(self, frame: Frame, result: Result) -> None:
        segments, people = result.segments, result.people
        shown = np.flatnonzero(people.probability >= self._log.least)
        owner = np.full(len(segments), NOBODY)
        for row, person in enumerate(shown.tolist()):
            owner[list(people.members[person])] = row
        self._beams.add(segment=_steps(_segment_of_beams(result) + 1))
        self._segments.add(segments.position, logOdds=segments.log_odds, owner=owner)
        self.features.append(segments.features.astype(np.float32))

        distance = self._log.options.match_distance
        matches = match_people(people.position, people.log_odds, frame, distance)
        effects = people.cues * people.cue_weights
        columns = {
            "probability": people.probability.astype(np.float32),
            "logOdds": people.log_odds,
            "id": people.id,
            "vx": people.vx,
            "vy": people.vy,
            "age": people.age,
            "unseen": people.unseen,
            "counts": matches.counted,
            "label": matches.person,
            **{f"cue{index}": effect for index, effect in enumerate(effects.T)},
        }
        self._people.add(people.position[shown], **{k: v[shown] for k, v in columns.items()})

    def content(self, chosen: Mask) -> dict[str, Any]:
        return {
            "pose": [
                self._log.scans[name][chosen].astype(np.float32) for name in ("x", "y", "yaw")
            ],
            "cues": cue_words(self._log.model),
            "beams": self._beams.content(),
            "segments": self._segments.content(),
            "people": self._people.content(),
        }


def _bytes(logs: Sequence[ScanLog]) -> Floats:
    """About what each scan would add to the page."""
    cost: Floats = _BEAM_BYTES * logs[0].scans["beams"]
    for log in logs:
        candidates = np.bincount(log.candidates["scan"].astype(int), minlength=len(log))
        features = log.scans["segments"] * len(log.model.feature_names)
        cost += _SCAN_BYTES + _FEATURE_BYTES * features + _CANDIDATE_BYTES * candidates
    return cost


def _beams(result: Result) -> dict[str, NDArray[np.uint16]]:
    """A silent beam has range 0. Recorded features have a beam to each segment."""
    if (cut := result.cut) is None:
        ranges, bearings = np.abs(result.segments.position), np.angle(result.segments.position)
    else:
        image, beams = cut.image, _image_beams(cut)
        ranges, every = np.array(image.measured), np.arange(image.count)
        bearings = image.first_bearing + image.increment * every
        if len(beams):  # The segments' returns were deskewed, and the others turn with them.
            turned, order = np.angle(cut.points * np.exp(-1j * bearings[beams])), beams.argsort()
            bearings += np.interp(every, beams[order], turned[order])
            ranges[beams] = np.abs(cut.points)
    turns = bearings / math.tau % 1
    return {"range": _steps(ranges / RANGE_STEP), "bearing": _steps(turns * _STEPS)}


def _segment_of_beams(result: Result) -> Ints:
    segments = np.arange(len(result.segments))
    if (cut := result.cut) is None:
        return segments
    segment = np.full(cut.image.count, NOBODY)
    segment[_image_beams(cut)] = segments.repeat(cut.counts)
    return segment


def _image_beams(cut: Segments) -> Ints:
    return cut.image.count - 1 - cut.beams if cut.image.is_reversed else cut.beams


def _steps(values: NDArray[Any]) -> NDArray[np.uint16]:
    return np.asarray(np.minimum(values.round(), _STEPS - 1), np.uint16)
