import pickle
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from hor_classifier import Detector
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.evaluation import EvaluationOptions
from hor_classifier.learning.evaluation.snapshots import ScanLog
from hor_classifier.simulation.scenes import simulate


@pytest.fixture(scope="module")
def frames():
    return list(simulate(1, seconds=3))


def logged(frames):
    log = ScanLog(Stream("room", partial(iter, frames)), Detector.load(), EvaluationOptions())
    return log, list(log.play())


def test_a_replay_repeats_the_results_of_the_wanted_scans(frames):
    unusable = replace(frames[3], scan=replace(frames[3].scan, angle_increment=0.0))
    log, played = logged([*frames[:3], unusable, *frames[4:]])
    wanted = np.isin(np.arange(len(log)), [2, 20])
    replayed = list(pickle.loads(pickle.dumps(log)).replay(wanted))
    assert [number for number, _, _ in replayed] == [2, 21]
    np.testing.assert_array_equal(replayed[1][2].people.table, played[20][2].people.table)


@pytest.mark.parametrize(
    "stamp",
    [lambda n: 5 + n / 10, lambda n: 0, lambda n: 7, lambda n: 5 + n % 15 / 10],
    ids=["running", "zero", "frozen", "looping"],
)
def test_time_runs_forward_whatever_the_stamps(frames, stamp):
    stamped = [
        replace(frame, scan=replace(frame.scan, stamp_ns=round(stamp(number) * 1e9)))
        for number, frame in enumerate(frames)
    ]
    assert logged(stamped)[0].seconds == pytest.approx(np.arange(30) / 10, abs=0.11)
