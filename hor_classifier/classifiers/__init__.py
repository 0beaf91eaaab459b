"""Arrays in, posteriors out. Knows nothing of lasers.

>>> classifier = create("logistic", l2=0.1).fit([[0.0], [1.0], [3.0], [4.0]], list("aabb"))
>>> classifier.predict_proba([[2.0]]).round(3).tolist()
[[0.5, 0.5]]
"""

from hor_classifier.classifiers.contract import Classifier, State
from hor_classifier.classifiers.registry import create, names, restore

__all__ = ["Classifier", "State", "create", "names", "restore"]
