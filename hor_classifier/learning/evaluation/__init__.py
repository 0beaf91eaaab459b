"""How well a model does on labelled inputs."""

from hor_classifier.learning.evaluation.evaluator import Evaluation, evaluate
from hor_classifier.learning.options import EvaluationOptions

__all__ = ["Evaluation", "EvaluationOptions", "evaluate"]
