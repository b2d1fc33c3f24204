"""The zip that Gradescope builds an autograder from. It holds references: not for students."""

from collections.abc import Sequence
from pathlib import Path

from grader import pipeline
from grader.authoring.files import Files
from grader.authoring.shipping import handout, installation
from grader.authoring.shipping.archive import zipped
from grader.authoring.shipping.autograder import failure
from grader.authoring.shipping.public import public_paths
from grader.authoring.templating import filled
from grader.course import loading
from grader.course.decoding import read_bytes
from grader.course.errors import CourseError, UserError
from grader.course.filenames import HIDDEN
from grader.course.model import Course, Exercise, tidy
from grader.course.native.references import reference_files
from grader.execution.workers import Workers
from grader.recorder.private import with_hidden_checks
from grader.recorder.tests import hidden_test_files

_SCRIPTS = ("setup.sh", "run_autograder")


def bundle(
    course: Course,
    chosen: Sequence[Exercise],
    packages: Sequence[str],
    language: str,
    workers: Workers,
) -> tuple[bytes, float]:
    """The zip, and the points that a submission can earn."""
    if course.dodona:
        raise UserError("an autograder cannot be made of a Dodona repository")
    public: list[Path] = []
    private: Files = {}
    points = 0.0
    for exercise in chosen:
        if not exercise.reference.exists():
            raise CourseError(exercise.reference, None, "the reference is missing")
        public += public_paths(exercise, workers)
        suite = with_hidden_checks(pipeline.suite_for(exercise, workers), exercise, workers)
        points += suite.max_score
        _, *modules = reference_files(exercise, suite.file_names)
        names = [exercise.reference.name, *modules, *hidden_test_files(exercise, suite)]
        if exercise.calibration.exists():
            names.append(exercise.calibration.name)
        if suite.hidden_declarations:
            names += [HIDDEN, *loading.load(suite.hidden_declarations).files]
        for path in (exercise.reference.parent / name for name in names):
            private[path.relative_to(course.root).as_posix()] = read_bytes(path)
    values = {"language": language, "fallback": failure(language)}
    copy = {**handout.course_files(course, public), **private}
    files = {
        **{name: filled(f"gradescope/{name}", **values) for name in _SCRIPTS},
        **installation.for_copy(packages),
        **{f"course/{name}": content for name, content in copy.items()},
    }
    return zipped(files, executable=_SCRIPTS), tidy(points)
