import numpy as np
import pytest

from hor_classifier.detector import classify_rows
from hor_classifier.learning.report.explanation import Explanation
from hor_classifier.learning.report.words import FEATURE_WORDS, feature_words
from hor_classifier.perception.features.extractor import FEATURES


@pytest.mark.parametrize("prior", [None, 0.01])
def test_the_effects_of_a_spline_add_up_to_its_log_odds(scored_foyer, prior):
    model, examples = scored_foyer.model, scored_foyer.examples
    explanation = Explanation(model, examples, prior, 0.5)

    def errors(rows):
        effects = sum(each["effect"][each["code"]] for each in explanation.encode(rows))
        log_odds, _ = classify_rows(model, rows, prior)
        return np.abs(explanation.describe()["baseline"] + effects - log_odds)

    assert errors(examples.features[:256]).max() < 1e-6
    assert errors(examples.features).max() < 0.15  # More values than a byte can tell apart.


def test_every_feature_has_plain_words():
    assert set(FEATURE_WORDS) == set(FEATURES), "edit FEATURE_WORDS in learning/report/words.py"
    assert len({words for words, _ in FEATURE_WORDS.values()}) == len(FEATURES)


def test_a_column_of_a_table_keeps_its_own_name():
    assert feature_words("range", is_from_scans=False)["words"] == "range"
