from dataclasses import replace

import numpy as np
import pytest

from hor_classifier import InputError, Model
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.evaluation import evaluate
from hor_classifier.learning.training import TrainingOptions, adaptation, train, trainer
from hor_classifier.learning.training.adaptation import starting_model
from hor_classifier.recordings import Recording
from hor_classifier.simulation.movers import Mover
from hor_classifier.simulation.scenes import Scene, random_scene
from hor_classifier.simulation.shapes import box, post

QUICK = TrainingOptions(scenes=(6, 14))


@pytest.fixture(autouse=True)
def few_test_clips(monkeypatch):
    monkeypatch.setattr(trainer, "TEST_CLIPS", 4)


def hall(seed, seconds, people=0, stands=8):
    """A drive among stands on two legs, which the shipped model takes for people."""
    legs = np.concatenate([post(0.055, 0.13j), post(0.055, -0.13j)])
    places = 3 * np.exp(2j * np.pi * np.arange(stands) / 8)
    edges = np.concatenate(
        [box(10, 9), *(legs * np.exp(2j * n) + at for n, at in enumerate(places))]
    )
    robot = Mover(0j, seed, cruise=0.5, mean_rest=2.0, turn_rate=0.8, clearance=0.5)
    frames = Scene(edges, robot).film(np.random.default_rng(seed), people, round(10 * seconds))
    return Stream("hall", list(frames).copy, background=not people)


@pytest.fixture(scope="module")
def adapted():
    return train([hall(0, 60)], QUICK)


@pytest.fixture(scope="module")
def elsewhere():
    scenes = [Stream("room", list(random_scene((77, n), 80)).copy) for n in range(10)]
    return evaluate(scenes, Model.load()), scenes


def test_the_furniture_of_a_building_is_learnt_and_its_people_are_kept(adapted):
    assert adapted.verdict.startswith("Use the new model")
    later = [hall(1, 30, people=3)]
    before, after = (evaluate(later, m).scores("people") for m in (Model.load(), adapted.model))
    assert before["false_alarms_per_scan"] > 0.2
    assert after["false_alarms_per_scan"] < before["false_alarms_per_scan"] / 2
    assert after["recall"] > before["recall"] - 0.05


def test_other_buildings_lose_little(adapted, elsewhere):
    before, scenes = elsewhere
    after = evaluate(scenes, adapted.model)
    assert after.scores("people")["f1"] > before.scores("people")["f1"] - 0.02


def test_a_short_recording_changes_far_less_than_a_long_one(adapted, elsewhere):
    before = elsewhere[0].segments
    features = elsewhere[0].examples.features[before.truth]
    short = train([hall(0, 2)], replace(QUICK, hold_out=False))
    little, more = (
        np.abs(each.model.log_odds(features) - before.log_odds[before.truth]).mean()
        for each in (short, adapted)
    )
    assert 0 < little < more / 3


def test_the_file_names_its_start_and_keeps_all_but_its_curves(adapted, tmp_path):
    adapted.model.save(tmp_path / "adapted.yaml")
    model, start = Model.load(tmp_path / "adapted.yaml"), Model.load()
    assert (model.training["start"], model.training["verdict"]) == ("default", adapted.verdict)
    assert set(model.training["fingerprints"]) > set(start.training["fingerprints"])
    for part in ("calibration", "segmentation", "grouping", "tracking"):
        assert getattr(model, part) == getattr(start, part)
    again = starting_model([hall(0, 1)], TrainingOptions(start=str(tmp_path / "adapted.yaml")))
    assert np.array_equal(again.classifier.effects_, adapted.model.classifier.effects_)


def test_with_nothing_to_gain_the_file_holds_the_start():
    trained = train([hall(0, 10, stands=0)], QUICK)
    assert trained.verdict.startswith("Keep the shipped default")
    assert "holds the model that training started from" in trained.summary()
    assert np.array_equal(trained.model.classifier.effects_, Model.load().classifier.effects_)


def test_an_adapted_model_that_loses_is_not_handed_back(monkeypatch):
    def misled(start, rehearsed, real):
        return replace(start, calibration=(-1.0, 0.0))

    monkeypatch.setattr(adaptation, "adapt", misled)
    trained = train([hall(0, 10, people=3)], replace(QUICK, simulate=False))
    assert trained.is_start
    assert trained.model.calibration == Model.load().calibration


@pytest.mark.parametrize(
    "change",
    [{"start": "none"}, {"classifier": "lda"}, {"features": ("width",)}, {"settings": {"l2": 1}}],
)
def test_another_kind_of_model_starts_from_none(change, empty_bag):
    assert starting_model([Recording(empty_bag)], TrainingOptions())
    assert starting_model([Recording(empty_bag)], TrainingOptions(**change)) is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"start": "naive_bayes"}, "is no logistic spline"),
        ({"start": "default", "classifier": "lda"}, "keeps its own classifier"),
        ({"start": "absent.yaml"}, "no model file"),
        ({"simulate": False}, "needs two classes"),
    ],
)
def test_what_cannot_be_adapted_is_named(change, message, empty_bag):
    with pytest.raises(InputError, match=message):
        train([Recording(empty_bag, background=True)], TrainingOptions(**change))
