"""A user's inputs as a data set, and the part of it to hold out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.examples import Examples, thin
from hor_classifier.learning.dataset.extraction import (
    columns_of,
    extract,
    row_limit,
    table_examples,
)
from hor_classifier.learning.dataset.folds import hold_out
from hor_classifier.learning.dataset.passers_by import without_passers_by
from hor_classifier.learning.dataset.streams import Input, Stream
from hor_classifier.learning.options import TrainingOptions
from hor_classifier.learning.parallel import run_all
from hor_classifier.model import Model
from hor_classifier.perception.features.extractor import (
    DEFAULT_FEATURES,
    FEATURES,
    SCAN_FEATURES,
    TEXTBOOK_FEATURES,
)
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.settings import Segmentation
from hor_classifier.recordings import Recording, read_table

# Labels of some other scan still land on half as many segments as this, in a cluttered room.
MIN_MATCHED_SHARE = 0.5
# Scans played before a held-out block, so that motion history and tracks are not cold.
LEAD_IN = 150
_SETS = {"single_scan": SCAN_FEATURES, "textbook": TEXTBOOK_FEATURES}


class Dataset(NamedTuple):
    """Examples, and the stretches of recording that they came from; tables have none.

    `segmentation` is None unless the inputs are scans.
    """

    examples: Examples
    streams: list[Stream]
    segmentation: Segmentation | None

    def split(self) -> tuple[Dataset, Dataset, str]:
        """The part to fit, the part to test on, and in words what the second is made of.

        Each stretch to test on begins with some unlabelled history.
        """
        held, kind = hold_out(self.examples)
        fitting, testing = (
            Dataset(self.examples[rows], [], self.segmentation) for rows in (~held, held)
        )
        for stream, source in zip(self.streams, self.examples.sources, strict=False):
            fitted = fitting.examples.moment[fitting.examples.recording == source.recording]
            tested = testing.examples.moment[testing.examples.recording == source.recording]
            if not len(tested):
                fitting.streams.append(stream)
                continue
            start, stop = int(tested.min()), int(tested.max()) + 1
            testing.streams.append(stream.excerpt(start, stop, LEAD_IN))
            if (fitted < start).any():
                fitting.streams.append(stream.excerpt(0, start))
            if (fitted >= stop).any():
                fitting.streams.append(stream.excerpt(stop, source.scans))
        return fitting, testing, kind


def load_dataset(
    inputs: Sequence[Input], options: TrainingOptions, start: Model | None = None
) -> Dataset:
    """Read inputs that are all tables, all scans or all recorded features.

    Scans are cut and measured as a model to `start` from does.
    """
    tables, streams = split_inputs(inputs)
    if tables:
        parts: list[Examples] = []
        for table in map(read_table, tables):
            names = parts[0].names if parts else choose_features(options.features, table.names)
            parts.append(table_examples(table, names, row_limit(len(tables)), options.seed))
        return Dataset(thin(Examples.join(parts), seed=options.seed), [], None)

    firsts = [stream.first_scan() for stream in streams]
    recorded = [first.names for first in firsts if isinstance(first, Observation)]
    if 0 < len(recorded) < len(streams):
        raise InputError("give recordings of scans or recordings of features, not both")
    names = choose_features(options.features, recorded[0] if recorded else FEATURES)
    segmentation = None if recorded else Segmentation()
    if segmentation and start:
        names, segmentation = start.feature_names, start.segmentation
    if segmentation and options.passers_by:
        tasks = [partial(without_passers_by, stream, options.robot) for stream in streams]
        streams = run_all(tasks, options.jobs, "looking for passers-by")
    examples = extract(streams, segmentation, names, options.seed, options.jobs)
    for source in examples.sources:
        if source.matched < MIN_MATCHED_SHARE * source.labels:
            raise InputError(
                f"{source.name}: only {source.matched} of {source.labels} labels lie on a segment, "
                "so they cannot belong to these scans; check the scan topic, the labels' frame "
                "and stamps, and whether they mark people or legs"
            )
    if not len(examples):
        raise InputError("no segment lies in the labelled region, so there is nothing to learn")
    return Dataset(examples, streams, segmentation)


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


def choose_features(wanted: Sequence[str], available: tuple[str, ...]) -> tuple[str, ...]:
    """Expand `wanted`: feature names, the name of a set, or `default`: all that were recorded."""
    default = DEFAULT_FEATURES if available == FEATURES else available
    expansions = {**_SETS, **{name: (name,) for name in available}, "default": default}
    names = (name for each in wanted for name in expansions.get(each, (each,)))
    chosen = tuple(dict.fromkeys(names)) or default
    columns_of(chosen, available, "the input")
    return chosen
