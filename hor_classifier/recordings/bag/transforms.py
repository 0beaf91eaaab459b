"""The transforms that a bag recorded on /tf and /tf_static."""

from __future__ import annotations

import math
from bisect import bisect
from collections import defaultdict
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.recordings.bag.reader import Bag, frame_name, header_of

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]

_TF_TYPES = ("tf2_msgs/msg/TFMessage", "tf/msg/tfMessage")
_MAX_GAP_NS = 10**9
_MAX_OVERHANG_NS = 5 * 10**7


class _Link(NamedTuple):
    """Where a frame lay in its parent."""

    stamp_ns: int
    parent: str
    translation: Vector
    rotation: Quaternion


class Transforms:
    """A bag's tree of frames over time."""

    def __init__(self, bag: Bag) -> None:
        self._static: dict[str, _Link] = {}
        self._moving: defaultdict[str, list[_Link]] = defaultdict(list)
        for topic in bag.of_type(*_TF_TYPES):
            for child, link in chain.from_iterable(bag.messages(topic, _links)):
                if topic.name.endswith("tf_static"):
                    self._static[child] = link
                else:
                    self._moving[child].append(link)
        for links in self._moving.values():
            links.sort()

    def lookup(self, target: str, source: str, stamp_ns: int) -> Floats | None:
        """The 4x4 matrix that takes points from `source` to `target`, if it is known then."""
        from_target = self._ancestors(target, stamp_ns)
        for frame, matrix in self._ancestors(source, stamp_ns).items():
            if frame in from_target:
                return np.asarray(np.linalg.solve(from_target[frame], matrix), dtype=np.float64)
        return None

    def _ancestors(self, frame: str, stamp_ns: int) -> dict[str, Floats]:
        """The matrices from `frame` to itself and to each frame above it, nearest first."""
        matrices = {frame: np.eye(4)}
        while link := self._static.get(frame) or _link_at(self._moving[frame], stamp_ns):
            if link.parent in matrices:
                break
            matrices[link.parent] = matrix_of(link.translation, link.rotation) @ matrices[frame]
            frame = link.parent
        return matrices


def _links(message: Any) -> list[tuple[str, _Link]]:
    """Each child frame with its link. Like tf2, leave out those that are not finite."""
    links = []
    for stamped in message.transforms:
        placement = stamped.transform
        translation, rotation = vector_of(placement.translation), quaternion_of(placement.rotation)
        if all(map(math.isfinite, translation + rotation)):
            link = _Link(*header_of(stamped), translation, rotation)
            links.append((frame_name(stamped.child_frame_id), link))
    return links


def _link_at(links: list[_Link], stamp_ns: int) -> _Link | None:
    """Interpolate between the samples on either side, or take one that is very near."""
    index = bisect(links, (stamp_ns,))
    around = links[max(index - 1, 0) : index + 1]
    if len(around) == 2:
        before, after = around
        gap = after.stamp_ns - before.stamp_ns
        if gap <= _MAX_GAP_NS and before.parent == after.parent:
            share = (stamp_ns - before.stamp_ns) / gap
            # q and -q are the same rotation; blending the nearer pair turns the short way.
            sign = 1 if np.dot(before.rotation, after.rotation) >= 0 else -1
            translation = np.dot([1 - share, share], [before.translation, after.translation])
            rotation = np.dot([1 - share, sign * share], [before.rotation, after.rotation])
            return _Link(stamp_ns, before.parent, tuple(translation), tuple(rotation))
    return next((one for one in around if abs(one.stamp_ns - stamp_ns) <= _MAX_OVERHANG_NS), None)


def vector_of(message: Any) -> Vector:
    return message.x, message.y, message.z


def quaternion_of(message: Any) -> Quaternion:
    return message.x, message.y, message.z, message.w


def matrix_of(translation: Vector, rotation: Quaternion) -> Floats:
    """A 4x4 placement. An all-zero rotation, as in a pose that nobody filled in, is none."""
    from scipy.spatial.transform import Rotation

    matrix = np.eye(4)
    if np.linalg.norm(rotation) > 0:
        matrix[:3, :3] = Rotation.from_quat(rotation).as_matrix()
    matrix[:3, 3] = translation
    return matrix


def moved(matrix: Floats, points: list[Vector]) -> list[Vector]:
    return [tuple(matrix[:3] @ (*point, 1.0)) for point in points]
