"""What a scan offers to match against: patches of its walls, and landmarks."""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.segmentation import Segment, Segments

WIDEST_MOVER = 0.6  # m: a wider segment is not one person
MIN_WALL = 0.45  # m that are straight, in a wide segment: else it is a bush, or people side by side
MIN_FACE = 0.3  # m that are straight, in a narrow one: the side of a box, but hardly a back
ROBOT_REACH, WIDEST_POST = 0.8, 0.2  # m: a thing this near and narrow may ride on the robot
# Weights are in metres of wall. Whatever may be a person counts for little, and a face for two.
PATCH_LENGTH, THING_WEIGHT, FACE_WEIGHT = 0.4, 0.04, 0.08
MAX_PATCHES_A_LINE, MAX_PATCHES, MAX_LANDMARKS = 6, 48, 16  # more only cost time
LANDMARK_GAP = 0.5  # m: closer things move as one if they are a pair of legs
CENTRE_SLIP = 0.1  # of its width: how far a thing's centre seems to move with the point of view
# One return is often grass or dust. Two are often a mixed pixel and its neighbour, facing any way.
MIN_LANDMARK_RETURNS, MIN_LINE_RETURNS = 2, 3
# A line is split where it bends by this many metres, plus so many deviations of the noise.
MIN_BEND, BEND_PER_NOISE = 0.025, 3.0
MAX_SPLITS = 12  # one within another, which bounds the work
SAMPLES = 24  # of a stretch of returns, for its noise and its direction


class Patch:
    """A place on a surface, with its unit normal. A landmark is a point, and has the normal 0."""

    def __init__(self) -> None:
        self.point = self.normal = 0j
        self.weight = 0.0
        self.blur = 0.0  # m by which it may seem to move while it stands still
        self.phase = 0.0  # where in the sweep it was last seen, from -0.5 to 0.5


