from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hor_classifier import InputError, Observation, Pose
from hor_classifier.perception.cloud import (
    FIELD_TYPES,
    cloud_from_observation,
    observation_from_cloud,
)
from hor_classifier.perception.observation import Odometry

OBSERVATION = Observation(
    np.array([1 + 2j, -3 + 0.5j]),
    ("width", "count"),
    np.array([[0.1, 7.0], [1 / 3, 9.0]]),
    stamp_ns=5_000_000_007,
    frame_id="laser",
    odometry=Odometry(Pose(0.1, 0.2, 0.3), 0.4),
    velocity_variance=0.07,
)


def message_of(cloud, **changes):
    datatypes = {code: datatype for datatype, code in FIELD_TYPES.items()}
    fields = [
        SimpleNamespace(name=name, offset=offset, datatype=datatypes[dtype.str[1:]], count=1)
        for name, (dtype, offset) in cloud.dtype.fields.items()
    ]
    message = {
        "header": SimpleNamespace(stamp=SimpleNamespace(sec=5, nanosec=7), frame_id="laser"),
        "height": 1,
        "width": len(cloud),
        "fields": fields,
        "is_bigendian": False,
        "point_step": cloud.itemsize,
        "row_step": cloud.nbytes,
        "data": cloud.tobytes(),
    }
    return SimpleNamespace(**message | changes)


def test_the_velocity_variance_travels_too_and_is_0_in_a_cloud_without_it():
    cloud = cloud_from_observation(OBSERVATION)
    assert observation_from_cloud(message_of(cloud)).velocity_variance == 0.07
    older = cloud[list(cloud.dtype.names[:-1])]
    seen = observation_from_cloud(message_of(older))
    assert (seen.velocity_variance, seen.odometry) == (0, OBSERVATION.odometry)


def test_an_observation_survives_the_cloud():
    read = observation_from_cloud(message_of(cloud_from_observation(OBSERVATION)))
    np.testing.assert_equal(vars(read), vars(OBSERVATION))


def test_padded_big_endian_rows_are_read():
    layout = {"names": ["count", "y", "x"], "formats": [">u2", ">f8", ">f4"]}
    cloud = np.zeros(2, np.dtype(layout | {"offsets": [0, 5, 16], "itemsize": 24}))
    cloud["x"], cloud["y"], cloud["count"] = [1, -3], [2, 0.5], [7, 9]
    rows = b"".join(cloud[row : row + 1].tobytes() + b"padding" for row in range(2))
    read = observation_from_cloud(
        message_of(cloud, height=2, width=1, row_step=31, data=rows, is_bigendian=True)
    )
    assert read.position.tolist() == [1 + 2j, -3 + 0.5j]
    assert (read.names, read.features.tolist(), read.odometry) == (("count",), [[7], [9]], None)


def test_an_empty_cloud_keeps_its_feature_names():
    read = observation_from_cloud(message_of(cloud_from_observation(OBSERVATION)[:0]))
    assert (read.names, read.features.shape) == (OBSERVATION.names, (0, 2))


def test_a_cloud_without_coordinates_has_no_positions():
    read = observation_from_cloud(message_of(np.ones(3, [("petal", "<f4")])))
    assert np.isnan(read.position).all()
    assert read.features.tolist() == [[1.0]] * 3


@pytest.mark.parametrize(
    "changes", [{"data": b""}, {"width": 3}, {"point_step": 8}, {"width": 2**32 - 1}]
)
def test_a_cloud_that_contradicts_itself_is_refused(changes):
    with pytest.raises(InputError, match="the cloud"):
        observation_from_cloud(message_of(cloud_from_observation(OBSERVATION), **changes))


SIZES = st.integers(0, 60) | st.integers(0, 2**32 - 1)


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(["height", "width", "point_step", "row_step"]), SIZES))
def test_any_geometry_is_read_or_refused(changes):
    message = message_of(cloud_from_observation(OBSERVATION), **changes)
    try:
        read = observation_from_cloud(message)
    except InputError:
        return
    assert read.features.shape == (message.height * message.width, 2)
