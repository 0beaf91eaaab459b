"""Files of format 1 must keep their meaning. Never write the stored ones again."""

import json
import re
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from hor_classifier import Model
from hor_classifier.classifiers import names
from hor_classifier.classifiers.plug_in import installed

FOLDER = Path(__file__).with_name("format_1")
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
DOCS = Path(__file__).parents[1] / "docs"


@pytest.mark.parametrize("name", EXPECTED["posteriors"])
def test_a_stored_model_gives_its_posteriors(name):
    model, X = Model.load(FOLDER / f"{name}.yaml"), np.array(EXPECTED["features"])
    assert_allclose(model.posteriors(X, model.log_odds(X)), EXPECTED["posteriors"][name], atol=1e-9)


def test_every_classifier_is_stored():
    stored = {Model.load(path).classifier_name for path in FOLDER.glob("*.yaml")}
    assert stored == set(names()) - installed().keys()


@pytest.mark.parametrize("name", EXPECTED["posteriors"])
def test_the_manual_gives_each_array_and_setting(name):
    model = Model.load(FOLDER / f"{name}.yaml")

    def rows(page):
        pattern = rf"^\|[^|]*`{model.classifier_name}`.*"
        return "".join(re.findall(pattern, (DOCS / page).read_text(), re.MULTILINE))

    for array, axes in model.classifier.axes().items():
        assert f"`{array}` ({axes.replace(' ', ', ')})" in rows("model-file.md")
    for setting in fields(model.classifier):
        assert f"`{setting.name}={str(setting.default).lower()}`" in rows("classifiers.md")
