"""Boosted decision stumps (SAMME; Zhu et al. 2009): fitted by scikit-learn, run in numpy."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.calibrated import Calibrated
from hor_classifier.classifiers.checks import require
from hor_classifier.classifiers.training_set import TrainingSet
from hor_classifier.errors import InputError


@dataclass(eq=False)
class AdaBoost(Calibrated):
    """A weighted vote of up to `stumps` tests of one feature against a threshold."""

    stumps: int = 100
    max_examples: int = 8000

    def _check_settings(self) -> None:
        super()._check_settings()
        require(self.stumps > 0, f"stumps must be positive, not {self.stumps}")

    def axes(self) -> Mapping[str, str]:
        tests = {"column": "stump", "threshold": "stump"}
        return {**super().axes(), **tests, "below": "stump score", "above": "stump score"}

    def _fit_decision(self, examples: TrainingSet) -> None:
        from sklearn.ensemble import AdaBoostClassifier

        booster = AdaBoostClassifier(n_estimators=self.stumps, random_state=0)
        if "algorithm" in booster.get_params():  # Before scikit-learn 1.6 the default was another.
            booster.set_params(algorithm="SAMME")
        try:
            booster.fit(examples.X, examples.target, examples.weight)
        except ValueError as error:
            raise InputError("adaboost found no feature that tells the classes apart") from error
        trees = [stump.tree_ for stump in booster.estimators_]
        # A stump that did not split is one leaf, which then stands for both sides.
        self.column_ = np.array([max(tree.feature[0], 0) for tree in trees], dtype=float)
        self.threshold_ = np.array([tree.threshold[0] for tree in trees])
        winners = np.array(
            [tree.value[[tree.node_count // 2, -1], 0].argmax(axis=1) for tree in trees]
        )
        say = booster.estimator_weights_[: len(trees), None, None]
        votes = np.eye(len(examples.classes))[winners] * say / say.sum()
        self.below_, self.above_ = (
            np.diff(votes) if len(examples.classes) == 2 else votes
        ).swapaxes(0, 1)

    def _prepare(self) -> None:
        super()._prepare()
        require(
            np.isin(self.column_, range(len(self.center_))).all(), "column must index a feature"
        )

    def _decide(self, Z: Floats) -> Floats:
        above = Z[:, self.column_.astype(int)] > self.threshold_
        decisions: Floats = above @ (self.above_ - self.below_) + self.below_.sum(axis=0)
        return decisions
