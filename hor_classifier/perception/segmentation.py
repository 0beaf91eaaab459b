"""Range-adaptive jump-distance segmentation (after Borges and Aldon, 2004)."""

import math

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.compiled import picklable
from hor_classifier.perception import geometry
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.settings import Segmentation

WIDEST_LEG, WIDEST_LEGS = 0.2, 0.7  # m: a wider piece is no leg, and no pair of them
CONVEX = 0.12  # of its width: how far a dark patch on a round thing lies in front of the ends
# Returns that are missing at a gap, less some for an uneven pitch. One is lost too often to split
# what may be a single leg.
ONE_SILENT, TWO_SILENT = 0.75, 1.5


class Segment:
    """The returns `start` to `stop` of a scan's `Segments`, counter-clockwise. All in metres."""

    def __init__(self) -> None:
        self.start = self.stop = self.count = 0
        self.first = self.last = self.centre = 0j
        self.middle = 0j  # a return, so on the surface, where the centre of a corner is not
        self.distance = 0.0  # the mean range; the centre of a room's walls may lie at the scanner
        self.spacing = 0.0  # between returns at that distance
        self.width = 0.0  # end to end, plus the half spacing that the beams miss on either side
        self.breadth = 0.0  # across the line of sight
        # Set by features.shape, for the neighbours to read.
        self.level = 0j  # turns the chord onto the x axis
        self.bulge = self.thickness = self.jump_min = self.jump_max = 0.0
        self.jump_before = self.jump_after = 0.0
        self.striding = 0.0  # set by features.context, 0 to 1: one of two legs a long step apart
        # Set by features.motion.
        self.carried = self.stillness = 0.0


class Segments:
    """A range image, cut at steps too long for one surface, and at silence between two legs.

    The properties give arrays, with the returns of all segments end to end.
    """

    def __init__(self, image: RangeImage, settings: Segmentation) -> None:
        self.image = image
        self.items: list[Segment] = []
        # With room to repeat the first piece after the last, where they meet across the seam.
        self.returns = np.empty(2 * self.image.count, np.complex128)
        self.return_beams = np.empty(2 * self.image.count, np.intp)
        self._jump = settings.jump
        self._jump_per_metre = settings.jump_per_spacing * self.image.increment * self.image.pitch
        self._min_width, self._min_gap = settings.min_width, settings.min_gap
        self._turn = int(2 * math.pi / self.image.increment + 0.5)  # beams, measured or not
        self._cut(self._place_returns())

    def _place_returns(self) -> int:
        direction, step = (
            geometry.unit(self.image.first_bearing),
            geometry.unit(self.image.increment),
        )
        count = 0
        for beam in range(self.image.count):
            if self.image.measured[beam]:
                self.returns[count] = direction * self.image.measured[beam]
                self.return_beams[count] = beam
                count += 1
            direction = direction * step
        return count

    def _cut(self, count: int) -> None:
        start, stop = 0, count
        if self.image.is_circle and count and self._are_joined(count - 1, 0):
            split = self._end_of_piece(0, count)
            if split < count:
                for index in range(split):
                    self.returns[count + index] = self.returns[index]
                    self.return_beams[count + index] = self.return_beams[index]
                start, stop = split, count + split
        while start < stop:
            end = self._end_of_piece(start, stop)
            gap = self._gap_between_legs(start, end)
            if gap > start:
                self._add(start, gap)
            self._add(gap, end)
            start = end

    def _end_of_piece(self, start: int, stop: int) -> int:
        end = start + 1
        while end < stop and self._are_joined(end - 1, end):
            end += 1
        return end

    def _are_joined(self, before: int, after: int) -> bool:
        step = self.returns[after] - self.returns[before]
        longest = self._jump + self._jump_per_metre * self.image.ranges[self.return_beams[after]]
        return bool(step.real * step.real + step.imag * step.imag <= longest * longest)

    def _gap_between_legs(self, start: int, stop: int) -> int:
        """The first return of the second leg, or `start` if the piece is one thing.

        With nothing in range behind, the beams between two legs are silent. So are those on a dark
        patch, which is why a piece is cut once at most, and never if it is wide or bulges there.
        """
        chord = self.returns[stop - 1] - self.returns[start]
        width, beams = geometry.length(chord), self._beams_between(start, stop - 1)
        spacing = self.image.ranges[self.return_beams[start]] * self.image.increment
        if beams < stop - start or width > WIDEST_LEGS or beams * spacing > WIDEST_LEGS:
            return start
        gap, step = start, 0
        for index in range(start + 1, stop):
            if self._beams_between(index - 1, index) > step:
                gap, step = index, self._beams_between(index - 1, index)
        silent = step - self.image.pitch
        fewest = TWO_SILENT if width < WIDEST_LEG else ONE_SILENT
        if silent < fewest * self.image.pitch or silent * spacing < self._min_gap:
            return start
        middle = (self.returns[gap - 1] + self.returns[gap]) * 0.5
        bulges = ((middle - self.returns[start]) * chord.conjugate()).imag > CONVEX * abs(
            chord
        ) ** 2
        return start if bulges else gap

    def _beams_between(self, before: int, after: int) -> int:
        beams: int = self.return_beams[after] - self.return_beams[before]
        return beams if beams >= 0 else beams + self._turn

    def _add(self, start: int, stop: int) -> None:
        summed_point, summed_range = 0j, 0.0
        for index in range(start, stop):
            summed_point += self.returns[index]
            summed_range += self.image.ranges[self.return_beams[index]]
        distance = summed_range / (stop - start)
        beams = self._beams_between(start, stop - 1) + self.image.pitch
        breadth = beams * self.image.increment * distance
        if breadth < self._min_width:
            return
        segment = Segment()
        segment.start, segment.stop, segment.count = start, stop, stop - start
        segment.first, segment.last = self.returns[start], self.returns[stop - 1]
        segment.middle = self.returns[start + segment.count // 2]
        segment.centre = summed_point * (1.0 / segment.count)
        segment.distance, segment.breadth = distance, breadth
        segment.spacing = distance * self.image.increment * self.image.pitch
        segment.width = geometry.length(segment.last - segment.first) + segment.spacing
        self.items.append(segment)

    def beside(self, index: int, steps: int) -> Segment:
        """The segment so many steps counter-clockwise. It wraps round, so a circle has no seam."""
        count = len(self.items)
        index += steps
        while index < 0:
            index += count
        while index >= count:
            index -= count
        return self.items[index]

    def _kept(self) -> Ints:
        kept = np.empty(len(self.returns), np.intp)
        count = 0
        for segment in self.items:
            for index in range(segment.start, segment.stop):
                kept[count] = index
                count += 1
        return np.asarray(kept)[:count]

    @property
    def points(self) -> Points:
        return np.asarray(self.returns)[self._kept()]

    @property
    def beams(self) -> Ints:
        """Indices into the scan's own ranges."""
        beams: Ints = np.asarray(self.return_beams)[self._kept()]
        if self.image.is_reversed:
            beams = self.image.count - 1 - beams
        return beams

    @property
    def counts(self) -> Ints:
        return np.array([segment.count for segment in self.items], np.intp)

    @property
    def starts(self) -> Ints:
        counts = self.counts
        starts: Ints = counts.cumsum() - counts
        return starts

    @property
    def width(self) -> Floats:
        return np.array([segment.width for segment in self.items], np.float64)


picklable(Segments)
