"""Each classifier against its counterpart, on iris, wine and breast cancer."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import PolynomialFeatures, scale
from sklearn.svm import SVC

from hor_classifier.classifiers import create


def assert_same_posteriors(ours, theirs, X, y, their_X=None, tolerance=1e-6, **weights):
    their_X = X if their_X is None else their_X
    expected = theirs.fit(their_X, y, **weights).predict_proba(their_X)
    assert_allclose(ours.fit(X, y, **weights).predict_proba(X), expected, rtol=0, atol=tolerance)


def assert_same_decisions(ours, theirs, X, y):
    expected = theirs.fit(scale(X), y).decision_function(scale(X))
    assert_allclose(ours.fit(X, y).decision_function(X).squeeze(), expected, atol=1e-6)
    assert np.mean(ours.predict_proba(X).argmax(axis=1) == theirs.predict(scale(X))) > 0.95


def their_logistic(l2):
    return LogisticRegression(C=1 / l2, solver="newton-cg", tol=1e-11, max_iter=1000)


def weights_for(y):
    return np.random.default_rng(0).uniform(0.2, 3, len(y))


def test_naive_bayes(dataset):
    X, y = dataset
    theirs = GaussianNB(var_smoothing=0)
    assert_same_posteriors(create("naive_bayes"), theirs, X, y, sample_weight=weights_for(y))


def test_histogram_bayes_on_booleans(dataset):
    X, y = dataset
    ours = create("histogram_bayes", smoothing=0.5)
    assert_same_posteriors(ours, BernoulliNB(alpha=0.5), np.median(X, axis=0) < X, y)


def test_histogram_bayes_on_bins(dataset):
    X, y = dataset
    quintile = (X[:, :, None] > np.quantile(X, [0.2, 0.4, 0.6, 0.8], axis=0).T).sum(axis=2)
    assert_same_posteriors(create("histogram_bayes"), CategoricalNB(), quintile, y)


def test_lda(dataset):
    X, y = dataset
    assert_same_posteriors(create("lda"), LinearDiscriminantAnalysis("lsqr"), X, y, scale(X))


def test_qda(dataset):
    X, y = dataset
    theirs = QuadraticDiscriminantAnalysis(tol=0, store_covariance=True).fit(X, y)
    if not np.allclose(theirs.covariance_[0], np.cov(X[y == 0].T, bias=True), rtol=1e-6, atol=0):
        pytest.skip("this scikit-learn's QDA does not fit by maximum likelihood")
    assert_same_posteriors(create("qda"), theirs, X, y)


@pytest.mark.filterwarnings("ignore:.*[Ll]ine [Ss]earch")
@pytest.mark.parametrize("l2", [0.1, 10])
class TestLogistic:
    def test_in_own_units(self, dataset, l2):
        X, y = dataset
        X = scale(X) * np.linspace(0.2, 5, X.shape[1]) + 1
        ours = create("logistic", l2=l2)
        assert_same_posteriors(ours, their_logistic(l2), X, y, sample_weight=weights_for(y))

    def test_standardized(self, dataset, l2):
        X, y = dataset
        ours = create("logistic", l2=l2, standardize=True)
        assert_same_posteriors(ours, their_logistic(l2), X, y, scale(X))

    def test_quadratic(self, dataset, l2):
        X, y = dataset[0][:, :6], dataset[1]
        ours = create("logistic", basis="quadratic", l2=l2, standardize=True)
        monomials = PolynomialFeatures(include_bias=False).fit_transform(scale(X))
        assert_same_posteriors(ours, their_logistic(l2), X, y, monomials)

    def test_spline(self, dataset, l2):
        X, y = dataset
        ours = create("logistic", basis="spline", l2=l2).fit(X, y)
        ramps = [
            np.interp(column, knots[i : i + 2], [0, 1])
            for column, knots in zip(X.T, ours.knots_, strict=True)
            for i in np.flatnonzero(np.diff(knots))
        ]
        # The effects are rounded to four decimals.
        assert_same_posteriors(ours, their_logistic(l2), X, y, np.transpose(ramps), tolerance=2e-4)

    @pytest.mark.parametrize("classes", [2, 3])
    def test_enough_rows_for_a_warm_start(self, blobs, l2, classes):
        X, y = blobs(classes, rows=40_000)
        ours = create("logistic", l2=l2, standardize=True)
        assert_same_posteriors(ours, their_logistic(l2), X, y, scale(X))


def test_least_squares(dataset):
    X, y = dataset
    expected = RidgeClassifier(alpha=1e-10).fit(scale(X), y).decision_function(scale(X))
    decisions = create("least_squares").fit(X, y).decision_function(X)
    assert_allclose(decisions.squeeze(), expected, atol=1e-6)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_svm(dataset, kernel):
    theirs = OneVsRestClassifier(SVC(kernel=kernel, gamma="auto"))
    assert_same_decisions(create("svm", kernel=kernel), theirs, *dataset)


def test_knn(dataset):
    X, y = dataset
    queries = X * np.random.default_rng(0).normal(1, 0.1, X.shape)
    theirs = KNeighborsClassifier(5).fit(scale(X), y)
    log_shares = np.log(theirs.predict_proba((queries - X.mean(axis=0)) / X.std(axis=0)) + 0.1)
    expected = np.diff(log_shares) if y.max() == 1 else log_shares
    agree = np.isclose(create("knn").fit(X, y).decision_function(queries), expected).all(axis=1)
    assert agree.mean() > 0.98  # Iris has two equal rows, which here vote together.


def test_adaboost(dataset):
    X, y = dataset
    theirs = AdaBoostClassifier(n_estimators=20, random_state=0)
    if "algorithm" in theirs.get_params():
        theirs.set_params(algorithm="SAMME")
    decisions = create("adaboost", stumps=20).fit(X, y).decision_function(X)
    winners = decisions[:, 0] > 0 if y.max() == 1 else decisions.argmax(axis=1)
    assert_array_equal(winners, theirs.fit(scale(X), y).predict(scale(X)))
    # Versions of scikit-learn scale the vote differently.
    expected = theirs.decision_function(scale(X))
    assert np.corrcoef(decisions.ravel(), expected.ravel())[0, 1] == pytest.approx(1, abs=1e-9)
