"""When a stream of scans counts as unbroken."""

MAX_LATENESS = 0.5  # s: several scanners' stamps may arrive this far out of order
MAX_PAUSE = 3.0  # s
MIN_STEP = 0.01  # s: what a scan counts for when its stamp does not advance


def has_jumped(previous_ns: int, stamp_ns: int) -> bool:
    """True where a bag loops or pauses, and for scans with no stamp, which each stand alone."""
    return not stamp_ns or not -MAX_LATENESS <= (stamp_ns - previous_ns) / 1e9 <= MAX_PAUSE
