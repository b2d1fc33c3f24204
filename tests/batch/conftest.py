import shutil

import pytest
from batch.classroom import small_course


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    return small_course(tmp_path_factory.mktemp("course"))


@pytest.fixture
def own_course(course, tmp_path):
    """A copy that the test may change."""
    return shutil.copytree(course, tmp_path / "course")
