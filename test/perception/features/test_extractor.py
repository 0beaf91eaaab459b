import json
import math
import re
from pathlib import Path

import numpy as np
import pytest

from hor_classifier import Pose
from hor_classifier.perception.features.extractor import FEATURES, FeatureExtractor
from hor_classifier.perception.settings import Segmentation
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.shapes import box, drum, line, oval, post

GOLDEN = Path(__file__).with_name("golden_features.json")
GOLDEN_2 = GOLDEN.with_name("golden_features_2.json")  # those added in release 2.0
SCANNER = Scanner(beams=720, angle_min=-math.pi, increment=math.radians(0.5))


def observe(scenes):
    """The last scene's segments, as a mapping from feature name to values."""
    extractor = FeatureExtractor(Segmentation(0.07, 1.5, 0.03), FEATURES)
    for step, edges in enumerate(scenes):
        seen, _ = extractor.observe(SCANNER.scan(SCANNER.cast(edges)[0], step / 10))
    return dict(zip(FEATURES, seen.features.T, strict=True))


def golden_scenes():
    furniture = np.concatenate(
        [box(9.1, 7.3, 1), box(0.5, 0.3, -1 + 2j), post(0.05, 3.1 + 0.9j), oval(0.13, 0.2, -2 - 1j)]
    )
    for step in range(25):
        walker = 2.5 + 0.09j * step - 1j
        legs = [post(0.06, walker + 0.12 + 0.1j), post(0.07, walker - 0.1 - 0.15j)]
        robot = Pose(0.031 * step, 0, 0.011 * step)
        around = robot.inverse().apply(np.concatenate([furniture, *legs]))
        yield np.concatenate([around, post(0.04, -0.3 + 0.21j)])


def look_alike_scenes():
    pairs = [post(0.03, 1.5 + 0.08j), post(0.03, 1.5 - 0.08j), post(0.06, 2j), post(0.06, 0.4 + 2j)]
    panel = [line(-1.5 + 0.05j, -1.5 + 0.2j), line(-1.5 - 0.05j, -1.5 - 0.2j)]
    return [np.concatenate([box(7, 6), drum(0.18) + 0.3 - 1.4j, *pairs, *panel])] * 25


def test_a_released_feature_keeps_its_meaning():
    """Stored models depend on these values. Give a changed feature a new name."""
    pinned = set()
    for path, scenes in (GOLDEN, golden_scenes()), (GOLDEN_2, look_alike_scenes()):
        features = observe(scenes)
        for name, values in json.loads(path.read_text()).items():
            assert np.ptp(values) > 0, f"the scene does not exercise {name}"
            # A distance driven is pinned with the 0.3 mm by which scan matching then missed it.
            error = 5e-4 if name == "carried" else 1e-4
            assert features[name] == pytest.approx(values, abs=error), name
            pinned.add(name)
    beside = np.concatenate([oval(0.14, 0.2, 1), box(0.05, 0.4, -1), post(0.05, 0.5j)])
    features = observe([np.concatenate([box(9, 7, 1 - 0.05 * step), beside]) for step in range(25)])
    assert features["carried"][features["range"] < 1.2].min() > 0.9
    assert features["range"][features["escorting"] > 0] == pytest.approx([0.89], abs=0.02)
    assert features["escorting"].max() == 1
    assert pinned | {"escorting"} == set(FEATURES)


def test_the_features_of_a_half_circle_are_those_of_geometry():
    angles = np.linspace(math.pi / 2, 3 * math.pi / 2, 200)
    features = observe([line(*(2 + 0.2 * np.exp(1j * angles)))])
    assert features["radius"] == pytest.approx([0.2], abs=0.002)
    assert features["circularity"] == pytest.approx([0], abs=0.002)
    assert features["breadth"] == pytest.approx([0.38], abs=0.02)
    assert features["bulge"][0] > 0.05


def test_a_pair_of_legs_and_the_wall_in_their_shadow():
    features = observe([np.concatenate([post(0.06, 2 + 0.15j), post(0.06, 2 - 0.15j), box(6, 6)])])
    is_leg = abs(features["range"] - 1.95) < 0.05
    assert features["partner_distance"][is_leg] == pytest.approx([0.3, 0.3], abs=0.02)
    assert (features["jump_min"][is_leg] > 0.9).all()
    assert (features["jump_max"][~is_leg] < -0.9).all()


@pytest.mark.parametrize("distance", [0.8, 1.2, 1.8])
@pytest.mark.parametrize("turn", [0, 0.7, math.pi / 2])
def test_a_bin_is_a_cylinder_and_hips_or_a_box_are_not(distance, turn):
    def likeness(edges):
        return observe([edges * np.exp(1j * turn) + distance])["cylinder"].max()

    assert likeness(drum(0.15)) > 0.9
    assert likeness(drum(0.3)) > 0.9
    assert likeness(oval(0.12, 0.19)) < 0.8
    assert likeness(box(0.3, 0.3)) == 0


def test_two_legs_are_measured_as_one_figure():
    legs = [post(0.06, 2 + 0.1j), post(0.06, 2.1 - 0.1j)]
    features = observe([np.concatenate([*legs, line(2.6 - 3j, 2.6 + 3j), post(0.02, 1.9 - 0.8j)])])
    is_leg = (features["range"] < 2.2) & (features["breadth"] > 0.08)
    assert features["abreast"][is_leg] == pytest.approx([0.2, 0.2], abs=0.02)
    assert features["standoff"][is_leg] == pytest.approx([0.55, 0.55], abs=0.06)
    assert features["open_pair"][is_leg] == pytest.approx([0.8, 0.8], abs=0.03)
    assert not features["open_pair"][~is_leg].any()
    assert features["line_offset"][is_leg].min() > 0.05


def test_the_manual_lists_every_feature():
    page = (Path(__file__).parents[3] / "docs" / "features.md").read_text()
    assert re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE) == list(FEATURES)
