from pathlib import Path
from xml.etree import ElementTree

from setuptools import find_packages, setup

NAME = "hor_classifier"
MANIFEST = ElementTree.parse("package.xml")


def shared(folder: str, pattern: str) -> tuple[str, list[str]]:
    return f"share/{NAME}/{folder}", [str(path) for path in Path(folder).glob(pattern)]


setup(
    name=NAME,
    version=MANIFEST.findtext("version"),
    description=MANIFEST.findtext("description"),
    license=MANIFEST.findtext("license"),
    python_requires=">=3.10",
    packages=find_packages(include=[NAME, f"{NAME}.*"]),
    package_data={"": ["py.typed", "models/*.yaml", "*.html", "*.css", "*.js"]},
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{NAME}"]),
        (f"share/{NAME}", ["package.xml", "resource/path.dsv"]),
        shared("launch", "*.launch.py"),
        shared("config", "*.*"),
    ],
    install_requires=[
        "numpy>=1.21",
        "scipy>=1.8",
        "PyYAML",
        "joblib",
        "matplotlib",
        "rosbags>=0.11.9",
        "scikit-learn",
        "tqdm",
    ],
    extras_require={
        "test": ["pytest", "hypothesis"],
        "dev": ["dask[distributed]", "import-linter", "mypy", "playwright", "ruff", "types-PyYAML"],
    },
    entry_points={
        "console_scripts": [
            "hor-classifier = hor_classifier.cli:main",
            "classifier_node = hor_classifier.ros.__main__:classifier_node",
            "trainer_node = hor_classifier.ros.__main__:trainer_node",
            "player_node = hor_classifier.ros.__main__:player_node",
        ]
    },
)
