"""From examples to a calibrated model, with its settings chosen on inner folds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Mask
from hor_classifier.classifiers import create
from hor_classifier.classifiers.training_set import MAX_CLASSES
from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.examples import Examples, Source, thin
from hor_classifier.learning.dataset.folds import make_folds
from hor_classifier.learning.dataset.labels import PERSON
from hor_classifier.learning.evaluation.metrics import class_log_loss
from hor_classifier.learning.options import Settings, TrainingOptions
from hor_classifier.learning.parallel import run_all
from hor_classifier.learning.training.calibration import fit_calibration
from hor_classifier.model import Model

INNER_FOLDS = 3
# Of each kind, real rows enough to calibrate on.
MIN_REAL_ROWS = 200
# Enough rows to rank settings and to calibrate, and few enough to try them all in seconds.
SEARCH_ROWS = 12_000
# The cost of a quadratic fit grows with the fourth power of this; past it, one must be asked for.
MAX_QUADRATIC_FEATURES = 16


class Trial(NamedTuple):
    """One choice of settings, and how it did on the inner folds once calibrated.

    Every fit scales its examples to `total_weight`. A penalty then shrinks the log-odds alike
    on a fold, on a thinned sample and on all the data, so that the calibration carries over.
    """

    settings: Settings
    total_weight: float
    calibration: tuple[float, float] = (1.0, 0.0)
    log_loss: float = np.nan


def fit_model(
    examples: Examples, options: TrainingOptions, real: Sequence[Source] = ()
) -> tuple[Model, Trial]:
    """Choose settings, fit and calibrate, looking at nothing but `examples`.

    The simulator poses harder cases than buildings do, and would leave a model timid. So the rows
    of the `real` sources alone are calibrated on, if they are enough.
    """
    options = replace(options, positive_class=positive_class(examples, options))
    sample = thin(examples, SEARCH_ROWS, options.seed)
    folds = make_folds(sample, INNER_FOLDS).held_out
    grid = [Trial(settings, len(examples)) for settings in candidates(options, len(examples.names))]
    is_real = np.isin(sample.recording, [source.recording for source in real])
    kinds = np.bincount(sample.labels[is_real] == options.positive_class, minlength=2)
    calibrating = is_real | (kinds.min() < MIN_REAL_ROWS)
    tasks = [partial(_try, sample, folds, calibrating, options, trial) for trial in grid]
    results = run_all(tasks, options.jobs, "choosing settings")
    trials = [result for result in results if isinstance(result, Trial)]
    if not trials:
        raise InputError(f"{options.classifier} cannot be fitted: {results[0]}")
    best = min(trials, key=lambda trial: trial.log_loss)
    return fit_classifier(examples, options, best), best


def fit_classifier(examples: Examples, options: TrainingOptions, trial: Trial) -> Model:
    """A model of segments alone, with the settings and calibration of `trial`."""
    examples = examples.weighing(trial.total_weight)
    classes, target = np.unique(examples.labels, return_inverse=True)
    classifier = create(options.classifier, **trial.settings)
    classifier.fit(examples.features, target, sample_weight=examples.weights)
    positive = positive_class(examples, options)
    return Model(
        classifier_name=options.classifier,
        classifier=classifier,
        feature_names=examples.names,
        classes=tuple(classes.tolist()),
        positive_class=positive,
        prior=examples.count(positive) / trial.total_weight,
        calibration=trial.calibration,
    )


def candidates(options: TrainingOptions, features: int) -> list[Settings]:
    """The classifier's search grid, under the settings that the user has fixed."""
    grid = create(options.classifier, **options.settings).search_grid
    if features > MAX_QUADRATIC_FEATURES:
        grid = [settings for settings in grid if settings.get("basis") != "quadratic"]
    merged = [{**settings, **options.settings} for settings in grid or [{}]]
    return [settings for index, settings in enumerate(merged) if settings not in merged[:index]]


def positive_class(examples: Examples, options: TrainingOptions) -> str:
    """The class whose log-odds the model gives. Refuses examples that no model can learn from."""
    classes = examples.classes
    if len(classes) < 2:
        found = f"only the class {classes[0]!r}" if classes else "no labelled segment"
        raise InputError(f"training needs two classes, but the input holds {found}")
    if len(classes) > MAX_CLASSES:
        raise InputError(f"the labels name {len(classes)} classes; the limit is {MAX_CLASSES}")
    positive = (options.positive_class or (PERSON if PERSON in classes else classes[-1])).lower()
    if positive not in classes:
        raise InputError(f"there is no class {positive!r}; choose among {', '.join(classes)}")
    return positive


def _try(
    examples: Examples,
    folds: Sequence[Mask],
    calibrating: Mask,
    options: TrainingOptions,
    trial: Trial,
) -> Trial | InputError:
    """Cross-validate and calibrate a trial, or say why its settings do not suit the examples."""
    try:
        models = [fit_classifier(examples[~held], options, trial) for held in folds]
    except InputError as error:
        return error
    log_odds = np.empty(len(examples))
    for model, held in zip(models, folds, strict=True):
        log_odds[held] = model.log_odds(examples.features[held])
    truth = examples.labels == options.positive_class
    scale, offset = fit_calibration(
        log_odds[calibrating], truth[calibrating], examples.weights[calibrating]
    )

    posteriors = np.empty((len(examples), len(models[0].classes)))
    for model, held in zip(models, folds, strict=True):
        posteriors[held] = model.posteriors(
            examples.features[held], scale * log_odds[held] + offset
        )
    log_loss = class_log_loss(examples[calibrating], posteriors[calibrating], models[0].classes)
    return trial._replace(calibration=(scale, offset), log_loss=log_loss)
