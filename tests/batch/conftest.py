import shutil
import textwrap

import pytest
from batch.classroom import grade, grade_quickly, small_course, write_zip
from harness import write_files


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    return small_course(tmp_path_factory.mktemp("course"))


@pytest.fixture
def own_course(course, tmp_path):
    """A copy that the test may change."""
    return shutil.copytree(course, tmp_path / "course")


@pytest.fixture
def run(course, tmp_path, request):
    """Grades these files. Each keyword is an option, whose value is the text of its file."""
    command = grade if request.path.parent.name == "grading" else grade_quickly

    def graded(files, *options, on=course, **tables):
        for name, text in tables.items():
            options += (f"--{name}", write_files(tmp_path, {f"{name}.csv": text}) / f"{name}.csv")
        return command(on, write_zip(tmp_path, files), tmp_path / "out", *options)

    return graded


@pytest.fixture
def course_with(own_course):
    """The course with more in its `course.toml`."""

    def changed(tables, top=""):
        text = f'language = "en"\n{top}\n[limits]\nseconds = 0.3\n{textwrap.dedent(tables)}'
        return write_files(own_course, {"oefeningen/course.toml": text})

    return changed
