"""Hold out a part of the user's data, as rows and as the stretches of recording behind them."""

from __future__ import annotations

from typing import NamedTuple

from hor_classifier.learning.dataset.examples import Examples
from hor_classifier.learning.dataset.extraction import Gathered
from hor_classifier.learning.dataset.folds import hold_out
from hor_classifier.learning.dataset.streams import Stream

# Scans played before a held-out block, so that motion history and tracks are not cold.
LEAD_IN = 150


class Part(NamedTuple):
    """Rows, and the stretches of recording that they came from; tables have none.

    A part to test on has `replays`: the same stretches, each after some unlabelled history.
    """

    examples: Examples
    streams: list[Stream]
    replays: list[Stream]


def split(gathered: Gathered) -> tuple[Part, Part, str]:
    """The part to fit, the part to test on, and in words what the second is made of."""
    examples = gathered.examples
    held, kind = hold_out(examples)
    fitting, testing = Part(examples[~held], [], []), Part(examples[held], [], [])
    for stream, source in zip(gathered.streams, examples.sources, strict=False):
        fitted = fitting.examples.moment[fitting.examples.recording == source.recording]
        tested = testing.examples.moment[testing.examples.recording == source.recording]
        if not len(tested):
            fitting.streams.append(stream)
            continue
        start, stop = int(tested.min()), int(tested.max()) + 1
        testing.streams.append(stream.excerpt(start, stop))
        testing.replays.append(stream.excerpt(start, stop, LEAD_IN))
        if (fitted < start).any():
            fitting.streams.append(stream.excerpt(0, start))
        if (fitted >= stop).any():
            fitting.streams.append(stream.excerpt(stop, source.scans))
    return fitting, testing, kind
