import numpy as np
import pytest

from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.folds import growing_parts, hold_out, make_folds


def test_few_recordings_are_cut_into_unbroken_blocks_of_time(make_examples):
    examples = make_examples(["a", "b"] * 100, recording=np.repeat([7, 8], 100))
    folds = make_folds(examples, 5)
    assert folds.kind == "blocks of time"
    assert (np.sum(folds.held_out, axis=0) == 1).all()
    assert np.flatnonzero(folds.held_out[1]).tolist() == [*range(20, 40), *range(120, 140)]


def test_the_segments_of_one_scan_share_a_fold(make_examples):
    examples = make_examples(["a", "b", "b"] * 33)
    examples.moment[:] //= 9
    for held in make_folds(examples, 5).held_out:
        assert not set(examples.moment[held]) & set(examples.moment[~held])


def test_many_recordings_stay_whole_and_each_fold_has_every_class(make_examples):
    recording = np.repeat(np.arange(12), 10)
    examples = make_examples(np.where(recording < 5, "a", "b"), recording)
    folds = make_folds(examples, 5)
    assert folds.kind == "whole recordings"
    for held in folds.held_out:
        assert not set(recording[held]) & set(recording[~held])
        assert examples[held].classes == ("a", "b")


def test_three_recordings_make_three_folds(make_examples):
    folds = make_folds(make_examples(["a", "b"] * 30, np.repeat([1, 2, 3], 20)), 5)
    assert (folds.kind, len(folds.held_out)) == ("whole recordings", 3)


def test_the_only_large_background_is_never_held_out_whole(make_examples):
    labels = ["person", "wall"] * 30 + ["wall"] * 500
    recording = np.minimum(np.arange(560) // 10, 6)
    assert make_folds(make_examples(labels, recording), 5).kind == "blocks of time"


def test_people_who_pass_only_early_are_both_trained_and_tested_on(make_examples):
    examples = make_examples(["person", "wall"] * 20 + ["wall"] * 960)
    held, _ = hold_out(examples)
    assert examples[held].classes == examples[~held].classes == ("person", "wall")


def test_classes_recorded_one_after_another_are_each_cut_into_blocks(make_examples):
    folds = make_folds(make_examples(np.repeat(["a", "b", "c"], 30)), 3)
    assert folds.kind == "blocks of each class"
    assert np.flatnonzero(folds.held_out[0]).tolist() == [
        *range(10),
        *range(30, 40),
        *range(60, 70),
    ]


def test_a_class_seen_once_is_named(make_examples):
    with pytest.raises(InputError, match="too few examples of 'rare'"):
        make_folds(make_examples(["common"] * 50 + ["rare"]), 5)


def test_growing_parts_double_and_hold_every_class(make_examples):
    parts = growing_parts(make_examples(np.repeat(["a", "b"], 64)), 4)
    assert [(part[:64].sum(), part[64:].sum()) for part in parts] == [
        (n, n) for n in (8, 16, 32, 64)
    ]
