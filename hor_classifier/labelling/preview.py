"""A picture of what was labelled, to check by eye."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hor_classifier.arrays import Points
from hor_classifier.labelling.labeller import Labelling
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.scan import MAX_SCANNERS, Scan
from hor_classifier.recordings.frames import Frame

_COLOURS = [f"C{number}" for number in range(10) if number != 7]  # 7 is grey, like the room
_SCANS_DRAWN = 150
_SURROUNDINGS = 3.0  # m of the room to show around the people


def draw_preview(path: Path, labelling: Labelling, frames: Iterable[Frame]) -> None:
    """Save a PNG with a row for each scanner: the ground from above, and bearings over time."""
    scanners: defaultdict[str, list[int]] = defaultdict(list)
    for number, view in labelling.viewpoints.items():
        scanners[view.scanner].append(number)
    shown = sorted(scanners, key=lambda name: -len(scanners[name]))[:MAX_SCANNERS]
    drawn = {
        n for name in shown for n in scanners[name][:: len(scanners[name]) // _SCANS_DRAWN + 1]
    }
    returns = {
        number: RangeImage(frame.scan).returns[1]
        for number, frame in enumerate(frames)
        if number in drawn and isinstance(frame.scan, Scan)
    }
    picture = Figure(figsize=(14, 6.5 * len(shown)), constrained_layout=True)
    rows = picture.subplots(len(shown), 2, squeeze=False)
    for (plan, timeline), name in zip(rows, shown, strict=True):
        _draw(plan, timeline, labelling, scanners[name], returns)
        plan.set_title("From above: " + name.replace("$", r"\$"))
    picture.savefig(path, format="png", dpi=100)


def _draw(
    plan: Axes, timeline: Axes, labelling: Labelling, scans: list[int], returns: dict[int, Points]
) -> None:
    poses = {number: labelling.viewpoints[number].pose for number in scans}
    room = np.concatenate([poses[n].apply(points) for n, points in returns.items() if n in poses])
    plan.plot(room.real, room.imag, ".", color="0.7", markersize=1, label="laser returns")
    route = np.array([pose.position for pose in poses.values()])
    plan.plot(route.real, route.imag, "k-", marker="s", markevery=[0], markersize=3, label="robot")

    doubts = [(n, place, "black") for n in scans for place in labelling.doubts(n)]
    people = [
        (n, label.place, _COLOURS[(label.id or 0) % len(_COLOURS)])
        for n in scans
        for label in labelling.people.get(n, ())
        if not label.hidden
    ]
    extent = [route]
    for name, marker, marks in [("doubtful", "x", doubts), ("people, by id", "o", people)]:
        if marks:
            numbers, places, colours = zip(*marks, strict=True)
            ground = np.array([poses[number].apply(place) for number, place, _ in marks])
            style: dict[str, Any] = {"s": 9, "c": colours, "marker": marker, "linewidths": 0.5}
            plan.scatter(ground.real, ground.imag, zorder=3, label=name, **style)
            timeline.scatter(numbers, np.angle(places, deg=True), **style)
            extent.append(ground)
    x, y = np.concatenate(extent).view(float).reshape(-1, 2).T
    half = max(np.ptp(x), np.ptp(y)) / 2 + _SURROUNDINGS
    xlim, ylim = ((axis.min() + axis.max()) / 2 + np.array([-half, half]) for axis in (x, y))
    plan.set(xlabel="x (m)", ylabel="y (m)", xlim=xlim, ylim=ylim, aspect="equal")
    plan.legend(markerscale=2, ncol=4, loc="upper center", bbox_to_anchor=(0.5, -0.08))
    timeline.set(title="Over time: a walker draws a curve", xlabel="scan", ylabel="bearing (°)")
