"""The course that comes with the grader."""

import shutil

from harness import PROJECT, write_files

NAMES = sorted(path.parent.name for path in PROJECT.glob("oefeningen/*/README.md"))


def copy_three(root, *folders):
    """Exercises 1 to 3 as a course without sets: enough for most tests, and quick."""
    for folder in folders:
        for name in NAMES[:3]:
            shutil.copytree(PROJECT / folder / name, root / folder / name)
    return write_files(root, {"oefeningen/course.toml": 'version = 2\ntitle = "Dobbelen"\n'})
