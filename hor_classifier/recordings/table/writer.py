"""The lines of the CSV files that the commands write."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from hor_classifier.detector import Detector
from hor_classifier.model import Model
from hor_classifier.perception.observation import Observation
from hor_classifier.recordings.table.reader import Table
from hor_classifier.recordings.table.spreadsheet import text_cell
from hor_classifier.result import Result

_PERSON_COLUMNS = ("x", "y", "probability", "log_odds", "id", "vx", "vy")
_PERSON_ROW = "%s,%.7g,%.7g,%.7g,%.7g,%d,%.7g,%.7g\n"


def people(bursts: Iterable[list[Result]], min_probability: float) -> Iterator[str]:
    """A row for each person. Results come in bursts, so that many share each numpy call."""
    yield _header("stamp_ns", "frame_id", *_PERSON_COLUMNS)
    for results in bursts:
        parts = [result.people for result in results]
        arrays = ("position", "log_odds", "id", "velocity")
        joined: dict[str, Any] = {
            name: np.concatenate([getattr(part, name) for part in parts]) for name in arrays
        }
        everyone = replace(parts[0], **joined)
        origins = np.array([_origin(result.observation) for result in results], object)
        columns = [origins.repeat([len(part) for part in parts])]
        columns += [getattr(everyone, name) for name in _PERSON_COLUMNS]
        chosen = everyone.probability >= min_probability
        rows = zip(*[column[chosen].tolist() for column in columns], strict=True)
        yield "".join([_PERSON_ROW % row for row in rows])


def segment_posteriors(results: Iterable[Result], model: Model) -> Iterator[str]:
    """A row for each segment, which is all that a model without a people stage finds."""
    yield _header("stamp_ns", "frame_id", "x", "y", *_posterior_names(model))
    for result in results:
        found, origin = result.segments, _origin(result.observation)
        for row in np.column_stack([found.x, found.y, found.posteriors, found.log_odds]).tolist():
            yield f"{origin},{_numbers(row)}\n"


def table_posteriors(table: Table, detector: Detector) -> Iterator[str]:
    """A row for each of the table's rows."""
    # The rows are not one scan, so they are not to be grouped into people.
    model = replace(detector.model, grouping=None, tracking=None)
    features = table.select(model.feature_names)
    rows = Observation(np.zeros(len(features), complex), model.feature_names, features)
    found = Detector(model, detector.prior).classify(rows).segments
    yield _header(*_posterior_names(model))
    for row in np.column_stack([found.posteriors, found.log_odds]):
        yield _numbers(row.tolist()) + "\n"


def feature_header(names: Sequence[str]) -> str:
    return _header("label", "recording", "stamp_ns", "frame_id", "x", "y", *names)


def feature_rows(recording: str, observation: Observation, labels: Sequence[str]) -> Iterator[str]:
    """A row under `feature_header` for each segment."""
    origin, position = f"{text_cell(recording)},{_origin(observation)}", observation.position
    rows = np.column_stack([position.real, position.imag, observation.features]).tolist()
    for label, row in zip(labels, rows, strict=True):
        yield f"{label},{origin},{_numbers(row)}\n"


def _header(*names: str) -> str:
    return ",".join(map(text_cell, names)) + "\n"


def _posterior_names(model: Model) -> list[str]:
    return [*(f"p_{name}" for name in model.classes), "log_odds"]


def _origin(observation: Observation) -> str:
    return f"{observation.stamp_ns},{text_cell(observation.frame_id)}"


def _numbers(values: Iterable[float]) -> str:
    return ",".join(map(repr, values))
