"""Choose among rows that follow each other in time: fewer of them, or runs to hold out."""

from __future__ import annotations

import numpy as np

from hor_classifier.arrays import Floats, Ints


def thinned_weights(label: Ints, weights: Floats, limit: int, seed: int = 0) -> Floats:
    """New weights, zero for all but about `limit` rows. Each class keeps its total weight.

    The commonest classes give up rows first.
    """
    random = np.random.default_rng([seed, len(label)])
    thinned = np.zeros(len(label))
    classes = sorted((np.flatnonzero(label == each) for each in np.unique(label)), key=len)
    for done, rows in enumerate(classes):
        quota = max(1, limit // (len(classes) - done))
        thinned[rows] = _resample(weights[rows], quota, random)
        limit -= min(quota, len(rows))
    return thinned


def time_blocks(moment: Floats, group: Ints, label: Ints, count: int) -> Ints:
    """Cut each group into `count` runs of moments. Every class counts alike in placing the cuts."""
    fold = np.zeros(len(moment), np.intp)
    for rows in (group == index for index in np.unique(group)):
        when = np.unique(moment[rows], return_inverse=True)[1]
        mass = np.bincount(when, 1 / np.bincount(label[rows])[label[rows]])
        fold[rows] = (count * (np.cumsum(mass) - mass / 2) / mass.sum())[when]
    return fold


def _resample(weights: Floats, quota: int, random: np.random.Generator) -> Floats:
    """New weights, zero for dropped rows: systematic sampling in proportion to weight."""
    if len(weights) <= quota:
        return weights
    # Shuffled, or a fixed stride could pick the same chair leg from every scan.
    order = random.permutation(len(weights))
    step = weights.sum() / quota
    marks = (np.arange(quota) + random.random()) * step
    drawn = order[np.searchsorted(np.cumsum(weights[order])[:-1], marks)]
    return np.asarray(step * np.bincount(drawn, minlength=len(weights)), float)
