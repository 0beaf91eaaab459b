import os

import joblib
import pytest

from hor_classifier import Model
from hor_classifier.learning.evaluation import EvaluationOptions, evaluate
from hor_classifier.learning.parallel import run_all
from hor_classifier.recordings import Recording


def test_recordings_go_to_a_dask_cluster(people_bag, empty_bag):
    distributed = pytest.importorskip("distributed", reason="Dask is optional")
    inputs = [Recording(people_bag), Recording(empty_bag)]
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.Client(n_workers=2, **local), joblib.parallel_backend("dask"):
        assert os.getpid() not in run_all([os.getpid] * 2, -1, "asking")
        on_cluster = evaluate(inputs, Model.load(), EvaluationOptions(jobs=-1))
    assert on_cluster.summary() == evaluate(inputs, Model.load()).summary()
