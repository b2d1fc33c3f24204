import pytest
from batch.classroom import graded_before, in_one_process  # noqa: F401


@pytest.fixture
def run(run, in_one_process):  # noqa: F811
    return run
