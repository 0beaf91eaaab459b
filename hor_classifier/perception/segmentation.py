"""Range-adaptive jump-distance segmentation (after Borges and Aldon, 2004)."""

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.compiled import picklable
from hor_classifier.perception import geometry
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.settings import Segmentation


class Segment:
    """The returns `start` to `stop` of a scan's `Segments`, counter-clockwise. All in metres."""

    def __init__(self) -> None:
        self.start = self.stop = self.count = 0
        self.first = self.last = self.centre = 0j
        self.middle = 0j  # a return, so on the surface, where the centre of a corner is not
        self.distance = 0.0  # the mean range; the centre of a room's walls may lie at the scanner
        self.spacing = 0.0  # between beams at that distance
        self.width = 0.0  # end to end, plus the half spacing that the beams miss on either side
        self.breadth = 0.0  # across the line of sight
        # Set by features.shape, for the neighbours to read.
        self.level = 0j  # turns the chord onto the x axis
        self.bulge = self.thickness = self.jump_min = self.jump_max = 0.0
        # Set by features.motion.
        self.carried = self.stillness = 0.0


class Segments:
    """A range image, cut wherever the step to the next return is too long for one surface.

    The properties give arrays, with the returns of all segments end to end.
    """

    def __init__(self, image: RangeImage, settings: Segmentation) -> None:
        self.image = image
        self.items: list[Segment] = []
        # With room to repeat the first piece after the last, where they meet across the seam.
        self.returns = np.empty(2 * self.image.count, np.complex128)
        self.return_beams = np.empty(2 * self.image.count, np.intp)
        self._jump = settings.jump
        self._jump_per_metre = settings.jump_per_spacing * self.image.increment
        self._min_width = settings.min_width
        self._cut(self._place_returns())

    def _place_returns(self) -> int:
        direction, step = (
            geometry.unit(self.image.first_bearing),
            geometry.unit(self.image.increment),
        )
        count = 0
        for beam in range(self.image.count):
            if self.image.ranges[beam]:
                self.returns[count] = direction * self.image.ranges[beam]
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
            self._add(start, end)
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

    def _add(self, start: int, stop: int) -> None:
        summed_point, summed_range = 0j, 0.0
        for index in range(start, stop):
            summed_point += self.returns[index]
            summed_range += self.image.ranges[self.return_beams[index]]
        if summed_range * self.image.increment < self._min_width:
            return
        segment = Segment()
        segment.start, segment.stop, segment.count = start, stop, stop - start
        segment.first, segment.last = self.returns[start], self.returns[stop - 1]
        segment.middle = self.returns[start + segment.count // 2]
        segment.centre = summed_point * (1.0 / segment.count)
        segment.distance = summed_range / segment.count
        segment.spacing = segment.distance * self.image.increment
        segment.width = abs(segment.last - segment.first) + segment.spacing
        segment.breadth = segment.count * segment.spacing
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
        return counts.cumsum() - counts

    @property
    def width(self) -> Floats:
        return np.array([segment.width for segment in self.items], np.float64)


picklable(Segments)
