"""A trained model with the account of its training: for the terminal, and for its file."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from hor_classifier import __version__
from hor_classifier.detector import classify_rows
from hor_classifier.learning.dataset.examples import Examples, thin
from hor_classifier.learning.dataset.folds import growing_parts, hold_out
from hor_classifier.learning.evaluation.metrics import class_log_loss
from hor_classifier.learning.evaluation.summary import HEADLINE, score_table
from hor_classifier.learning.options import TrainingOptions
from hor_classifier.learning.text import Cell, Section, paragraphs
from hor_classifier.learning.training.verdict import HeldOut
from hor_classifier.model import Model

CURVE_STEPS, CURVE_ROWS = 6, 36_000


class CurvePoint(NamedTuple):
    """The log loss of a fit to `rows` examples. A wide gap between the two is overfitting."""

    rows: int
    seen: float
    unseen: float


class Method(NamedTuple):
    """How a classifier is fitted to examples: as a function, in a sentence, and for its file."""

    fit: Callable[[Examples], Model]
    description: str
    record: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Trained:
    """`real` are the user's own examples, and `examples` all that `fitting` was given.

    `verdict` says which model to use; only scans get one. Where an adapted model was no better,
    `is_start` is set and `model` is the one that it started from.
    """

    model: Model
    options: TrainingOptions
    fitting: Method
    real: Examples
    simulated: Examples | None
    examples: Examples
    held_out_kind: str
    held_out: list[HeldOut]
    verdict: str
    is_start: bool

    def summary(self) -> str:
        return paragraphs([*self.sections(), self.method(), *self.warnings()])

    def sections(self) -> list[Section]:
        found = [self._examples()]
        if any(source.scans for source in self.real.sources):
            header = ["", "scans", "labelled", "labels", "on a segment"]
            rows = [
                (each.name, each.scans, each.labelled_scans, each.labels, each.matched)
                for each in self.real.sources
            ]
            found.insert(0, Section("Recordings", [header, *rows]))
        for name, own, shipped in self.held_out:
            scores = {
                f"{level}, {each.name}": each.scores(level)
                for level in own.levels
                for each in filter(None, (own, shipped))
            }
            found.append(score_table(f"Held-out scores: {name}", scores))
        return found

    def method(self) -> str:
        if not self.held_out:
            return self.fitting.description
        return (
            f"{self.fitting.description}\nScored for the class {self.model.positive_class} at "
            f"probability 0.5, on held-out {self.held_out_kind}"
            + ("." if self.is_start else "; then refitted to everything.")
        )

    def warnings(self) -> list[str]:
        """The verdict, and what came of it."""
        kept = " So the file holds the model that training started from." * self.is_start
        return [self.verdict + kept] if self.verdict else []

    def learning_curve(self) -> list[CurvePoint]:
        """The loss on seen and on unseen examples, as the examples grow in number."""
        examples = thin(self.examples, CURVE_ROWS, self.options.seed)
        held, _ = hold_out(examples)
        fitting, unseen = examples[~held], examples[held]
        points = []
        for rows in growing_parts(fitting, CURVE_STEPS):
            model = self.fitting.fit(seen := fitting[rows])
            points.append(CurvePoint(len(seen), _loss(model, seen), _loss(model, unseen)))
        return points

    def provenance(self) -> dict[str, Any]:
        """What the model file says of its training. It holds no date, so rebuilds are identical."""
        inherited = self.model.training
        if self.is_start:
            return {**inherited, "verdict": self.verdict}
        fingerprints = [source.fingerprint for source in self.real.sources]
        record = {
            "version": __version__,
            "inputs": [source.name for source in self.real.sources],
            "fingerprints": [*fingerprints, *inherited.get("fingerprints", ())],
            **self.fitting.record,
            "seed": self.options.seed,
            "simulated": self.simulated is not None,
            "rows": len(self.examples),
        }
        for _, evaluation, _ in self.held_out[:1]:
            record["held_out"] = self.held_out_kind
            for level in evaluation.levels:
                scores = evaluation.scores(level)
                defined = (key for key in HEADLINE if not math.isnan(scores.get(key, math.nan)))
                record |= {f"{level}_{key}": round(scores[key], 4) for key in defined}
        return record | ({"verdict": self.verdict} if self.verdict else {})

    def _examples(self) -> Section:
        sets = {"yours": self.real}
        if self.simulated:
            sets["simulated"] = self.simulated
        rows: list[list[Cell]] = [
            [name, *(round(examples.count(name)) for examples in sets.values())]
            for name in self.model.classes
        ]
        return Section("Examples", [["", *sets], *rows])


def _loss(model: Model, examples: Examples) -> float:
    return class_log_loss(examples, classify_rows(model, examples.features)[1], model.classes)
