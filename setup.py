import os
import runpy
from pathlib import Path
from xml.etree import ElementTree

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

NAME = "hor_classifier"
MANIFEST = ElementTree.parse("package.xml")
# Of fast-math, only inline square roots and complex products are wanted: NaN and rounding stay.
C_FLAGS = [
    *("-O2", "-g0", "-ffast-math", "-fno-finite-math-only", "-fsigned-zeros"),
    *("-fno-associative-math", "-fno-reciprocal-math"),
]


def shared(folder: str, pattern: str) -> tuple[str, list[str]]:
    return f"share/{NAME}/{folder}", [str(path) for path in Path(folder).glob(pattern)]


def extensions() -> list[Extension]:
    """The compiled modules, and a record of the sources that they were compiled from."""
    compiled = runpy.run_path(f"{NAME}/compiled.py")
    modules = compiled["sources"]()
    is_checked = bool(os.environ.get("HOR_CLASSIFIER_CHECKED"))
    generated = Path("build", "checked" if is_checked else "cython")
    generated.mkdir(parents=True, exist_ok=True)
    record = generated / "_build_record.py"
    text = f"FINGERPRINT = {compiled['fingerprint'](modules)}\n"
    if not record.exists() or record.read_text() != text:
        record.write_text(text)
    named = {".".join(path.with_suffix("").parts): path for path in modules}
    return cythonize(
        [
            Extension(name, [str(path)], extra_compile_args=C_FLAGS)
            for name, path in (named | {compiled["BUILD_RECORD"]: record}).items()
        ],
        build_dir=str(generated),
        compiler_directives={
            "language_level": 3,
            "annotation_typing": False,  # the annotations are for mypy; the C types are in the .pxd
            "infer_types": True,
            "wraparound": False,
            "boundscheck": is_checked,
            "initializedcheck": is_checked,
            "nonecheck": is_checked,
            "cdivision": True,
        },
        quiet=True,  # colcon crashes on what Cython prints
    )


setup(
    ext_modules=extensions(),
    options={"build_ext": {"parallel": os.cpu_count()}},
    name=NAME,
    version=MANIFEST.findtext("version"),
    description=MANIFEST.findtext("description"),
    license=MANIFEST.findtext("license"),
    python_requires=">=3.10",
    packages=find_packages(include=[NAME, f"{NAME}.*"]),
    package_data={"": ["py.typed", "*.pxd", "models/*.yaml", "web/*"]},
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
        "test": ["pytest", "hypothesis", "motmetrics"],
        "dev": ["dask[distributed]", "import-linter", "mypy", "ruff", "selenium", "types-PyYAML"],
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
