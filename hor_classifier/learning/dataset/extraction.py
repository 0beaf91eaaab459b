"""Gather examples from recordings and tables, through the same feature code as the detector."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.builder import ExampleBuilder
from hor_classifier.learning.dataset.examples import MAX_ROWS, Examples, Source, fingerprint, thin
from hor_classifier.learning.dataset.feature_sets import choose_features, columns_of
from hor_classifier.learning.dataset.passers_by import without_passers_by
from hor_classifier.learning.dataset.streams import Input, Stream, observe
from hor_classifier.learning.options import TrainingOptions
from hor_classifier.learning.parallel import run_all
from hor_classifier.perception.features.extractor import FEATURES, FeatureExtractor
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.settings import Segmentation
from hor_classifier.recordings import Recording, Table, read_table

# Labels of some other scan still land on half as many segments as this, in a cluttered room.
MIN_MATCHED_SHARE = 0.5


class Gathered(NamedTuple):
    """Examples, with a stream for each of their sources unless those are tables.

    `segmentation` is None unless the inputs are scans.
    """

    examples: Examples
    streams: list[Stream]
    segmentation: Segmentation | None


def gather_inputs(inputs: Sequence[Input], options: TrainingOptions) -> Gathered:
    """Gather from a user's inputs, which are all tables, all scans or all recorded features."""
    tables, streams = split_inputs(inputs)
    if tables:
        parts: list[Examples] = []
        for table in map(read_table, tables):
            names = parts[0].names if parts else choose_features(options.features, table.names)
            parts.append(gather_table(table, names, row_limit(len(tables)), options.seed))
        return Gathered(thin(Examples.join(parts), seed=options.seed), [], None)

    firsts = [next(stream.play(lambda frame: frame.scan))[2] for stream in streams]
    recorded = [first.names for first in firsts if isinstance(first, Observation)]
    if 0 < len(recorded) < len(streams):
        raise InputError("give recordings of scans or recordings of features, not both")
    names = choose_features(options.features, recorded[0] if recorded else FEATURES)
    segmentation = None if recorded else Segmentation()
    if segmentation:
        tasks = [partial(without_passers_by, stream) for stream in streams]
        streams = run_all(tasks, options.jobs, "looking for passers-by")
    examples = gather(streams, segmentation, names, options.seed, options.jobs)
    for source in examples.sources:
        if source.matched < MIN_MATCHED_SHARE * source.labels:
            raise InputError(
                f"{source.name}: only {source.matched} of {source.labels} labels lie on a segment, "
                "so they cannot belong to these scans; check the scan topic, the labels' frame "
                "and stamps, and whether they mark people or legs"
            )
    if not len(examples):
        raise InputError("no segment lies in the labelled region, so there is nothing to learn")
    return Gathered(examples, streams, segmentation)


def split_inputs(inputs: Sequence[Input]) -> tuple[list[Path], list[Stream]]:
    """The tables and the recordings among the inputs; exactly one of the two is empty."""
    tables = [Path(each) for each in inputs if not isinstance(each, Recording | Stream)]
    streams = [each for each in inputs if isinstance(each, Stream)]
    streams += Stream.all_of([each for each in inputs if isinstance(each, Recording)])
    if not inputs:
        raise InputError("give at least one labelled recording, background recording or table")
    if tables and streams:
        raise InputError("give recordings or tables, not both; `features` makes a table of a bag")
    return tables, streams


def row_limit(inputs: int) -> int:
    """How many rows each of several inputs may keep, so that memory does not grow with them."""
    return min(MAX_ROWS, 3 * MAX_ROWS // inputs)


def gather(
    streams: Sequence[Stream],
    segmentation: Segmentation | None,
    names: tuple[str, ...],
    seed: int = 0,
    jobs: int = 1,
) -> Examples:
    """The labelled segments of all streams, thinned to at most `MAX_ROWS`."""
    limit = row_limit(len(streams))
    tasks = [partial(_gather_one, stream, segmentation, names, limit, seed) for stream in streams]
    return thin(Examples.join(run_all(tasks, jobs, "gathering")), seed=seed)


def _gather_one(
    stream: Stream, segmentation: Segmentation | None, names: tuple[str, ...], limit: int, seed: int
) -> Examples:
    extractor = FeatureExtractor(segmentation, names) if segmentation else None
    builder = ExampleBuilder(stream.name, names, limit, seed)
    for number, frame, (observation, cut) in stream.play(partial(observe, extractor)):
        features = observation.features[:, columns_of(names, observation.names, stream.name)]
        builder.add(number, frame, observation.position, features, cut)
    return builder.finish()


def gather_table(table: Table, names: tuple[str, ...], limit: int, seed: int = 0) -> Examples:
    """The labelled rows of a table, thinned to at most `limit`."""
    if table.labels is None or not (labelled := table.labels != "").any():
        raise InputError(f"{table.path}: no row has a class in a column named label")
    count = len(table.labels)
    source = Source(table.path.name, fingerprint(np.sort(table.features, axis=None).tobytes()))

    recording = np.full(count, source.recording)
    if table.recording is not None:
        recordings, index = np.unique(table.recording, return_inverse=True)
        recording = np.array([int(fingerprint(name.encode()), 16) for name in recordings])[index]
    moment = np.zeros(count) if table.stamp_ns is None else table.stamp_ns.astype(float)
    if not np.ptp(moment):
        # Rows are then in time order within their class at best: many tables are sorted by it.
        for rows in (table.labels == label for label in np.unique(table.labels)):
            moment[rows] = np.linspace(0, 1, rows.sum(), endpoint=False)

    features = table.select(names)
    weights, distance = np.ones(count), np.full(count, np.nan)
    examples = Examples(names, features, table.labels, weights, recording, moment, distance)
    return thin(replace(examples[labelled], sources=(source,)), limit, seed)
