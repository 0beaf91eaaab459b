"""The messages that carry the node's findings."""

from __future__ import annotations

import copy
from array import array
from functools import lru_cache

import numpy as np
from geometry_msgs.msg import PoseArray
from sensor_msgs.msg import LaserScan, PointCloud2, PointField
from std_msgs.msg import Header

from hor_classifier.perception.cloud import FIELD_TYPES, Cloud, cloud_from_observation, make_cloud
from hor_classifier.ros.classifier.report import BODY_RADIUS, Findings

RING = BODY_RADIUS * np.exp(2j * np.pi * np.arange(16) / 16)
# m. Nav2's collision monitor reads from 0.05 to 0.5 m above the floor, where a target frame
# lies. A scanner's frame does not say where the floor is, so there the rings form a column.
RINGS_ABOVE_FLOOR = (0.25,)
RINGS_ABOUT_SCANNER = (-0.6, -0.3, 0.0, 0.3, 0.6)


def posteriors(findings: Findings) -> PointCloud2:
    segments, model = findings.result.segments, findings.model
    by_class = dict(zip(model.classes, segments.posteriors.T, strict=True))
    columns = {f"p_{name}": by_class[name] for name in (model.positive_class, *model.classes)}
    cloud = make_cloud(segments.position, {**columns, "log_odds": segments.log_odds})
    return cloud_message(findings.source.header, cloud)


def features(findings: Findings) -> PointCloud2:
    cloud = cloud_from_observation(findings.result.observation)
    return cloud_message(findings.source.header, cloud)


def people(findings: Findings) -> PoseArray:
    poses = [person.pose() for person in findings.people]
    return PoseArray(header=findings.people_header, poses=poses)


def tracks(findings: Findings) -> PointCloud2:
    everyone = findings.result.people
    names = ("probability", "log_odds", "id", "vx", "vy")
    columns = {name: getattr(everyone, name) for name in names}
    columns |= {"cov_xx": everyone.variance, "cov_xy": 0.0, "cov_yy": everyone.variance}
    cloud = make_cloud(everyone.position, columns, {"id": "<i4"})
    return cloud_message(findings.people_header, cloud[findings.chosen])


def people_cloud(findings: Findings) -> PointCloud2:
    heights = RINGS_ABOVE_FLOOR if findings.settings.target_frame else RINGS_ABOUT_SCANNER
    rings = np.add.outer(findings.result.people.position[findings.chosen], RING).ravel()
    cloud = make_cloud(np.tile(rings, len(heights)), {})
    cloud["z"] = np.repeat(heights, len(rings))
    return cloud_message(findings.people_header, cloud)


def scan_without_people(findings: Findings) -> LaserScan:
    """People's beams become NaN: inf or `range_max` would clear a costmap through the person."""
    scan = copy.copy(findings.source)
    scan.ranges = copy.copy(scan.ranges)
    np.frombuffer(scan.ranges, np.float32)[findings.result.beams_of(findings.chosen)] = np.nan
    return scan


def cloud_message(header: Header, cloud: Cloud) -> PointCloud2:
    return PointCloud2(
        header=header,
        height=1,
        width=len(cloud),
        fields=_point_fields(cloud.dtype),
        point_step=cloud.itemsize,
        row_step=cloud.nbytes,
        data=array("B", cloud.tobytes()),
    )


@lru_cache(maxsize=16)
def _point_fields(layout: np.dtype[np.void]) -> list[PointField]:
    datatypes = {code: datatype for datatype, code in FIELD_TYPES.items()}
    return [
        PointField(name=name, offset=offset, datatype=datatypes[dtype.str[1:]], count=1)
        for name, (dtype, offset, *_) in (layout.fields or {}).items()
    ]
