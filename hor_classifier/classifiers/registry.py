"""Classifiers by name: the built-in ones, and those that other packages add."""

from __future__ import annotations

import inspect
from importlib import import_module
from typing import Any

from hor_classifier.classifiers.contract import Classifier, State
from hor_classifier.errors import InputError, ModelError

ENTRY_POINT = "hor_classifier.classifiers"

# Imported on first use, so that a robot loads only the one it runs.
_BUILT_IN = {
    "naive_bayes": ("gaussian", "NaiveBayes"),
    "logistic": ("logistic", "Logistic"),
}


def names() -> list[str]:
    """Every name that `create` accepts."""
    return [*_BUILT_IN, *sorted(_plug_ins().keys() - _BUILT_IN.keys())]


def create(name: str, /, **settings: Any) -> Classifier:
    """An unfitted classifier."""
    kind = _find(name)
    signature = inspect.signature(kind)
    try:
        signature.bind(**settings)
    except TypeError as error:
        known = ", ".join(signature.parameters) or "none"
        raise InputError(f"{name} {error}; its settings are: {known}") from None
    return kind(**settings)


def restore(name: str, state: State) -> Classifier:
    """The fitted classifier whose `state()` this is."""
    try:
        classifier = _find(name).from_state(state)
    except KeyError as error:
        raise ModelError(f"the state of {name} lacks {error}") from error
    except (ArithmeticError, IndexError, TypeError, ValueError) as error:
        raise ModelError(f"cannot restore {name}: {error}") from error
    if unknown := sorted(state.keys() - classifier.state().keys()):
        raise ModelError(f"unknown keys in the state of {name}: {', '.join(unknown)}")
    return classifier


def _find(name: str) -> type[Classifier]:
    if name in _BUILT_IN:
        module, attribute = _BUILT_IN[name]
        kind: type[Classifier] = getattr(import_module(f"{__package__}.{module}"), attribute)
        return kind
    plug_ins = _plug_ins()
    if name not in plug_ins:
        raise InputError(f"no classifier named {name!r} is installed; choose {', '.join(names())}")
    try:
        kind = plug_ins[name].load()
    except (ImportError, AttributeError) as error:
        raise InputError(f"the plug-in classifier {name!r} does not load: {error}") from error
    if issubclass(kind, Classifier):
        return kind
    # A plug-in need not inherit from the contract; it gains the derived methods here.
    return type(kind.__name__, (kind, Classifier), {})


def _plug_ins() -> dict[str, Any]:
    from importlib.metadata import entry_points  # Slow to import, and most robots never need it.

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT)}
