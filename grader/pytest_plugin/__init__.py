"""Shows each check of a course as a pytest test.

Every pytest run loads this module, so it imports the rest only once it has met an exercise.
"""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

_DEEPEST = 4
"""How many folders a file may lie below the one with `course.toml`."""


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "points(n): what this test is worth to the grader")


# The older kind of wrapper: the newer one would break every run of a pytest before 8.
@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    outcome = yield
    is_code = file_path.suffix in (".py", ".ipynb")
    if (is_code or file_path.name == "cases.jsonl") and (course := _course_around(file_path)):
        from grader.pytest_plugin.nodes import collectors_for

        if (found := collectors_for(file_path, parent, course)) is not None:
            # In place of the other collectors, which would import a student's file in here.
            outcome.force_result(found)


@pytest.hookimpl(tryfirst=True, optionalhook=True)
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """pytest imports the `conftest.py` of each folder that it enters, so it must not enter."""
    if (path / "conftest.py").is_file() and (course := _course_around(path / "conftest.py")):
        from grader.pytest_plugin.nodes import closed_folder

        return closed_folder(path, parent, course)
    return None


def _course_around(file: Path) -> Path | None:
    """Its `course.toml`, for a file of an exercise or of a reference."""
    for folder in file.parents[1 : _DEEPEST + 1]:
        beside = ("oefeningen", "exercises") if folder.name == "solutions" else ()
        for home in (folder, *(folder.with_name(name) for name in beside)):
            try:
                if (home / "course.toml").is_file():
                    return home / "course.toml"
            except OSError:
                continue
    return None
