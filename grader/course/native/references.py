"""What the files beside a reference make of an exercise: modules to write, and given ones."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from grader.course.decoding import read_bytes
from grader.course.errors import CourseError, shown_path
from grader.course.filenames import CHECKS, HIDDEN, is_test_file
from grader.course.model import Exercise
from grader.course.work import project
from grader.course.work.submission import NOTEBOOK, as_notebook, as_python
from grader.words import Phrase

_FAULTY = "faulty"
_SAMPLES = ("right", "wrong")


def code_files(folder: Path) -> Iterator[str]:
    """The Python files and notebooks among `files_in`."""
    return (name for name in files_in(folder) if name.endswith((".py", NOTEBOOK)))


def files_in(folder: Path) -> Iterator[str]:
    """The paths of an exercise's own files below a folder, at any depth."""
    for parent, folders, files in os.walk(folder):
        place = Path(parent).relative_to(folder)
        folders[:] = sorted(
            inner
            for inner in folders
            if not inner.startswith(".") and inner not in ("__pycache__", "venv", *_SAMPLES)
        )
        for name in sorted(files):
            if not name.startswith("."):
                yield (place / name).as_posix()


def namesakes(folder: Path, references: Path) -> list[str]:
    """The files of an exercise that students write, by the names that they have as Python."""
    return [
        name
        for name in dict.fromkeys(map(as_python, code_files(references)))
        if name not in (CHECKS, HIDDEN) and not is_test_file(name)
        if all(map(str.isidentifier, name.split("/")[:-1])) and saved_at(folder, name).is_file()
    ]


def modules_of(exercise: Exercise, given: Collection[str | None]) -> list[str]:
    """Beside the entry point. A file that `checks.py` gives to students is none."""
    if exercise.course.is_imported:
        return []
    names = namesakes(exercise.folder, exercise.reference.parent)
    return [name for name in names if name != exercise.filename and name not in given]


def faulty_versions(exercise: Exercise, module: str = "*") -> list[Path]:
    """An author's, for students' tests to find. A subfolder has those of the module of its name."""
    folder = exercise.reference.parent / _FAULTY
    if not os.path.isdir(folder):
        return []
    return sorted((*folder.glob("[!.]*.py"), *folder.glob(f"{module}/[!.]*.py")))


def saved_at(folder: Path, name: str) -> Path:
    """A file may be saved as a notebook."""
    notebook = folder / as_notebook(name)
    return notebook if not os.path.exists(folder / name) and notebook.is_file() else folder / name


def stub_paths(exercise: Exercise, modules: Iterable[str]) -> list[Path]:
    """Of the entry point, and of these modules beside it."""
    return [exercise.stub, *(saved_at(exercise.folder, name) for name in modules)]


def reference_files(
    exercise: Exercise, given: Collection[str | None], modules: Iterable[str] | None = None
) -> dict[str, bytes]:
    """The entry point first. Its `modules` are looked for unless they are known.

    Raises CourseError.
    """
    if not exercise.reference.exists():
        raise CourseError(exercise.reference, None, Phrase("course.no-reference"))
    first = {exercise.filename: read_bytes(exercise.reference)}
    if exercise.course.is_imported:
        return first
    _refuse_strays(exercise, given)
    find = project.finder(exercise.reference.parent, {CHECKS, HIDDEN, *filter(None, given)})
    return project.gather(first, modules_of(exercise, given) if modules is None else modules, find)


def _refuse_strays(exercise: Exercise, given: Collection[str | None]) -> None:
    """Checks that lie in the wrong one of the two folders would not count."""
    public, private = exercise.folder, exercise.reference.parent
    for name, wrong, right in ((CHECKS, private, public), (HIDDEN, public, private)):
        if name not in given and (wrong / name).exists() and not (right / name).exists():
            problem = Phrase(f"course.stray-{name.removesuffix('.py')}", folder=shown_path(right))
            raise CourseError(wrong / name, None, problem)


def given_modules(exercise: Exercise, users: dict[str, bytes]) -> list[str]:
    """The files of the exercise's folder that `users` import, and that no student writes."""
    own = namesakes(exercise.folder, exercise.reference.parent)
    excluded = {CHECKS, exercise.filename, *own}
    find = project.finder(exercise.folder, {*excluded, *map(as_notebook, excluded)})
    found = project.gather(users, (), find)
    return [name for name in found if name not in users and name.endswith(".py")]
