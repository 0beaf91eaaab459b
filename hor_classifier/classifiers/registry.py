"""Classifiers by name: the built-in ones, and those that other packages add.

Each is imported on first use, so that a robot loads only the one it runs.
"""

from __future__ import annotations

import inspect
from importlib import import_module
from typing import Any

from hor_classifier.classifiers.contract import Classifier, State
from hor_classifier.errors import InputError, ModelError

_BUILT_IN = {
    "naive_bayes": ("gaussian", "NaiveBayes"),
    "histogram_bayes": ("histogram", "HistogramBayes"),
    "lda": ("gaussian", "LinearDiscriminant"),
    "qda": ("gaussian", "QuadraticDiscriminant"),
    "logistic": ("logistic", "Logistic"),
    "least_squares": ("least_squares", "LeastSquares"),
    "svm": ("svm", "SupportVectorMachine"),
    "knn": ("knn", "NearestNeighbours"),
    "adaboost": ("adaboost", "AdaBoost"),
}


def names() -> list[str]:
    """Every name that `create` accepts."""
    from hor_classifier.classifiers.plug_in import installed

    return [*_BUILT_IN, *sorted(installed().keys() - _BUILT_IN.keys())]


def create(name: str, /, **settings: Any) -> Classifier:
    """An unfitted classifier."""
    kind = _find(name)
    signature = inspect.signature(kind)
    try:
        signature.bind(**settings)
    except TypeError as error:
        known = ", ".join(signature.parameters) or "none"
        raise InputError(f"{name} {error}; its settings are: {known}") from None
    return _completed(name, kind(**settings))


def restore(name: str, state: State) -> Classifier:
    """The fitted classifier whose `state()` this is."""
    try:
        classifier = _completed(name, _find(name).from_state(state))
        unknown = sorted(state.keys() - classifier.state().keys())
    except KeyError as error:
        raise ModelError(f"the state of {name} lacks {error}") from error
    except Exception as error:  # A plug-in may fail in any way on a damaged state.
        raise ModelError(f"cannot restore {name}: {error}") from error
    if unknown:
        raise ModelError(f"unknown keys in the state of {name}: {', '.join(unknown)}")
    return classifier


def _find(name: str) -> Any:
    if name in _BUILT_IN:
        module, attribute = _BUILT_IN[name]
        return getattr(import_module(f"{__package__}.{module}"), attribute)
    from hor_classifier.classifiers.plug_in import installed

    if not (entry := installed().get(name)):
        raise InputError(
            f"no classifier named {name!r} is installed; choose from {', '.join(names())}"
        )
    try:
        return entry.load()
    except (ImportError, AttributeError) as error:
        raise InputError(f"the plug-in classifier {name!r} does not load: {error}") from error


def _completed(name: str, classifier: Classifier) -> Classifier:
    if name in _BUILT_IN:
        return classifier
    from hor_classifier.classifiers.plug_in import PlugIn

    return PlugIn(classifier)
