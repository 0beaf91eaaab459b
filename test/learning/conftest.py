import csv
from functools import partial

import numpy as np
import pytest

from hor_classifier.learning.dataset.examples import Examples
from hor_classifier.learning.training import trainer as training
from hor_classifier.learning.training.trainer import simulate as simulate_scenes
from hor_classifier.recordings import write_bag
from hor_classifier.simulation.scenes import simulate


@pytest.fixture(scope="session")
def people_bag(tmp_path_factory):
    path = tmp_path_factory.mktemp("bags") / "people"
    write_bag(path, simulate(1, seconds=20, people=4))
    return path


@pytest.fixture(scope="session")
def empty_bag(tmp_path_factory):
    path = tmp_path_factory.mktemp("bags") / "empty"
    write_bag(path, simulate(2, seconds=20, people=0))
    return path


@pytest.fixture
def little_simulation(monkeypatch):
    """Train on a few simulated sequences only. Returns the backgrounds of each call."""
    calls = []

    def first_few(streams, seed, jobs, clips, rooms, seconds=0.0):
        calls.append([stream.labelled_frames for stream in streams])
        return simulate_scenes(streams, seed, jobs, min(clips, 4), min(rooms, 2), seconds)

    monkeypatch.setattr(training, "simulate", first_few)
    return calls


@pytest.fixture
def make_examples():
    def make(labels, recording=0, features=None):
        count = len(labels)
        features = np.arange(count, dtype=float)[:, None] if features is None else features
        names = tuple(f"f{column}" for column in range(features.shape[1]))
        recording = np.broadcast_to(recording, count).astype(np.int64)
        moment, ones = np.arange(count, dtype=float), np.ones(count)
        return Examples(names, features, np.array(labels), ones, recording, moment, ones)

    return make


@pytest.fixture
def write_table(tmp_path):
    def write(path, **columns):
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
        return path

    return partial(write, tmp_path / "table.csv")
