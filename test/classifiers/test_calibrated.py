import numpy as np
import pytest

from hor_classifier.classifiers import create


@pytest.mark.parametrize(
    ("name", "settings"), [("knn", {"k": 1}), ("svm", {"C": 1e3, "gamma": 30})]
)
def test_memorised_noise_earns_no_confidence(name, settings):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(600, 3)), rng.random(600) < 0.5
    classifier = create(name, **settings).fit(X, y)
    assert np.mean((classifier.decision_function(X)[:, 0] > 0) == y) > 0.99
    assert abs(classifier.predict_proba(X) - 0.5).max() < 0.2


def test_least_squares_keeps_the_base_rate_of_a_large_lopsided_table(blobs):
    X, y = blobs(rows=200_000)
    keep = (y == 0) | (np.arange(len(y)) % 20 == 0)
    posteriors = create("least_squares").fit(X[keep], y[keep]).predict_proba(X[keep])
    assert posteriors[:, 1].mean() == pytest.approx(y[keep].mean(), rel=0.05)


@pytest.mark.parametrize("name", ["knn", "svm", "adaboost"])
def test_thinning_keeps_the_base_rate_and_bounds_the_model(name, blobs):
    X, y = blobs(rows=8000)
    keep = (y == 0) | (np.arange(8000) % 20 == 0)
    # The 200 rows kept are balanced, which would suggest a rate several times too high.
    classifier = create(name, max_examples=200).fit(X[keep], y[keep])
    assert classifier.predict_proba(X[keep])[:, 1].mean() == pytest.approx(y[keep].mean(), rel=0.35)
    assert max(np.size(value) for value in classifier.state().values()) <= 200 * 3
