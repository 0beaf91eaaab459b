import numpy as np
import pytest
from numpy.testing import assert_allclose

from hor_classifier import InputError
from hor_classifier.classifiers import create


@pytest.mark.parametrize(("classes", "first", "second"), [(2, 1, 0), (2, 0, 1), (3, 2, 1)])
@pytest.mark.parametrize(
    ("name", "settings", "curved"),
    [
        ("naive_bayes", {}, True),
        ("qda", {}, True),
        ("logistic", {"basis": "quadratic", "standardize": True}, True),
        ("lda", {}, False),
        ("logistic", {"standardize": True}, False),
        ("least_squares", {}, False),
        ("svm", {"kernel": "linear"}, False),
    ],
)
def test_boundary_gives_the_log_odds_in_own_units(
    blobs, name, settings, curved, classes, first, second
):
    X, y = blobs(classes)
    classifier = create(name, **settings).fit(X, y)
    constant, linear, quadratic = classifier.boundary(first, second)
    log_posteriors = classifier.predict_log_proba(X)
    expected = log_posteriors[:, first] - log_posteriors[:, second]
    assert_allclose(constant + X @ linear + np.sum(X @ quadratic * X, axis=1), expected, atol=1e-9)
    assert quadratic.any() == curved


@pytest.mark.parametrize(("name", "settings"), [("logistic", {"basis": "spline"}), ("svm", {})])
def test_other_boundaries_have_no_coefficients(blobs, name, settings):
    with pytest.raises(InputError, match="coefficients"):
        create(name, **settings).fit(*blobs()).boundary()
