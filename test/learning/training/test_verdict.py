from types import SimpleNamespace

import numpy as np
import pytest

from hor_classifier.learning.evaluation.metrics import Verdicts, headline
from hor_classifier.learning.training.verdict import HeldOut, at_equal_recall, judge

PEOPLE, THINGS = np.linspace(-2, 7, 100), np.linspace(-5, 2, 100)


def scored(people, things):
    log_odds = np.append(people, things)
    ones = np.ones(len(log_odds))
    verdicts = Verdicts(log_odds, np.arange(len(ones)) < len(people), ones, ones)
    return SimpleNamespace(
        name="old",
        levels={"people": verdicts},
        labelled_scans=100,
        scores=lambda _: headline(verdicts) | {"false_alarms_per_scan": np.mean(things >= 0)},
    )


def against_old(people, things):
    return HeldOut("", scored(people, things), scored(PEOPLE, THINGS))


def test_a_model_that_is_only_more_timid_has_as_many_false_alarms_at_equal_recall():
    timid = against_old(PEOPLE - 2, THINGS - 2)
    recall, probability, old, new = at_equal_recall(timid, timid)
    assert (recall, probability, old, new) == pytest.approx((0.78, 0.119, 0.29, 0.29), abs=0.011)


@pytest.mark.parametrize(
    ("people", "things", "is_better", "words"),
    [
        (PEOPLE, THINGS - 1, True, "Use the new model: at equal recall (0.78)"),
        (PEOPLE - 2, THINGS - 4, True, "with min_probability 0.12"),
        (PEOPLE + 3, THINGS + 2, True, "with min_probability 0.95"),
        (PEOPLE + 3, THINGS - 2, True, "Use the new model: "),
        (PEOPLE - 2, THINGS - 2, False, "is no better"),
        (PEOPLE, THINGS + 1, False, "raises 0.43 false alarms a scan against 0.29"),
        (np.where(PEOPLE > 4, PEOPLE, -np.inf), THINGS - 9, False, "never reaches its recall"),
    ],
)
def test_the_verdict_says_which_to_use_and_why(people, things, is_better, words):
    held_out = against_old(people, things)
    verdict = judge(held_out, held_out)
    assert verdict.is_better == is_better
    assert words in verdict.sentence


def test_a_model_is_no_better_than_itself_where_all_people_are_plain():
    same = HeldOut("", *[scored(PEOPLE + 9, THINGS)] * 2)
    assert not judge(same, same).is_better


def test_more_people_found_decide_where_neither_model_raises_false_alarms():
    held_out = HeldOut("", scored(PEOPLE + 2, THINGS - 9), scored(PEOPLE, THINGS - 9))
    assert "Use the new model: its F1 is 1.00 against 0.8" in judge(held_out, held_out).sentence
