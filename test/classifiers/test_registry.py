import subprocess
import sys

import pytest

from hor_classifier import InputError, ModelError
from hor_classifier.classifiers import create, restore


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("forest", {}, "no classifier named 'forest'.*logistic"),
        ("logistic", {"L2": 1}, "'L2'.*its settings are: basis, l2"),
        ("least_squares", {"l2": 1}, "its settings are: none"),
        ("logistic", {"l2": "0,1"}, "l2 must be of type float"),
        ("logistic", {"l2": float("nan")}, "l2 must be finite"),
        ("logistic", {"basis": "cubic"}, "linear, quadratic, spline"),
        ("knn", {"k": 2.5}, "k must be of type int"),
        ("svm", {"kernel": "poly"}, "linear or rbf"),
        ("lda", {"shrinkage": 2}, "0 to 1"),
        ("histogram_bayes", {"smoothing": 0}, "positive"),
    ],
)
def test_bad_names_and_settings_are_explained(name, settings, cause):
    with pytest.raises(InputError, match=cause):
        create(name, **settings)


def test_a_model_whose_plug_in_is_absent_names_it():
    with pytest.raises(ModelError, match="no classifier named 'nearest_mean' is installed"):
        restore("nearest_mean", {})


def test_running_any_model_needs_neither_scipy_nor_scikit_learn(request):
    script = (
        "import pathlib, sys; from hor_classifier import Detector\n"
        "for model in 'default', *pathlib.Path(sys.argv[1]).glob('*.yaml'): Detector.load(model)\n"
        "print(*(name for name in ('yaml', 'scipy', 'sklearn') if name in sys.modules))"
    )
    command = [sys.executable, "-c", script, request.path.parents[1] / "format_1"]
    assert subprocess.check_output(command, text=True).split() == ["yaml"]
