from dataclasses import replace

import numpy as np
import pytest

from hor_classifier import Pose
from hor_classifier.cli import main
from hor_classifier.recordings import Frame, Recording, read_frames, write_bag
from hor_classifier.simulation.scenes import simulate


def test_label_then_train_then_detect_finds_the_walkers(shared_data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bag = str(shared_data / "train" / "leg_tracker" / "demo_stationary_simple_environment.bag")
    assert main(["label", bag, "--output", "labelled"]) == 0
    assert (tmp_path / "labelled" / "preview.png").read_bytes().startswith(b"\x89PNG")
    assert main(["train", "labelled", "--no-simulate", "--output", "model.yaml"]) == 0
    assert main(["detect", bag, "--model", "model.yaml", "--output", "people.csv"]) == 0
    stamps = np.loadtxt("people.csv", np.int64, delimiter=",", skiprows=1, usecols=0)
    assert np.median(np.unique(stamps, return_counts=True)[1]) == 3


def test_a_driving_robots_bag_gets_ids_and_keeps_its_odometry(tmp_path):
    frames = [Frame(frame.scan) for frame in simulate(1, seconds=10)]
    frames[0] = replace(frames[0], odometry=Pose(1, 2, 0.5))
    write_bag(tmp_path / "bag", frames)
    assert main(["label", str(tmp_path / "bag"), "--output", str(tmp_path / "new")]) == 0
    made = list(read_frames(Recording(tmp_path / "new")))
    assert len(made) == len(frames)
    assert made[0].odometry[:] == pytest.approx([1, 2, 0.5, False])
    assert np.bincount(np.concatenate([frame.ids for frame in made])).max() > 20


def test_a_bag_in_which_nobody_walks_is_refused_and_nothing_is_written(tmp_path, capsys):
    write_bag(tmp_path / "bag", (Frame(frame.scan) for frame in simulate(1, 3, people=0)))
    assert main(["label", str(tmp_path / "bag"), "--output", str(tmp_path / "new")]) == 2
    assert "nobody walks" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["bag"]
