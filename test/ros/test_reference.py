"""docs/reference.md and config/ say what the code does."""

import dataclasses
import importlib
import re
from pathlib import Path

import pytest
import yaml

pytest.importorskip("rclpy")

from hor_classifier.perception.cloud import read_cloud
from hor_classifier.ros.classifier.publishers import OUTPUTS
from hor_classifier.ros.classifier.settings import ClassifierSettings
from hor_classifier.ros.parameters import updated

ROOT = Path(__file__).parents[2]


def table(heading):
    """The rows of the first table under a heading, by their first cell."""
    section = (ROOT / "docs" / "reference.md").read_text().partition(f"# {heading}\n")[2]
    lines = re.search(r"(^\|.*\n)+", section, re.MULTILINE)[0].splitlines()[2:]
    rows = [[cell.strip() for cell in line.replace("`", "").split("|")[1:-1]] for line in lines]
    return {first: rest for first, *rest in rows}


@pytest.mark.parametrize(
    ("node", "module", "name"),
    [
        ("classifier_node", "classifier.settings", "ClassifierSettings"),
        ("trainer_node", "trainer", "TrainerSettings"),
        ("player_node", "player", "PlayerSettings"),
    ],
)
def test_parameters(node, module, name):
    if node == "player_node":
        pytest.importorskip("tf2_msgs")
    settings = getattr(importlib.import_module(f"hor_classifier.ros.{module}"), name)
    rows = table(f"Parameters of {node}")
    assert rows.keys() == vars(settings()).keys()
    for field in dataclasses.fields(settings):
        default, _, limits = rows[field.name][0].removesuffix(")").partition(" (")
        assert updated(settings(), {field.name: yaml.safe_load(default)}) == settings()
        assert limits == "\N{EN DASH}".join(f"{end:.10g}" for end in field.metadata["limits"] or ())
        assert rows[field.name][1] == field.metadata["meaning"] + " *Live.*" * (
            "live" in field.metadata
        )


def test_outputs(start_node, scans):
    rows = table("Outputs")
    assert rows.keys() == {output.topic for output in OUTPUTS} | {"/diagnostics"}
    for output in OUTPUTS:
        assert rows[output.topic][0] == f"{output.package}/{output.type_name}"
    node = start_node()
    for name in "posteriors", "tracks", "people_cloud":
        (cloud,) = node.play(scans[:1], node.listen(name))
        assert ", ".join(read_cloud(cloud).dtype.names) + "." in rows[f"~/{name}"][1]
    assert {key for keys in table("Diagnostics") for key in keys.split(", ")} == (
        node.diagnose().keys() - {"level", "message"}
    )


def test_the_sample_configuration_holds_every_default():
    given = yaml.safe_load((ROOT / "config" / "classifier.yaml").read_text())["/**"]
    assert given["ros__parameters"].keys() == vars(ClassifierSettings()).keys()
    assert updated(ClassifierSettings(), given["ros__parameters"]) == ClassifierSettings()


def test_rviz_shows_topics_that_exist():
    layout = yaml.safe_load((ROOT / "config" / "people.rviz").read_text())
    types = {o.topic.replace("~", "hor_classifier"): o.type_name for o in OUTPUTS}
    shown = [each for each in layout["Visualization Manager"]["Displays"] if "Topic" in each]
    assert shown
    for display in shown:
        assert display["Class"].endswith(f"/{types[display['Topic']['Value']]}")
