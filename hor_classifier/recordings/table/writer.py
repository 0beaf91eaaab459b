"""The lines of the CSV files that the commands write."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

import numpy as np

from hor_classifier.detector import Detector, classify_rows
from hor_classifier.model import Model
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.scored import COLUMNS
from hor_classifier.recordings.table.reader import Table
from hor_classifier.recordings.table.spreadsheet import text_cell
from hor_classifier.result import Result

_PLACE, _REST = (
    ("x", "y"),
    ("log_odds", "id", "vx", "vy", "age", "unseen", "yaw", "velocity_variance"),
)
_PERSON_ROW = "%s,%.7g,%.7g,%.7g,%.7g,%d" + ",%.7g" * 6 + ",%d\n"


def people(results: Iterable[tuple[int, Result]], min_probability: float) -> Iterator[str]:
    """A row for each person in these numbered scans. Plain floats beat numpy on so few."""
    place_of, rest_of = (itemgetter(*map(COLUMNS.index, names)) for names in (_PLACE, _REST))
    log_odds = COLUMNS.index("log_odds")
    yield _header("stamp_ns", "frame_id", *_PLACE, "probability", *_REST, "scan")
    for number, result in results:
        origin = _origin(result.observation)
        for row in result.people.table[:, : len(COLUMNS)].tolist():
            if (probability := _probability(row[log_odds])) >= min_probability:
                yield _PERSON_ROW % (origin, *place_of(row), probability, *rest_of(row), number)


def segment_posteriors(results: Iterable[tuple[int, Result]], model: Model) -> Iterator[str]:
    """A row for each segment, which is all that a model without a people stage finds."""
    yield _header("stamp_ns", "frame_id", "x", "y", *_posterior_names(model), "scan")
    for number, result in results:
        found, origin = result.segments, _origin(result.observation)
        for row in np.column_stack([found.x, found.y, found.posteriors, found.log_odds]).tolist():
            yield f"{origin},{_numbers(row)},{number}\n"


def table_posteriors(table: Table, detector: Detector) -> Iterator[str]:
    """A row for each of the table's rows."""
    model = detector.model
    log_odds, posteriors = classify_rows(model, table.select(model.feature_names), detector.prior)
    yield _header(*_posterior_names(model))
    for row in np.column_stack([posteriors, log_odds]):
        yield _numbers(row.tolist()) + "\n"


def feature_header(names: Sequence[str]) -> str:
    return _header("label", "recording", "stamp_ns", "frame_id", "x", "y", *names)


def feature_rows(recording: str, observation: Observation, labels: Sequence[str]) -> Iterator[str]:
    """A row under `feature_header` for each segment."""
    origin, position = f"{text_cell(recording)},{_origin(observation)}", observation.position
    rows = np.column_stack([position.real, position.imag, observation.features]).tolist()
    for label, row in zip(labels, rows, strict=True):
        yield f"{label},{origin},{_numbers(row)}\n"


def _probability(log_odds: float) -> float:
    odds = math.exp(-abs(log_odds))
    return (1 if log_odds >= 0 else odds) / (1 + odds)


def _header(*names: str) -> str:
    return ",".join(map(text_cell, names)) + "\n"


def _posterior_names(model: Model) -> list[str]:
    return [*(f"p_{name}" for name in model.classes), "log_odds"]


def _origin(observation: Observation) -> str:
    return f"{observation.stamp_ns},{text_cell(observation.frame_id)}"


def _numbers(values: Iterable[float]) -> str:
    return ",".join(map(repr, values))
