"""What a copy of a course holds: only what is known to be the students'."""

import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

import tomli_w

from grader import pipeline
from grader.authoring.files import Files, files_below, is_clutter
from grader.authoring.proof.samples import Samples
from grader.authoring.shipping import dodona, exam
from grader.authoring.shipping.selection import Shipment
from grader.course import filenames, fingerprints, loading, locate, recording
from grader.course.decoding import read_bytes, read_text
from grader.course.dodona.repository import INHERITED
from grader.course.errors import CourseError, UserError
from grader.course.model import Course, Exercise
from grader.course.native.references import stub_paths
from grader.course.progress import hints
from grader.course.work.submission import NOTEBOOK
from grader.execution.workers import Workers
from grader.words import Phrase

# An inline link, a link's definition, or an HTML attribute; with or without <...> around it.
_LINK = re.compile(r"""(?:\]\(|\]:)[ \t]*(?:<([^>\n]+)>|([^\s)]+))|\b(?:src|href)=["']([^"'\n]+)""")


def course_folder(course: Course) -> str:
    """The name under which the exercises are found from the root of a copy."""
    return course.folder.name if course.folder.name in filenames.FOLDERS else filenames.FOLDERS[-1]


def place_of(course: Course, path: Path) -> str:
    """Where a file of the course's folder lies in a copy."""
    below = path.relative_to(course.folder).as_posix()
    return below if course.is_imported else f"{course_folder(course)}/{below}"


def public_files(
    course: Course, shipment: Shipment, workers: Workers
) -> tuple[Files, list[Exercise], list[Phrase]]:
    """By their path in a copy; the exercises that they are of; and why each other is left out.

    Raises CourseError where they would give an exercise away.
    """
    if not course.is_imported:
        return _native_files(course, shipment, workers), shipment.exercises, []
    files, usable, faults = {INHERITED: b"{}\n"}, [], []
    for exercise in shipment.exercises:
        try:
            files |= dodona.public_files(exercise, workers)
            usable.append(exercise)
        except UserError as error:  # One that cannot be run does not hold up hundreds of others.
            faults.append(Phrase("shipping.left-out", name=exercise.name, problem=error))
    if not usable:
        raise UserError(Phrase("shipping.none-usable", problem=faults[0]))
    return files, usable, faults


def _native_files(course: Course, shipment: Shipment, workers: Workers) -> Files:
    chosen, sets = {exercise.name for exercise in shipment.exercises}, shipment.sets
    # A statement may link to an exercise that is still private.
    private = [other.folder for other in locate.exercises(course) if other.name not in chosen]
    files = {
        place_of(course, path): content
        for exercise in shipment.exercises
        for path, content in _public(exercise, workers).items()
        if not any(map(path.is_relative_to, private))
    }
    # Written anew, as a comment may be about a set that is private or yet to come.
    settings = tomllib.loads(read_text(course.folder / filenames.SETTINGS))
    listed = settings.pop("sets", {})
    settings |= {"sets": {known.name: listed[known.name] for known in sets}} if sets else {}
    settings |= {"exam": True} if course.is_exam else {}
    place = place_of(course, course.folder / filenames.SETTINGS)
    return files | {place: tomli_w.dumps(settings).encode()}


def _public(exercise: Exercise, workers: Workers) -> dict[Path, bytes]:
    folder = exercise.folder
    pipeline.suite_for(exercise, workers)
    try:
        suite = recording.read(exercise)
    except recording.StaleError as stale:
        raise CourseError(folder / filenames.RECORDING, None, Phrase("shipping.stale")) from stale
    if fault := Samples(suite, exercise, workers).stub_fault():
        raise fault
    is_exam, declarations = exercise.course.is_exam, suite.declarations
    suite = exam.examples_of(suite, exercise) if is_exam else suite
    statements = {
        path: hints.left_out_of(read_text(path)) if is_exam else read_text(path)
        for path in (folder / filenames.STATEMENT, *filenames.translations_in(folder))
    }
    paths = [*statements, *stubs_of(exercise), folder / filenames.RECORDING]
    paths += [folder / name for name, _ in (*suite.files, *suite.test_files)]
    if declarations:
        declared = loading.load(declarations)
        names = (filenames.CHECKS, declared.given, *declared.files)
        paths += [folder / name for name in names if name]
    paths += [
        path for at, text in statements.items() for path in _linked(text, at, exercise.course)
    ]
    _refuse_secrets(paths, exercise)
    files = {path: read_bytes(path) for path in paths}
    return exam.rewritten(exercise, suite, files, statements) if is_exam else files


def stubs_of(exercise: Exercise) -> list[Path]:
    """The files that students write, of an exercise whose recording is fresh."""
    modules = recording.stored_header(exercise.folder).get("modules", ())
    return stub_paths(exercise, (file for file, _ in modules))


def unnamed_files(exercise: Exercise, copy: Files) -> list[Path]:
    """Those in the exercise's folder that are left out, since nothing names them."""
    return [
        path
        for path in sorted(exercise.folder.rglob("*"))
        if path.is_file() and place_of(exercise.course, path) not in copy
        if not is_clutter(path.relative_to(exercise.folder))
    ]


def _linked(text: str, statement: Path, course: Course) -> Iterator[Path]:
    """The pictures and other files of the course's folder that a statement points to."""
    for target in _LINK.findall(text):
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
            raise CourseError(path, None, Phrase("shipping.into-solutions"))
        if secret := secrets.get(fingerprints.of_source(read_bytes(path))):
            raise CourseError(path, None, Phrase("shipping.is-copy", secret=secret))
