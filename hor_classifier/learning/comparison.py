"""Cross-validate several classifiers on the same folds."""

from __future__ import annotations

import timeit
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from hor_classifier.arrays import Mask
from hor_classifier.classifiers import create
from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.examples import Examples, thin
from hor_classifier.learning.dataset.folds import make_folds
from hor_classifier.learning.dataset.loading import load_dataset
from hor_classifier.learning.evaluation.evaluator import evaluate_outcomes
from hor_classifier.learning.evaluation.metrics import class_log_loss, confusion, score
from hor_classifier.learning.evaluation.replay import Outcome
from hor_classifier.learning.evaluation.summary import TITLES
from hor_classifier.learning.options import EvaluationOptions, TrainingOptions
from hor_classifier.learning.parallel import run_all
from hor_classifier.learning.text import Section, format_cell, paragraphs
from hor_classifier.learning.training.fitting import fit_model, positive_class
from hor_classifier.recordings import Recording

COMPARED_ROWS = 30_000
ROWS_A_SCAN = 50
FIGURES = ("average_precision", "f1", "roc_auc", "accuracy", "log_loss")
_TIME = "microseconds_per_scan"


@dataclass(frozen=True)
class Comparison:
    """For each classifier and figure, its value on each fold; NaN where a fold lacks a class."""

    positive_class: str
    folds: int
    fold_kind: str
    scores: dict[str, dict[str, list[float]]]

    def results(self) -> dict[str, Any]:
        """Plain values, with the classifier of the highest average precision first."""
        spreads = {
            name: {figure: _spread(values) for figure, values in figures.items()}
            for name, figures in self.scores.items()
        }
        order = sorted(spreads, key=lambda name: -spreads[name]["average_precision"]["mean"])
        return {
            "positive_class": self.positive_class,
            "folds": self.folds,
            "fold_kind": self.fold_kind,
            "classifiers": {name: spreads[name] for name in order},
        }

    def summary(self) -> str:
        rows = [["", *(TITLES[figure] for figure in FIGURES), "µs a scan"]]
        for name, figures in self.results()["classifiers"].items():
            cells = [
                f"{format_cell(figures[key]['mean'])} ± {format_cell(figures[key]['spread'])}"
                for key in FIGURES
            ]
            rows.append([name, *cells, f"{figures[_TIME]['mean']:,.0f}"])
        title = f"Mean ± standard deviation over {self.folds} folds of {self.fold_kind}"
        note = (
            f"The positive class is {self.positive_class}. Settings were chosen on inner folds.\n"
            f"Time is the classifier's alone, for {ROWS_A_SCAN} segments."
        )
        return paragraphs([Section(title, rows), note])


def compare(
    inputs: Sequence[Recording | Path],
    classifiers: Sequence[str],
    options: TrainingOptions,
    folds: int = 5,
) -> Comparison:
    """Score each classifier on the inputs' own segments or rows; nothing is simulated."""
    if folds < 2:
        raise InputError(f"cross-validation needs at least 2 folds, not {folds}")
    for name in classifiers:
        create(name, **options.settings)  # Refuses a bad name or setting before the long work.
    examples = thin(load_dataset(inputs, options).examples, COMPARED_ROWS, options.seed)
    positive = positive_class(examples, options)
    held_out, kind = make_folds(examples, folds)
    each = [replace(options, classifier=name, jobs=1) for name in classifiers]
    tasks = [partial(_score_fold, examples, held, one) for one in each for held in held_out]
    results = iter(run_all(tasks, options.jobs, "comparing"))
    scores = {}
    for name in classifiers:
        by_fold = [next(results) for _ in held_out]
        scores[name] = {figure: [fold[figure] for fold in by_fold] for figure in by_fold[0]}
    return Comparison(positive, len(held_out), kind, scores)


def _score_fold(examples: Examples, held: Mask, options: TrainingOptions) -> dict[str, float]:
    model, _ = fit_model(examples[~held], options)
    tested = examples[held]
    evaluation = evaluate_outcomes([Outcome(tested)], model, EvaluationOptions())
    scores = score(evaluation.segments)
    counts = confusion(tested, evaluation.posteriors, model.classes)
    scan = np.resize(tested.features, (ROWS_A_SCAN, len(tested.names)))
    return {
        "average_precision": scores.average_precision,
        "f1": scores.f1,
        "roc_auc": scores.roc_auc,
        "accuracy": float(counts.trace() / counts.sum()),
        "log_loss": class_log_loss(tested, evaluation.posteriors, model.classes),
        _TIME: 1e6 * min(timeit.repeat(partial(model.log_odds, scan), number=1, repeat=30)),
    }


def _spread(values: list[float]) -> dict[str, Any]:
    defined = [value for value in values if not np.isnan(value)] or [np.nan]
    return {"mean": float(np.mean(defined)), "spread": float(np.std(defined)), "by_fold": values}
