"""Group legs into people."""

from __future__ import annotations

from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

from hor_classifier.arrays import Floats, Points
from hor_classifier.perception.settings import require_weights

GROUPING_CUES = ("constant", "best", "paired", "second", "lone_leg", "overshadowed")
# Likely segments further apart than this, by bearing, have too much between them to be one person.
STEPS = (-1, 1, -2, 2, -3, 3)
BODY_RADIUS = 0.3  # m: a hand or a hem this close to a person's centre is part of them
STRIDE_COST = 8.0  # log-odds per m² between two legs, when choosing a partner
CERTAIN = 8.0  # a classifier's log-odds mean little beyond this


@dataclass(frozen=True)
class Grouping:
    """How segments become people. A person's log-odds are `weights` times GROUPING_CUES."""

    input_scale: float = 1.0  # applied to the segments' log-odds before anything else
    min_log_odds: float = -4.5  # less likely segments are never part of a person
    max_span: float = 1.05  # m: the distance between two legs plus both their widths
    weights: tuple[float, ...] = (-0.2, 1.0, -0.3, 0.2, -0.3, -1.0)

    def __post_init__(self) -> None:
        require_weights(self.weights, GROUPING_CUES)


class Candidate(NamedTuple):
    """A possible person in one scan."""

    position: complex
    log_odds: float
    members: list[int]  # segments
    span: float  # m: across both legs
    cues: tuple[float, ...]


def group(position: Points, width: Floats, log_odds: Floats, settings: Grouping) -> list[Candidate]:
    """Let each segment, the likeliest first, take its best free neighbour as the other leg."""
    likely = (log_odds > settings.min_log_odds).nonzero()[0]
    segments, places = likely.tolist(), position[likely].tolist()
    widths, scores = width[likely].tolist(), log_odds[likely].tolist()
    count = len(segments)
    steps, is_free = STEPS[: count - 1], [True] * count
    candidates = []
    for lead in sorted(range(count), key=scores.__getitem__, reverse=True):
        if not is_free[lead]:
            continue
        is_free[lead] = False
        place, room = places[lead], settings.max_span - widths[lead]
        partners, overshadowed = [], 0.0
        for step in steps:
            other = (lead + step) % count
            stride = abs(places[other] - place)
            if stride + widths[other] < room:
                if is_free[other]:
                    appeal = scores[other] - STRIDE_COST * stride * stride
                    if appeal > settings.min_log_odds - 1:
                        partners.append((appeal, other))
                elif scores[other] > 0:
                    # What is left over beside a likely person is often their bag or their arm.
                    overshadowed = max(overshadowed, 1 - stride)
        members, best, second = [segments[lead]], min(scores[lead], CERTAIN), 0.0
        span = widths[lead]
        if partners:
            _, partner = max(partners)
            span = abs(places[partner] - place) + (span + widths[partner]) / 2
            second = min(scores[partner], CERTAIN)
            # A doubtful partner may be furniture, and must not pull the person far aside.
            place += (places[partner] - place) * (0.5 if second > min(best - 3, 0) else 0.25)
            for _, other in partners:
                if other == partner or abs(places[other] - place) < BODY_RADIUS:
                    is_free[other] = False
                    members.append(segments[other])
        cues = (
            1.0,
            best,
            float(bool(partners)),
            second - settings.min_log_odds if partners else 0.0,
            float(span < 0.2),
            overshadowed,
        )
        candidates.append(
            Candidate(place, sum(map(mul, settings.weights, cues)), members, span, cues)
        )
    return candidates
