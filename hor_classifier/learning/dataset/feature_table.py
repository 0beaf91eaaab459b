"""Recordings as a feature table, with each segment labelled as training would label it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.labels import NON_PERSON, PERSON, label_segments
from hor_classifier.learning.dataset.streams import Stream, observe
from hor_classifier.model import Model
from hor_classifier.perception.features.extractor import FeatureExtractor
from hor_classifier.recordings import Recording, read_frames
from hor_classifier.recordings.table import writer as export


def feature_table(recordings: Sequence[Recording], model: Model) -> Iterator[str]:
    """CSV lines with the features that a bag recorded, or else those of `model`."""
    names = None
    for recording in recordings:
        extractor = (
            FeatureExtractor(model.segmentation, model.feature_names)
            if model.segmentation
            else None
        )
        stream = Stream(str(recording), partial(read_frames, recording, require_labels=False))
        for _, frame, (observation, cut) in stream.play(partial(observe, extractor)):
            if names is None:
                names = observation.names
                yield export.feature_header(names)
            if observation.names != names:
                raise InputError(f"{recording} has other features than the rows before it")
            found = label_segments(frame, observation.position, cut)
            labels = np.where(found.known, np.where(found.person, PERSON, NON_PERSON), "")
            yield from export.feature_rows(stream.name, observation, labels.tolist())
