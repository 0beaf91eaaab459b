import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parents[1]
# `colcon test` runs in the source folder, where the uncompiled package would hide the built one.
IS_BUILT_IN_PLACE = any(ROOT.glob("hor_classifier/_build_record.*"))
if not IS_BUILT_IN_PLACE and "HOR_CLASSIFIER_UNCOMPILED" not in os.environ:
    sys.path[:] = [folder for folder in sys.path if Path(folder).resolve() != ROOT]

# A shell's background job ignores Ctrl-C, and so would each program that a test ends with it.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data(pytestconfig):
    """The folder of public recordings, which are not part of the project."""
    folder = os.environ.get("HOR_CLASSIFIER_DATA")
    if not folder:
        pytest.skip("the public recordings are absent; set HOR_CLASSIFIER_DATA to their folder")
    return pytestconfig.invocation_params.dir / folder


@pytest.fixture(scope="session", autouse=True)
def away_from_the_sources(tmp_path_factory):
    """A `python -m hor_classifier` that a test starts looks in the working folder first."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("working"))
        yield
