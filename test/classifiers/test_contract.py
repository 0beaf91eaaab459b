"""What every registered classifier must do."""

import pickle

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal

from hor_classifier import InputError, Model
from hor_classifier.classifiers import create, restore
from hor_classifier.classifiers.plug_in import PlugIn

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture
def classifier(variant):
    return create(variant[0], **variant[1])


@pytest.fixture
def built_in(classifier):
    if isinstance(classifier, PlugIn):
        pytest.skip("a plug-in need not check its own input and state")
    return classifier


def assert_posteriors(posteriors):
    assert ((posteriors >= 0) & (posteriors <= 1)).all()
    assert_allclose(posteriors.sum(axis=1), 1)


@pytest.mark.parametrize("classes", [2, 3])
def test_learns_calibrated_posteriors_in_sorted_order(classifier, blobs, classes):
    names = np.array(["wall", "person", "chair"])
    X, y = blobs(classes, rows=600)
    assert classifier.fit(X, names[y]) is classifier
    assert list(classifier.classes_) == sorted(names[:classes])
    X, y = blobs(classes, rows=2000, seed=1)
    posteriors = classifier.predict_proba(X)
    assert_posteriors(posteriors)
    accuracy = np.mean(classifier.classes_[posteriors.argmax(axis=1)] == names[y])
    assert accuracy > 0.8
    assert posteriors.max(axis=1).mean() == pytest.approx(accuracy, abs=0.05)


@pytest.mark.parametrize("classes", [2, 3])
def test_outputs_agree_whatever_the_batch(classifier, blobs, classes):
    X, y = blobs(classes)
    posteriors = classifier.fit(X, y).predict_proba(X)
    assert_allclose(np.exp(classifier.predict_log_proba(X)), posteriors)
    assert_allclose(classifier.predict_proba(np.tile(X[::-1], (4, 1)))[::-1][:300], posteriors)
    assert_allclose(classifier.predict_proba(X[7:8].tolist()), posteriors[7:8])
    assert classifier.predict_proba(X[:0]).shape == (0, classes)
    assert classifier.log_odds(X[:0], 1).shape == (0,)
    for k in range(classes):
        assert_allclose(1 / (1 + np.exp(-classifier.log_odds(X, k))), posteriors[:, k], atol=1e-12)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_saved_copy_gives_the_same_posteriors(variant, classifier, blobs, classes, tmp_path):
    X, y = blobs(classes)
    posteriors = classifier.fit(X, y).predict_proba(X)
    model = Model(variant[0], classifier, tuple("uvw"), tuple("abc"[:classes]), "a", 0.5)
    model.save(tmp_path / "model.yaml")
    for twin in (
        Model.load(tmp_path / "model.yaml").classifier,
        pickle.loads(pickle.dumps(classifier)),
    ):
        assert_array_equal(twin.classes_, classifier.classes_)
        assert_allclose(twin.predict_proba(X), posteriors, rtol=0, atol=1e-13)


def test_a_state_with_any_part_missing_or_spoilt_is_refused(variant, built_in, blobs):
    state = built_in.fit(*blobs(3)).state()
    spoilt = [{**state, "extra": 1}]
    for key, value in state.items():
        spoilt.append({k: v for k, v in state.items() if k != key})
        if isinstance(value, np.ndarray):
            spoilt += [{**state, key: bad} for bad in (value[:-1], value[None], value * np.nan)]
    for bad in spoilt:
        with pytest.raises(InputError):
            restore(variant[0], bad).predict_proba(np.zeros((1, 3)))


def test_fit_is_repeatable_and_leaves_its_input_alone(classifier, blobs):
    X, y = blobs()
    X.flags.writeable = y.flags.writeable = False
    first = classifier.fit(X, y).predict_proba(X)
    classifier.fit(*blobs(3, seed=1))
    assert_array_equal(classifier.fit(X, y).predict_proba(X), first)


def test_weights_count(classifier, blobs):
    X, y = blobs()
    plain = classifier.fit(X, y).predict_proba(X)
    ignored = classifier.fit(np.vstack([X, X]), np.append(y, 1 - y), np.repeat([1, 0], len(y)))
    assert_allclose(ignored.predict_proba(X), plain)
    tilted = classifier.fit(X, y, np.where(y, 5, 1)).predict_proba(X)
    assert tilted[:, 1].mean() > plain[:, 1].mean() + 0.02


def test_separable_data_with_constant_and_duplicate_columns(classifier):
    x = np.append(np.linspace(0, 1, 30), np.linspace(2, 3, 30))
    X, y = np.column_stack([x, x, np.full(60, 0.1), np.zeros(60)]), x > 1.5
    log_posteriors = classifier.fit(X, y).predict_log_proba(X)
    assert np.isfinite(log_posteriors).all()
    assert (np.exp(log_posteriors[np.arange(60), y.astype(int)]) > 0.6).all()


def test_one_example_of_a_class(classifier):
    X = [[0.0], [0.2], [0.4], [5.0]]
    assert_posteriors(classifier.fit(X, [0, 0, 0, 1]).predict_proba(X))


def test_any_finite_features_give_posteriors(classifier, blobs):
    classifier.fit(*blobs(3))

    @settings(
        max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @given(
        arrays(
            np.float32, (4, 3), elements=st.floats(width=32, allow_nan=False, allow_infinity=False)
        )
    )
    def check(X):
        assert_posteriors(classifier.predict_proba(X))
        assert np.isfinite(classifier.log_odds(X.astype(float), 0)).all()

    check()


def test_bad_input_is_refused_with_its_cause(built_in, blobs):
    X, y = blobs()
    holed = X.copy()
    holed[5, 2] = np.nan
    with pytest.raises(InputError, match="not been fitted"):
        built_in.predict_proba(X)
    for arguments, cause in [
        ((holed, y), "row 5, column 2 is nan"),
        ((X[:0], y[:0]), "no examples"),
        ((X[:, 0], y), "shape"),
        ((X, y[1:]), "300 labels"),
        ((X, y * 0), "found 1"),
        ((X, np.where(y, 1, np.nan)), "label is NaN"),
        ((X, y, y - 0.5), "not negative"),
        (([["a"]], [0]), "numbers"),
    ]:
        with pytest.raises(InputError, match=cause):
            built_in.fit(*arguments)
    built_in.fit(X, y)
    for features, cause in [(holed, "nan"), (X + np.inf, "inf"), (X[:, :1], "3 features, not 1")]:
        with pytest.raises(InputError, match=cause):
            built_in.predict_proba(features)


def test_every_choice_in_the_search_grid_fits(variant, classifier, blobs):
    X, y = blobs(rows=60)
    for choice in classifier.search_grid:
        assert_posteriors(create(variant[0], **variant[1] | choice).fit(X, y).predict_proba(X))
