import os
import re
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from xml.etree import ElementTree

import pytest

import hor_classifier

ROOT = Path(__file__).parents[1]
MANIFEST = ElementTree.parse(ROOT / "package.xml")
ROSDEP_KEYS = {"tf2_ros": "tf2_ros_py", "rosbags": "python3-rosbags-pip"}
BROUGHT_ALONG = {"backports": "rosbags", "threadpoolctl": "sklearn", "compression": "Python 3.14"}
UNRELEASED = {"people_msgs"}  # rosdep cannot install it; its output is on where it can be imported


def test_the_manifest_has_the_packages_version():
    assert MANIFEST.findtext("version") == hor_classifier.__version__


def test_package_xml_declares_everything_that_is_imported():
    declared = {each.text for each in MANIFEST.iter("exec_depend")}
    sources = [*ROOT.glob("hor_classifier/**/*.py"), *ROOT.glob("launch/*.py")]
    statement = re.compile(r"^ *(?:import (\w+)[\w. ]*$|from (\w+)[\w.]* import )", re.MULTILINE)
    imported = {a or b for path in sources for a, b in statement.findall(path.read_text())}
    needed = imported - {"hor_classifier", *sys.stdlib_module_names, *BROUGHT_ALONG, *UNRELEASED}
    assert {"rclpy", "numpy"} <= needed
    undeclared = {
        name
        for name in needed
        if declared.isdisjoint({ROSDEP_KEYS.get(name, name), f"python3-{name}"})
    }
    assert not undeclared


def python(folder, *arguments, **environment):
    command, environment = [sys.executable, *arguments], os.environ | environment
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def detect_in(folder, first="pass", **environment):
    job = "from hor_classifier import *; Detector.load().detect(Scan([1.0] * 9, 0, 0.01))"
    return python(folder, "-c", f"{first}; {job}", **environment)


@pytest.fixture
def built(tmp_path):
    """A copy of the compiled package, which Python finds first when it runs in `tmp_path`."""
    return Path(shutil.copytree(Path(hor_classifier.__file__).parent, tmp_path / "hor_classifier"))


def test_the_robot_needs_no_cython(built):
    ran = detect_in(built.parent, "import sys; sys.modules.update(Cython=None, cython=None)")
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize("edited", ["perception/segmentation.py", "perception/pose.pxd"])
def test_loops_edited_since_the_build_are_refused(built, edited):
    with (built / edited).open("a") as file:
        file.write("# edited\n")
    assert "has changed since it was compiled" in detect_in(built.parent).stderr


def test_a_library_that_hides_a_plain_module_is_refused(built):
    (built / f"result{EXTENSION_SUFFIXES[0]}").touch()
    assert "hides result.py" in detect_in(built.parent).stderr


def test_uncompiled_loops_run_only_on_request(built):
    for library in built.rglob("*.so"):
        library.unlink()
    assert "is not compiled" in detect_in(built.parent).stderr
    ran = detect_in(built.parent, HOR_CLASSIFIER_UNCOMPILED="1")
    assert ran.returncode == 0, ran.stderr


@pytest.fixture(scope="module")
def sdist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdist")
    ignored = shutil.ignore_patterns(".*", "build", "install", "log", "hor_demo", "*.egg-info")
    source = shutil.copytree(ROOT, folder / "source", ignore=ignored)
    made = python(source, "setup.py", "sdist", "--formats", "tar", "--dist-dir", folder)
    assert made.returncode == 0, made.stderr
    subprocess.run(["tar", "xf", *folder.glob("*.tar")], cwd=folder, check=True)
    return next(path for path in folder.glob("hor_classifier-*") if path.is_dir())


def test_an_sdist_installs_every_file_of_the_package(sdist):
    def files(folder):
        paths = (path for path in folder.glob("hor_classifier/**/*") if path.is_file())
        return {path.relative_to(folder) for path in paths if path.suffix not in (".so", ".pyc")}

    assert python(sdist, "setup.py", "build_py", "--build-lib", "lib").returncode == 0
    assert files(sdist / "lib") == files(ROOT)


@pytest.mark.parametrize("compiler", ["no-such-compiler", "cc -nostdinc"])
def test_a_missing_compiler_or_header_is_named(sdist, compiler):
    failed = python(sdist, "setup.py", "build_ext", CC=compiler)
    assert "apt install gcc python3-dev" in failed.stderr.splitlines()[-1]
