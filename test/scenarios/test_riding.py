"""Rides past plain circles and lines, with each beam cast from where the scanner then is."""

import math
import pickle
from dataclasses import dataclass, field, replace

import numpy as np
import pytest

from hor_classifier import Detector, Pose, Scan
from hor_classifier.perception.features.extractor import FeatureExtractor
from hor_classifier.perception.features.motion import MOTION_FEATURES
from hor_classifier.perception.settings import Segmentation
from hor_classifier.recordings import Recording, read_frames, read_scans

SEEDS = range(8)


def outline(*corners):
    return np.column_stack((corners[:-1], corners[1:])).astype(complex)


def rectangle(length, width, centre=0j):
    corner = complex(length, width) / 2
    return outline(corner, -corner.conjugate(), -corner, corner.conjugate(), corner) + centre


NOTHING = np.zeros((0, 2), complex)
CORRIDOR = np.concatenate([outline(-200 + 1.2j, 200 + 1.2j), outline(-200 - 1.2j, 200 - 1.2j)])


def furnished_room(rng):
    """About 12 m by 9 m, with cupboards by the walls and the middle clear."""
    ring = np.exp(2j * np.pi * (np.arange(7) + rng.uniform(0, 0.6, 7)) / 7)
    places = 5 * ring.real + 3.8j * ring.imag
    cupboards = [rectangle(*rng.uniform(0.4, 1.4, 2), place) for place in places]
    return np.concatenate([rectangle(12, 9, complex(*rng.uniform(-0.3, 0.3, 2))), *cupboards])


def driving(speed, spin=0.0, start=0j, after=-math.inf):
    """A path: from times to positions and headings. It stands still until `after`."""

    def path(time):
        time = time if after == -math.inf else np.maximum(time - after, 0)
        yaw = spin * time
        return start + speed * time * np.sinc(yaw / math.tau) * np.exp(0.5j * yaw), yaw

    return path


def person(start, velocity=0j, phase=0.0):
    """Shins 12 cm across and 20 cm apart, as (centre, radius). A walker's swing in turn."""
    heading = (velocity or -start) / abs(velocity or start)

    def shins(time):
        swing = 0.17 * abs(velocity) * math.sin(5.6 * time + phase)
        centre, apart = start + velocity * time, heading * complex(swing, 0.1)
        return [(centre + apart, 0.06), (centre - apart, 0.06)]

    return shins


def post(centre, radius=0.06):
    return lambda _: [(centre, radius)]


