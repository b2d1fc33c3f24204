"""Autograders: a private zip for Gradescope, and a public folder for Classroom 50."""

from pathlib import Path

from grader import pipeline
from grader.authoring.files import Files, filled, write_new, zipped
from grader.authoring.shipping import copies, installation, requirements
from grader.authoring.shipping.autograder import breakdown
from grader.authoring.shipping.destination import AUTOGRADER, Destination
from grader.authoring.shipping.selection import Selection, Shipment, asked_for
from grader.authoring.shipping.update import Contents
from grader.course import loading, locate
from grader.course.decoding import read_bytes
from grader.course.errors import UserError
from grader.course.filenames import HIDDEN
from grader.course.model import Course, Exercise, Suite, tidy
from grader.course.native.references import faulty_versions, reference_files
from grader.execution.workers import Workers
from grader.recorder.private import with_hidden_checks
from grader.recorder.tests import hidden_test_files
from grader.report.formats import gradescope
from grader.words import Phrase

_SCRIPTS = ("setup.sh", "run_autograder")
_COURSE = "course"


def for_gradescope(
    course: Course, path: Path, asked: Selection, flags: list[str], language: str, workers: Workers
) -> list[Phrase]:
    """Writes the zip, which holds references and hidden checks. Returns what to tell its author.

    `flags` are those that the module `autograder` is run with.
    """
    if path.suffix.lower() != ".zip":
        raise UserError(Phrase("shipping.no-zip", path=path))
    shipment, files, said = _shipped(course, asked, workers)
    weights = locate.weights_of(course, shipment.sets[0]) if shipment.sets else {}
    points = 0.0
    for exercise in shipment.exercises:
        suite = with_hidden_checks(pipeline.suite_for(exercise, workers), exercise, workers)
        points += suite.max_score * weights.get(exercise.name, 1)
        for private in _private_paths(exercise, suite):
            files[f"{_COURSE}/{private.relative_to(course.root).as_posix()}"] = read_bytes(private)
    fallback = gradescope.render([breakdown(language)], language)
    values = {"language": language, "flags": flags, "fallback": fallback}
    scripts = {name: filled(f"gradescope/{name}", **values) for name in _SCRIPTS}
    write_new(path.parent, {path.name: zipped(scripts | files, executable=_SCRIPTS)})
    return [*said, Phrase("shipping.gradescope", path=path, points=f"{tidy(points):g}")]


def for_classroom50(
    course: Course, root: Path, asked: Selection, language: str, workers: Workers
) -> list[Phrase]:
    """Writes or updates a folder that anyone may read: it holds no more than a handout does."""
    destination = Destination(course, root, AUTOGRADER)
    shipment, files, said = _shipped(course, asked, workers)
    files[AUTOGRADER] = filled(f"classroom50/{AUTOGRADER}", language=language)
    contents = Contents(files, editable=(), folders=(_COURSE, installation.TOOLS))
    holds = Phrase("shipping.classroom50", path=root, count=len(shipment.exercises))
    return [*destination.update(contents, shipment), *said, holds]


def _shipped(
    course: Course, asked: Selection, workers: Workers
) -> tuple[Shipment, Files, list[Phrase]]:
    """What is asked for, its public files with the grader, and the requirements left out."""
    if course.is_imported:
        raise UserError(Phrase("shipping.no-dodona"))
    shipment = asked_for(course, asked)
    if not shipment.by_set:  # Only a set that is named keeps its weights.
        shipment = shipment._replace(sets=[])
    packages, left_out = requirements.of_course(course)
    public, *_ = copies.public_files(course, shipment, workers)
    files = {f"{_COURSE}/{name}": content for name, content in public.items()}
    return shipment, files | installation.for_students(packages), left_out


def _private_paths(exercise: Exercise, suite: Suite) -> list[Path]:
    _, *modules = reference_files(exercise, suite.file_names)
    names = [exercise.reference.name, *modules, *hidden_test_files(exercise, suite)]
    if exercise.calibration.exists():
        names.append(exercise.calibration.name)
    if suite.hidden_declarations:
        names += [HIDDEN, *loading.load(suite.hidden_declarations).files]
    return [*(exercise.reference.parent / name for name in names), *faulty_versions(exercise)]
