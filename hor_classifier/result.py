"""What the detector returns for one scan. Derived arrays are computed when asked for."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Floats, Ints, Mask
from hor_classifier.errors import InputError
from hor_classifier.model import Model
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.people import People
from hor_classifier.perception.scored import Scored
from hor_classifier.perception.segmentation import Segments


@dataclass(eq=False)
class ScoredSegments(Scored):
    """Every segment, in the scanner's frame. `features` follows the model's feature names."""

    features: Floats
    _model: Model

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

    def beams_of(self, chosen: Mask) -> Ints:
        """Indices into the scan's ranges of the beams that hit the chosen people."""
        if self.cut is None:
            raise InputError("a result made from features has no beams")
        is_person = np.zeros(len(self.segments), np.bool_)
        for person in np.flatnonzero(chosen).tolist():
            is_person[list(self.people.members[person])] = True
        return self.cut.beams[is_person.repeat(self.cut.counts)]
