"""Every classifier, and a plug-in, from a table through `train` and its file into the node."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from hor_classifier import Model, Observation
from hor_classifier.classifiers import create, names
from hor_classifier.cli import main
from hor_classifier.perception.cloud import cloud_from_observation, read_cloud

CLASSES = np.array(["chair", "person", "wall"])
Y = np.arange(150) % 3
X = np.random.default_rng(0).normal(size=(150, 3)) + 3 * np.eye(3)[Y]


@pytest.fixture(scope="session")
def plug_in_site(tmp_path_factory):
    """A folder into which the example plug-in is installed, without a network."""
    source = tmp_path_factory.mktemp("plug_in") / "source"
    shutil.copytree(Path(__file__).parents[2] / "examples" / "plugin", source)
    site = str(source.with_name("site"))
    steps = ["build_py", "--build-lib", site, "install_egg_info", "--install-dir", site]
    subprocess.run([sys.executable, "setup.py", *steps], cwd=source, check=True)
    return site


@pytest.fixture
def plug_in(plug_in_site, monkeypatch):
    """The name of the example plug-in, which this process and its children can now find."""
    monkeypatch.syspath_prepend(plug_in_site)
    monkeypatch.setenv("PYTHONPATH", plug_in_site, prepend=os.pathsep)
    return "nearest_mean"


def test_a_plug_in_needs_no_base_class(plug_in, tmp_path):
    assert names()[-1] == plug_in
    classifier = create(plug_in, temperature=0.5).fit(X.tolist(), Y.tolist())
    assert len(classifier.search_grid) == 2
    assert np.mean(classifier.predict_proba(X).argmax(axis=1) == Y) > 0.8
    assert np.isfinite(classifier.log_odds(X * 1e6, 0)).all()
    Model(plug_in, classifier, tuple("uvw"), tuple("abc"), "a", 0.3).save(tmp_path / "model.yaml")
    loaded = Model.load(tmp_path / "model.yaml")
    assert_array_equal(loaded.classifier.predict_proba(X), classifier.predict_proba(X))


def test_train_then_file_then_node(plug_in, start_node, tmp_path):
    from sensor_msgs.msg import PointCloud2

    from hor_classifier.ros.classifier.cdr import encode_cloud

    table = tmp_path / "table.csv"
    np.savetxt(
        table, np.column_stack([X, CLASSES[Y]]), "%s", ",", header="u,v,w,label", comments=""
    )
    files = {name: str(tmp_path / f"{name}.yaml") for name in names()}
    for name, file in files.items():
        quick = ["--set", "stumps=10"] if name == "adaboost" else []
        assert not main(["train", str(table), "--classifier", name, "--output", file, *quick])

    node = start_node(input="features", model_file=files[plug_in])
    heard, publisher = node.listen("posteriors"), node.publisher("features", PointCloud2)
    cloud = cloud_from_observation(Observation(np.ones(len(X), complex), tuple("uvw"), X))
    message = encode_cloud(0, "laser", cloud)
    for name, file in files.items():
        assert node.set(model_file=file).successful
        points = read_cloud(node.client.ask(publisher, message, heard))
        published = np.column_stack([points[f"p_{label}"] for label in CLASSES])
        model = Model.load(file)
        assert model.classifier_name == name
        assert_allclose(published, model.posteriors(X, model.log_odds(X)), atol=1e-6, err_msg=name)
        assert np.mean(published.argmax(axis=1) == Y) > 0.9, name
