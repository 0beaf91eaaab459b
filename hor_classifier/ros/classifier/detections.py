"""People as vision_msgs, which the node can run without."""

from __future__ import annotations

import math

import numpy as np
from geometry_msgs.msg import PoseWithCovariance, Vector3
from vision_msgs.msg import (
    BoundingBox3D,
    Detection3D,
    Detection3DArray,
    ObjectHypothesis,
    ObjectHypothesisWithPose,
)

from hor_classifier.ros.classifier.report import BODY_HEIGHT, BODY_RADIUS, Findings, Person

SIZE = Vector3(x=2 * BODY_RADIUS, y=2 * BODY_RADIUS, z=BODY_HEIGHT)
YAW_VARIANCE = math.pi**2 / 3  # of a uniform angle: the way of walking need not be the body's


def detections(findings: Findings) -> Detection3DArray:
    found = [_detection(findings, person) for person in findings.people]
    return Detection3DArray(header=findings.people_header, detections=found)


def _detection(findings: Findings, person: Person) -> Detection3D:
    covariance = np.diag([person.variance, person.variance, 0, 0, 0, YAW_VARIANCE]).ravel()
    hypothesis = ObjectHypothesis(class_id=findings.model.positive_class, score=person.probability)
    pose = PoseWithCovariance(pose=person.pose(), covariance=covariance)
    return Detection3D(
        header=findings.people_header,
        id=str(person.id) if person.id >= 0 else "",
        results=[ObjectHypothesisWithPose(hypothesis=hypothesis, pose=pose)],
        bbox=BoundingBox3D(center=person.pose(BODY_HEIGHT / 2), size=SIZE),
    )
