import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logit

from hor_classifier.learning.evaluation.metrics import Verdicts, score


def verdicts_of(log_odds, truth, weights=1.0, distance=1.0):
    log_odds = np.array(log_odds, float)
    spread = (np.broadcast_to(each, log_odds.shape).astype(float) for each in (weights, distance))
    return Verdicts(log_odds, np.array(truth, bool), *spread)


def test_scores_of_a_case_worked_by_hand():
    scores = score(verdicts_of([3, 2, 1, -1, -np.inf], [1, 0, 1, 0, 1]))
    assert scores[-4:] == (2, 1, 1, 1)
    assert scores.average_precision == pytest.approx((1 + 2 / 3) / 3)
    assert (scores.f1, scores.precision, scores.recall) == pytest.approx([2 / 3] * 3)
    assert (scores.accuracy, scores.roc_auc) == pytest.approx((3 / 5, 3 / 6))


def test_a_person_without_a_candidate_is_missed_even_at_probability_zero():
    assert score(verdicts_of([-9, -np.inf], [1, 1]), min_probability=0).recall == 0.5


def test_ranking_survives_probabilities_that_round_to_one():
    scores = score(verdicts_of([90, 80], [1, 0]))
    assert scores.average_precision == scores.roc_auc == 1


def test_calibration_error_leaves_out_plain_furniture():
    log_odds = logit([0.85] * 10 + [0.01] * 1000)
    scores = score(verdicts_of(log_odds, [1] * 6 + [0] * 1004))
    assert scores.calibration_error == pytest.approx(0.25)


def test_recall_is_undefined_where_nobody_was():
    scores = score(verdicts_of([1, -1], [0, 0]))
    assert np.isnan([scores.average_precision, scores.recall, scores.f1]).all()
    assert scores.false_positives == 1


def test_range_bands_share_out_all_verdicts():
    bands = verdicts_of([1, 1, 1], [1, 1, 1], distance=[0.2, 1.5, 40]).by_range()
    assert list(bands) == ["0 to 1.5 m", "1.5 to 3 m", "over 8 m"]


@given(st.lists(st.tuples(st.sampled_from([-4, -1, 0, 2]), st.booleans(), st.integers(1, 3))))
def test_a_weight_counts_as_repeated_rows(rows):
    log_odds, truth, weights = np.array(rows, int).reshape(-1, 3).T
    repeated = verdicts_of(log_odds.repeat(weights), truth.repeat(weights))
    assert score(verdicts_of(log_odds, truth, weights)) == pytest.approx(
        score(repeated), nan_ok=True
    )
