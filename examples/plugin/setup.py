from setuptools import setup

setup(
    name="nearest_mean",
    version="1.0.0",
    py_modules=["nearest_mean"],
    install_requires=["numpy"],
    entry_points={"hor_classifier.classifiers": ["nearest_mean = nearest_mean:NearestMean"]},
)
