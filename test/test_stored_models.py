"""Files of each released format must keep their meaning. Never write the stored ones again."""

import json
import re
from dataclasses import astuple, fields
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from hor_classifier import Detector, Model, Scan
from hor_classifier.classifiers import names
from hor_classifier.classifiers.plug_in import installed

FOLDER = Path(__file__).with_name("format_1")
FOLDER_2 = FOLDER.with_name("format_2")
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
DOCS = Path(__file__).parents[1] / "docs"


@pytest.mark.parametrize("name", EXPECTED["posteriors"])
@pytest.mark.parametrize("folder", [FOLDER, FOLDER_2], ids=["format 1", "format 2"])
def test_a_stored_model_gives_its_posteriors(folder, name):
    model, X = Model.load(folder / f"{name}.yaml"), np.array(EXPECTED["features"])
    assert_allclose(model.posteriors(X, model.log_odds(X)), EXPECTED["posteriors"][name], atol=1e-9)


def two_legs_walking():
    """Written out here, as the simulator may change: round legs in a square room."""
    beams = np.exp(1j * np.radians(np.arange(-135, 135, 0.5)))
    for step in range(20):
        ranges = 4 / np.maximum(abs(beams.real), abs(beams.imag))
        for side in -1, 1:
            leg = (2 + 0.1 * side + 1j * (0.1 * step - 1 + 0.2 * side * np.sin(0.6 * step))) / beams
            near_side = leg.real - np.sqrt(np.maximum(0.06**2 - leg.imag**2, 0))
            is_hit = (abs(leg.imag) < 0.06) & (leg.real > 0)
            ranges = np.where(is_hit, np.minimum(ranges, near_side), ranges)
        yield Scan(ranges, np.radians(-135), np.radians(0.5), stamp_ns=10**9 + step * 10**8)


def likeliest_people(folder):
    detector = Detector.load(folder / "scans.yaml")
    people = [detector.detect(scan).people for scan in two_legs_walking()]
    return [[p.x[i], p.y[i], p.log_odds[i]] for p in people for i in [p.log_odds.argmax()]]


def test_a_format_2_scan_model_gives_its_people():
    stored = json.loads((FOLDER_2 / "people.json").read_text())
    assert_allclose(likeliest_people(FOLDER_2), stored, atol=0.01)


def test_format_1_keeps_the_settings_that_still_have_a_meaning(tmp_path):
    text = (FOLDER / "scans.yaml").read_text()
    edited = re.sub(r"max_unseen: .*", "max_unseen: 0.7", text)
    (tmp_path / "model.yaml").write_text(edited)
    model = Model.load(tmp_path / "model.yaml")
    stored = re.search(r"max_span: .*\s+weights: (.*)", text)[1]
    assert list(astuple(model.grouping.weights)) == json.loads(stored)
    assert model.tracking.max_unseen == 0.7
    model.save(tmp_path / "again.yaml")
    assert Model.load(tmp_path / "again.yaml").tracking == model.tracking


def test_a_stored_scan_model_finds_its_person():
    found = likeliest_people(FOLDER)
    # Its tracker is replaced, so the person must be where they were, and no less sure to be one.
    found, stored = np.array(found), np.array(EXPECTED["people"])
    assert_allclose(found[:, :2], stored[:, :2], atol=0.03)
    assert (found[:, 2] > 0).sum() >= (stored[:, 2] > 0).sum() > 15


@pytest.mark.parametrize("folder", [FOLDER, FOLDER_2], ids=["format 1", "format 2"])
def test_every_classifier_is_stored(folder):
    stored = {Model.load(path).classifier_name for path in folder.glob("*.yaml")}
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
