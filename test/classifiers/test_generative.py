import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from hor_classifier.classifiers import create


@pytest.mark.parametrize("name", ["naive_bayes", "lda", "qda", "histogram_bayes"])
def test_samples_teach_the_same_model(name, blobs):
    X, y = blobs(3, rows=2000)
    X[:, 0] += 3 * X[:, 1] * y  # Correlated, and differently in each class.
    X = X.round() if name == "histogram_bayes" else X
    teacher = create(name).fit(X, np.array(["a", "b", "b2"])[y], 1 + y)
    drawn, labels = teacher.sample(100_000, seed=1)
    pupil = create(name).fit(drawn, labels)
    assert_allclose(pupil.prior_, teacher.prior_, atol=0.01)
    assert abs(pupil.predict_proba(drawn) - teacher.predict_proba(drawn)).mean() < 0.01
    assert_array_equal(teacher.sample(5, seed=2)[0], teacher.sample(5, seed=2)[0])


def test_samples_of_booleans_are_booleans():
    X, y = [[True], [True], [False], [False]], [0, 0, 0, 1]
    drawn, labels = create("histogram_bayes").fit(X, y).sample(20_000, seed=0)
    assert set(drawn.ravel()) == {0, 1}
    assert drawn[labels == 0].mean() == pytest.approx((2 + 1) / (3 + 2), abs=0.02)


def test_naive_bayes_with_shared_variances_has_the_logistic_form(blobs):
    X, y = blobs()
    mean_0, mean_1 = X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)
    variance = np.mean((X - np.where(y[:, None], mean_1, mean_0)) ** 2, axis=0)
    weights = (mean_1 - mean_0) / variance
    intercept = np.log(y.mean() / (1 - y.mean())) + np.sum((mean_0**2 - mean_1**2) / variance) / 2

    bayes = create("naive_bayes", shared_variance=True).fit(X, y)
    assert_allclose(bayes.predict_proba(X)[:, 1], 1 / (1 + np.exp(-X @ weights - intercept)))
    assert_allclose(bayes.boundary().linear, weights)
    assert bayes.boundary().constant == pytest.approx(intercept)
    assert not bayes.boundary().quadratic.any()


def test_full_shrinkage_makes_lda_naive(blobs):
    X, y = blobs(3)
    naive = create("naive_bayes", shared_variance=True).fit(X, y)
    assert_allclose(create("lda", shrinkage=1).fit(X, y).predict_proba(X), naive.predict_proba(X))
