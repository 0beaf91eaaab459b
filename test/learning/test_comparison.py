import numpy as np
import pytest
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from hor_classifier import InputError
from hor_classifier.learning.comparison import compare
from hor_classifier.learning.training import TrainingOptions, train

BLOCKS, ROWS_A_BLOCK = 150, 12


@pytest.fixture
def random_by_block():
    """Blocks of near copies, each with a label that has nothing to do with its features."""
    random = np.random.default_rng(0)
    block = np.arange(BLOCKS).repeat(ROWS_A_BLOCK)
    features = random.normal(size=(BLOCKS, 6))[block] + random.normal(0, 0.01, (len(block), 6))
    return block, features, random.integers(2, size=BLOCKS)[block]


def test_folds_of_random_rows_would_be_fooled(random_by_block):
    _, features, labels = random_by_block
    folds = KFold(shuffle=True, random_state=0)
    assert cross_val_score(KNeighborsClassifier(), features, labels, cv=folds).mean() > 0.99


@pytest.mark.parametrize("grouped_by", ["recording", "stamp_ns", "row order"])
def test_labels_that_are_random_by_block_score_at_chance(random_by_block, write_table, grouped_by):
    block, features, labels = random_by_block
    columns = {"label": labels, **{f"f{index}": each for index, each in enumerate(features.T)}}
    if grouped_by != "row order":
        columns[grouped_by] = block if grouped_by == "recording" else np.arange(len(block))
        shuffled = np.random.default_rng(1).permutation(len(block))
        columns = {name: column[shuffled] for name, column in columns.items()}
    table = write_table(**columns)

    compared = compare([table], ["knn"], TrainingOptions()).results()["classifiers"]["knn"]
    trained = train([table], TrainingOptions("knn"))

    assert compared["roc_auc"]["mean"] == pytest.approx(0.5, abs=0.15)
    assert trained.held_out[0].own.scores("rows")["roc_auc"] < 0.8
    # Leaking inner folds would promise a loss near zero, and calibrate the model to certainty.
    assert trained.model.training["inner_log_loss"] > 0.6


def test_the_classifier_that_suits_the_data_comes_first(write_table):
    a, b = np.random.default_rng(0).normal(size=(2, 400))
    table = write_table(a=a, b=b, label=np.where(np.hypot(a, b) < 1, "person", "wall"))
    comparison = compare([table], ["lda", "qda"], TrainingOptions(), folds=4)
    results = comparison.results()["classifiers"]
    assert list(results) == ["qda", "lda"]
    assert results["qda"]["accuracy"]["mean"] > 0.9 > results["lda"]["accuracy"]["mean"]
    assert len(results["qda"]["f1"]["by_fold"]) == 4
    assert "over 4 folds" in comparison.summary()


@pytest.mark.parametrize(
    ("classifiers", "settings", "folds", "message"),
    [(["lda"], {}, 1, "at least 2 folds"), (["logistic", "lda"], {"l2": 1}, 5, "its settings are")],
)
def test_bad_options_are_refused_before_any_input_is_read(
    tmp_path, classifiers, settings, folds, message
):
    with pytest.raises(InputError, match=message):
        compare([tmp_path / "absent.csv"], classifiers, TrainingOptions(settings=settings), folds)
