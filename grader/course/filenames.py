"""The names that have a meaning in a course."""

import re
from pathlib import Path

FOLDERS = ("oefeningen", "exercises")
SOLUTIONS = "solutions"
SETTINGS = "course.toml"
STATEMENT = "README.md"
CHECKS = "checks.py"
HIDDEN = "hidden.py"
RECORDING = "cases.jsonl"
CONFTEST = "conftest.py"


def translations_in(folder: Path) -> list[Path]:
    """Of the statement. A file such as `README.solution.md` is none, and so is not handed out."""
    found = sorted(folder.glob("README.*.md"))
    return [path for path in found if re.fullmatch(r"README\.[a-z]{2}([_-]\w\w)?", path.stem)]


def is_test_file(path: str) -> bool:
    """By the names that pytest and unittest look for."""
    name = path.rpartition("/")[2]
    is_test = name.startswith("test_") or name.endswith(("_test.py", "_tests.py"))
    return name.endswith(".py") and (is_test or name in ("test.py", "tests.py", CONFTEST))
