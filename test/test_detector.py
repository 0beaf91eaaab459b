import math
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from hor_classifier import Detector, InputError, Model, ModelError, Observation, Pose, Scan
from hor_classifier.model import SHIPPED
from hor_classifier.perception.scan import MAX_SCANNERS
from hor_classifier.perception.tracking.tracker import MAX_TRACKS
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.scenes import simulate
from hor_classifier.simulation.shapes import box, post

pytestmark = pytest.mark.filterwarnings("error")

MODELS = {name: Model.load(name) for name in SHIPPED}
LEGS = np.concatenate([post(0.065, 0.13j), post(0.065, -0.13j)])
CIRCLE = Scanner(beams=720, angle_min=-math.pi, increment=math.radians(0.5))


@pytest.fixture(scope="module")
def scans():
    return [frame.scan for frame in simulate(seed=3, seconds=4)]


def view(edges, scanner=CIRCLE, time=0.0):
    return scanner.scan(scanner.cast(edges)[0], time)


def play(scans, detector=None):
    detector = detector or Detector(MODELS["default"])
    return [detector.detect(scan) for scan in scans]


def reported(result):
    return result.people.position[result.people.probability > 0.5]


def assert_same_people(results, others, tolerance=1e-6):
    assert sum(len(reported(result)) for result in results)
    for result, other in zip(results, others, strict=True):
        assert result.people.position == pytest.approx(other.people.position, abs=tolerance)
        assert result.people.log_odds == pytest.approx(other.people.log_odds, abs=tolerance)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("code", [math.nan, math.inf, -math.inf, 0.0, -1.0, 5.6, 7.0, 1e38])
def test_an_unusable_return_makes_no_segment(code, dtype):
    ranges = np.full(300, code, np.float32).astype(dtype)
    ranges[:40] = 2.0
    scan = Scan(ranges, -1.0, 0.006, range_min=0.0, range_max=5.6)
    before = ranges.tobytes()
    for model in MODELS.values():
        assert Detector(model).detect(scan).cut.beams.tolist() == list(range(40))
    assert ranges.tobytes() == before


def test_reversed_scans_give_the_same_people(scans):
    def reverse(scan):
        last = scan.angle_min + scan.angle_increment * (len(scan.ranges) - 1)
        return replace(
            scan, ranges=scan.ranges[::-1], angle_min=last, angle_increment=-scan.angle_increment
        )

    # Timed beams in the opposite order would be another sweep, not the same one.
    scans = [replace(scan, time_increment=0.0) for scan in scans]
    single = MODELS["single_scan"]
    assert_same_people(play(scans, Detector(single)), play(map(reverse, scans), Detector(single)))
    for ahead, back in zip(play(scans), play(map(reverse, scans)), strict=True):
        assert reported(ahead) == pytest.approx(reported(back), abs=0.03)


@pytest.mark.parametrize(
    ("first", "beams"), [(-180, 360), (-179, 360), (0, 361), (0, 359), (-180, 361)]
)
@pytest.mark.parametrize("offset", [0, 5], ids=["between the legs", "through a leg"])
def test_a_person_across_the_seam_is_scored_as_anywhere_else(first, beams, offset):
    scanner = Scanner(beams, math.radians(first), math.radians(1))
    found = []
    for bearing in first + offset, first + offset + 90:
        turn = np.exp(1j * math.radians(bearing))
        edges = np.concatenate([LEGS + 1.5, box(8, 8)]) * turn
        people = Detector(MODELS["default"]).detect(view(edges, scanner)).people
        (index,) = np.flatnonzero(people.probability > 0.5)
        found.append((people.position[index] / turn, people.probability[index]))
    assert found[0] == pytest.approx(found[1], abs=0.05 if beams != 360 else 1e-6)


def test_a_scan_that_overlaps_itself_shows_a_person_once():
    scanner = Scanner(400, math.radians(-20), math.radians(1))
    once = view(np.concatenate([LEGS + 1.5, box(8, 8)]), replace(scanner, beams=360))
    result = play([replace(once, ranges=np.resize(once.ranges, 400))])[0]
    assert len(result.segments) == len(play([once])[0].segments)
    assert len(reported(result)) == 1


