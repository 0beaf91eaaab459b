"""Which parts belong to which track: the jointly likeliest choice, with no two overlapping."""

from hor_classifier.perception.leg_pairing import Part
from hor_classifier.perception.tracking.likelihood import Claim, Likelihood, Option
from hor_classifier.perception.tracking.settings import Tracking
from hor_classifier.perception.tracking.track import Track

ROUNDS = 2  # of choosing again, which bounds the work in a crowd
IMPOSSIBLE = -1e9


class Association:
    def __init__(self, settings: Tracking, likelihood: Likelihood) -> None:
        self._likelihood = likelihood
        self._overlap_cost, self._personal_space = settings.overlap_cost, settings.personal_space
        self._stride_space = settings.stride_space

    def assign(self, tracks: list[Track], parts: list[Part], lateness: float) -> list[Claim]:
        """A claim for each track that has an option.

        Each track chooses in turn, and then each pair of rivals chooses again together.
        """
        for rank in range(len(parts)):
            part = parts[rank]
            part.rank = rank
        claims: list[Claim] = []
        for track in tracks:
            claim = self._likelihood.claim(track, parts, lateness)
            if claim is not None:
                for other in claims:
                    gap = abs(other.expected - claim.expected) - other.extent - claim.extent
                    if gap < self._personal_space + self._stride_space:
                        other.rivals.append(claim)
                        claim.rivals.append(other)
                claim.held = self._best(claim)
                claims.append(claim)
        for _ in range(ROUNDS):
            has_changed = False
            for claim in claims:
                for other in claim.rivals:
                    if claim.held is not claim.options[0] and other.held is not None:
                        has_changed |= self._choose_together(claim, other)
            if not has_changed:
                break
        for claim in claims:
            claim.rivals.clear()  # A cycle would wait for the garbage collector.
        return claims

    def _worth(self, claim: Claim, option: Option | None) -> float:
        """An option's gain, less its overlap with what the rivals hold."""
        if option is None:
            return 0.0
        worth = option.gain
        for rival in claim.rivals:
            if rival.held is not None:
                if option.shares_a_part(rival.held):
                    return IMPOSSIBLE
                # Two lone legs a stride apart are more likely one person's than two people's.
                space = self._personal_space + self._stride_space * option.lone * rival.held.lone
                overlap = 1 - abs(option.place - rival.held.place) / space
                if overlap > 0:
                    worth -= self._overlap_cost * overlap * _rivalry(claim.track, rival.track)
        return worth

    def _best(self, claim: Claim) -> Option | None:
        best, most = None, 0.0
        for option in claim.options:
            if option.gain <= most:
                break
            worth = self._worth(claim, option)
            if worth > most:
                best, most = option, worth
        return best

    def _choose_together(self, claim: Claim, rival: Claim) -> bool:
        """Try each option of the claim with the rival's best answer. True if that gained."""
        own = best_own = claim.held
        theirs = best_theirs = rival.held
        most = self._worth(rival, theirs)
        rival.held = None
        most += self._worth(claim, own) + 1e-9
        their_best = rival.options[0]
        for option in claim.options:
            if option.gain + their_best.gain <= most:
                break
            claim.held = option
            answer = self._best(rival)
            worth = self._worth(claim, option) + self._worth(rival, answer)
            if worth > most:
                best_own, best_theirs, most = option, answer, worth
        claim.held, rival.held = best_own, best_theirs
        return best_own is not own or best_theirs is not theirs


def _rivalry(track: Track, other: Track) -> float:
    """0 to 1. People keep others at a distance, but stand as close as they like to furniture."""
    return max(track.belief, other.belief) * min(track.looseness(), other.looseness())
