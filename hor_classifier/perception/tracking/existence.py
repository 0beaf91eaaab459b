"""Whether someone unseen is still there: a Bernoulli filter that knows about occlusion."""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.tracking.settings import Tracking

PROBES = 4  # beams looked at to either side of a place
HALF_BODY = 0.25  # m: a return this near to a place may be the person, merged with something else
# The chances of being seen are for one look. A faster scanner takes the same look several times.
LOOK = 0.1  # s
UNKNOWN_SHADOW = 0.5  # the chance of being hidden, where features come without their scan


class View:
    """How a place lies in a scan: the chance of seeing someone there, and the shares of it that
    are unobstructed, hidden, and seen to be empty.
    """

    def __init__(self) -> None:
        self.visibility = self.unobstructed = self.hidden = self.empty = 0.0


class Existence:
    def __init__(self, settings: Tracking) -> None:
        self._in_the_open = settings.seen_in_the_open
        self._in_silence = settings.seen_in_silence
        self._lifetime = settings.lifetime

    def predicted(self, existence: float, dt: float) -> float:
        return existence * math.exp(-dt / self._lifetime)

    def after_a_miss(self, existence: float, visibility: float, dt: float) -> float:
        missed = existence * math.pow(1 - visibility, min(dt / LOOK, 1.0))
        return missed / (missed + 1 - existence)

    def expose(self, view: View, share: float) -> None:
        """Take a share of a place to be in the open, whatever the beams say."""
        view.visibility = max(view.visibility, share * self._in_the_open)

    def look(self, image: RangeImage | None, place: complex, spread: float) -> View:
        """At all within `spread` of a place in the scanner's frame."""
        view = View()
        if image is None:
            view.visibility, view.hidden = self._in_silence, UNKNOWN_SHADOW
            view.unobstructed = 1 - UNKNOWN_SHADOW
            return view
        distance, middle = abs(place), geometry.bearing(place)
        step = (HALF_BODY + spread) / (distance + HALF_BODY) / PROBES
        share = 1.0 / (2 * PROBES + 1)
        chance = outside = 0.0
        for probe in range(-PROBES, PROBES + 1):
            measured = image.range_at(middle + probe * step)
            if measured < 0:
                outside += share
            elif measured > distance + HALF_BODY:
                chance += share * self._in_the_open
                view.empty += share
            elif 0 < measured < distance - HALF_BODY:
                view.hidden += share
            else:
                chance += share * self._in_silence
        # Whoever is missed beside a shadow is most likely in it, and stays there.
        view.unobstructed = 1 - view.hidden - outside
        view.visibility = chance * view.unobstructed**2
        # Half a shadow is enough to hide in.
        view.hidden = min(2 * view.hidden, 1 - outside)
        return view
