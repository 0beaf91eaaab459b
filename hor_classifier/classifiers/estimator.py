"""What the built-in classifiers share: checked input, Bayes' rule, and saving and restoring."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields
from numbers import Integral, Real
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.checks import checked_features, require
from hor_classifier.classifiers.contract import Classifier, State, log_odds_of, log_softmax
from hor_classifier.classifiers.training_set import TrainingSet, checked_training_set
from hor_classifier.errors import InputError

Self = TypeVar("Self", bound="Estimator")

_SETTING_TYPES: dict[type, type] = {bool: bool, int: Integral, float: Real, str: str}
_MAX_STORED = 1e120  # Above the square of any feature, yet far from overflow.
_BLOCK_ROWS = 512
_AGAINST_AND_FOR = np.array([1.0, -1.0])


@dataclass(eq=False)
class Estimator(Classifier):
    """A dataclass of settings, whose `_fit` sets the array `name_` for each name in `axes()`.

    The axis `score` has one entry for two classes, the log-odds of the second, and else `K`.
    """

    def __post_init__(self) -> None:
        for setting in fields(self):
            value = getattr(self, setting.name)
            kind: type = type(setting.default)
            if kind is int and isinstance(value, float) and value.is_integer():
                value = int(value)
            require(
                isinstance(value, _SETTING_TYPES[kind]),
                f"{setting.name} must be of type {kind.__name__}, not {value!r}",
            )
            setattr(self, setting.name, kind(value))
        self._check_settings()
        self._width = 0

    def _check_settings(self) -> None:
        """Raise InputError for a setting out of range."""

    @abstractmethod
    def _fit(self, examples: TrainingSet) -> None: ...

    def _prepare(self) -> None:
        """Check the fitted arrays' values, and derive from them what `_scores` needs."""

    @abstractmethod
    def _scores(self, X: Floats) -> Floats:
        """Log-posteriors up to a constant for each row, or one column of log-odds."""

    def fit(self: Self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        examples = checked_training_set(X, y, sample_weight)
        self.classes_ = examples.classes
        self._fit(examples)
        self._prepare()
        self._width = examples.X.shape[1]
        return self

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        features = checked_features(X)
        if features.shape[1] != self._width:
            require(self._width, "the classifier has not been fitted")
            raise InputError(
                f"the classifier takes {self._width} features, not {features.shape[1]}"
            )
        scores = in_blocks(self._scores, features)
        if scores.shape[1] > 1:
            return log_softmax(scores)
        log_posteriors: Floats = -np.logaddexp(0.0, scores * _AGAINST_AND_FOR)
        return log_posteriors

    def log_odds(self, X: Floats, class_index: int) -> Floats:
        scores = in_blocks(self._scores, X)
        if scores.shape[1] > 1:
            return log_odds_of(scores, class_index)
        return scores[:, 0] if class_index else -scores[:, 0]

    def state(self) -> State:
        arrays = {name: getattr(self, f"{name}_") for name in self.axes()}
        return {**asdict(self), "classes": self.classes_, **arrays}

    @classmethod
    def from_state(cls: type[Self], state: State) -> Self:
        """Rebuild a fitted classifier; raises KeyError or ValueError for a damaged state."""
        self = cls(**{setting.name: state[setting.name] for setting in fields(cls)})
        self.classes_ = np.asarray(state["classes"])
        count = len(self.classes_)
        require(
            count >= 2 and np.array_equal(self.classes_, np.unique(self.classes_)),
            "classes must be two or more, distinct and sorted",
        )
        sizes = {"class": count, "score": 1 if count == 2 else count}
        for name, axes in self.axes().items():
            setattr(self, f"{name}_", _checked_array(name, state[name], axes.split(), sizes))
        with np.errstate(over="raise", divide="raise", invalid="raise"):
            self._prepare()
        self._width = sizes["feature"]
        return self


def in_blocks(function: Callable[[Floats], Floats], X: Floats) -> Floats:
    """Apply a function of rows a block at a time, which bounds the memory that it takes."""
    if len(X) <= _BLOCK_ROWS:
        return function(X)
    return np.vstack([function(X[i : i + _BLOCK_ROWS]) for i in range(0, len(X), _BLOCK_ROWS)])


def _checked_array(name: str, value: ArrayLike, axes: list[str], sizes: dict[str, int]) -> Floats:
    """`value` as finite numbers whose axes agree with `sizes`, to which new axes are added."""
    array = np.asarray(value)
    require(
        array.dtype.kind in "iuf" and (abs(array) < _MAX_STORED).all(),
        f"{name} must be finite numbers",
    )
    require(array.ndim == len(axes) and array.size, f"{name} must have the axes {axes}")
    for axis, size in zip(axes, array.shape, strict=True):
        expected = sizes.setdefault(axis, size)
        require(size == expected, f"the {axis} axis of {name} has {size} entries, not {expected}")
    return array.astype(float)
