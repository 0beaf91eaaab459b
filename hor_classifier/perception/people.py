"""Group legs into people."""

from __future__ import annotations

from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

from hor_classifier.arrays import Floats, Points
from hor_classifier.perception.settings import require_between, require_weights

GROUPING_CUES = ("constant", "best", "paired", "second", "stride")
# Segments further apart than this in scan order have too much between them to be one person.
NEIGHBOURS = (-1, 1, -2, 2, -3, 3)
BODY_RADIUS = 0.3  # m: a hand or a hem this close to a person is part of them
STRIDE_COST = 8.0  # log-odds per m² between two legs, when choosing a partner
CERTAIN = 8.0  # a classifier's log-odds mean little beyond this


@dataclass(frozen=True)
class Grouping:
    """How segments become people. A person's log-odds are `weights` times GROUPING_CUES."""

    min_log_odds: float = -5.0  # less likely segments are never part of a person
    max_span: float = 1.05  # m: distance between two legs plus both their widths
    weights: tuple[float, ...] = (-0.5, 1.0, 1.0, 0.3, 0.0)

    def __post_init__(self) -> None:
        require_between(self, min_log_odds=(-1000, 0), max_span=(0, 10))
        require_weights(self.weights, GROUPING_CUES)


class Candidate(NamedTuple):
    """A possible person in one scan."""

    position: complex
    log_odds: float
    span: float  # m: from the far side of one leg to the far side of the other
    members: list[int]  # segments
    cues: tuple[float, ...]


def group(position: Points, width: Floats, log_odds: Floats, settings: Grouping) -> list[Candidate]:
    """Let each segment, the likeliest first, take its best free neighbour as the other leg."""
    likely = (log_odds > settings.min_log_odds).nonzero()[0]
    members, places = likely.tolist(), position[likely].tolist()
    widths, scores = width[likely].tolist(), log_odds[likely].tolist()
    count = len(members)
    free = [True] * count
    steps = NEIGHBOURS[: count - 1]
    candidates = []
    for lead in sorted(range(count), key=scores.__getitem__, reverse=True):
        if not free[lead]:
            continue
        free[lead] = False
        place, span, best = places[lead], widths[lead], min(scores[lead], CERTAIN)
        room = settings.max_span - span
        near = [
            (scores[other] - STRIDE_COST * stride * stride, other, stride)
            for step in steps
            if free[other := (lead + step) % count]
            and (stride := abs(places[other] - place)) + widths[other] < room
        ]
        parts, cues = [members[lead]], (1.0, best, 0.0, 0.0, 0.0)
        if near:
            _, partner, stride = max(near)
            second = min(scores[partner], CERTAIN)
            cues = (1.0, best, 1.0, second, stride)
            span = stride + (span + widths[partner]) / 2
            # A doubtful partner may be furniture, and must not pull the person far aside.
            place += (places[partner] - place) * (0.5 if second > min(best - 3, 0) else 0.25)
            for _, other, _ in near:
                if other == partner or abs(places[other] - place) < BODY_RADIUS:
                    free[other] = False
                    parts.append(members[other])
        score = sum(map(mul, settings.weights, cues))
        candidates.append(Candidate(place, score, span, parts, cues))
    return candidates
