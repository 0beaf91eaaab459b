"""Places with their odds of being a person. Derived arrays are computed when asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points

COLUMNS = (
    *("x", "y", "log_odds", "id", "vx", "vy", "variance", "velocity_variance"),
    *("age", "unseen", "yaw"),
)


def probability_of(log_odds: Floats) -> Floats:
    probability: Floats = np.exp(-np.logaddexp(0.0, -log_odds))
    return probability


class _Column:
    def __set_name__(self, owner: type, name: str) -> None:
        self._index = COLUMNS.index(name)

    def __get__(self, people: People, owner: type) -> Floats:
        return people.table[:, self._index]


@dataclass(eq=False)
class People:
    """Every candidate, in the output frame. Without tracking, `id` is -1 and motion is NaN.

    Each has a row of `table`: COLUMNS, and then its cues. If someone exists, their log-odds are
    the sum of their cues times `cue_weights`.
    """

    table: Floats
    members: Sequence[Sequence[int]]  # each one's segments; none while out of sight
    cue_names: tuple[str, ...] = ()
    cue_weights: tuple[float, ...] = ()
    notices: tuple[str, ...] = ()

    x = _Column()
    y = _Column()
    log_odds = _Column()
    vx = _Column()  # m/s over the ground, in the output frame's axes
    vy = _Column()
    variance = _Column()  # m², of x and of y alike
    velocity_variance = _Column()  # m²/s², likewise
    age = _Column()  # s since first seen
    unseen = _Column()  # s since last seen
    yaw = _Column()  # the last direction of travel; NaN for someone who has not yet walked

    @classmethod
    def nobody(cls) -> People:
        return cls(np.empty((0, len(COLUMNS))), [])

    def __len__(self) -> int:
        return len(self.table)

    @property
    def id(self) -> Ints:
        return self.table[:, COLUMNS.index("id")].astype(np.intp)

    @property
    def position(self) -> Points:
        return self._pairs("x")

    @property
    def velocity(self) -> Points:
        return self._pairs("vx")

    @property
    def probability(self) -> Floats:
        return probability_of(self.log_odds)

    @property
    def cues(self) -> Floats:
        return self.table[:, len(COLUMNS) :]

    def _pairs(self, first: str) -> Points:
        column = COLUMNS.index(first)
        return self.table[:, column : column + 2].copy().view(np.complex128)[:, 0]