@dataclass
class Ride:
    path: object
    walls: np.ndarray
    things: list = field(default_factory=list)  # each gives its circles at a time
    bolted_on: list = field(default_factory=list)  # circles in the scanner's frame
    rate: float = 10.0
    step: float = 0.5  # degrees between beams; negative for a scanner that turns clockwise
    view: float = 270.0
    noise: float = 0.01
    is_skewed: bool = False

    def pose(self, time):
        position, yaw = self.path(time)
        return Pose(position.real, position.imag, float(yaw))

    def observe(self, seconds, seed, spoil=lambda scan: scan, wheels=lambda _: None):
        """Each scan's time and observation."""
        extractor = FeatureExtractor(Segmentation(), MOTION_FEATURES)
        scans = self.scans(seconds, seed)
        return [(time, extractor.observe(spoil(scan), wheels(time))[0]) for time, scan in scans]

    def error(self, first, last):
        """Of the estimated motion between two observations, in metres at a range of 2 m."""
        true = self.pose(first[0]).inverse().compose(self.pose(last[0]))
        found = first[1].odometry.pose.inverse().compose(last[1].odometry.pose)
        return abs(true.position - found.position) + 2 * abs(true.turn - found.turn)

    def scans(self, seconds, seed):
        """Each scan, with its time."""
        rng, increment = np.random.default_rng(seed), math.radians(self.step)
        beams = np.arange(round(self.view / abs(self.step)))
        bearings = increment * (beams - len(beams) // 2)
        pace = self.is_skewed * abs(increment) / math.tau / self.rate
        for time in np.arange(0, seconds, 1 / self.rate).tolist():
            origins, yaws = self.path(time + pace * beams)
            rays = np.exp(1j * (yaws + bearings))
            circles = [circle for thing in self.things for circle in thing(time)]
            ranges = np.minimum.reduce(
                [
                    _to_walls(self.walls, origins, rays),
                    _to_circles(circles, origins, rays),
                    _to_circles(self.bolted_on, 0, np.exp(1j * bearings)),
                ]
            ) + rng.normal(0, self.noise, len(beams))
            scan = Scan(ranges, bearings[0], increment, 0.05, 15.0, round((1000 + time) * 1e9))
            yield time, replace(scan, time_increment=pace)


def _to_walls(walls, origins, rays):
    start, end = ((walls[:, side, None] - origins) / rays for side in (0, 1))
    crosses = (start.imag > 0) != (end.imag > 0)
    share = start.imag / np.where(crosses, start.imag - end.imag, 1)
    distance = start.real + share * (end.real - start.real)
    return distance.min(axis=0, where=crosses & (distance > 0), initial=np.inf)


def _to_circles(circles, origins, rays):
    centres, radii = np.reshape(circles, (-1, 2)).T[:, :, None]
    seen = (centres - origins) / rays
    square = radii.real**2 - seen.imag**2
    distance = seen.real - np.sqrt(abs(square))
    return distance.min(axis=0, where=(square > 0) & (distance > 0), initial=np.inf)


def crowd(rng, size, breadth=4.0, heading=None):
    places = rng.uniform(-2, 6, size) + 1j * rng.uniform(-breadth, breadth, size)
    turns = np.exp(1j * (rng.uniform(0, math.tau, size) if heading is None else heading))
    velocities = rng.uniform(0.8, 1.2, size) * turns
    return list(map(person, places, velocities, rng.uniform(0, math.tau, size)))


def reported(people):
    return np.flatnonzero(people.probability > 0.5)


def near(people, place):
    return [index for index in reported(people) if abs(people.position[index] - place) < 0.5]


@pytest.mark.parametrize("rate", [2, 5, 10, 40])
@pytest.mark.parametrize(("speed", "spin"), [(1, 0.5), (0.5, -2), (0, 3)])
def test_the_motion_is_known_from_the_first_scan_and_as_surely_at_any_rate(rate, speed, spin):
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        scanner = {"rate": rate, "view": (180, 270, 360)[seed % 3], "step": (0.5, 1)[seed % 2]}
        ride = Ride(
            driving(speed, spin, -1j * speed), furnished_room(rng), crowd(rng, 2), **scanner
        )
        seen = ride.observe(2 if rate < 40 else 0.6, seed)
        assert ride.error(seen[0], seen[-1]) < 0.05
        assert seen[-1][1].odometry.confidence == 1
        assert seen[-1][1].velocity_variance == pytest.approx(0.001, rel=0.1)


def test_doubt_grows_as_fast_at_any_rate():
    def variance(rate):
        def blinded(scan):
            return replace(scan, ranges=[]) if scan.stamp_ns > 1001e9 else scan

        ride = Ride(driving(0.5), rectangle(9, 7), rate=rate, step=1)
        return ride.observe(2.01, 0, blinded)[-1][1].velocity_variance

    assert [variance(2), variance(40)] == pytest.approx([variance(10)] * 2, rel=0.02)
    assert variance(10) > 0.1


@pytest.mark.parametrize(("rate", "noise"), [(1, 0.01), (10, 0.01), (10, 0.03)])
def test_a_parked_scanner_neither_drifts_nor_jitters_while_people_mill_about(rate, noise):
    for seed in range(3):
        rng = np.random.default_rng(seed)
        people = [lambda time, walk=walk: walk(time % 5) for walk in crowd(rng, 8, 3.0)]
        ride = Ride(driving(0, start=-3), furnished_room(rng), people, rate=rate, step=1)
        seen = replace(ride, noise=noise).observe(200 / rate, seed)
        assert np.mean([each.odometry == (Pose(), 1) for _, each in seen]) > 0.97
        assert seen[-1][1].odometry.pose == Pose()


def test_ten_minutes_of_people_brushing_past_leave_no_drift():
    rng = np.random.default_rng(1)
    walks = [
        person(complex(*rng.uniform(-3, 3, 2)), np.exp(6.28j * rng.random()), i) for i in range(10)
    ]
    people = [lambda time, i=i: walks[i]((time + i) % (4 + i / 3)) for i in range(10)]
    ride = Ride(driving(0), furnished_room(rng), people, rate=5, step=1, view=180, noise=0.02)
    assert ride.observe(600, 0)[-1][1].odometry.pose == Pose()


def test_a_view_that_changes_past_recognition_is_not_trusted():
    for seed in SEEDS:
        rooms = [furnished_room(np.random.default_rng([seed, each])) for each in (0, 1)]
        here, there = Ride(driving(0), rooms[0]), Ride(driving(0, start=1 + 2j), rooms[1] * 1j)
        (_, first), (_, second) = here.scans(0.2, seed)
        extractor = FeatureExtractor(Segmentation(), MOTION_FEATURES)
        for scan in first, replace(next(there.scans(0.1, seed))[1], stamp_ns=second.stamp_ns):
            seen, _ = extractor.observe(scan)
        assert seen.odometry.confidence == 0


def test_creeping_is_not_taken_for_rest():
    ride = Ride(driving(0.02, 0.005), furnished_room(np.random.default_rng(0)), step=1)
    seen = ride.observe(20, 0)
    assert ride.error(seen[0], seen[-1]) < 0.05


@pytest.mark.parametrize("walls", [CORRIDOR, NOTHING], ids=["corridor", "open"])
@pytest.mark.parametrize("size", [1, 8])
def test_people_who_go_the_robots_way_are_not_taken_for_the_ground(walls, size):
    confidences = []
    for seed in SEEDS:
        people = crowd(np.random.default_rng(seed), size, 1.0, heading=0)
        seen = Ride(driving(1), walls, people).observe(3, seed)
        confidences += [each.odometry.confidence for _, each in seen]
    assert np.mean(confidences) < 0.03


def test_trees_alone_show_the_motion():
    for seed in SEEDS:
        places = np.random.default_rng(seed).uniform(-8, 10, (16, 2)) @ [1, 1j]
        ride = Ride(driving(1, 0.2), NOTHING, [*(post(p, 0.12) for p in places), person(1.5, 1)])
        seen = ride.observe(3, seed)
        assert ride.error(seen[2], seen[-1]) < 0.1


def test_a_scan_that_is_sent_again_does_not_stop_the_robot():
    ride = Ride(driving(1, 0.5), furnished_room(np.random.default_rng(0)), is_skewed=True)
    scans = [scan for _, scan in ride.scans(2, 0)]
    again = replace(scans[-2], stamp_ns=scans[-2].stamp_ns + 80_000_000)

    def last_places(scans):
        extractor = FeatureExtractor(Segmentation(), MOTION_FEATURES)
        return [extractor.observe(scan)[0] for scan in scans][-1].position

    assert last_places([*scans[:-1], again, scans[-1]]) == pytest.approx(last_places(scans))


@pytest.mark.parametrize("rate", [5, 10])
def test_someone_who_stands_keeps_their_id_when_the_first_scan_comes_in_a_turn(default_model, rate):
    for seed in SEEDS:
        place = 2.5 * np.exp(1j * seed)
        room = furnished_room(np.random.default_rng(seed))
        ride = Ride(driving(0, 2), room, [person(place)], rate=rate, view=360)
        detector, ids = Detector(default_model), set()
        for time, scan in ride.scans(5, seed):
            people = detector.detect(scan).people
            ids.update(people.id[near(people, ride.pose(time).inverse().apply(place))])
        assert 1 <= len(ids) <= 2


def misplacement(ride, seconds, seed, spoil=lambda scan: scan):
    """How far the posts of a ride are from where they were at the last stamp, at worst."""
    time, seen = ride.observe(seconds, seed, spoil)[-1]
    true = ride.pose(time).inverse().apply(np.array([thing(0)[0][0] for thing in ride.things]))
    true *= 1 - 0.05 / abs(true)  # to the mean of the side in view
    in_view = true[abs(np.angle(true)) < math.radians(min(ride.view, 330) / 2 - 15)]
    for place in seen.position[abs(seen.position[:, None] - in_view).argmin(axis=0)]:
        assert seen.image.range_at(np.angle(place)) == pytest.approx(abs(place), abs=0.05)
    return abs(seen.position[:, None] - in_view).min(axis=0).max()


def among_posts(path, **scanner):
    posts = [post(3 * np.exp(1j * angle)) for angle in np.arange(0.3, 6, 0.8)]
    return Ride(path, rectangle(12, 9), posts, **{"is_skewed": True, **scanner})


@pytest.mark.parametrize("step", [0.5, -0.5], ids=["counter-clockwise", "clockwise"])
@pytest.mark.parametrize(("speed", "spin"), [(0, 1), (1, -1), (1, 0)])
def test_a_timed_sweep_is_placed_as_at_its_stamp(step, speed, spin):
    for seed in range(4):
        ride = among_posts(driving(speed, spin), step=step, view=(270, 360)[seed % 2])
        assert misplacement(ride, 0.8 + seed / 10, seed) < 0.04
    assert misplacement(ride, 1, 0, lambda scan: replace(scan, time_increment=0)) > 0.07


@pytest.mark.parametrize("time_increment", [1e-9, 1e-3, 0.1, -5.0, math.inf, math.nan])
def test_an_absurd_time_increment_is_ignored(time_increment):
    ride = among_posts(driving(0.5, 1), is_skewed=False)
    assert misplacement(ride, 1, 0, lambda s: replace(s, time_increment=time_increment)) < 0.04


def test_a_driver_that_has_deskewed_or_reversed_its_ranges_is_found_out():
    def timed(scan):
        return replace(scan, time_increment=0.1 / 720)

    def reversed_only(scan):
        last = scan.angle_min + scan.angle_increment * (len(scan.ranges) - 1)
        step = -scan.angle_increment
        return replace(scan, ranges=scan.ranges[::-1], angle_min=last, angle_increment=step)

    for seed in range(4):
        path = driving(0, 1.5, after=1 + seed / 40)
        assert misplacement(among_posts(path, is_skewed=False), 2, seed, timed) < 0.04
        assert misplacement(among_posts(path, step=-0.5), 2, seed, reversed_only) < 0.04


WHEELS = {
    "true": lambda pose, _: pose,
    "far from the origin": lambda pose, _: Pose(5e5, -4e6, 2).compose(pose),
    "mirrored": lambda pose, _: Pose(1, 2, 3, mirrored=True).compose(pose),
    "often absent": lambda pose, time: None if round(time * 10) % 3 == 2 else pose,
    "at half the rate": lambda _, time: Pose(round(time * 10) // 2 / 5),
    "jumping": lambda pose, time: Pose(0.5 * (time > 1.5), 40 * (time > 2.2)).compose(pose),
}


@pytest.mark.parametrize("walls", [CORRIDOR, NOTHING], ids=["corridor", "open"])
@pytest.mark.parametrize("wheels", WHEELS)
def test_wheels_give_someone_who_is_followed_their_speed(default_model, walls, wheels):
    for seed in range(3):
        ride, detector = Ride(driving(1), walls, [person(1.5, 1, seed)]), Detector(default_model)
        speeds, odometries = [], []
        for time, scan in ride.scans(4, seed):
            result = detector.detect(scan, Pose(0.2), WHEELS[wheels](ride.pose(time), time))
            speeds += result.people.velocity[near(result.people, 1.7)].tolist()
            odometries.append(result.observation.odometry)
        assert np.mean(speeds[-20:]) == pytest.approx(1, abs=0.1)
        poses, confidences = zip(*odometries[-31:], strict=True)
        assert poses[-1][:] == pytest.approx([poses[0].x + 3, 0, 0, False], abs=0.1)
        assert np.mean(confidences) > 0.9


@pytest.mark.parametrize(
    "wheels",
    [
        lambda _: Pose(),
        lambda pose: Pose(2 * pose.x, 2 * pose.y, pose.yaw),
        lambda pose: Pose(pose.x, -pose.y, -pose.yaw),
        lambda pose: pose.compose(Pose(0, 0, math.pi)),
    ],
    ids=["stuck", "twice as fast", "turning the wrong way", "of a scanner facing back"],
)
def test_wheels_that_the_view_contradicts_are_set_aside(wheels):
    for seed in range(4):
        ride = Ride(driving(0.8, 0.4, -2j), furnished_room(np.random.default_rng(seed)))
        seen = ride.observe(
            5,
            seed,
            lambda scan: replace(scan, ranges=[]) if scan.stamp_ns > 1003e9 else scan,
            lambda time, ride=ride: wheels(ride.pose(time)),
        )
        assert ride.error(seen[0], seen[30]) < 0.05
        assert seen[-1][1].odometry.confidence == 0


def test_late_wheels_do_no_harm():
    for seed in range(4):
        ride = Ride(driving(1, 1, after=1), furnished_room(np.random.default_rng(seed)))
        seen = ride.observe(3, seed, wheels=lambda time, ride=ride: ride.pose(time - 0.2))
        assert ride.error(seen[0], seen[-1]) < 0.05


POSTS_ON_THE_ROBOT = [(0.35 * np.exp(1j * angle), 0.05) for angle in (-2, -0.8, 0.8, 2)]


def test_posts_on_the_robot_are_no_anchor():
    for seed in SEEDS:
        ride = Ride(driving(0.6, 0, -2), CORRIDOR, bolted_on=POSTS_ON_THE_ROBOT)
        assert ride.observe(2, seed)[-1][1].odometry.confidence == 0
        ride = replace(ride, walls=furnished_room(np.random.default_rng(seed)))
        seen = ride.observe(2, seed)
        assert ride.error(seen[0], seen[-1]) < 0.05


@pytest.mark.parametrize("has_wheels", [False, True], ids=["room", "corridor, with wheels"])
def test_posts_on_the_robot_are_not_people_and_one_who_keeps_pace_is(default_model, has_wheels):
    found, others = [], []
    for seed in SEEDS:
        walls = CORRIDOR if has_wheels else furnished_room(np.random.default_rng(seed))
        companion = person(-3 + 0.7j, 0.8, seed)
        ride = Ride(driving(0.8, 0, -3), walls, [companion], POSTS_ON_THE_ROBOT)
        detector = Detector(default_model)
        for time, scan in ride.scans(5, seed):
            people = detector.detect(scan, odometry=ride.pose(time) if has_wheels else None).people
            if time > 2:
                found.append(len(near(people, 0.7j)) == 1)
                others += [i for i in reported(people) if abs(people.position[i]) < 0.45]
    assert np.mean(found) > 0.95
    assert not others


def test_a_detector_is_pickled_in_the_middle_of_a_ride(default_model):
    ride, detector = among_posts(driving(0.5, 1)), Detector(default_model)
    *earlier, (time, last) = ride.scans(2, 0)
    for each, scan in earlier:
        detector.detect(scan, odometry=ride.pose(each))
    copies = detector, pickle.loads(pickle.dumps(detector))
    one, other = (each.detect(last, odometry=ride.pose(time)).observation for each in copies)
    assert one.odometry == other.odometry
    assert (one.features == other.features).all()


@pytest.mark.parametrize("stamp", [lambda _: 0, lambda _: 7, lambda ns: ns // 10**9 * 10**9])
def test_faulty_stamps_cost_nothing_where_scans_are_received_on_time(default_model, stamp):
    ride = Ride(driving(0.5, 0.3), rectangle(12, 9), [person(3 - 2j, 1j)])
    good, faulty, notices = Detector(default_model), Detector(default_model), []
    for _, scan in ride.scans(3, 0):
        result = faulty.detect(
            replace(scan, stamp_ns=stamp(scan.stamp_ns), received_ns=scan.stamp_ns)
        )
        assert result.people.log_odds == pytest.approx(good.detect(scan).people.log_odds)
        notices += result.notices
    assert len(notices) == 1


def turned(scan, yaw):
    return replace(scan, angle_min=scan.angle_min - yaw)


@pytest.mark.parametrize("spin", [1, 1.5])
def test_a_real_office_raises_no_more_alarms_from_a_slow_scanner_that_turns(
    default_model, shared_data, spin
):
    frames = list(read_frames(Recording(shared_data / "validation/office_1")))[::3]

    def false_alarms_and_recall(spin):
        detector, start, counts = Detector(default_model), frames[0].scan.stamp_ns, []
        for frame in frames:
            yaw = spin * (frame.scan.stamp_ns - start) / 1e9
            people = detector.detect(turned(frame.scan, yaw)).people
            places = people.position[people.probability > 0.5] * np.exp(1j * yaw)
            if frame.labels is not None and len(frame.labels):
                is_person = abs(places - frame.labels[0]) < 0.5
                counts.append((len(places) - is_person.any(), is_person.any()))
        return np.mean(counts, axis=0)

    false_alarms, recall = false_alarms_and_recall(spin)
    assert false_alarms <= false_alarms_and_recall(0)[0] + 0.05
    # The person stands at first, and only a parked robot can see them sway.
    assert recall > 0.75


def test_a_real_hallway_is_driven_alike_with_every_second_scan_dropped(shared_data):
    scans = list(read_scans(shared_data / "validation/hallway_1"))

    def steps(stride):
        extractor = FeatureExtractor(Segmentation(), MOTION_FEATURES)
        places = [extractor.observe(scan)[0].odometry.pose.position for scan in scans[::stride]]
        return abs(np.diff(places[:: 2 // stride]))

    assert steps(2).sum() == pytest.approx(steps(1).sum(), rel=0.1)
