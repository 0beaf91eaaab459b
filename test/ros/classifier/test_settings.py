import re
import sys
from dataclasses import replace

import pytest

pytest.importorskip("rclpy")

import rclpy

from hor_classifier import InputError, Model
from hor_classifier.ros import parameters, process
from hor_classifier.ros.classifier.settings import ClassifierSettings


@pytest.fixture
def model_path(tmp_path):
    Model.load("naive_bayes").save(path := tmp_path / "model.yaml")
    return path


def sole_error(node):
    assert node.process.wait(30) == 2
    (error,) = [line for line in node.log.splitlines() if "[ERROR]" in line and "[rcl]" not in line]
    return error


def test_a_model_loads_both_ways_into_a_renamed_node(
    start_node, model_path, scans, expect, assert_posteriors
):
    inline = start_node("--params-file", model_path, name="renamed")
    by_path = start_node(name="renamed", model_file=str(model_path))
    for node in inline, by_path:
        heard = node.play(scans[:5], node.listen("posteriors"))
        assert_posteriors(heard, expect(scans[:5], "naive_bayes"))
    assert "two models" in inline.set(model_file="default").reason


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"model_file": "absent.yaml"}, "no model file absent.yaml"),
        ({"input": "both"}, "input must be scan or features"),
        ({"min_probability": 50}, "min_probability must be between 0 and 1"),
        ({"scan_topics": ["front scan"]}, "Invalid topic name"),
        ({"memory": -1}, "memory must be between 0 and"),
        ({"scan_topics": []}, "scan_topics names no topic"),
        ({"map_topic": "map"}, "map_topic needs a target_frame"),
    ],
)
def test_a_bad_parameter_gives_one_error(start_node, given, reason):
    assert reason in sole_error(start_node(**given))


def test_a_bad_model_gives_one_error(start_node, model_path, tmp_path):
    text = model_path.read_text()
    Model.load("single_scan").save(other := tmp_path / "other.yaml")
    replace(Model.load("naive_bayes"), segmentation=None).save(table := tmp_path / "table.yaml")
    (newer := tmp_path / "newer.yaml").write_text(re.sub(r"version: \d", "version: 9", text))
    (cut := tmp_path / "cut.yaml").write_text(text[: text.rindex("end_of")])
    (empty := tmp_path / "empty.yaml").touch()
    (huge := tmp_path / "huge.yaml").write_text("/**: {ros__parameters: {a: [" + "1," * 2**23)
    nodes = {
        "another kind of file": start_node("--params-file", huge),
        "two models were": start_node("--params-file", model_path, model_file="default"),
        "two models": start_node("--params-file", model_path, "--params-file", other),
        "set input to features": start_node("--params-file", table),
        "format version 9": start_node("--params-file", newer),
        "cut short": start_node("--params-file", cut),
        "empty or cut short": start_node("--params-file", empty),
        "absent.yaml": start_node("--params-file", tmp_path / "absent.yaml"),
    }
    for reason, node in nodes.items():
        assert reason in sole_error(node)


def test_a_parameter_file_cut_at_any_byte_loads_no_model(ros, model_path, monkeypatch):
    """Through the real parser. A node is slow to create, so long stretches are sampled."""
    content = model_path.read_bytes().rstrip()
    monkeypatch.setattr(sys, "argv", ["node", "--ros-args", "--params-file", str(model_path)])

    def load(length):
        model_path.write_bytes(content[:length])
        process.start_ros(context := rclpy.Context())
        options = {"context": context, "start_parameter_services": False, "enable_rosout": False}
        node = parameters.ConfigurableNode("cut", ClassifierSettings(), **options)
        try:
            return node.settings.load_detector(node.inline_model)
        finally:
            node.destroy_node()
            context.shutdown()

    end = len(content)
    assert load(end).model.classifier_name == "naive_bayes"
    for length in [*range(60), *range(60, end, 97), *range(end - 30, end)]:
        with pytest.raises(InputError):
            load(length)


def test_values_as_people_type_them_are_understood():
    typed = {"min_probability": 1, "scan_topics": "/front", "target_frame": "/odom", "other": 1}
    assert parameters.updated(ClassifierSettings(), typed) == ClassifierSettings(
        min_probability=1.0, scan_topics=("/front",), target_frame="odom"
    )


def test_the_robots_settings_reach_the_detector():
    given = {"robot_radius": 0.3, "map_trust": 1.0, "memory": 2.0}
    assert vars(ClassifierSettings(**given).load_detector({}).settings) == given
