"""A picture of what was labelled, to check by eye."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Picture

from hor_classifier.labelling.walkers import Figure, Sightings

_KINDS: list[tuple[str, str, Callable[[Figure], bool]]] = [
    ("labelled as a person", "tab:blue", lambda figure: figure.is_person),
    ("doubtful: left unlabelled", "tab:orange", lambda figure: figure.is_doubtful),
]
_SURROUNDINGS = 2.0  # m of the room to show around the figures


def draw_preview(path: Path, scanners: Mapping[str, Sightings]) -> None:
    """Save a PNG with a row for each scanner: the room from above, and bearings over time."""
    picture = Picture(figsize=(14, 6.5 * len(scanners)), constrained_layout=True)
    rows = picture.subplots(len(scanners), 2, squeeze=False)
    for (plan, timeline), (frame_id, sightings) in zip(rows, scanners.items(), strict=True):
        _draw(plan, timeline, sightings)
        plan.set_title("From above: " + frame_id.replace("$", r"\$"))
    picture.savefig(path, format="png", dpi=100)


def _draw(plan: Axes, timeline: Axes, sightings: Sightings) -> None:
    seen = [(scan, figure) for scan, figures in enumerate(sightings.figures) for figure in figures]
    reach = 0.0
    for name, colour, belongs in _KINDS:
        scans = [scan for scan, figure in seen if belongs(figure)]
        places = np.array([figure.position for _, figure in seen if belongs(figure)], complex)
        plan.plot(places.real, places.imag, ".", color=colour, markersize=3, label=name)
        timeline.plot(scans, np.angle(places, deg=True), ".", color=colour, markersize=3)
        reach = np.abs(places).max(initial=reach)
    room = sightings.background.points
    room = room[np.abs(room) <= reach + _SURROUNDINGS]
    plan.plot(room.real, room.imag, "k.", markersize=2, label="background")
    plan.plot(0, 0, ">", color="tab:red", markersize=4, label="scanner")
    plan.set(xlabel="x (m)", ylabel="y (m)")
    plan.axis("equal")
    plan.legend(markerscale=3)
    timeline.set(title="Over time: a walker draws a curve", xlabel="scan", ylabel="bearing (°)")
