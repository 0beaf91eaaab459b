"""From the segments of one scan to the bodies that they may belong to."""

from dataclasses import astuple, fields
from operator import attrgetter

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.compiled import picklable
from hor_classifier.perception import geometry
from hor_classifier.perception.settings import Grouping, Settings

# Likely segments further apart than this, by bearing, have too much between them to be one person.
NEIGHBOURS = 6  # half to either side
BODY_RADIUS = 0.3  # m: a hand or a hem this close to a person's centre is part of them
STRIDE_COST = 8.0  # log-odds per m² between two legs, when choosing a partner
CERTAIN = 8.0  # a classifier's log-odds mean little beyond this
DOUBTFUL = 3.0  # log-odds below the first leg's, at which a second may well be furniture
DOUBTFUL_PULL = 0.25  # the centre then lies this share of the way to it, and not halfway
STRIDE_ALLOWANCE = 1.0  # log-odds: lets a barely likely partner pay for a usual stride
ARMS_REACH = 1.0  # m from a person within which a leftover may be theirs
WIDEST_LEG = 0.2  # m
_BY_LOG_ODDS = attrgetter("log_odds")


class Part:
    """A segment that may be a leg, a torso or an arm. `index` is its row among the segments."""

    def __init__(self) -> None:
        self.index = self.rank = 0
        self.position = 0j
        self.bearing = self.distance = 0.0  # from the scanner
        self.width = self.log_odds = 0.0
        self.staticness = -1.0  # 0 to 1, once the static map has been asked
        self.gain = 0.0  # for the track that is considering it
        self.is_taken = False


class Body:
    """Parts that may be one person, the likeliest first."""

    def __init__(self, parts: list[Part]) -> None:
        self.parts = parts
        self.position = 0j
        self.span = 0.0  # m across all of them
        self.overshadowed = 0.0  # 0 to 1: how close it is to a likelier person
        self.log_odds = 0.0

    def take(self) -> None:
        for part in self.parts:
            part.is_taken = True

    def members(self) -> list[int]:
        members = []
        for part in self.parts:
            members.append(part.index)
        return members


class Scorecard:
    """Sums cues times their named weights, and can keep the cues in a row of a table."""

    def __init__(self, weights: Settings) -> None:
        self.names = tuple([each.name for each in fields(weights)])
        self.weights = astuple(weights)
        self._weights = np.array(self.weights, float)
        self.cues = np.zeros(len(self.weights))
        self.start()

    def start(self) -> None:
        self.total, self._next = 0.0, 0

    def add(self, cue: float) -> None:
        self.cues[self._next] = cue
        self.total += self._weights[self._next] * cue
        self._next += 1

    def copy_to(self, table: Floats, row: int, column: int) -> None:
        for index in range(self._next):
            table[row, column + index] = self.cues[index]


class LegPairing:
    """Lets each part, the likeliest first, take its best free neighbour as the other leg."""

    def __init__(self, settings: Grouping) -> None:
        self.min_log_odds = settings.min_log_odds
        self.max_span = settings.max_span
        self.card = Scorecard(settings.weights)

    def pair(self, parts: list[Part]) -> list[Body]:
        """Bodies of the parts that are not yet taken. Those must come in order of bearing."""
        likely: list[Part] = []
        leads: list[Part] = []
        for part in parts:
            if part.log_odds > self.min_log_odds:
                part.rank = len(likely)
                likely.append(part)
                if not part.is_taken:
                    leads.append(part)
        if len(leads) > 1:
            leads.sort(key=_BY_LOG_ODDS, reverse=True)
        bodies = []
        for part in leads:
            if not part.is_taken:
                bodies.append(self._body_of(part, likely))
        return bodies

    def score(self, body: Body) -> float:
        """Write the cues of BodyWeights to the card, and give their sum."""
        best = second = body.parts[0]
        is_paired = len(body.parts) > 1
        if is_paired:
            second = body.parts[1]
        self.card.start()
        self.card.add(1.0)
        self.card.add(geometry.clip(best.log_odds, -CERTAIN, CERTAIN))
        self.card.add(1.0 if is_paired else 0.0)
        above = geometry.clip(second.log_odds, self.min_log_odds, CERTAIN) - self.min_log_odds
        self.card.add(above if is_paired else 0.0)
        self.card.add(1.0 if body.span < WIDEST_LEG else 0.0)
        self.card.add(body.overshadowed)
        return self.card.total

    def _body_of(self, lead: Part, likely: list[Part]) -> Body:
        body = Body([lead])
        body.position, body.span = lead.position, lead.width
        partner, best_appeal = lead, self.min_log_odds - STRIDE_ALLOWANCE
        for step in range(min(NEIGHBOURS, len(likely) - 1)):
            other = _beside(likely, lead, step)
            stride = abs(other.position - lead.position)
            if stride + lead.width + other.width >= self.max_span:
                continue
            appeal = other.log_odds - STRIDE_COST * stride * stride
            if not other.is_taken and appeal > best_appeal:
                partner, best_appeal = other, appeal
            elif other.is_taken and other.log_odds > 0:
                # What is left over beside a likely person is often their bag or their arm.
                body.overshadowed = max(body.overshadowed, 1 - stride / ARMS_REACH)
        if partner is not lead:
            self._join(body, lead, partner, likely)
        body.take()
        body.log_odds = self.score(body)
        return body

    def _join(self, body: Body, lead: Part, partner: Part, likely: list[Part]) -> None:
        stride = partner.position - lead.position
        is_doubtful = partner.log_odds <= min(lead.log_odds - DOUBTFUL, 0.0)
        body.position += stride * (DOUBTFUL_PULL if is_doubtful else 0.5)
        body.span = abs(stride) + (lead.width + partner.width) / 2
        body.parts.append(partner)
        for step in range(min(NEIGHBOURS, len(likely) - 1)):
            other = _beside(likely, lead, step)
            is_close = abs(other.position - body.position) < BODY_RADIUS
            if is_close and other is not partner and not other.is_taken:
                body.parts.append(other)


def _beside(parts: list[Part], part: Part, step: int) -> Part:
    """The neighbours by bearing, to alternate sides: -1, 1, -2, 2 and so on."""
    offset = step // 2 + 1
    return parts[(part.rank + (offset if step % 2 else len(parts) - offset)) % len(parts)]


picklable(Scorecard)
