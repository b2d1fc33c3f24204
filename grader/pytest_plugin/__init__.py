"""Shows each check of a course as a pytest test.

Every pytest run loads this module, so it imports the rest only once it has met an exercise.
"""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest


# The older kind of wrapper: the newer one would break every run of a pytest before 8.
@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    outcome = yield
    folder = file_path.parent
    could_be_stub = file_path.suffix == ".py" and folder.name.endswith(file_path.stem)
    if (could_be_stub or file_path.name == "cases.jsonl") and _holds_a_course(folder.parent):
        from grader.pytest_plugin.nodes import exercise_at

        if exercise := exercise_at(file_path, parent):
            # In place of the other collectors, which would import a student's file in here.
            outcome.force_result([exercise])


def _holds_a_course(folder: Path) -> bool:
    try:
        return (folder / "course.toml").is_file()
    except OSError:
        return False
