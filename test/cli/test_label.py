import numpy as np

from hor_classifier.cli import main
from hor_classifier.recordings import Frame, write_bag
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


def test_a_driving_robot_is_refused_and_nothing_is_written(tmp_path, capsys):
    write_bag(tmp_path / "bag", (Frame(frame.scan) for frame in simulate(1, seconds=15)))
    assert main(["label", str(tmp_path / "bag"), "--output", str(tmp_path / "new")]) == 2
    assert "the robot moves" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["bag"]
