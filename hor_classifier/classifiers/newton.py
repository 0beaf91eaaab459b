"""Penalised logistic and softmax regression by Newton's method (IRLS; Bishop 2006, 4.3.3).

The design matrix is built a block at a time and never held whole. A large problem starts from
the solution for a subsample, and a Hessian is reused for as long as it converges fast.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.checks import require
from hor_classifier.classifiers.contract import log_softmax
from hor_classifier.classifiers.training_set import TrainingSet

# Turns (n, d) features into (n, p) columns.
Basis = Callable[[Floats], Floats]

MAX_WEIGHTS = 4000
_MAX_STEPS = 200
# A fit ends when a step promises less than a share of the loss. On many rows, where passes cost
# time, the looser share still leaves an error far below that of sampling.
_EXACT, _LOOSE, _START = 1e-13, 1e-6, 1e-3
_MANY_ROWS = 50_000
_BLOCK_SIZE = 100_000  # Numbers in a block of the design: it stays in the processor's cache.
_THINNING = 11  # A prime, so that labels which repeat in a short cycle are all sampled.
_ROWS_PER_WEIGHT = 40  # A smaller subsample makes a poor start.
_FAST = 0.1  # A Hessian is kept while each step shrinks the decrement by this factor.


class _Point(NamedTuple):
    """The objective at `weights`, which is `(scores, 1 + p)` with the intercepts first."""

    weights: Floats
    loss: float
    gradient: Floats
    hessian: Floats
    fresh: bool  # Whether the Hessian was computed at these weights.


def fit_weights(examples: TrainingSet, basis: Basis, penalty: Floats) -> tuple[Floats, Floats]:
    """Minimise the log loss plus `penalty @ w**2 / 2`, with a penalty for each of `p` columns.

    Returns intercepts `(scores,)` and weights `(p, scores)`: one score for two classes, else `K`.
    """
    tolerance = _LOOSE if len(examples.X) > _MANY_ROWS else _EXACT
    weights, _ = _minimise(examples, basis, np.append(0.0, penalty), tolerance)
    return weights[:, 0].copy(), weights[:, 1:].T.copy()


def _minimise(
    examples: TrainingSet, basis: Basis, penalty: Floats, tolerance: float
) -> tuple[Floats, Floats]:
    evaluate = partial(_evaluate, examples, basis, penalty)
    point, previous = _start(examples, basis, penalty), np.inf
    # Without a penalty, separable classes have no minimum; the floor keeps their weights finite.
    floor = _EXACT * examples.weight.sum()
    for _ in range(_MAX_STEPS):
        enough = max(tolerance * point.loss, floor)
        step = _solve(point.hessian, point.gradient)
        decrement = float(np.vdot(step, point.gradient))
        if decrement <= enough:
            return point.weights - step, point.hessian
        slow = decrement > _FAST * previous
        trial = evaluate(point.weights - step, None if slow else point.hessian)
        if trial.loss > point.loss + enough and not point.fresh:
            point = evaluate(point.weights, None)
            continue
        while trial.loss > point.loss + enough:
            # No step can gain more than the whole loss.
            step *= min(0.25, point.loss / np.vdot(step, point.gradient))
            trial = evaluate(point.weights - step, point.hessian)
        point, previous = trial, decrement
    return point.weights, point.hessian


def _start(examples: TrainingSet, basis: Basis, penalty: Floats) -> _Point:
    """The solution for a subsample, if there is one that beats the class priors alone."""
    classes = len(examples.classes)
    weights = np.zeros((1 if classes == 2 else classes, len(penalty)))
    require(
        weights.size <= MAX_WEIGHTS,
        f"logistic regression fits at most {MAX_WEIGHTS} weights, not {weights.size}; "
        "use fewer features or a simpler basis",
    )
    totals = examples.class_weights()
    log_prior = np.log(totals / totals.sum())
    few = examples.rows(slice(None, None, _THINNING))
    if len(few.X) >= _ROWS_PER_WEIGHT * weights.size and few.class_weights().all():
        share = few.weight.sum() / totals.sum()
        few = few._replace(X=np.ascontiguousarray(few.X))
        guess, hessian = _minimise(few, basis, penalty * share, _START)
        point = _evaluate(examples, basis, penalty, guess, hessian / share)
        if point.loss < -totals @ log_prior:
            return point
    if examples.offset is None:
        weights[:, 0] = np.diff(log_prior) if classes == 2 else log_prior - log_prior.mean()
    return _evaluate(examples, basis, penalty, weights, None)


def _evaluate(
    examples: TrainingSet, basis: Basis, penalty: Floats, weights: Floats, hessian: Floats | None
) -> _Point:
    """One pass over the examples, which also computes the Hessian unless it is given."""
    gradient = penalty * weights
    loss = float(np.vdot(gradient, weights)) / 2
    fresh = hessian is None
    if hessian is None:
        hessian = np.diag(np.tile(penalty, len(weights)))
    rows = max(_BLOCK_SIZE // len(penalty), 512)
    for start in range(0, len(examples.X), rows):
        block = examples.rows(slice(start, start + rows))
        design = basis(block.X)
        scores = weights[:, 1:] @ design.T + weights[:, :1]
        if block.offset is not None:
            scores += block.offset
        losses, posterior, residual = _errors(scores, block)
        loss += float(losses @ block.weight)
        residual *= block.weight
        gradient[:, 0] += residual.sum(axis=1)
        gradient[:, 1:] += residual @ design
        if fresh:
            _add_curvature(hessian, design, posterior, block.weight)
    return _Point(weights, loss, gradient, hessian, fresh)


def _errors(scores: Floats, block: TrainingSet) -> tuple[Floats, Floats, Floats]:
    """For `(scores, n)` scores: each row's log loss, the posteriors, and those less the truth."""
    if len(scores) == 1:
        # Several times faster than np.logaddexp, and as safe from overflow.
        log_normaliser = np.maximum(scores, 0.0) + np.log(1.0 + np.exp(-abs(scores)))
        posterior = np.exp(scores - log_normaliser)
        return (log_normaliser - scores * block.target)[0], posterior, posterior - block.target
    log_posterior = log_softmax(scores.T).T
    truth = block.target == np.arange(len(scores))[:, None]
    posterior = np.exp(log_posterior)
    return -(log_posterior * truth).sum(axis=0), posterior, posterior - truth


def _add_curvature(hessian: Floats, design: Floats, posterior: Floats, weight: Floats) -> None:
    size = design.shape[1] + 1
    blocks = hessian.reshape(len(posterior), size, len(posterior), size)
    scaled = np.empty_like(design, shape=(len(design), size))
    for a, b in combinations_with_replacement(range(len(posterior)), 2):
        root = np.sqrt(weight * posterior[a] * (1 - posterior[a] if a == b else posterior[b]))
        scaled[:, 0] = root
        np.multiply(design, root[:, None], out=scaled[:, 1:])
        gram = scaled.T @ scaled
        if a == b:
            blocks[a, :, a] += gram
        else:
            blocks[a, :, b] -= gram
            blocks[b, :, a] -= gram


def _solve(hessian: Floats, gradient: Floats) -> Floats:
    """The Newton step, slightly damped: duplicate columns and softmax make a Hessian singular."""
    scale = np.sqrt(np.maximum(hessian.diagonal(), 1e-100))
    damped = hessian / np.outer(scale, scale) + 1e-12 * np.eye(len(scale))
    step: Floats = np.linalg.solve(damped, gradient.ravel() / scale) / scale
    return step.reshape(gradient.shape)
