"""One time for all the scanners that share a tracker, whatever their clocks say."""

from collections.abc import Hashable

from hor_classifier.perception.clock import MAX_PAUSE, Clock, has_jumped
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.scan import PerScanner

MAX_DELAY = 0.3  # s: a scanner that is always further behind the others has a slow clock
SETTLING = 0.2  # the share of a new delay that goes into the usual one
NEVER = -1e30  # s


class ScannerTime:
    def __init__(self) -> None:
        self.clock = Clock()  # for observations that come without a mended time
        self.time_ns = 0
        self.offset = 0.0  # s, added to its times
        self.delay = 0.0  # s behind the latest scan of any scanner, as a rule
        self.period_began = NEVER
        self.company = 0  # how many scanners had joined when its delay was last measured


class Timeline:
    """Times are in seconds since the timeline began."""

    def __init__(self) -> None:
        self.time = 0.0  # of the last scan
        self.step = 0.0  # from the latest scan before it: negative for one that comes late
        self.notices: tuple[str, ...] = ()
        self._began_ns, self._latest = 0, 0.0
        self._scanners = PerScanner(ScannerTime)
        self._own = ScannerTime()
        self._joined, self._has_told = 0, False

    def advance(self, seen: Observation, scanner: Hashable) -> bool:
        """Take the next scan. False if time has jumped, so that all that went before is void."""
        own, time_ns, self.notices = self._scanners[scanner], seen.time_ns, ()
        if time_ns is None:
            fault = own.clock.advance(seen.stamp_ns, 0)
            time_ns, self.notices = own.clock.time_ns, (fault,) if fault else ()
        is_unbroken = bool(time_ns and self._began_ns)
        if is_unbroken and own.time_ns and has_jumped(own.time_ns, time_ns):
            # One scanner may pause while the others go on.
            latest_ns = self._began_ns + round((self._latest - own.offset) * 1e9)
            is_unbroken = not has_jumped(latest_ns, time_ns)
        if not is_unbroken:
            self._began_ns, self._latest, clock = time_ns, 0.0, own.clock
            self._scanners = PerScanner(ScannerTime)
            own = self._scanners[scanner]
            own.clock = clock
        self._joined += 0 if own.time_ns else 1
        own.time_ns, self._own = time_ns, own
        elapsed_ns = time_ns - self._began_ns
        self.time = elapsed_ns / 1e9 + own.offset
        self._bridge(own, seen)
        self.step, self._latest = self.time - self._latest, max(self._latest, self.time)
        return is_unbroken

    def take_period(self, period: float) -> float:
        """The time since this last gave one for the present scanner, or 0 if under `period`."""
        began = self._own.period_began
        if self.time - began < period:
            return 0.0
        self._own.period_began = self.time
        return period if began == NEVER else self.time - began

    def _bridge(self, own: ScannerTime, seen: Observation) -> None:
        """Move a scanner's times if it is always late, or if it joins from far ahead."""
        behind = self._latest - self.time
        share = SETTLING if own.company == self._joined else 1.0
        own.delay, own.company = own.delay + share * (max(behind, 0.0) - own.delay), self._joined
        if own.delay <= MAX_DELAY and -behind <= MAX_PAUSE:
            return
        own.offset, own.delay, self.time = own.offset + behind, 0.0, self._latest
        if not self._has_told:
            self._has_told = True
            self.notices += (
                f"the stamps of {seen.topic or seen.frame_id!r:.80} are {abs(behind):.2f} s off "
                "another scanner's, so they are moved by that; synchronise the scanners' clocks",
            )
