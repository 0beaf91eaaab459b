import numpy as np
import pytest
from scipy.special import expit

from hor_classifier.learning.training.calibration import fit_calibration

RANDOM = np.random.default_rng(0)
TRUE_LOG_ODDS = RANDOM.normal(-1, 3, 20_000)
TRUTH = RANDOM.random(20_000) < expit(TRUE_LOG_ODDS)
ONES = np.ones(20_000)


@pytest.mark.parametrize("boldness", [0.2, 1, 3000])
def test_a_known_distortion_is_undone(boldness):
    scale, offset = fit_calibration(boldness * (TRUE_LOG_ODDS + 2), TRUTH, ONES)
    assert (scale * boldness, offset) == pytest.approx((1, -2), abs=0.1)


def test_weights_count_as_repeated_rows():
    _, offset = fit_calibration(TRUE_LOG_ODDS, TRUTH, np.where(TRUTH, 1, np.e))
    assert offset == pytest.approx(-1, abs=0.1)


def test_a_few_wild_errors_do_not_flatten_the_scale():
    log_odds = TRUE_LOG_ODDS.copy()
    log_odds[np.flatnonzero(TRUTH)[:10]] = -1e4
    assert fit_calibration(log_odds, TRUTH, ONES) == pytest.approx((1, 0), abs=0.1)


def test_separate_classes_stay_short_of_certainty():
    scale, offset = fit_calibration(
        np.repeat([-1.0, 1.0], 8), np.repeat([False, True], 8), ONES[:16]
    )
    assert expit(scale + offset) == pytest.approx(0.9, abs=0.01)


def test_a_model_worse_than_chance_is_flattened_not_turned_round():
    scale, offset = fit_calibration(-TRUE_LOG_ODDS, TRUTH, ONES)
    assert 0 < scale < 1e-5
    assert expit(offset) == pytest.approx(TRUTH.mean(), abs=1e-3)
