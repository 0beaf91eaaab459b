import pytest

from hor_classifier.errors import InputError
from hor_classifier.learning.options import EvaluationOptions, format_settings, parse_settings


def test_settings_take_the_type_that_they_are_written_in():
    settings = parse_settings(["l2=1e-05", "k = 5", "basis=spline", "standardize=True"])
    assert settings == {"l2": 1e-5, "k": 5, "basis": "spline", "standardize": True}
    assert [type(value) for value in settings.values()] == [float, int, str, bool]
    assert parse_settings(format_settings(settings).split()) == settings


def test_a_setting_without_a_value_is_refused():
    with pytest.raises(InputError, match="NAME=VALUE"):
        parse_settings(["l2"])


@pytest.mark.parametrize(
    ("name", "value"), [("min_probability", 50), ("min_probability", -1), ("match_distance", 0)]
)
def test_scoring_options_out_of_range_are_refused(name, value):
    with pytest.raises(InputError, match=name.replace("_", ".")):
        EvaluationOptions(**{name: value})