def test_history_survives_a_changing_beam_count():
    scans = []
    for step in range(20):
        beams = (1963, 1971)[step % 2]
        scanner = Scanner(beams, -math.pi, math.tau / beams)
        edges = np.concatenate([LEGS + 2 + 0.1j * step, box(8, 8)])
        scans.append(view(edges, scanner, step / 10))
    results = play(scans)
    people = [result.people for result in results]
    assert len({int(each.id[each.log_odds.argmax()]) for each in people}) == 1
    was_free = results[-1].segments.features[:, MODELS["default"].feature_names.index("was_free")]
    assert was_free.max() > 0.5


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize(
    ("ranges", "segments"), [([], 0), ([4.0], 1), ([4.0, 4.0], 1), ([4.0, 8.0, 4.0, 4.0], 3)]
)
def test_tiny_scans_give_ordinary_results(name, ranges, segments):
    detector = Detector(MODELS[name])
    for stamp_ns in 10**9, 2 * 10**9:
        result = detector.detect(Scan(ranges, 0.0, 0.02, stamp_ns=stamp_ns))
        assert result.segments.features.shape == (segments, len(MODELS[name].feature_names))
        assert result.segments.posteriors.sum(axis=1) == pytest.approx(np.ones(segments))


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"angle_increment": math.nan}, "angles are unusable"),
        ({"angle_increment": 0.0}, "angles are unusable"),
        ({"angle_min": math.inf}, "angles are unusable"),
        ({"angle_increment": 0.5}, "radians"),
        ({"range_max": 0.0}, "no range can be valid"),
        ({"ranges": np.ones(10**6)}, "limit"),
        ({"ranges": np.ones((2, 2))}, "one row"),
    ],
)
def test_a_bad_scan_is_refused_and_spoils_nothing(scans, fault, message):
    detector = Detector(MODELS["default"])
    results = play(scans[:10], detector)
    with pytest.raises(InputError, match=message):
        detector.detect(replace(scans[10], **fault))
    assert_same_people(results + play(scans[10:], detector), play(scans))


@settings(max_examples=150)
@given(
    st.sampled_from(SHIPPED),
    st.lists(
        st.builds(
            Scan,
            arrays(np.float32, st.integers(0, 120), elements=st.floats(width=32))
            | arrays(np.float32, st.integers(0, 120), elements=st.floats(1, 1.25, width=32)),
            angle_min=st.floats(-7, 7),
            angle_increment=st.floats(1e-3, 0.1) | st.floats(-0.1, -1e-3),
            range_min=st.floats(-1, 1),
            range_max=st.floats(2, allow_nan=False),
            stamp_ns=st.integers(0, 3 * 10**9),
        ),
        max_size=6,
    ),
)
def test_no_scan_raises_or_gives_an_impossible_probability(name, scans):
    for result in play(scans, Detector(MODELS[name])):
        assert np.isfinite(result.segments.features).all()
        for found in result.segments, result.people:
            assert ((found.probability >= 0) & (found.probability <= 1)).all()
            assert np.isfinite(found.position).all()


def test_a_pose_that_is_not_finite_is_refused_and_spoils_nothing(scans):
    detector, other = Detector(MODELS["default"]), Detector(MODELS["default"])
    results = [detector.detect(scan, Pose()) for scan in scans[:10]]
    with pytest.raises(InputError, match="pose is not finite"):
        detector.detect(scans[10], Pose(yaw=math.nan))
    results += [detector.detect(scan, Pose()) for scan in scans[10:]]
    assert_same_people(results, [other.detect(scan, Pose()) for scan in scans])


def test_a_copy_of_a_detector_goes_on_from_the_same_history(scans):
    detector = Detector(MODELS["default"])
    play(scans[:20], detector)
    copy = pickle.loads(pickle.dumps(detector))
    assert_same_people(play(scans[20:], detector), play(scans[20:], copy))


def test_tracks_are_bounded_however_many_segments_look_like_people():
    detector = Detector(MODELS["default"])
    seen = detector.detect(view(np.concatenate([LEGS + 1.5, box(8, 8)]))).segments
    legs = seen.features[[seen.log_odds.argmax()] * 5000]
    for step in range(3):
        places = 2.0 * np.arange(5000) + 9j * step
        crowd = Observation(places, detector.model.feature_names, legs, 10**9 + step)
        assert len(detector.classify(crowd).people) == MAX_TRACKS


def test_a_looping_bag_starts_afresh(scans):
    results = play(scans + scans)
    assert_same_people(results[: len(scans)], results[len(scans) :])


def test_scans_without_stamps_each_stand_alone(scans):
    unstamped = [replace(scan, stamp_ns=0) for scan in scans]
    assert_same_people(play(unstamped), [play([scan])[0] for scan in unstamped])


def test_stamps_that_stand_still_pile_up_no_tracks(scans):
    frozen = [replace(scan, stamp_ns=5) for scan in scans]
    empty = [replace(frozen[0], ranges=[])] * 200
    assert len(play(frozen)[-1].people) > 0
    assert len(play(frozen + empty)[-1].people) == 0


def test_two_scanners_on_one_topic_keep_their_own_history(scans):
    others = [
        replace(frame.scan, frame_id="rear", stamp_ns=frame.scan.stamp_ns - 130_000_000)
        for frame in simulate(seed=4, seconds=4)
    ]
    results = play(scan for pair in zip(scans, others, strict=True) for scan in pair)
    assert_same_people(results[::2], play(scans))
    assert_same_people(results[1::2], play(others))


