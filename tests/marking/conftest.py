import pytest
from batch.classroom import in_one_process  # noqa: F401
from marking.sitting import Exam


@pytest.fixture(scope="session")
def graded_exam(tmp_path_factory):
    """No test may change it."""
    exam = Exam.set_up(tmp_path_factory.mktemp("exam"))
    done = exam.grade()
    assert done.status == 0, done.stdout + done.stderr
    return exam


@pytest.fixture
def exam(graded_exam, tmp_path, in_one_process):  # noqa: F811
    return graded_exam.copy(tmp_path / "exam")
