"""Shows each check of a course as a pytest test.

Every pytest run loads this module, so it imports the rest only once it has met an exercise.
"""

import os
from pathlib import Path

import pytest


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "points(n): what this test is worth to the grader")


@pytest.hookimpl(tryfirst=True)
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Takes over the folder of an exercise or a reference, whose files pytest would import."""
    above = path.parent
    beside = ("oefeningen", "exercises") if above.name == "solutions" else ()
    for home in (above, *map(above.with_name, beside)):
        if os.path.isfile(home / "course.toml"):
            from grader.pytest_plugin.nodes import collector_for

            return collector_for(path, parent, home / "course.toml")
    return None
