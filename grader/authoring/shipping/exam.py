"""A copy for an exam checks the examples alone, and holds no other case and no hint."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from grader.authoring.files import write_new
from grader.course import filenames, plans, recording
from grader.course.errors import CourseError
from grader.course.model import Exercise, Form, Suite
from grader.words import Phrase


def examples_of(suite: Suite, exercise: Exercise) -> Suite:
    """Where students write the tests, those must pass on the given module, and catch nothing."""
    checks = [check for check in suite.checks if check.form is Form.EXAMPLES]
    for check in (check for check in suite.checks if check.form is Form.FAULTS):
        given, _ = plans.unpacked(check.plan)
        checks.append(check._replace(plan=plans.packed([given, []])))
    if not checks:
        statement = exercise.folder / filenames.STATEMENT
        raise CourseError(statement, None, Phrase("shipping.exam-no-example"))
    return suite._replace(checks=tuple(checks), hints=(), mistakes=(), declarations=None)


def rewritten(
    exercise: Exercise, examples: Suite, files: Mapping[Path, bytes], statements: Mapping[Path, str]
) -> dict[Path, bytes]:
    """The files with these statements, and with a recording that is fresh beside them."""
    folder = exercise.folder
    header = recording.stored_header(folder)
    tests = set(filter(filenames.is_test_file, header["tests"]))
    withheld = {folder / name for name in (filenames.CHECKS, *tests)}
    kept = {path: content for path, content in files.items() if path not in withheld}
    kept |= {path: text.encode() for path, text in statements.items()}
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name)
        inside = (path for path in kept if path.is_relative_to(folder))
        write_new(copy, {path.relative_to(folder).as_posix(): kept[path] for path in inside})
        handed_out = exercise._replace(folder=copy, reference=copy / filenames.SOLUTIONS / "none")
        recorded = recording.render(handed_out, examples, header["given"])
    return kept | {folder / filenames.RECORDING: recorded}
