"""The messages that carry what the node found in a scan, as objects or as CDR bytes."""

from __future__ import annotations

import math
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from builtin_interfaces.msg import Duration
from geometry_msgs.msg import Point, Pose, PoseWithCovariance, Vector3
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from hor_classifier.model import Model
from hor_classifier.perception.cloud import cloud_from_observation, make_cloud
from hor_classifier.perception.scored import COLUMNS
from hor_classifier.result import Result
from hor_classifier.ros.classifier.cdr import decode_scan, encode_cloud, encode_poses
from hor_classifier.ros.classifier.settings import ClassifierSettings

# m: a scan shows only legs, so everyone is given the size of an adult.
BODY_RADIUS, BODY_HEIGHT = 0.25, 1.7
BODY = Vector3(x=2 * BODY_RADIUS, y=2 * BODY_RADIUS, z=BODY_HEIGHT)
YAW_VARIANCE = math.pi**2 / 3  # of a uniform angle: the way of walking need not be the body's

RING = BODY_RADIUS * np.exp(2j * np.pi * np.arange(16) / 16)
# m. Nav2's collision monitor reads from 0.05 to 0.5 m above the floor, where a target frame
# lies. A scanner's frame does not say where the floor is, so there the rings form a column.
RINGS_ABOVE_FLOOR = (0.25,)
RINGS_ABOUT_SCANNER = (-0.6, -0.3, 0.0, 0.3, 0.6)

MIN_ARROW_SPEED = 0.15  # m/s: a slower person is standing
MARKER_LIFETIME = Duration(sec=2)  # Clears the last people when the scans stop.
MARKER_COLOUR = ColorRGBA(r=1.0, g=0.5, b=0.1, a=0.7)
LETTERS = Vector3(z=0.25)

TRACK_FIELDS = (
    *("x", "y", "z", "probability", "log_odds", "id", "vx", "vy", "cov_xx", "cov_xy", "cov_yy"),
    *("age", "unseen", "yaw", "velocity_variance"),
)
TRACK = np.dtype([(name, "<i4" if name == "id" else "<f4") for name in TRACK_FIELDS])


class Person(NamedTuple):
    """Their probability, and a row of `People`."""

    probability: float
    x: float
    y: float
    log_odds: float
    id: float
    vx: float
    vy: float
    variance: float
    velocity_variance: float
    age: float
    unseen: float
    yaw: float

    @property
    def name(self) -> str:
        return f"{self.id:.0f}" if self.id >= 0 else ""

    def placement(self, z: float = 0.0) -> tuple[float, ...]:
        """Facing the way they last walked, or along x if they have not."""
        turn = 0.0 if math.isnan(self.yaw) else self.yaw / 2
        return self.x, self.y, z, 0.0, 0.0, math.sin(turn), math.cos(turn)

    def pose(self, z: float = 0.0) -> Pose:
        pose = Pose()
        point, turn = pose.position, pose.orientation
        point.x, point.y, point.z, turn.x, turn.y, turn.z, turn.w = self.placement(z)
        return pose


_PERSON_COLUMNS = itemgetter(*map(COLUMNS.index, Person._fields[1:]))


class ProcessedScan:
    """The `result` for a `message`. It is not `placed` if its transform was missing."""

    def __init__(
        self, message: Any, model: Model, result: Result, settings: ClassifierSettings, placed: bool
    ) -> None:
        self.message, self.model, self.result, self.settings = message, model, result, settings
        self.stamp_ns, self.frame = result.observation.stamp_ns, result.observation.frame_id
        self.people_frame = settings.target_frame or self.frame
        # If not, nothing is said about people: an empty message would mean "nobody here".
        self.has_people = placed and model.grouping is not None
        self.has_beams = result.cut is not None and model.grouping is not None

    @cached_property
    def people(self) -> list[Person]:
        """The candidates that reach `min_probability`."""
        everyone, least = self.result.people, self.settings.min_probability
        rows = zip(everyone.probability.tolist(), everyone.table.tolist(), strict=True)
        return [Person(chance, *_PERSON_COLUMNS(row)) for chance, row in rows if chance >= least]

    @cached_property
    def people_header(self) -> Header:
        header = Header(frame_id=self.people_frame)
        header.stamp.sec, header.stamp.nanosec = divmod(self.stamp_ns, 10**9)
        return header


def posteriors(scan: ProcessedScan) -> bytes:
    segments, model = scan.result.segments, scan.model
    cloud = np.zeros(len(segments), _posterior_layout(model.positive_class, *model.classes))
    cloud["x"], cloud["y"], cloud["log_odds"] = segments.x, segments.y, segments.log_odds
    for name, column in zip(model.classes, segments.posteriors.T, strict=True):
        cloud[f"p_{name}"] = column
    return encode_cloud(scan.stamp_ns, scan.frame, cloud)


