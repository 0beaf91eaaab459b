from dataclasses import replace

import numpy as np
import pytest

from hor_classifier import Model
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.evaluation import EvaluationOptions, SideBySide, evaluate
from hor_classifier.learning.evaluation.metrics import Verdicts
from hor_classifier.learning.training import TrainingOptions, train
from hor_classifier.recordings import Recording


@pytest.fixture(scope="module")
def default(people_bag, empty_bag):
    return evaluate([Recording(people_bag), Recording(empty_bag)], Model.load())


def test_a_model_does_not_differ_from_itself(default):
    (scores,) = SideBySide([default, default]).differences
    assert {each[2:] for each in scores.values()} == {(0, 0)}
    assert scores["f1"].first == default.scores("people")["f1"]


def test_a_far_worse_model_is_clearly_worse(default, people_bag, empty_bag):
    textbook = evaluate([Recording(people_bag), Recording(empty_bag)], Model.load("naive_bayes"))
    both = SideBySide([default, textbook])
    alarms = both.differences[0]["false_alarms_per_scan"]
    assert alarms.second == textbook.scores("people")["false_alarms_per_scan"]
    assert alarms.difference > alarms.margin > 0
    assert "over 8 blocks of time" in both.summary()


def test_the_margin_holds_the_truth_95_times_in_100_where_errors_come_in_runs(default):
    rng, blocks = np.random.default_rng(0), np.arange(10).repeat(50)

    def lucky():
        """Recall is one half on average, and whole blocks are lucky or not."""
        log_odds, ones = rng.normal(size=10)[blocks] + rng.normal(size=500), np.ones(500)
        outcome = default.outcomes[0]._replace(
            people=Verdicts(log_odds, ones > 0, ones, ones),
            blocks=blocks,
            scans=np.bincount(blocks),
            tracks=None,
        )
        return replace(default, outcomes=[outcome])

    clear = [SideBySide([lucky(), lucky()]).differences[0]["recall"].is_clear for _ in range(100)]
    assert 1 <= sum(clear) <= 10


def test_a_few_seconds_give_no_margin(people_bag):
    short = [Stream.of(Recording(people_bag)).excerpt(0, 80)]
    both = SideBySide([evaluate(short, Model.load(), EvaluationOptions())] * 2)
    assert np.isnan(both.differences[0]["f1"].margin)
    assert "too short" in both.summary()


def test_models_of_a_table_are_compared_on_its_rows(write_table):
    signal, noise, luck = np.random.default_rng(0).normal(size=(3, 600))
    table = write_table(signal=signal, noise=noise, label=1 * (2 * signal > luck))
    models = [train([table], TrainingOptions("lda", {}, (f,))).model for f in ("noise", "signal")]
    both = SideBySide([evaluate([table], model) for model in models])
    assert both.level == "rows"
    assert both.differences[0]["f1"].difference > both.differences[0]["f1"].margin > 0
