"""What the detector returns for one scan. Derived arrays are computed when asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Floats, Ints, Mask, Points
from hor_classifier.errors import InputError
from hor_classifier.model import Model
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.segments import Segments


@dataclass(eq=False)
class _Scored:
    position: Points
    log_odds: Floats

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
        probability: Floats = np.exp(-np.logaddexp(0.0, -self.log_odds))
        return probability


@dataclass(eq=False)
class ScoredSegments(_Scored):
    """Every segment, in the scanner's frame. `features` follows the model's feature names."""

    features: Floats
    _model: Model

    @property
    def posteriors(self) -> Floats:
        """Shape `(n, K)`, in the order of the model's classes."""
        return self._model.posteriors(self.features, self.log_odds)


@dataclass(eq=False)
class People(_Scored):
    """Every candidate, in the output frame. Without tracking, `id` is -1 and velocity NaN."""

    id: Ints
    velocity: Points  # m/s over the ground, in the output frame's axes
    variance: Floats  # m², of x and of y alike
    members: Sequence[Sequence[int]]  # each one's segments; none while hidden from view

    @property
    def vx(self) -> Floats:
        return self.velocity.real

    @property
    def vy(self) -> Floats:
        return self.velocity.imag


@dataclass(eq=False)
class Result:
    """The segments and people of one scan."""

    observation: Observation
    segments: ScoredSegments
    people: People
    cut: Segments | None = None

    def beams_of(self, chosen: Mask) -> Ints:
        """Indices into the scan's ranges of the beams that hit the chosen people."""
        if self.cut is None:
            raise InputError("a result made from features has no beams")
        is_person = np.zeros(len(self.segments), np.bool_)
        for person in np.flatnonzero(chosen):
            is_person[list(self.people.members[person])] = True
        return self.cut.beams[is_person.repeat(self.cut.counts)]