@lru_cache(maxsize=1)
def _posterior_layout(*classes: str) -> np.dtype[np.void]:
    names = ["x", "y", "z", *(f"p_{name}" for name in dict.fromkeys(classes)), "log_odds"]
    return np.dtype([(name, "<f4") for name in names])


def features(scan: ProcessedScan) -> bytes:
    return encode_cloud(scan.stamp_ns, scan.frame, cloud_from_observation(scan.result.observation))


def scan_without_people(scan: ProcessedScan) -> bytes:
    """People's beams become NaN: inf or `range_max` would clear a costmap through the person."""
    chosen = scan.result.people.probability >= scan.settings.min_probability
    message = bytearray(scan.message)
    np.asarray(decode_scan(message).ranges)[scan.result.beams_of(chosen)] = np.nan
    return bytes(message)


def people(scan: ProcessedScan) -> bytes:
    poses = [person.placement() for person in scan.people]
    return encode_poses(scan.stamp_ns, scan.people_frame, poses)


def tracks(scan: ProcessedScan) -> bytes:
    rows = [
        (
            *(p.x, p.y, 0, p.probability, p.log_odds, p.id, p.vx, p.vy, p.variance, 0, p.variance),
            *(p.age, p.unseen, p.yaw, p.velocity_variance),
        )
        for p in scan.people
    ]
    return encode_cloud(scan.stamp_ns, scan.people_frame, np.array(rows, TRACK))


def people_cloud(scan: ProcessedScan) -> bytes:
    heights = RINGS_ABOVE_FLOOR if scan.settings.target_frame else RINGS_ABOUT_SCANNER
    rings = np.add.outer([complex(person.x, person.y) for person in scan.people], RING).ravel()
    cloud = make_cloud(np.tile(rings, len(heights)), {})
    cloud["z"] = np.repeat(heights, len(rings))
    return encode_cloud(scan.stamp_ns, scan.people_frame, cloud)


def social_people(scan: ProcessedScan) -> Any:
    """An unknown velocity is 0: NaN would spread through a costmap or an optimiser."""
    from people_msgs import msg

    def convert(person: Person) -> Any:
        is_known = not math.isnan(person.vx)
        return msg.Person(
            name=person.name,
            position=Point(x=person.x, y=person.y),
            velocity=Point(x=person.vx, y=person.vy) if is_known else Point(),
            reliability=person.probability,
        )

    return msg.People(header=scan.people_header, people=list(map(convert, scan.people)))


def detections(scan: ProcessedScan) -> Any:
    from vision_msgs import msg

    def convert(person: Person) -> Any:
        covariance = np.diag([person.variance, person.variance, 0, 0, 0, YAW_VARIANCE]).ravel()
        what = msg.ObjectHypothesis(class_id=scan.model.positive_class, score=person.probability)
        where = PoseWithCovariance(pose=person.pose(), covariance=covariance)
        return msg.Detection3D(
            header=scan.people_header,
            id=person.name,
            results=[msg.ObjectHypothesisWithPose(hypothesis=what, pose=where)],
            bbox=msg.BoundingBox3D(center=person.pose(BODY_HEIGHT / 2), size=BODY),
        )

    found = list(map(convert, scan.people))
    return msg.Detection3DArray(header=scan.people_header, detections=found)


def markers(scan: ProcessedScan) -> MarkerArray:
    """A body, a label and a second's walk for each person, after deleting the earlier ones."""
    drawn = [Marker(header=scan.people_header, action=Marker.DELETEALL)]
    common = {"header": scan.people_header, "color": MARKER_COLOUR, "lifetime": MARKER_LIFETIME}

    def draw(name: str, shape: int, pose: Pose, scale: Vector3, text: str = "") -> None:
        look = {"type": shape, "pose": pose, "scale": scale, "text": text}
        drawn.append(Marker(ns=name, id=len(drawn), **common, **look))

    for person in scan.people:
        label = f"#{person.name}:" * (person.id >= 0) + f"{person.probability:.0%}"
        draw("body", Marker.CYLINDER, person.pose(BODY_HEIGHT / 2), BODY)
        draw("label", Marker.TEXT_VIEW_FACING, person.pose(BODY_HEIGHT + 0.2), LETTERS, label)
        if (speed := math.hypot(person.vx, person.vy)) > MIN_ARROW_SPEED:
            draw("velocity", Marker.ARROW, person.pose(), Vector3(x=speed, y=0.08, z=0.08))
    return MarkerArray(markers=drawn)
