import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public recordings, which are not part of the project."""
    folder = os.environ.get("HOR_CLASSIFIER_DATA")
    if not folder:
        pytest.skip("the public recordings are absent; set HOR_CLASSIFIER_DATA to their folder")
    return Path(folder).resolve()