def test_the_longest_unused_scanner_is_forgotten(scans):
    detector = Detector(MODELS["default"])
    play(scans[:-1], detector)
    play((replace(scans[0], frame_id=str(name)) for name in range(MAX_SCANNERS)), detector)
    assert_same_people(play(scans[-1:], detector), play(scans[-1:]))


def test_features_enter_the_same_path_halfway(scans):
    results, second = play(scans), Detector(MODELS["default"])
    shuffled = (
        replace(seen, names=seen.names[::-1], features=seen.features[:, ::-1])
        for seen in (result.observation for result in results)
    )
    assert_same_people(results, [second.classify(seen) for seen in shuffled], tolerance=1e-9)


def test_features_may_come_in_any_order_and_as_lists():
    crowd = [LEGS + 2.5 * np.exp(0.5j * step) for step in range(-3, 4)]
    first = play([view(np.concatenate([*crowd, box(8, 8)]))])[0]
    seen, order = first.observation, np.random.default_rng(0).permutation(len(first.segments))
    mixed = Observation(seen.position[order].tolist(), seen.names, seen.features[order].tolist())
    second = Detector(MODELS["default"]).classify(mixed)
    assert second.segments.log_odds == pytest.approx(first.segments.log_odds[order])
    assert np.sort(reported(second)) == pytest.approx(np.sort(reported(first)))
    members = {frozenset(order[each]) for each in second.people.members}
    assert members == set(map(frozenset, first.people.members))
    assert not len(Detector(MODELS["default"]).classify(Observation([], seen.names, [])).people)


def test_classify_names_what_is_wrong_with_the_features(scans):
    detector = Detector(MODELS["default"])
    seen = detector.detect(scans[0]).observation
    with pytest.raises(InputError, match=r"lacks .* range"):
        detector.classify(replace(seen, names=("other", *seen.names[1:])))
    with pytest.raises(InputError, match="not finite"):
        detector.classify(replace(seen, features=seen.features * math.nan))
    with pytest.raises(InputError, match="shape"):
        detector.classify(replace(seen, features=seen.features.T[1:]))
    with pytest.raises(ModelError, match="cannot read scans"):
        Detector(replace(detector.model, segmentation=None)).detect(scans[0])


def test_the_prior_shifts_each_output_once(scans):
    model = MODELS["default"]
    shift = math.log(0.5 / 0.5) - math.log(model.prior / (1 - model.prior))
    for plain, shifted in zip(play(scans), play(scans, Detector(model, 0.5)), strict=True):
        assert shifted.segments.log_odds == pytest.approx(plain.segments.log_odds + shift)
        assert shifted.people.log_odds == pytest.approx(plain.people.log_odds + shift)
    with pytest.raises(InputError, match="prior"):
        Detector(model, prior=1.0)


def test_without_tracking_people_have_no_id_or_velocity(scans):
    people = Detector(MODELS["single_scan"]).detect(scans[0]).people
    assert len(people)
    assert (people.id == -1).all()
    assert np.isnan([people.vx, people.vy]).all()


def test_the_beams_of_a_person_are_those_that_hit_them():
    scan = view(np.concatenate([LEGS + 1.5, box(8, 8)]))
    result = Detector(MODELS["default"]).detect(scan)
    beams = result.beams_of(result.people.probability > 0.5)
    assert sorted(beams) == np.flatnonzero(scan.ranges < 2).tolist()


@pytest.mark.parametrize("fixed", [True, False], ids=["odom", "base_link"])
def test_two_scanners_hand_a_walker_over_under_one_id(fixed):
    scanner = Scanner(beams=480, angle_min=math.radians(-120), increment=math.radians(0.5))
    mounts = {"front": (Pose(0.3), 0.0), "rear": (Pose(-0.3, 0, math.pi, mirrored=True), 0.13)}
    detector, ids, velocities = Detector(MODELS["default"]), set(), []
    for step in range(2, 60):
        for name, (mount, lag) in mounts.items():
            time = step / 10 - lag
            robot, walker = Pose(0.3 * time), 4 - time + 1.5j
            edges = np.concatenate([LEGS * 1j + walker, box(12, 8), box(1, 1, 2 - 2j)])
            placed = robot.compose(mount)
            scan = replace(view(placed.inverse().apply(edges), scanner, time), frame_id=name)
            people = detector.detect(scan, placed if fixed else mount).people
            if step > 10:
                (index,) = np.flatnonzero(people.probability > 0.5)
                expected = walker if fixed else robot.inverse().apply(walker)
                assert abs(people.position[index] - expected) < 0.2
                ids.add(people.id[index])
                velocities.append(people.velocity[index])
    assert len(ids) == 1
    assert np.mean(velocities) == pytest.approx(-1, abs=0.1)


def test_odometry_without_a_pose_is_refused():
    detector = Detector(MODELS["default"])
    seen = detector.detect(next(simulate(1, 1)).scan).observation
    with pytest.raises(InputError, match="must be a Pose"):
        detector.classify(replace(seen, odometry=(None, 1.0)))
