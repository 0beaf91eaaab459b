"""What the player needs: the recordings, their timelines, and the events worth a look."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.learning.evaluation.snapshots import NOBODY, ScanLog
from hor_classifier.learning.report import events, scenes
from hor_classifier.learning.report.events import Event, Marks

LISTED = {"miss": 6, "alarm": 6, "switch": 6, "alone": 6, "person": 30}  # of a model's events
_BINS, _FEWEST_BINS = 1000, 100  # of the timelines of all recordings, and of one


def describe_recordings(
    recordings: Sequence[Sequence[ScanLog]], thresholds: Floats, is_labelled: bool
) -> tuple[dict[str, Any], list[list[Floats]]]:
    """Each recording has a log for each model. Also returns the features of the scans shown."""
    marks = [[_marks(log, logs, thresholds, is_labelled) for log in logs] for logs in recordings]
    listed: list[dict[str, Any]] = [
        {"model": model, "kind": kind, "events": _list(kind, model, marks, recordings)}
        for model, kinds in enumerate(marks[0])
        for kind in kinds
    ]
    moments = [(each["recording"], each["scan"]) for group in listed for each in group["events"]]
    chosen = scenes.choose_scans(recordings, moments)
    bins = max(_FEWEST_BINS, _BINS // len(recordings))
    described, features = [], []
    for name, logs, mask, lanes in zip(_names(recordings), recordings, chosen, marks, strict=True):
        scans, shown = scenes.film(logs, mask)
        size = math.ceil(len(mask) / bins)
        for run, kinds in zip(scans["runs"], lanes, strict=True):
            run["lanes"] = {
                kind: events.tally(each, thresholds, size) for kind, each in kinds.items()
            }
        facts = {"name": name, "scans": len(mask), "duration": logs[0].seconds[-1], "binSize": size}
        described.append(facts | scans | {"hasIds": any(logs[0].labels["id"] != NOBODY)})
        features.append(shown)
    return {"recordings": described, "lists": listed}, features


def _marks(
    log: ScanLog, logs: Sequence[ScanLog], thresholds: Floats, is_labelled: bool
) -> dict[str, Marks]:
    if not is_labelled:
        return {"person": events.reported(log)}
    marks = {"miss": events.misses(log), "alarm": events.false_alarms(log)}
    if log.model.tracking:
        marks["switch"] = events.switches(log, thresholds)
    if others := [other for other in logs if other is not log]:
        marks["alone"] = events.reported_alone(log, others)
    return marks


def _list(
    kind: str,
    model: int,
    marks: Sequence[Sequence[dict[str, Marks]]],
    recordings: Sequence[Sequence[ScanLog]],
) -> list[dict[str, Any]]:
    """The longest events of one kind and model, from all recordings."""
    found = [
        (recording, event)
        for recording, logs in enumerate(recordings)
        for event in _events(kind, marks[recording][model][kind], logs[model])
    ]
    return [
        {"recording": recording, "scan": scan, "x": place.real, "y": place.imag, "id": id_}
        | {"scans": scans, "episodes": episodes}
        for recording, (scan, place, id_, scans, episodes) in sorted(
            found, key=lambda each: -each[1].scans
        )[: LISTED[kind]]
    ]


def _events(kind: str, marks: Marks, log: ScanLog) -> list[Event]:
    marks = marks.at(log.options.min_probability)
    if kind == "switch":
        return events.single_events(marks.where(np.argsort(marks.scan)[: LISTED[kind]]))
    # A person may be missed here and there for different reasons, and many pass through one door.
    by_id, by_place = kind != "miss", kind != "person"
    return events.lasting_events(marks, log, LISTED[kind], by_id, by_place)


def _names(recordings: Sequence[Sequence[ScanLog]]) -> list[str]:
    names = [logs[0].stream.name for logs in recordings]
    counts = Counter(names)
    return [f"{n}. {name}" if counts[name] > 1 else name for n, name in enumerate(names, 1)]
