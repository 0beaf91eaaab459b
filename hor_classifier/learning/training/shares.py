"""How much real recordings weigh beside simulated ones."""

from __future__ import annotations

from collections.abc import Mapping

MAX_REAL_WEIGHT = 15.0  # of one real example, against one simulated


def held_to_shares(
    real: Mapping[str, float], simulated: float, shares: Mapping[str, float]
) -> dict[str, float]:
    """The total weight that each kind of `real` recording gets, given the total that it has."""
    whole = simulated / (1 - sum(shares[kind] for kind in real))
    return {kind: min(shares[kind] * whole, MAX_REAL_WEIGHT * real[kind]) for kind in real}
