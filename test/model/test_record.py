import dataclasses
import re
from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from hor_classifier import InputError, Model, ModelError
from hor_classifier.classifiers import create
from hor_classifier.model import SHIPPED
from hor_classifier.model.parameter_file import read_parameters
from hor_classifier.perception.settings import Grouping, Segmentation
from hor_classifier.perception.tracking.settings import Tracking

STORED = sorted(Path(__file__).parents[1].glob("format_*/*.yaml"))
X = np.random.default_rng(0).normal(size=(90, 2)) + np.repeat([[0, 0], [2, 0], [0, 2]], 30, axis=0)


@pytest.fixture(scope="module")
def model():
    classifier = create("logistic", basis="spline", knot_count=3).fit(X, np.arange(90) < 30)
    return Model(
        "logistic",
        classifier,
        ("range", "width"),
        ("non_person", "person"),
        "person",
        prior=0.25,
        calibration=(1.5, -1.0),
        segmentation=Segmentation(),
        grouping=Grouping(),
        tracking=Tracking(),
        training={"seed": 3, "bags": ["a.bag", "b.bag"], "ap": 1e-05, "simulated": True},
    )


@pytest.fixture
def path(model, tmp_path):
    model.save(tmp_path / "model.yaml")
    return tmp_path / "model.yaml"


def test_a_saved_model_loads_the_same(model, path):
    loaded, text = Model.load(path), path.read_text()
    assert_array_equal(loaded.log_odds(X), model.log_odds(X))
    assert {**vars(loaded), "classifier": None} == {**vars(model), "classifier": None}
    loaded.save(path)
    assert path.read_text() == text


def test_each_row_of_a_spline_is_named_and_short(path):
    assert len(re.findall(r"^ +(-?\d\.\d{1,5}, +){3}# width$", path.read_text(), re.MULTILINE)) == 2


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_models_load_by_name(name):
    model = Model.load(name)
    assert model.classes == ("non_person", "person")
    assert len(model.training["fingerprints"]) == len(model.training["inputs"])


def test_log_odds_are_calibrated_and_for_the_positive_class(model):
    raw = model.classifier.log_odds(X, 1)
    assert_allclose(model.log_odds(X), 1.5 * raw - 1)
    assert_allclose(
        dataclasses.replace(model, positive_class="non_person").log_odds(X), -1.5 * raw - 1
    )


@pytest.mark.parametrize("classes", [2, 3])
def test_a_shift_of_the_log_odds_reweights_the_posteriors_by_bayes_rule(classes):
    classifier = create("lda").fit(X, np.arange(90) // 30 % classes)
    model = Model("lda", classifier, ("u", "v"), tuple("abc"[:classes]), "b", 1 / 3)
    expected = classifier.predict_proba(X) * [1, 4, 1][:classes]
    expected /= expected.sum(axis=1, keepdims=True)
    assert_allclose(model.posteriors(X, model.log_odds(X) + np.log(4)), expected)


def test_a_file_cut_at_any_byte_is_refused(path):
    whole = path.read_bytes()
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        with pytest.raises(ModelError, match=r"model\.yaml"):
            Model.load(path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format_version: 2", "format_version: 3\n      novelty: 1", "version 3.*update"),
        ("/**", "hor_classifier", r"under '/\*\*'"),
        ("    model:", "    min_probability: 0.3\n    model:", "unknown keys: min_probability"),
        ("prior: 0.25", "prior: 0.25\n      prior: 0.5", "given twice"),
        ("prior: 0.25", "prior: 0.25\n      training.seed: 4", "given twice"),
        ("prior: 0.25", "prior: 0,25", "model.prior must be of type float, not '0,25'"),
        ("prior: 0.25", "prior: 1", "between 0 and 1"),
        ("prior: 0.25", "prior:", "model.prior must be a number"),
        ("prior: 0.25", "Prior: 0.25", "model.prior is missing; is model.Prior meant"),
        ("[1.5, -1.0]", "[1.5, .nan]", "calibration"),
        ("[1.5, -1.0]", "[[1.5], [-1.0]]", "flat list"),
        ('["range", "width"]', '["range"]', "takes 2 features, not 1"),
        ('["range", "width"]', '["range", "range"]', "distinct"),
        ('["range", "width"]', '["range", "colour"]', "no feature named colour"),
        ('["non_person", "person"]', '["a", "b", "person"]', "posterior for each"),
        ('positive_class: "person"', 'positive_class: "cat"', "'cat' is not in"),
        ('"logistic"', '"qda"', "state of qda lacks"),
        ("knots: [2, 3]", "knots: [2, 4]", "knots has 6 values, but its shape needs 8"),
        ("knots: [2, 3]", "knots: [3, 2]", "knots must rise|axis of effects"),
        ("l2: 1.0", "l2: 1.0\n        mean: [1.0]", "unknown keys in the state of logistic: mean"),
        ("segmentation:", "segmentation:\n        colour: 1.0", "model.segmentation.colour"),
    ],
)
def test_a_mismatched_file_is_refused_with_its_cause(path, old, new, cause):
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(ModelError, match=cause):
        Model.load(path)


