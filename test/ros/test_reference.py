"""docs/reference.md and config/ say what the code does."""

import dataclasses
import importlib
import re
from pathlib import Path

import pytest
import yaml

pytest.importorskip("rclpy")

from hor_classifier.perception.cloud import read_cloud
from hor_classifier.ros.classifier.publishers import available_outputs
from hor_classifier.ros.classifier.settings import Settings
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
        ("classifier_node", "settings", "Settings"),
        ("trainer_node", "trainer_node", "TrainerSettings"),
        ("player_node", "player_node", "PlayerSettings"),
    ],
)
def test_parameters(node, module, name):
    if node == "player_node":
        pytest.importorskip("tf2_msgs")
    settings = getattr(importlib.import_module(f"hor_classifier.ros.{module}"), name)
    rows = table(f"Parameters of {node}")
    assert list(rows) == [field.name for field in dataclasses.fields(settings)]
    assert updated(settings(), {k: yaml.safe_load(row[0]) for k, row in rows.items()}) == settings()
    for field in dataclasses.fields(settings):
        _, limits, meaning = rows[field.name]
        assert limits == " to ".join(f"{end:.10g}" for end in field.metadata["between"] or ())
        assert meaning == field.metadata["description"] + " *Live.*" * field.metadata["live"]


def test_outputs(start_node, scans):
    rows = table("Outputs")
    assert rows.keys() == {o.topic for o in available_outputs()} | {"~/detections", "/diagnostics"}
    for output in available_outputs():
        package = output.message_type.__module__.partition(".")[0]
        assert rows[output.topic][0] == f"{package}/{output.message_type.__name__}"
    node = start_node()
    for name in "posteriors", "tracks", "people_cloud":
        (cloud,) = node.play(scans[:1], node.listen(name))
        assert ", ".join(read_cloud(cloud).dtype.names) + "." in rows[f"~/{name}"][1]
    assert table("Diagnostics").keys() == node.diagnose().keys() - {"level", "message"}


def test_the_sample_configuration_holds_every_default():
    given = yaml.safe_load((ROOT / "config" / "classifier.yaml").read_text())["/**"]
    assert given["ros__parameters"].keys() == vars(Settings()).keys()
    assert updated(Settings(), given["ros__parameters"]) == Settings()


def test_rviz_shows_topics_that_exist():
    layout = yaml.safe_load((ROOT / "config" / "people.rviz").read_text())
    types = {o.topic.replace("~", "hor_classifier"): o.message_type for o in available_outputs()}
    shown = [each for each in layout["Visualization Manager"]["Displays"] if "Topic" in each]
    assert shown
    for display in shown:
        assert display["Class"].endswith(f"/{types[display['Topic']['Value']].__name__}")
