"""Fitting and prediction times against scikit-learn's, on one thread."""

from __future__ import annotations

import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.naive_bayes import GaussianNB
from threadpoolctl import threadpool_limits

from hor_classifier.arrays import Floats, Mask
from hor_classifier.classifiers import create
from hor_classifier.classifiers.logistic import Logistic

FEATURES = 30
LOSS_TOLERANCE = 1e-6  # On the mean penalised log loss.
SOLVERS = ("lbfgs", "newton-cholesky", "newton-cg", "liblinear")
RIVALS = {
    "naive_bayes": GaussianNB,
    "lda": LinearDiscriminantAnalysis,
    "qda": QuadraticDiscriminantAnalysis,
    "logistic": LogisticRegression,
}


class Race(NamedTuple):
    """Our processor time and scikit-learn's for one task, in seconds."""

    task: str
    ours: float
    theirs: float
    rival: str
    target: float

    @property
    def speedup(self) -> float:
        return self.theirs / self.ours


def measure() -> list[Race]:
    with threadpool_limits(1):
        fits = [_fit_race("independent", 0.0), _fit_race("correlated", 0.9)]
        return fits + [_predict_race(name) for name in RIVALS]


def _problem(rows: int, correlation: float) -> tuple[Floats, Mask]:
    """Labels drawn from a logistic model; columns `i` and `j` correlate by `correlation**|i-j|`."""
    rng = np.random.default_rng(0)
    covariance = correlation ** abs(np.arange(FEATURES) - np.arange(FEATURES)[:, None])
    X = rng.normal(size=(rows, FEATURES)) @ np.linalg.cholesky(covariance).T
    return X, rng.logistic(size=rows) < X @ rng.normal(scale=0.5, size=FEATURES)


def _fit_race(columns: str, correlation: float) -> Race:
    """Each solver runs at the loosest tolerance that reaches the least loss."""
    X, y = _problem(100_000, correlation)

    def loss(model: Any, weights: Floats) -> float:
        return float(log_loss(y, model.predict_proba(X)) + (weights**2).sum() / 2 / len(X))

    ours = Logistic().fit(X, y)
    best = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(X, y)
    enough = loss(best, best.coef_) + LOSS_TOLERANCE
    if loss(ours, ours.weights_) > enough:
        raise RuntimeError("the logistic fit did not reach scikit-learn's loss")
    fits = {"ours": partial(ours.fit, X, y)}
    for solver in SOLVERS:
        for tolerance in 10.0 ** -np.arange(2, 9):
            rival = LogisticRegression(solver=solver, tol=tolerance, max_iter=1000).fit(X, y)
            if loss(rival, rival.coef_) <= enough:
                fits[solver] = partial(rival.fit, X, y)
                break
    seconds = _best_times(fits, calls=1, rounds=7)
    our_time = seconds.pop("ours")
    fastest = min(seconds, key=seconds.__getitem__)
    task = f"Logistic fit, 100,000 x {FEATURES}, {columns} columns"
    return Race(task, our_time, seconds[fastest], fastest, target=2)


def _predict_race(name: str) -> Race:
    X, y = _problem(2000, 0.5)
    models = {"ours": create(name).fit(X, y), "theirs": RIVALS[name]().fit(X, y)}
    calls = {key: partial(model.predict_proba, X[:50]) for key, model in models.items()}
    seconds = _best_times(calls, calls=50, rounds=30)
    task = f"Posteriors of {name}, 50 x {FEATURES}"
    return Race(task, seconds["ours"], seconds["theirs"], RIVALS[name].__name__, target=5)


def _best_times(tasks: dict[str, Any], calls: int, rounds: int) -> dict[str, float]:
    """The least time a call. Tasks take turns, so that a busy spell slows them alike."""

    def once(task: Callable[[], object]) -> float:
        return timeit.timeit(task, timer=time.process_time, number=calls) / calls

    times = np.min([[once(task) for task in tasks.values()] for _ in range(rounds)], axis=0)
    return dict(zip(tasks, times.tolist(), strict=True))


if __name__ == "__main__":
    for race in measure():
        print(
            f"{race.task}: {race.ours * 1e3:.3f} ms against {race.theirs * 1e3:.3f} ms "
            f"({race.rival}), {race.speedup:.1f}x; target {race.target}x"
        )
