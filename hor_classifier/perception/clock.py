"""A steadily advancing time for each scan, whatever its stamp, and when that time is broken."""

MAX_LATENESS = 0.5  # s: several scanners' stamps may arrive this far out of order
MAX_PAUSE = 3.0  # s
MIN_STEP = 0.01  # s: what a scan counts for when its stamp does not advance
USUAL_PERIOD_NS = 100_000_000  # most scanners turn at about 10 Hz
MIN_ARRIVAL_GAP_NS = 10_000  # a clock that advances less only keeps messages in order
MAX_REPEATS = 1  # of one stamp: a message that was sent twice is no fault of the clock


def has_jumped(previous_ns: int, time_ns: int) -> bool:
    """True where a bag loops or pauses, and for scans with no time, which each stand alone."""
    return not time_ns or not -MAX_LATENESS <= (time_ns - previous_ns) / 1e9 <= MAX_PAUSE


class Clock:
    """One scanner's time: its stamps while they advance, and dead reckoning while they do not.

    A step is then measured by the receiver's clock. Without that, it is the mean period that
    the stamps have shown so far. Reckoning goes on across the ticks of a coarse clock, since
    a scan may come at any moment of a tick.
    """

    def __init__(self) -> None:
        self.time_ns = 0
        self._stamp_ns = self._received_ns = self._repeats = 0
        self._period_ns = USUAL_PERIOD_NS
        self._first_tick_ns = self._scans_since = 0
        self._has_told = False

    def advance(self, stamp_ns: int, received_ns: int) -> str:
        """Set `time_ns` for the next scan. Returns what is wrong with the stamps, only once."""
        step = abs(received_ns - self._received_ns) if received_ns and self._received_ns else 0
        is_received = step > MIN_ARRIVAL_GAP_NS
        reckoned = self.time_ns + (step if is_received else self._period_ns)
        is_repeat = stamp_ns == self._stamp_ns
        self._received_ns = received_ns
        self._scans_since += 1
        if not is_repeat:
            self._tick(stamp_ns or received_ns, reckoned)
            self._stamp_ns, self._repeats = stamp_ns, 0
            return ""
        has_time = stamp_ns or (received_ns and self.time_ns)
        self.time_ns = reckoned if has_time else received_ns
        self._repeats += 1
        if self._repeats <= MAX_REPEATS or self._has_told:
            return ""
        self._has_told = True
        return self._fault(is_received)

    def _tick(self, stamp_ns: int, reckoned_ns: int) -> None:
        tick_ns, is_coarse = stamp_ns - self._stamp_ns, self._repeats > MAX_REPEATS
        self.time_ns = stamp_ns
        if has_jumped(self._stamp_ns, stamp_ns):
            self._first_tick_ns = 0
        else:
            if is_coarse and abs(reckoned_ns - stamp_ns) < tick_ns:
                self.time_ns = reckoned_ns
            # The tick in which a stream begins is only partly seen, and says nothing of the rate.
            if 0 < self._first_tick_ns < stamp_ns:
                self._period_ns = (stamp_ns - self._first_tick_ns) // self._scans_since
            else:
                self._first_tick_ns, self._scans_since = stamp_ns, 0

    def _fault(self, is_received: bool) -> str:
        cause = "repeat (a frozen or coarse clock)" if self._stamp_ns else "are 0"
        if is_received:
            remedy = "scans are timed by their arrival"
        elif self.time_ns:
            remedy = "scans are timed by counting them, and speeds may be off"
        else:
            remedy = "each scan is judged on its own, without motion or tracking"
        return f"stamps {cause}, so {remedy}; have the driver stamp each scan"
