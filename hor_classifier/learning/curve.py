"""The learning curve: loss on seen and on unseen examples, as the examples grow in number."""

from __future__ import annotations

from typing import NamedTuple

from hor_classifier.learning.dataset.examples import Examples, thin
from hor_classifier.learning.dataset.folds import growing_parts, hold_out
from hor_classifier.learning.evaluation.evaluator import classify_rows
from hor_classifier.learning.evaluation.metrics import class_log_loss
from hor_classifier.learning.options import TrainingOptions
from hor_classifier.learning.training.fitting import SEARCH_ROWS, Trial, fit_classifier
from hor_classifier.model import Model

STEPS = 6


class CurvePoint(NamedTuple):
    """The log loss of a fit to `rows` examples. A wide gap between the two is overfitting."""

    rows: int
    seen: float
    unseen: float


def learning_curve(examples: Examples, options: TrainingOptions, trial: Trial) -> list[CurvePoint]:
    examples = thin(examples, 3 * SEARCH_ROWS, options.seed)
    held, _ = hold_out(examples)
    fitting, unseen = examples[~held], examples[held]
    points = []
    for rows in growing_parts(fitting, STEPS):
        seen = fitting[rows]
        model = fit_classifier(seen, options, trial)
        points.append(CurvePoint(len(seen), _loss(model, seen), _loss(model, unseen)))
    return points


def _loss(model: Model, examples: Examples) -> float:
    return class_log_loss(examples, classify_rows(model, examples.features)[1], model.classes)
