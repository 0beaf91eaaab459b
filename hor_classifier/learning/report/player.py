"""What the player needs: the recordings, their timelines, and the events worth a look."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.learning.evaluation.snapshots import NOBODY, ScanLog
from hor_classifier.learning.report import events, scenes
from hor_classifier.learning.report.events import Event, Marks

LISTED = {"miss": 6, "alarm": 6, "switch": 6, "alone": 6, "person": 30}  # of a model's events
_BINS, _FEWEST_BINS = 1000, 100  # of the timelines of all recordings, and of one
_NOTICES = 3  # of a recording


def describe_recordings(
    recordings: Sequence[Sequence[ScanLog]], thresholds: Floats, is_labelled: bool, is_hopeful: bool
) -> tuple[dict[str, Any], list[list[Floats]]]:
    """Each recording has a log for each model. Also returns the features of the scans shown."""
    labels = np.concatenate([logs[0].labels["id"] for logs in recordings])
    applies = {
        "person": not is_labelled,
        "alone": len(recordings[0]) > 1,
        "miss": len(labels) > 0,
        "alarm": is_labelled,
        "switch": (labels != NOBODY).any(),
    }
    kinds = [kind for kind in applies if applies[kind]]
    marks = [[_marks(kinds, i, logs, thresholds) for i in range(len(logs))] for logs in recordings]
    listed: list[dict[str, Any]] = [
        {"model": model, "kind": kind, "events": _list(kind, model, marks, recordings)}
        for kind in kinds
        for model, own in enumerate(marks[0])
        if kind in own
    ]
    moments = [(each["recording"], each["scan"]) for group in listed for each in group["events"]]
    chosen = scenes.choose_scans(recordings, moments, is_hopeful)
    bins = max(_FEWEST_BINS, _BINS // len(recordings))
    described, features = [], []
    for name, logs, mask, lanes in zip(_names(recordings), recordings, chosen, marks, strict=True):
        scans, shown = scenes.film(logs, mask)
        size = math.ceil(len(mask) / bins)
        for run, own in zip(scans["runs"], lanes, strict=True):
            run["lanes"] = {
                kind: events.tally(each, thresholds, size) for kind, each in own.items()
            }
        facts = {"name": name, "scans": len(mask), "duration": logs[0].seconds[-1], "binSize": size}
        described.append(facts | scans | {"notices": [*logs[0].notices][:_NOTICES]})
        features.append(shown)
    return {"recordings": described, "lists": listed}, features


def _marks(
    kinds: Sequence[str], model: int, logs: Sequence[ScanLog], thresholds: Floats
) -> dict[str, Marks]:
    log, others = logs[model], [*logs[:model], *logs[model + 1 :]]
    finders: dict[str, Callable[[ScanLog], Marks]] = {
        "person": events.reported,
        "alone": partial(events.reported_alone, others=others),
        "miss": events.misses,
        "alarm": events.false_alarms,
        "switch": partial(events.switches, thresholds=thresholds),
    }
    return {kind: finders[kind](log) for kind in kinds if kind != "switch" or log.model.tracking}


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
