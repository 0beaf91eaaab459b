"""What is written must mean the same to PyYAML and to the parser behind --params-file."""

import contextlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal, assert_equal

from hor_classifier import Model, ModelError
from hor_classifier.model.parameter_file import format_parameters, read_parameters

STORED = sorted(Path(__file__).parents[1].glob("format_*/*.yaml"))


def read_by_ros(*paths):
    rclpy = pytest.importorskip("rclpy")
    context = rclpy.Context()
    flags = [word for path in paths for word in ("--params-file", str(path))]
    context.init(["--ros-args", *flags], initialize_logging=False)
    try:
        node = rclpy.create_node(
            "reader",
            namespace="/any/where",
            context=context,
            enable_rosout=False,
            start_parameter_services=False,
            automatically_declare_parameters_from_overrides=True,
        )
        found = node.get_parameters_by_prefix("")
        node.destroy_node()
    finally:
        context.shutdown()
    return {name: value.value for name, value in found.items() if name.startswith("model")}


TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"))
KINDS = [TEXT, st.booleans(), st.integers(-(2**63), 2**63 - 1), st.floats(allow_subnormal=False)]
VALUES = st.one_of(*KINDS, *(st.lists(kind, min_size=1) for kind in KINDS))


@pytest.mark.parametrize("read", [read_parameters, read_by_ros])
@settings(max_examples=15)
@given(values=st.lists(VALUES, min_size=10))
@example(values=["y", "n", "1234e56", "", "~", ["on", "1"], 1e-05, 1e22, 2.3e-308, [0.5] * 99])
def test_values_keep_their_type(tmp_path_factory, read, values):
    path = tmp_path_factory.mktemp("values") / "file.yaml"
    tree = {f"key_{index}": value for index, value in enumerate(values)} | {"on": 1, "a b": 2}
    path.write_text(format_parameters({"model": tree}), encoding="utf-8")
    found = {name: np.array(value).tolist() for name, value in read(path).items()}
    assert_equal(found, {f"model.{key}": value for key, value in tree.items()})
    assert all(repr(found[f"model.{key}"]) == repr(value) for key, value in tree.items())


@pytest.mark.parametrize("read", [read_parameters, read_by_ros])
def test_what_ros_cannot_hold_is_not_written(tmp_path, read):
    path = tmp_path / "file.yaml"
    path.write_text(format_parameters({"model": {"tiny": 1e-320, "none": [], "empty": {}}}))
    assert read(path) == {"model.tiny": 0.0}


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_ros_reads_the_same_model(path):
    by_ros = Model.from_parameters(read_by_ros(path))
    X = np.random.default_rng(0).normal(size=(20, len(by_ros.feature_names)))
    assert_array_equal(by_ros.log_odds(X), Model.load(path).log_odds(X))


def test_two_files_given_to_ros_are_refused():
    with pytest.raises(ModelError, match="two models"):
        Model.from_parameters(read_by_ros(*STORED[:2]))


def test_a_cut_file_never_becomes_a_model_through_ros(tmp_path):
    whole, path = STORED[0].read_bytes(), tmp_path / "cut.yaml"
    parsed = 0
    for size in [*range(0, len(whole), 37), *range(len(whole) - 8, len(whole))]:
        path.write_bytes(whole[:size])
        with contextlib.suppress(RuntimeError):  # ROS itself refuses most.
            parameters = read_by_ros(path)
            parsed += 1
            with pytest.raises(ModelError):
                Model.from_parameters(parameters)
    assert parsed > 5
