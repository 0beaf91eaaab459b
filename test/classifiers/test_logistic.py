import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from hor_classifier import InputError
from hor_classifier.classifiers import create


def spline(**settings):
    return create("logistic", basis="spline", **settings)


def test_a_spline_is_its_table_and_is_flat_beyond_it(blobs):
    X, y = blobs()
    model = spline().fit(X, y)
    queries = np.vstack([X, X * 1e9, X * -1e9])
    curves = zip(queries.T, model.knots_, model.effects_[:, 0], strict=True)
    expected = model.intercept_ + sum(np.interp(*curve) for curve in curves)
    assert_allclose(model.log_odds(queries, 1), expected, atol=1e-10)


def test_tied_features_get_useful_knots():
    rng = np.random.default_rng(0)
    y = rng.random(5000) < 0.5
    mostly_zero = np.where(rng.random(5000) < 0.97, 0.0, rng.uniform(1, 2, 5000))
    noisy_one = 1 + rng.integers(3, size=5000) * 2e-16
    knots = (
        spline().fit(np.column_stack([mostly_zero, rng.random(5000) < 0.002, noisy_one]), y).knots_
    )
    assert knots[0, 0] == 0
    assert len(set(knots[0])) >= 6
    assert_array_equal(knots[1], [0, 1, 1, 1, 1, 1, 1])
    assert_array_equal(knots[2], np.ones(7))


def test_a_rare_narrow_class_gets_knots():
    x = np.random.default_rng(0).uniform(0, 10, (20_000, 1))
    model = spline().fit(x, abs(x[:, 0] - 3) < 0.05)
    assert_allclose(model.predict_proba([[1.0], [3.0], [7.0]])[:, 1], [0, 1, 0], atol=0.15)


@pytest.mark.parametrize("basis", ["linear", "quadratic", "spline"])
def test_units_and_origins_do_not_matter_once_standardized(blobs, basis):
    X, y = blobs()
    moved = X * [1e-6, 1e3, 1.0] + [0.0, 0.0, 1e8]
    model = create("logistic", basis=basis, standardize=True)
    tolerance = 5e-3 if basis == "spline" else 1e-6  # Its knots are rounded.
    expected = model.fit(X, y).predict_proba(X)
    assert_allclose(model.fit(moved, y).predict_proba(moved), expected, atol=tolerance)


def test_a_column_that_the_warm_start_never_sees():
    rng = np.random.default_rng(0)
    y, rare = rng.random(5500) < 0.3, np.arange(5500) % 110 == 1
    y[rare] = np.arange(50) < 45
    model = create("logistic", l2=0).fit(rare[:, None], y)
    assert_allclose(model.predict_proba([[0], [1]])[:, 1], [y[~rare].mean(), 0.9], atol=1e-7)


def test_a_spline_never_holds_its_whole_design():
    X = np.random.default_rng(0).normal(size=(100_000, 10))
    tracemalloc.start()
    spline().fit(X, X[:, 0] * X[:, 1] > 0).log_odds(X, 1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2 * X.nbytes


def test_too_many_weights_are_refused():
    with pytest.raises(InputError, match="at most 4000 weights"):
        create("logistic", basis="quadratic").fit(np.eye(2, 100), [0, 1])
