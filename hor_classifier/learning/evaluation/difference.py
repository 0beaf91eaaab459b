"""Several models on the same inputs: how far their scores differ, and how surely."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from hor_classifier.arrays import Floats, Ints
from hor_classifier.learning.dataset.folds import blocks_of_time
from hor_classifier.learning.evaluation.evaluator import Evaluation
from hor_classifier.learning.evaluation.metrics import decisions, headline, ratio
from hor_classifier.learning.evaluation.summary import TITLES, TRACKING_TITLES, conditions, warnings
from hor_classifier.learning.evaluation.tracks import TrackCounts
from hor_classifier.learning.text import Section, format_cell, paragraphs

# Longer recordings get longer blocks, which are more nearly independent.
MAX_BLOCKS = 20
MIN_BLOCKS = 4
_COUNTS = ("id_switches", "handovers")
_TRACKING = ("idf1", "hota", "mota", *_COUNTS, "velocity_error")


class Difference(NamedTuple):
    """`second - first` lies within `margin` of `difference`, with 95% confidence."""

    first: float
    second: float
    difference: float
    margin: float

    @property
    def is_clear(self) -> bool:
        return abs(self.difference) > self.margin


@dataclass(frozen=True, eq=False)
class SideBySide:
    """Each later evaluation against the first. All must be of the same inputs.

    Margins come from a jackknife, which leaves out one block of time at a time from both.
    """

    evaluations: Sequence[Evaluation]

    @property
    def level(self) -> str:
        """The first level that all have: people, or else segments or rows."""
        levels = [evaluation.levels for evaluation in self.evaluations]
        return next(level for level in levels[0] if all(level in each for each in levels))

    @property
    def blocks(self) -> int:
        if self.level != "people":
            return min(MAX_BLOCKS, len(self.evaluations[0].examples))
        return min(MAX_BLOCKS, sum(len(each.scans) for each in self.evaluations[0].outcomes))

    @cached_property
    def differences(self) -> list[dict[str, Difference]]:
        """For each later evaluation, the scores that it shares with the first."""
        first, *others = (_jackknife(each, self.level, self.blocks) for each in self.evaluations)
        return [
            {key: _difference(key, first[key], other[key]) for key in first if key in other}
            for other in others
        ]

    def results(self) -> dict[str, Any]:
        first, *others = self.evaluations
        return {
            "models": [each.results() for each in self.evaluations],
            "level": self.level,
            "blocks": self.blocks,
            "differences": [
                {
                    "first": first.name,
                    "second": other.name,
                    "scores": {key: each._asdict() for key, each in scores.items()},
                }
                for other, scores in zip(others, self.differences, strict=True)
            ],
        }

    def sections(self) -> list[Section]:
        first, *others = self.evaluations
        return [
            Section(
                f"{self.level.capitalize()}: {other.name} against {first.name}",
                [
                    ["", first.name, other.name, "difference", "95% margin", "beyond it"],
                    *(_row(key, each) for key, each in scores.items()),
                ],
            )
            for other, scores in zip(others, self.differences, strict=True)
        ]

    def summary(self) -> str:
        method = f"Margins are over {self.blocks} blocks of time."
        if self.blocks < MIN_BLOCKS:
            method = "The inputs are too short to say how sure a difference is."
        models = [each.results() for each in self.evaluations]
        flattered = [warning for results in models for warning in warnings(results)]
        return paragraphs([*self.sections(), f"{conditions(models[0])} {method}", *flattered])


def _row(key: str, scores: Difference) -> list[str]:
    style = round if key in _COUNTS else float
    first, second, difference = (format_cell(style(each)) for each in scores[:3])
    return [
        (TITLES | TRACKING_TITLES)[key],
        first,
        second,
        "+" * (scores.difference > 0) + difference,
        format_cell(scores.margin),
        "-" if math.isnan(scores.margin) else "yes" if scores.is_clear else "no",
    ]


def _jackknife(evaluation: Evaluation, level: str, count: int) -> dict[str, Floats]:
    """Each score of everything, and then without each of `count` blocks in turn."""
    verdicts, threshold = evaluation.levels[level], evaluation.options.min_probability
    outcomes = evaluation.outcomes if level == "people" else []
    starts = np.cumsum([0, *(len(each.scans) for each in outcomes)])
    merged: Ints = np.arange(starts[-1]) * count // max(starts[-1], 1)
    placed = list(zip(starts, outcomes, strict=False))
    tracks = [(start, each.tracks) for start, each in placed if each.tracks]
    if outcomes:
        block = merged[np.concatenate([start + each.blocks for start, each in placed])]
    else:
        block = blocks_of_time(evaluation.examples, count)

    def without(left_out: int) -> dict[str, float]:
        kept, is_kept = verdicts[block != left_out], merged != left_out
        scores = headline(kept, threshold)
        if outcomes:
            scans = np.concatenate([each.scans for each in outcomes]) @ is_kept
            scores["false_alarms_per_scan"] = ratio(decisions(kept, threshold)[1], scans)
        if any(each.people.any() for _, each in tracks):
            repeats = np.concatenate([is_kept[at : at + len(each.labels)] for at, each in tracks])
            tracking = TrackCounts.join([each for _, each in tracks]).scores(1.0 * repeats)
            scores |= {key: getattr(tracking, key) for key in _TRACKING}
        return scores

    rows = [without(left_out) for left_out in range(-1, count)]
    return {key: np.array([row[key] for row in rows], float) for key in rows[0]}


def _difference(key: str, first: Floats, second: Floats) -> Difference:
    whole, *parts = (second - first).tolist()
    count, margin = len(parts), math.nan
    if count >= MIN_BLOCKS:
        # A count grows with the time that it covers, unlike a rate.
        spread = np.std(parts) * (count / (count - 1) if key in _COUNTS else 1)
        margin = float(stdtrit(count - 1, 0.975) * spread * math.sqrt(count - 1))
    return Difference(float(first[0]), float(second[0]), whole, margin)
