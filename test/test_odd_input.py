"""No input may crash the compiled loops. `make test` runs this on a bounds-checked build too."""

import math
import os
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hor_classifier import Detector, InputError, Model, Pose
from hor_classifier.model import SHIPPED
from hor_classifier.perception.observation import Odometry
from hor_classifier.perception.scan import MAX_BEAMS
from hor_classifier.simulation.body import Body
from hor_classifier.simulation.scenes import crowd_scene

pytestmark = pytest.mark.filterwarnings("error")

# Odd input goes between ordinary scans, so that it meets keyframes, tracks and a static map.
SCANS = [frame.scan for frame in crowd_scene(0, people=8, driving=True, seconds=3)]
WARM_UP, RECOVERY = 5, 15
MODELS = {name: Model.load(name) for name in SHIPPED}
EXTREMES = [0.0, -0.0, 5e-324, 1e-9, 1e-3, 1.0, -1.0, 999.0, 1e9, 1e29, -1e29, 1e308]
EXTREMES += [math.nan, math.inf, -math.inf]
DTYPES = ["<f4", ">f4", "f2", "f8", "g", "i1", "u2", "i8", "u8", "?", "O", "U8"]

numbers = st.sampled_from(EXTREMES) | st.floats(-10, 10) | st.floats()
times = st.sampled_from([0, 1, -1, 10**12, 2**62, 2**63 - 1, -(2**63), 2**64])
times |= st.integers(999 * 10**9, 1004 * 10**9)
poses = st.builds(Pose, numbers, numbers, numbers, st.booleans())
poses |= st.builds(Pose, st.floats(-50, 50), st.floats(-50, 50), st.floats(-7, 7), st.booleans())
models = st.sampled_from([*SHIPPED, *["default"] * 4])


@st.composite
def stored(draw, values):
    """The same values in any type and layout."""
    with np.errstate(all="ignore"):
        dtype = draw(st.sampled_from(DTYPES)) if draw(st.booleans()) else values.dtype
        values = values.astype(complex if np.iscomplexobj(values) else dtype)
    layout = draw(st.sampled_from(["plain", "strided", "backwards", "fortran", "list"]))
    if layout == "list":
        return values.tolist()
    values = {
        "strided": np.repeat(values, 2, axis=0)[::2],
        "backwards": values[::-1].copy()[::-1],
        "fortran": np.asfortranarray(values),
    }.get(layout, values)
    values.flags.writeable = draw(st.booleans())
    return values


@st.composite
def spoilt(draw, values):
    rng = np.random.default_rng(draw(st.integers(0, 99)))
    share = draw(st.sampled_from([0, 0, 0.01, 0.5, 1]))
    return draw(stored(np.where(rng.random(values.shape) < share, draw(numbers), values)))


@st.composite
def odd_scans(draw, scan):
    beams = draw(st.sampled_from([1080] * 6 + [0, 1, 2, 3, 7, 360, 20_000, MAX_BEAMS]))
    steps = np.arange(beams)
    ranges = {
        "room": scan.ranges[steps * 1080 // max(beams, 1)].astype(float),
        "comb": 1.0 + steps // draw(st.integers(1, 4)) % 2,
        "holes": np.where(steps % draw(st.integers(2, 9)), np.inf, 2.0),
        "noise": np.random.default_rng(beams).uniform(0, 3, beams),
    }[draw(st.sampled_from(["room"] * 3 + ["comb", "holes", "noise"]))]
    with np.errstate(all="ignore"):
        ranges *= draw(st.sampled_from([1, 1, 1, 0.002, 0.1, 100]))
    view = draw(st.sampled_from([1, 1, -1, 0.5, 1.9, 1e-3])) * math.tau
    usual = {"ranges": draw(spoilt(ranges)), "angle_increment": view / max(beams, 2)}
    faults = dict.fromkeys(["angle_min", "angle_increment", "range_min", "range_max"], numbers)
    faults |= {"stamp_ns": times, "received_ns": times, "frame_id": st.sampled_from("ab")}
    faults["time_increment"] = numbers | st.floats(-1e-3, 1e-3)
    chosen = draw(st.lists(st.sampled_from(sorted(faults)), max_size=3))
    usual |= {"range_min": 0.0, "range_max": math.inf}
    return replace(scan, **usual | {name: draw(faults[name]) for name in chosen})


@st.composite
def odd_observations(draw, seen):
    rows = np.arange(draw(st.sampled_from([len(seen.position)] * 3 + [0, 1, 3000])))
    rows %= len(seen.position)
    seen = replace(seen, position=seen.position[rows], features=seen.features[rows])
    faults = {
        "position": spoilt(seen.position),
        "features": spoilt(seen.features),
        "odometry": st.none() | st.builds(Odometry, poses, numbers),
        "image": st.none(),
        "stamp_ns": times,
        "time_ns": st.none() | times,
        "velocity_variance": numbers,
    }
    chosen = draw(st.lists(st.sampled_from(sorted(faults)), max_size=3))
    return replace(seen, **{name: draw(faults[name]) for name in chosen})


def assert_sane_or_refused(judge, *arguments):
    try:
        result = judge(*arguments)
    except InputError:
        return
    for scored in result.segments, result.people:
        assert np.isfinite(scored.position).all()
        assert ((scored.probability >= 0) & (scored.probability <= 1)).all()
    assert all(0 <= each < len(result.segments) for own in result.people.members for each in own)


def assert_recovers(detector, pose):
    detector = pickle.loads(pickle.dumps(detector))
    for scan in SCANS[-RECOVERY:]:
        people = detector.detect(scan, pose).people
    assert np.isfinite(people.position).all()
    assert (people.probability > 0.5).any()


@settings(max_examples=200)
@given(models, st.none() | st.just(Pose()), st.data())
def test_detect_takes_or_refuses_any_scan_and_goes_on(name, pose, data):
    detector = Detector(MODELS[name])
    for scan in SCANS[: data.draw(st.sampled_from([WARM_UP, 0]))]:
        detector.detect(scan, pose)
    for scan in SCANS[WARM_UP : WARM_UP + 3]:
        scan = data.draw(odd_scans(scan) | st.just(scan))
        placed, wheels = data.draw(st.just(pose) | poses), data.draw(st.none() | poses)
        assert_sane_or_refused(detector.detect, scan, placed, wheels)
    assert_recovers(detector, pose)


@settings(max_examples=200)
@given(models, st.none() | st.just(Pose()), st.data())
def test_classify_takes_or_refuses_any_observation_and_goes_on(name, pose, data):
    source, detector = Detector(MODELS[name]), Detector(MODELS[name])
    for number, scan in enumerate(SCANS[: WARM_UP + 3]):
        seen, placed = source.detect(scan).observation, pose
        if number >= WARM_UP:
            seen, placed = data.draw(odd_observations(seen)), data.draw(st.just(pose) | poses)
        assert_sane_or_refused(detector.classify, seen, placed)
    assert_recovers(detector, pose)


@pytest.mark.checked
@pytest.mark.skipif("HOR_CLASSIFIER_CHECKED" not in os.environ, reason="for `make test-checked`")
def test_the_checked_build_catches_a_bad_index():
    body = Body(np.random.default_rng(0))
    body.folds = np.ones((2, 16))[:1, :1]
    with pytest.raises(IndexError):
        body.outline()
