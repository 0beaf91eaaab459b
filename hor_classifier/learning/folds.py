"""Split examples by recording or by blocks of time, since neighbouring scans are near copies."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Ints, Mask
from hor_classifier.errors import InputError
from hor_classifier.learning.examples import Examples


class Folds(NamedTuple):
    """For each fold, the rows it holds out. `kind` says in words what a fold is."""

    held_out: list[Mask]
    kind: str


def make_folds(examples: Examples, count: int) -> Folds:
    """Split into `count` folds, so that every class is left to train on whichever is held out.

    Folds are whole recordings where each class occurs in `count` of them. Otherwise fold `i` is
    the `i`-th block of time of every recording.
    """
    if count < 2:
        raise InputError(f"cross-validation needs at least 2 folds, not {count}")
    classes, label = np.unique(examples.labels, return_inverse=True)
    recordings, recording = np.unique(examples.recording, return_inverse=True)
    rows = np.zeros((len(recordings), len(classes)))
    np.add.at(rows, (recording, label), 1)

    ways: dict[str, Callable[[], Ints]] = {
        "blocks of time": lambda: _blocks(examples.moment, recording, label, count),
        "blocks of each class": lambda: _blocks(examples.moment, label, label, count),
    }
    if np.count_nonzero(rows, axis=0).min() >= count:
        ways = {"whole recordings": lambda: _deal(rows, count)[recording], **ways}
    for kind, assign in ways.items():
        fold = assign()
        held_out = [fold == index for index in np.unique(fold)]
        if all(len(np.unique(label[~held])) == len(classes) for held in held_out):
            return Folds(held_out, kind)
    rarest = str(classes[rows.sum(axis=0).argmin()])
    raise InputError(f"too few examples of {rarest!r} to both train and test on; label more")


def hold_out(examples: Examples, count: int = 5) -> tuple[Mask, str]:
    """One fold in `count` to test on: the last of those with the most classes in them."""
    folds = make_folds(examples, count)
    return max(reversed(folds.held_out), key=lambda held: len(examples[held].classes)), folds.kind


def growing_parts(examples: Examples, steps: int) -> list[Mask]:
    """The first rows of each class, twice as many at each step, ending with all of them."""
    label = np.unique(examples.labels, return_inverse=True)[1]
    order = np.lexsort((examples.moment, examples.recording)).argsort().astype(float)
    block = _blocks(order, label, label, 2 ** (steps - 1))
    parts = [block < 2**step for step in range(steps)]
    return [part for part in parts if examples[part].classes == examples.classes]


def _deal(rows: Floats, count: int) -> Ints:
    """Give each recording, the largest first, to the fold with the least of its classes."""
    shares = rows / rows.sum(axis=0)
    filled, fold = np.zeros((count, rows.shape[1])), np.zeros(len(rows), np.intp)
    for recording in np.argsort(-shares.sum(axis=1), kind="stable"):
        fold[recording] = np.argmin(filled @ shares[recording])
        filled[fold[recording]] += shares[recording]
    return fold


def _blocks(moment: Floats, group: Ints, label: Ints, count: int) -> Ints:
    """Cut each group into `count` runs of moments. Every class counts alike in placing the cuts."""
    fold = np.zeros(len(moment), np.intp)
    for rows in (group == index for index in np.unique(group)):
        when = np.unique(moment[rows], return_inverse=True)[1]
        mass = np.bincount(when, 1 / np.bincount(label[rows])[label[rows]])
        fold[rows] = (count * (np.cumsum(mass) - mass / 2) / mass.sum())[when]
    return fold
