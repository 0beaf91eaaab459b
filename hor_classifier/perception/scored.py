"""What segments and people have in common: a place, and the odds of being a person."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Floats, Points


@dataclass(eq=False)
class Scored:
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
