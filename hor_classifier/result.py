"""What the detector returns for one scan. Derived arrays are computed when asked for."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Floats, Ints, Mask, Points
from hor_classifier.errors import InputError
from hor_classifier.model import Model
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.scored import People, probability_of
from hor_classifier.perception.segmentation import Segments


@dataclass(eq=False)
class ScoredSegments:
    """Every segment, in the scanner's frame. `features` follows the model's feature names."""

    position: Points
    log_odds: Floats
    features: Floats
    _model: Model

    def __len__(self) -> int:
        return len(self.position)

    @property
    def x(self) -> Floats:
        return self.position.real

    @property
    def y(self) -> Floats:
        return self.position.imag

    @property
    def probability(self) -> Floats:
        return probability_of(self.log_odds)

    @property
    def posteriors(self) -> Floats:
        """Shape `(n, K)`, in the order of the model's classes."""
        return self._model.posteriors(self.features, self.log_odds)


@dataclass(eq=False)
class Result:
    """The segments and people of one scan."""

    observation: Observation
    segments: ScoredSegments
    people: People
    cut: Segments | None  # the points of each segment; None for a result made from features

    @property
    def notices(self) -> tuple[str, ...]:
        """What is wrong with the input, such as its stamps. Each is said once."""
        return self.observation.notices + self.people.notices

    def beams_of(self, chosen: Mask) -> Ints:
        """Indices into the scan's ranges of the beams that hit the chosen people."""
        if self.cut is None:
            raise InputError("a result made from features has no beams")
        is_person = np.zeros(len(self.segments), np.bool_)
        for person in np.flatnonzero(chosen).tolist():
            is_person[list(self.people.members[person])] = True
        return self.cut.beams[is_person.repeat(self.cut.counts)]