class Surface:
    """Segments are split into lines by iterative end-point fitting (Duda and Hart, 1973).

    Every line gets a patch, so that a door frame is not lost among the walls of a corridor.
    A segment's `stillness` multiplies the weight of what may be a person, and 0 leaves it out.
    """

    def __init__(self, segments: Segments) -> None:
        self._segments = segments
        self._lines: list[Patch] = []
        self._landmarks: list[Patch] = []
        self._noise = self._longest = 0.0  # of the segment in hand
        self.weight = self.blur = 0.0  # the patches' sum, and their mean
        self._make_patches()

    def _make_patches(self) -> None:
        for segment in self._segments.items:
            if segment.stillness:
                self._add(segment)
        self.patches = _thinned(self._lines, MAX_PATCHES) + _thinned(self._landmarks, MAX_LANDMARKS)
        for patch in self.patches:
            self.weight += patch.weight
            self.blur += (patch.blur - self.blur) * patch.weight / self.weight

    def displacement(self, shift: complex, turn: float) -> float:
        """The root mean square by which a small motion moves the patches off their surfaces."""
        total = 0.0
        for patch in self.patches:
            moved = shift + patch.point * (1j * turn)
            if patch.normal != 0:
                moved = (moved * patch.normal.conjugate()).real
            total += patch.weight * (moved.real * moved.real + moved.imag * moved.imag)
        return math.sqrt(total / self.weight) if total else 0.0

    def _add(self, segment: Segment) -> None:
        first, last, known = segment.start, segment.stop - 1, len(self._lines)
        self._noise = self._longest = 0.0
        if max(segment.width, segment.breadth) > MIN_FACE:
            self._noise = self._noise_of(segment)
            self._split(first, last, MAX_SPLITS)
        elif segment.distance < ROBOT_REACH and segment.width < WIDEST_POST:
            return
        if is_wide(segment):
            if self._longest < MIN_WALL:
                self._reweigh(known, THING_WEIGHT * segment.stillness)
        elif self._longest > MIN_FACE:
            self._reweigh(known, FACE_WEIGHT * segment.stillness / (len(self._lines) - known))
        else:
            if len(self._lines) > known:
                del self._lines[known:]
            if self._is_own_end(first, -1) and self._is_own_end(last, 1):
                self._add_landmark(segment)
            elif segment.count >= MIN_LINE_RETURNS:
                self._add_line(first, last, 1, THING_WEIGHT * segment.stillness)

    def _reweigh(self, first: int, weight: float) -> None:
        for index in range(first, len(self._lines)):
            patch = self._lines[index]
            patch.weight = weight

    def _range(self, index: int) -> float:
        distance: float = self._segments.image.ranges[self._segments.return_beams[index]]
        return distance

    def _noise_of(self, segment: Segment) -> float:
        """For Gaussian noise, the mean second difference is about two standard deviations."""
        total, count, index = 0.0, 0, segment.start + 1
        stride = segment.count // SAMPLES + 1
        while index < segment.stop - 1:
            total += abs(self._range(index - 1) - 2 * self._range(index) + self._range(index + 1))
            count += 1
            index += stride
        return total / (2 * count) if count else 0.0

    def _is_own_end(self, end: int, outwards: int) -> bool:
        """The edge of a shadow or of the view slides along a thing, and the centre with it."""
        image, beam = self._segments.image, self._segments.return_beams[end] + outwards
        if not 0 <= beam < image.count:
            return image.is_circle
        return not 0 < image.ranges[beam] < self._range(end)

    def _add_landmark(self, segment: Segment) -> None:
        if segment.count < MIN_LANDMARK_RETURNS:
            return
        if self._landmarks:
            last = self._landmarks[len(self._landmarks) - 1]
            if geometry.length(last.point - segment.centre) < LANDMARK_GAP:
                return
        blur = segment.spacing / 2 + CENTRE_SLIP * segment.width
        self._landmarks.append(_patch(segment.centre, 0j, THING_WEIGHT * segment.stillness, blur))

    def _split(self, first: int, last: int, splits: int) -> None:
        if last - first + 1 < MIN_LINE_RETURNS:
            return
        origin = self._segments.returns[first]
        chord = self._segments.returns[last] - origin
        corner, furthest = first, 0.0
        for index in range(first + 1, last):
            offset = self._segments.returns[index] - origin
            aside = abs(chord.real * offset.imag - chord.imag * offset.real)
            if aside > furthest:
                corner, furthest = index, aside
        length = geometry.length(chord)
        if furthest > (MIN_BEND + BEND_PER_NOISE * self._noise) * length:
            if splits:
                self._split(first, corner, splits - 1)
                self._split(corner, last, splits - 1)
        elif length:
            self._longest = max(self._longest, length)
            patches = int(geometry.clip(length / PATCH_LENGTH + 1, 1, MAX_PATCHES_A_LINE))
            patches = min(patches, (last - first + 1) // MIN_LINE_RETURNS)
            self._add_line(first, last, patches, min(length / patches, PATCH_LENGTH))

    def _add_line(self, first: int, last: int, patches: int, weight: float) -> None:
        count, along, step = last - first + 1, 0j, 0
        stride = count // SAMPLES + 1
        while step < count // 2:
            along += self._segments.returns[last - step] - self._segments.returns[first + step]
            step += stride
        if along == 0:
            return
        normal = along * (1j * (1 / geometry.length(along)))
        for number in range(patches):
            middle = first + count * (2 * number + 1) // (2 * patches)
            point = self._segments.returns[middle - 1] + self._segments.returns[middle + 1]
            point = (point + self._segments.returns[middle]) * (1.0 / MIN_LINE_RETURNS)
            self._lines.append(_patch(point, normal, weight, self._noise / 2))


def is_wide(segment: Segment) -> bool:
    """Walls that run all the way round have their ends close together."""
    return max(segment.width, segment.breadth) > WIDEST_MOVER


def _patch(point: complex, normal: complex, weight: float, blur: float) -> Patch:
    patch = Patch.__new__(Patch)
    patch.point, patch.normal, patch.weight, patch.blur = point, normal, weight, blur
    patch.phase = 0.0
    return patch


def _thinned(patches: list[Patch], most: int) -> list[Patch]:
    if len(patches) <= most:
        return patches
    return [patches[number * len(patches) // most] for number in range(most)]