def test_a_missing_file_is_refused(tmp_path):
    for name in tmp_path / "absent.yaml", tmp_path, "defualt", "", "a\0b", "x" * 5000:
        with pytest.raises(ModelError):
            Model.load(name)


def test_two_models_merged_are_refused_even_if_their_keys_match(model, path):
    first = read_parameters(path)
    dataclasses.replace(model, prior=0.5).save(path)
    with pytest.raises(ModelError, match="two models"):
        Model.from_parameters(first | read_parameters(path))


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: ("\ufeff" + text.replace("\n", "\r\n") + "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: f"# Notes\n---\n{text}\n\n".replace("\n", "  \n\n").encode(),
        lambda text: re.sub(r"(\d)\.0\b", r"\1", text).encode(),
        lambda text: text.replace("0.25", "25e-2").replace('"', "").encode(),
        lambda text: text.replace(": 3\n", ": 3.0\n").replace(": 1\n", ": 1.0\n").encode(),
        lambda text: yaml.safe_dump(yaml.safe_load(text)).encode(),
    ],
    ids=["windows", "utf-16", "spaced", "1 for 1.0", "typed", "1.0 for 1", "sorted"],
)
def test_files_as_people_save_them(model, path, resave):
    path.write_bytes(resave(path.read_text()))
    loaded = Model.load(path)
    assert_array_equal(loaded.log_odds(X), model.log_odds(X))
    assert (loaded.prior, loaded.tracking) == (model.prior, model.tracking)


def test_a_failed_save_spoils_nothing(model, path):
    before = path.read_bytes()
    for change in {"training": {"nested": [[1]]}}, {"classifier_name": "lda"}:
        with pytest.raises(InputError):
            dataclasses.replace(model, **change).save(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def assert_refused_or_sound(load):
    try:
        loaded = load()
    except ModelError:
        return
    features = np.resize(X, (9, len(loaded.feature_names)))
    assert_allclose(loaded.posteriors(features, loaded.log_odds(features)).sum(axis=1), 1)


SCALARS = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | st.binary()
)


@pytest.mark.filterwarnings("error")
def test_damaged_values_give_only_the_model_error(path):
    files = [read_parameters(file) for file in (path, *STORED)]

    @settings(max_examples=600)
    @given(st.data(), SCALARS | st.lists(SCALARS | st.lists(st.floats()), max_size=4))
    def check(data, junk):
        parameters = dict(files[data.draw(st.integers(0, len(files) - 1))])
        key = data.draw(st.sampled_from(sorted(parameters)))
        if isinstance(value := parameters[key], list) and not isinstance(junk, list):
            index = data.draw(st.integers(0, len(value) - 1))
            junk = [*value[:index], junk, *value[index + 1 :]]
        assert_refused_or_sound(lambda: Model.from_parameters({**parameters, key: junk}))

    check()


@pytest.mark.filterwarnings("error")
def test_damaged_bytes_give_only_the_model_error(path):
    whole = path.read_bytes()
    syntax = st.text("-:[]{},&*!?#<=e.019 \n\"'~", max_size=4).map(str.encode)

    @settings(max_examples=300)
    @given(st.integers(0, len(whole)), st.integers(0, 40), syntax | st.binary(max_size=4))
    def check(start, lost, junk):
        path.write_bytes(whole[:start] + junk + whole[start + lost :])
        assert_refused_or_sound(lambda: Model.load(path))

    check()


def test_the_manual_lists_the_keys_that_are_written(path):
    page = (Path(__file__).parents[2] / "docs" / "model-file.md").read_text()
    table = page.partition("## Keys")[2].partition("\n## ")[0]
    written = {re.sub(r"[0-9a-f]{8}$", "ID", name.split(".")[1]) for name in read_parameters(path)}
    assert set(re.findall(r"^\| `(\w+)", table, re.MULTILINE)) == written
