"""What students get of one exercise: only what is known to be theirs."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from grader import pipeline
from grader.authoring.files import files_below, is_clutter
from grader.authoring.proof import samples
from grader.authoring.proof.translations import translations
from grader.course import filenames, fingerprints, loading, recording
from grader.course.decoding import read_bytes, read_text
from grader.course.errors import CourseError
from grader.course.model import Course, Exercise
from grader.course.native.references import stub_paths
from grader.course.work.submission import NOTEBOOK
from grader.execution.workers import Workers

# An inline link, a link's definition, or an HTML attribute; with or without <...> around it.
_LINK = re.compile(r"""(?:\]\(|\]:)[ \t]*(?:<([^>\n]+)>|([^\s)]+))|\b(?:src|href)=["']([^"'\n]+)""")


def public_paths(exercise: Exercise, workers: Workers) -> list[Path]:
    """What students get of one exercise. Raises CourseError where that would give it away."""
    folder = exercise.folder
    pipeline.suite_for(exercise, workers)
    try:
        suite = recording.read(exercise)
    except recording.StaleError as stale:
        problem = "is out of date, and cannot be written here"
        raise CourseError(folder / filenames.RECORDING, None, problem) from stale
    if fault := samples.stub_fault(suite, exercise, workers):
        raise fault
    statements = [folder / filenames.STATEMENT, *translations(folder)]
    paths = [*statements, *stubs_of(exercise), folder / filenames.RECORDING]
    paths += [folder / name for name, _ in (*suite.files, *suite.test_files)]
    if suite.declarations:
        declared = loading.load(suite.declarations)
        names = (filenames.CHECKS, declared.given, *declared.files)
        paths += [folder / name for name in names if name]
    paths += [path for one in statements for path in _linked(one, exercise.course)]
    _refuse_secrets(paths, exercise)
    return list(dict.fromkeys(paths))


def stubs_of(exercise: Exercise) -> list[Path]:
    """The files that students write, of an exercise whose recording is fresh."""
    modules = recording.stored_header(exercise.folder).get("modules", ())
    return stub_paths(exercise, (file for file, _ in modules))


def unnamed_files(exercise: Exercise, public: Sequence[Path]) -> list[Path]:
    """Those in the exercise's folder that are left out, since nothing names them."""
    folder = exercise.folder
    found = (path for path in sorted(folder.rglob("*")) if path.is_file() and path not in public)
    return [path for path in found if not is_clutter(path.relative_to(folder))]


def _linked(statement: Path, course: Course) -> Iterator[Path]:
    """The pictures and other files of the course's folder that a statement points to."""
    for target in _LINK.findall(read_text(statement)):
        name = unquote(re.split("[#?]", "".join(target))[0])
        path = Path(os.path.normpath(statement.parent / name))
        if path.is_relative_to(course.folder) and os.path.isfile(path):
            yield path


def _refuse_secrets(paths: Sequence[Path], exercise: Exercise) -> None:
    root = exercise.course.root
    secrets = {
        fingerprints.of_source(content): name
        for name, content in files_below(root, exercise.reference.parent).items()
        if name.endswith((".py", NOTEBOOK)) and "/wrong/" not in name and content.strip()
        if not filenames.is_test_file(name) or name.endswith(f"/{exercise.filename}")
    }
    for path in paths:
        if path.resolve().is_relative_to((root / filenames.SOLUTIONS).resolve()):
            raise CourseError(
                path, None, f"leads into {filenames.SOLUTIONS}/; students would get it"
            )
        if secret := secrets.get(fingerprints.of_source(read_bytes(path))):
            raise CourseError(path, None, f"is a copy of {secret}; students would get it")
