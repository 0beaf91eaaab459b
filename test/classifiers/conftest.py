import numpy as np
import pytest
from sklearn import datasets

from hor_classifier.classifiers import names

VARIANTS = [(name, {}) for name in names()] + [
    ("naive_bayes", {"shared_variance": True}),
    ("qda", {"shrinkage": 0.1}),
    ("logistic", {"l2": 0.0}),
    ("logistic", {"basis": "quadratic", "standardize": True}),
    ("logistic", {"basis": "spline"}),
    ("svm", {"kernel": "linear"}),
]
QUICK = {"adaboost": {"stumps": 15}}


@pytest.fixture(params=VARIANTS, ids=lambda v: "-".join(map(str, [v[0], *v[1].values()])))
def variant(request):
    """The name and settings of every registered classifier, in each of its forms."""
    name, settings = request.param
    return name, {**QUICK.get(name, {}), **settings}


@pytest.fixture(params=["iris", "wine", "breast_cancer"])
def dataset(request):
    return getattr(datasets, f"load_{request.param}")(return_X_y=True)


@pytest.fixture
def blobs():
    """Makes overlapping Gaussian classes, in features of unlike units."""

    def make(classes=2, rows=300, seed=0):
        rng = np.random.default_rng(seed)
        y = rng.integers(classes, size=rows)
        X = rng.normal(size=(rows, 3)) + 2 * np.eye(3)[y]
        return X * [1.0, 0.3, 20.0] + [0.0, 5.0, -40.0], y

    return make
