from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from sklearn.datasets import load_wine

from hor_classifier import Detector, InputError, Model
from hor_classifier.learning.dataset import streams
from hor_classifier.learning.dataset.examples import Examples, Source
from hor_classifier.learning.dataset.synthetic import NON_PERSON_WEIGHT
from hor_classifier.learning.evaluation import evaluate
from hor_classifier.learning.training.fitting import fit_model
from hor_classifier.learning.training.trainer import TrainingOptions, blend, train
from hor_classifier.perception.features.extractor import TEXTBOOK_FEATURES, FeatureExtractor
from hor_classifier.recordings import Recording, read_frames, read_scans

QUICK = TrainingOptions(settings={"basis": "spline", "l2": 3}, simulate=False)


def test_one_bag_with_people_and_one_without_give_a_working_model(people_bag, empty_bag, tmp_path):
    trained = train([Recording(people_bag), Recording(empty_bag, background=True)], QUICK)
    trained.model.save(tmp_path / "model.yaml")
    model = Model.load(tmp_path / "model.yaml")

    assert model.tracking
    assert model.feature_names == Model.load().feature_names
    assert model.training["inputs"] == ["people", "empty"]
    assert model.training["people_average_precision"] > 0.5
    assert "people, the shipped default" in trained.summary()
    assert evaluate([Recording(people_bag)], model).scores("people")["average_precision"] > 0.8


def test_a_background_alone_is_enough(empty_bag, people_bag, little_simulation):
    trained = train([Recording(empty_bag, background=True)], replace(QUICK, simulate=True))
    assert [each.name for each in trained.held_out] == ["your recordings", "simulated people"]
    scores = evaluate([Recording(people_bag)], trained.model).scores("people")
    assert scores["average_precision"] > 0.5


def test_a_new_model_is_calibrated_on_real_rows_and_not_on_simulated_ones(make_examples):
    rng = np.random.default_rng(0)

    def rows(recording, slope):
        x = rng.normal(size=(3000, 1))
        is_person = rng.logistic(size=3000) < slope * x[:, 0]
        return make_examples(np.where(is_person, "person", "non_person"), recording, x)

    blurred, clear = rows(1, slope=1), rows(2, slope=4)
    options = TrainingOptions(settings={"basis": "linear"})
    model, _ = fit_model(Examples.join([blurred, clear]), options, [Source("real", "2")])
    assert model.log_odds(np.ones((1, 1))) == pytest.approx(4, abs=0.4)


def test_no_held_out_scan_is_simulated_into_the_training_data(empty_bag, little_simulation):
    train([Recording(empty_bag, background=True)], replace(QUICK, simulate=True))
    *for_fits, tested = (
        {f.scan.stamp_ns for frames in call for f in frames()} for call in little_simulation
    )
    fitted = set().union(*for_fits)
    assert not fitted & tested
    assert (len(fitted), len(tested)) == pytest.approx((160, 40), abs=20)


def test_the_same_inputs_give_the_same_file(people_bag, little_simulation, tmp_path):
    for name in "ab":
        options = replace(QUICK, features=("textbook",), simulate=True)
        train([Recording(people_bag)], options).model.save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert str(people_bag.parent) not in (tmp_path / "a").read_text()


def test_textbook_features_give_a_model_without_history(people_bag):
    options = TrainingOptions("naive_bayes", features=("textbook",), simulate=False)
    trained = train([Recording(people_bag)], options)
    model = trained.model
    assert model.feature_names == TEXTBOOK_FEATURES
    assert model.grouping
    assert not model.tracking
    assert trained.verdict.startswith("Keep the shipped default")
    assert trained.verdict in trained.summary()


def test_recorded_features_give_a_model_for_features(people_bag, monkeypatch):
    def recorded_features(recording):
        extractor = FeatureExtractor(Model.load().segmentation, TEXTBOOK_FEATURES)
        return [replace(f, scan=extractor.observe(f.scan)[0]) for f in read_frames(recording)]

    monkeypatch.setattr(streams, "read_frames", recorded_features)
    detector = Detector(train([Recording(people_bag)], replace(QUICK, simulate=True)).model)

    assert detector.model.feature_names == TEXTBOOK_FEATURES
    assert evaluate([Recording(people_bag)], detector.model).scores("people")["recall"] > 0.3
    with pytest.raises(InputError, match="cannot read scans"):
        detector.detect(next(read_scans(people_bag)))


def test_a_table_of_three_classes_sorted_by_class(write_table):
    wine = load_wine()
    columns = {f"f{index}": column for index, column in enumerate(wine.data.T)}
    table = write_table(**columns, label=wine.target_names[wine.target])
    model = train([table], TrainingOptions(positive_class="Class_1")).model
    assert (len(model.classes), model.positive_class, model.grouping) == (3, "class_1", None)
    assert model.prior == pytest.approx(71 / 178)
    assert model.training["rows_average_precision"] > 0.95


def test_a_curved_boundary_gets_a_curved_basis_with_calibrated_odds(write_table):
    a, b, luck = np.random.default_rng(0).uniform(-1, 1, (3, 3000))
    chance = 1 / (1 + np.exp(-8 * a * b))
    trained = train([write_table(a=a, b=b, label=1 * (abs(luck) < chance))], TrainingOptions())
    assert trained.model.classifier.basis == "quadratic"
    assert trained.model.log_odds(np.array([[0.5, 0.5]])) == pytest.approx(2, abs=0.3)


def test_hours_of_background_do_not_drown_the_simulated_people(make_examples):
    real = make_examples(["non_person"] * 100).weighted(10_000)
    blended = blend(real, make_examples(["person"] * 20 + ["non_person"] * 80), seed=0)
    simulated = 20 + 80 * NON_PERSON_WEIGHT
    assert blended.count("person") / blended.weights.sum() == pytest.approx(0.85 * 20 / simulated)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({}, "needs two classes, but the input holds only the class 'non_person'"),
        ({"classifier": "forest"}, "no classifier named 'forest'"),
        ({"settings": {"l3": 1}}, "its settings are"),
        ({"positive_class": "non_person"}, "always person"),
        ({"jobs": 0}, "jobs must be"),
    ],
)
def test_mistakes_are_named(empty_bag, change, message):
    attempt = partial(train, [Recording(empty_bag, background=True)], replace(QUICK, **change))
    with pytest.raises(InputError, match=message):
        attempt()
