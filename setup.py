import os
import runpy
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

NAME = "hor_classifier"
MANIFEST = ElementTree.parse("package.xml")
COMPILED = runpy.run_path(f"{NAME}/compiled.py")
# A slower build for tests, in which a bad index raises an error instead of corrupting memory.
IS_CHECKED = bool(os.environ.get("HOR_CLASSIFIER_CHECKED"))
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # the annotations are for mypy; the C types are in the .pxd
    "infer_types": True,
    "wraparound": False,
    "boundscheck": IS_CHECKED,
    "initializedcheck": IS_CHECKED,
    "nonecheck": IS_CHECKED,
    "cdivision": True,
}
# Warnings about generated code help nobody.
# Of fast-math, only inline square roots and complex products are wanted: NaN and rounding stay.
C_FLAGS = [
    *("-w", "-g0", "-ffast-math", "-fno-finite-math-only", "-fsigned-zeros"),
    *("-fno-associative-math", "-fno-reciprocal-math"),
    *([] if "-O" in os.environ.get("CFLAGS", "") else ["-O2"]),
]
# Cython 0.29's shortcut for x[y] fails on list[int], and its cache of globals needs that shortcut.
OLD_CYTHON_MACROS = [("CYTHON_USE_TYPE_SLOTS", "0"), ("CYTHON_USE_DICT_VERSIONS", "0")]


class BuildLoops(build_ext):
    """Compiles the modules that have a .pxd, and a record of what they were compiled from."""

    def finalize_options(self) -> None:
        super().finalize_options()
        if self.inplace:  # pip would start afresh in a temporary folder each time.
            self.build_temp = self.build_lib = f"build/inplace-{sys.implementation.cache_tag}"

    def build_extensions(self) -> None:
        self._require_compiler()
        try:
            from Cython import __version__
            from Cython.Build import cythonize
        except ImportError:
            raise CompileError(
                f"building {NAME} needs Cython: sudo apt install cython3, or pip install Cython"
            ) from None
        is_old = __version__.startswith("0.")
        project, folder = Path.cwd(), self._copy_sources(is_old)
        os.chdir(folder)  # so that tracebacks name the project's files
        try:
            for each in self.extensions:
                copy = Extension(each.name, [str(_path_of(each.name))])
                # colcon crashes on what Cython prints.
                [done] = cythonize([copy], compiler_directives=DIRECTIVES, quiet=True)
                each.sources = [str(folder / source) for source in done.sources]
                each.define_macros = OLD_CYTHON_MACROS if is_old else []
        finally:
            os.chdir(project)
        self.parallel = self.parallel or os.cpu_count()
        super().build_extensions()

    def _require_compiler(self) -> None:
        _write(probe := Path(self.build_temp, "probe.c"), b"#include <Python.h>\n")
        try:
            self.compiler.compile([str(probe)], self.build_temp)
        except CompileError:
            raise CompileError(
                f"{NAME} needs a C compiler and Python's headers. "
                "On Ubuntu or Debian: sudo apt install gcc python3-dev"
            ) from None

    def _copy_sources(self, is_old_cython: bool) -> Path:
        """Cython goes by dates, which a file copied onto a robot may have kept.

        So it is given copies, which are dated by when their contents last changed.
        """
        folder, modules = Path(self.build_temp, "sources"), COMPILED["sources"]()
        affecting_all = [DIRECTIVES, C_FLAGS, os.environ.get("CFLAGS")]
        if is_old_cython:  # It overlooks that a .py file depends on .pxd files.
            affecting_all += [path.with_suffix(".pxd").read_bytes() for path in modules]
        options = repr(affecting_all).encode()
        if not _holds(folder / "options", options):
            shutil.rmtree(folder, ignore_errors=True)
            _write(folder / "options", options)
        for path in [*Path(NAME).rglob("__init__.py"), *COMPILED["with_types"](modules)]:
            _write(folder / path, path.read_bytes())
        record = f"FINGERPRINT = {COMPILED['fingerprint'](modules)}\n"
        _write(folder / _path_of(COMPILED["BUILD_RECORD"]), record.encode())
        return folder


def _holds(path: Path, contents: bytes) -> bool:
    return path.exists() and path.read_bytes() == contents


def _write(path: Path, contents: bytes) -> None:
    if not _holds(path, contents):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)


def _path_of(module: str) -> Path:
    return Path(*module.split(".")).with_suffix(".py")


def extensions() -> list[Extension]:
    names = [".".join(path.with_suffix("").parts) for path in COMPILED["sources"]()]
    return [
        Extension(name, [], extra_compile_args=C_FLAGS)
        for name in [*names, COMPILED["BUILD_RECORD"]]
    ]


def shared(folder: str, pattern: str) -> tuple[str, list[str]]:
    return f"share/{NAME}/{folder}", [str(path) for path in Path(folder).glob(pattern)]


setup(
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildLoops},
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
        "rosbags>=0.11.9,<0.12",
        "backports.zstd; python_version < '3.14'",
        "scikit-learn",
        "tqdm",
    ],
    extras_require={
        "test": ["pytest", "hypothesis", "motmetrics"],
        "dev": [
            "dask[distributed]",
            "import-linter",
            "mypy==2.5.0",
            "ruff==0.17.8",
            "selenium",
            "types-PyYAML",
        ],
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
