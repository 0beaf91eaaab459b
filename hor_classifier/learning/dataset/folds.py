"""Split examples by recording or by blocks of time, since neighbouring scans are near copies."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Ints, Mask
from hor_classifier.classifiers.sampling import time_blocks
from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.examples import Examples


class Folds(NamedTuple):
    """For each fold, the rows it holds out. `kind` says in words what a fold is."""

    held_out: list[Mask]
    kind: str


def make_folds(examples: Examples, count: int) -> Folds:
    """Split into at most `count` folds, each of which leaves every class to train on.

    Folds are whole recordings where those share out every class well. Otherwise fold `i` is the
    `i`-th block of time of every recording.
    """
    classes, label = np.unique(examples.labels, return_inverse=True)
    recording = np.unique(examples.recording, return_inverse=True)[1]
    ways: dict[str, Callable[[], Ints]] = {
        "whole recordings": lambda: _deal(recording, label, examples.weights, count),
        "blocks of time": lambda: time_blocks(examples.moment, recording, label, count),
        "blocks of each class": lambda: time_blocks(examples.moment, label, label, count),
    }
    for kind, assign in ways.items():
        fold = assign()
        held_out = [fold == index for index in np.unique(fold)]
        if all(len(np.unique(label[~held])) == len(classes) for held in held_out):
            return Folds(held_out, kind)
    rarest = str(classes[np.bincount(label).argmin()])
    raise InputError(f"too few examples of {rarest!r} to both train and test on; label more")


def hold_out(examples: Examples, count: int = 5) -> tuple[Mask, str]:
    """One fold in `count` to test on: the last of those with the most classes in them."""
    folds = make_folds(examples, count)
    return max(reversed(folds.held_out), key=lambda held: len(examples[held].classes)), folds.kind


def blocks_of_time(examples: Examples, count: int) -> Ints:
    """Cut all rows, one recording after another, into `count` runs of each class."""
    label = np.unique(examples.labels, return_inverse=True)[1]
    order = np.lexsort((examples.moment, examples.recording)).argsort().astype(float)
    return time_blocks(order, label, label, count)


def growing_parts(examples: Examples, steps: int) -> list[Mask]:
    """The first rows of each class, twice as many at each step, ending with all of them."""
    block = blocks_of_time(examples, 2 ** (steps - 1))
    parts = [block < 2**step for step in range(steps)]
    return [part for part in parts if examples[part].classes == examples.classes]


def _deal(recording: Ints, label: Ints, weights: Floats, count: int) -> Ints:
    """Deal recordings to as many folds as each get half their due of every class, or else to one.

    A model fitted without the only background, say, would tell nothing about one fitted with it.
    """
    shares = np.zeros((recording.max() + 1, label.max() + 1))
    np.add.at(shares, (recording, label), weights / np.bincount(label, weights)[label])
    for folds in range(min(count, len(shares)), min(count, 3) - 1, -1):
        filled, fold = np.zeros((folds, shares.shape[1])), np.zeros(len(shares), np.intp)
        for index in np.argsort(-shares.max(axis=1), kind="stable"):
            fold[index] = np.argmin(filled @ shares[index])
            filled[fold[index]] += shares[index]
        if filled.min() >= 0.5 / folds:
            return fold[recording]
    return np.zeros_like(recording)
