import re
from glob import glob
from pathlib import Path

from setuptools import find_packages, setup

NAME = "hor_classifier"
FACADE = (Path(__file__).parent / NAME / "__init__.py").read_text()

setup(
    name=NAME,
    version=re.findall(r'__version__ = "(.+)"', FACADE)[0],
    description="Tell people from furniture in 2D laser scans",
    license="Apache-2.0",
    python_requires=">=3.10",
    packages=find_packages(include=[NAME, f"{NAME}.*"]),
    package_data={NAME: ["py.typed", "models/*.yaml", "learning/report/*"]},
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{NAME}"]),
        (f"share/{NAME}", ["package.xml"]),
        (f"share/{NAME}/launch", glob("launch/*.launch.py")),
        (f"share/{NAME}/config", glob("config/*")),
    ],
    install_requires=[
        "numpy>=1.21", "scipy>=1.8", "PyYAML", "rosbags", "scikit-learn", "matplotlib", "joblib", "tqdm",
    ],
    entry_points={"console_scripts": ["hor-classifier = hor_classifier.cli:main"]},
)
