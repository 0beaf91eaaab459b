"""How well a model does on labelled inputs."""

from hor_classifier.learning.evaluation.difference import SideBySide
from hor_classifier.learning.evaluation.evaluator import Evaluation, evaluate
from hor_classifier.learning.evaluation.tracks import TrackScores, score_tracks
from hor_classifier.learning.options import EvaluationOptions

__all__ = [
    "Evaluation",
    "EvaluationOptions",
    "SideBySide",
    "TrackScores",
    "evaluate",
    "score_tracks",
]
