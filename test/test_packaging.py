import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import hor_classifier

ROOT = Path(__file__).parents[1]
MANIFEST = ElementTree.parse(ROOT / "package.xml")
ROSDEP_KEYS = {"tf2_ros": "tf2_ros_py", "rosbags": "python3-rosbags-pip"}
BROUGHT_ALONG = {"backports": "rosbags", "threadpoolctl": "sklearn", "compression": "Python 3.14"}


def test_the_manifest_has_the_packages_version():
    assert MANIFEST.findtext("version") == hor_classifier.__version__


def test_package_xml_declares_everything_that_is_imported():
    declared = {each.text for each in MANIFEST.iter("exec_depend")}
    sources = [*ROOT.glob("hor_classifier/**/*.py"), *ROOT.glob("launch/*.py")]
    statement = re.compile(r"^ *(?:import (\w+)[\w. ]*$|from (\w+)[\w.]* import )", re.MULTILINE)
    imported = {a or b for path in sources for a, b in statement.findall(path.read_text())}
    needed = imported - {"hor_classifier", *sys.stdlib_module_names, *BROUGHT_ALONG}
    assert {"rclpy", "numpy"} <= needed
    undeclared = {
        name
        for name in needed
        if declared.isdisjoint({ROSDEP_KEYS.get(name, name), f"python3-{name}"})
    }
    assert not undeclared
