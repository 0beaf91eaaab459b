import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hor_classifier.learning.dataset.examples import Examples, thin


@given(
    counts=st.lists(st.integers(1, 400), min_size=1, max_size=4),
    limit=st.integers(4, 300),
    seed=st.integers(0, 9),
)
def test_thinning_keeps_the_weight_of_each_class_within_the_limit(counts, limit, seed):
    labels = np.repeat([f"class {index}" for index in range(len(counts))], counts)
    rows = np.arange(len(labels), dtype=float)
    weights = np.random.default_rng(seed).uniform(1, 50, len(labels))
    examples = Examples(("f",), rows[:, None], labels, weights, rows.astype(np.int64), rows, rows)

    thinned = thin(examples, limit, seed)

    assert len(thinned) <= limit
    assert (np.diff(thinned.moment) > 0).all()
    for name in examples.classes:
        assert thinned.count(name) == pytest.approx(examples.count(name))


def test_thinning_spares_a_rare_class(make_examples):
    thinned = thin(make_examples(["common"] * 5000 + ["rare"] * 20), 200)
    assert (thinned.labels == "rare").sum() == 20
    assert (thinned.labels == "common").sum() == 180


def test_thinning_does_not_fall_in_step_with_a_repeating_scene(make_examples):
    thinned = thin(make_examples(["wall"] * 10_000), 1000)
    assert len(np.unique(thinned.moment % 10)) == 10
