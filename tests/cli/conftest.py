import shutil

import pytest
from harness import PROJECT


@pytest.fixture
def handout(tmp_path):
    """The course as a student has it: with no references."""
    root = tmp_path / "mijn cursus é"
    shutil.copytree(PROJECT / "oefeningen", root / "oefeningen")
    return root
