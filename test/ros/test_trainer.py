import signal
import time
from argparse import ArgumentParser

import pytest
import yaml

pytest.importorskip("rclpy")

from hor_classifier import Model, cli
from hor_classifier.cli import train
from hor_classifier.ros.client import node_process
from hor_classifier.ros.trainer import TrainerSettings

TRAINER = ("-m", "hor_classifier.ros", "trainer_node")


@pytest.fixture
def trainer(ros, tmp_path):
    def start(**parameters):
        path = tmp_path / "trainer.yaml"
        path.write_text(yaml.safe_dump({"/**": {"ros__parameters": parameters}}))
        return node_process(ros, "--params-file", str(path), program=TRAINER)

    return start


def test_the_trainer_writes_the_model_that_train_does_and_the_node_runs_it(
    trainer, start_node, bag, scans, expect, assert_posteriors, tmp_path, capfd
):
    ours, theirs = tmp_path / "node.yaml", tmp_path / "command.yaml"
    options = {"simulate": False, "region": "-90,90,8", "settings": ["l2=1", "basis=linear"]}
    with trainer(inputs=[str(bag)], output=str(ours), **options) as process:
        assert process.wait(120) == 0
    assert "held" in capfd.readouterr().err.lower()
    flags = ["--no-simulate", "--region", "-90,90,8", "--set", "l2=1", "--set", "basis=linear"]
    assert cli.main(["train", str(bag), "--output", str(theirs), *flags]) == 0
    for node in start_node("--params-file", ours), start_node(model_file=str(ours)):
        heard = node.play(scans[:10], node.listen("posteriors"))
        assert_posteriors(heard, expect(scans[:10], theirs))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"output": ""}, "set the parameter output"),
        ({"labels": "/absent"}, "/absent"),
        ({"robot_radius": -1.0}, "robot_radius must be"),
    ],
)
def test_a_mistake_gives_status_2_and_no_file(trainer, bag, tmp_path, capfd, changes, reason):
    output = tmp_path / "model.yaml"
    with trainer(**{"inputs": str(bag), "output": str(output)} | changes) as process:
        assert process.wait(60) == 2
    errors = capfd.readouterr().err
    assert reason in errors
    assert "Traceback" not in errors
    assert not output.exists()


def test_the_model_to_adapt_is_not_overwritten(trainer, bag, tmp_path):
    Model.load().save(start := tmp_path / "model.yaml")
    before = start.read_bytes()
    with trainer(inputs=str(bag), start=str(start), output=str(start)) as process:
        assert process.wait(60) == 2
    assert start.read_bytes() == before


def test_every_flag_of_train_is_a_parameter():
    train.add_arguments(parser := ArgumentParser())
    flags = vars(parser.parse_args(["--output", "model.yaml"])).keys() - {"report", "background"}
    assert flags == vars(TrainerSettings()).keys() - {"backgrounds"}


def test_an_interrupted_trainer_does_not_claim_success(trainer, bag, tmp_path, capfd):
    output = tmp_path / "model.yaml"
    with trainer(inputs=[str(bag)], output=str(output)) as process:
        while process.poll() is None and "training on" not in capfd.readouterr().err:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) in (130, -signal.SIGINT)  # A shell shows both as 130.
    assert not output.exists()
