"""Records an exercise's public suite, and stores it as `cases.jsonl`."""

import contextlib
import sys
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.course import loading, locate, recording
from grader.course.declarations import Declarations
from grader.course.decoding import read_bytes, read_text
from grader.course.errors import CourseError
from grader.course.filenames import CHECKS, HIDDEN, STATEMENT
from grader.course.model import Exercise, Form, SourceFile, Suite, tidy
from grader.course.native import references
from grader.course.native.data import data_files
from grader.course.native.docstrings import Documented, read_docstrings
from grader.course.work import project
from grader.course.work.submission import Submission, read_submission
from grader.execution.workers import Workers
from grader.judge.engine import judge
from grader.judge.outline import Outline, words_in
from grader.judge.verdict import Status
from grader.recorder.balance import require_other_answers
from grader.recorder.checks import Recorder
from grader.recorder.examples.lookalikes import require_checked
from grader.recorder.inputs.account import Account, recounted
from grader.recorder.reference import Reference, modules_in
from grader.recorder.tests import hidden_test_files, public_tests
from grader.script.steps import file_of, source_of
from grader.words import Phrase


class Recorded(NamedTuple):
    suite: Suite
    given: str | None
    """The name of its `given` file."""
    notes: Sequence[object]
    """For the author: what was done to keep the checks fair."""
    accounts: Sequence[Account] = ()


def build(exercise: Exercise, workers: Workers) -> Recorded:
    """Record anew and store. Raises CourseError, and OSError where nothing can be stored."""
    recorded = record(exercise, workers)
    recording.write(exercise, recorded.suite, recorded.given)
    return recorded


def refresh(exercise: Exercise, workers: Workers, stub_digest: str | None) -> Suite:
    """For a command that found the recording stale. The stub may be somebody's work by now."""
    suite, given, *_ = record(exercise, workers, recording.stored_docstrings(exercise))
    suite = suite._replace(stub_digest=stub_digest or suite.stub_digest)
    with contextlib.suppress(OSError):
        recording.write(exercise, suite, given)
    return suite


def record(exercise: Exercise, workers: Workers, earlier: Documented | None = None) -> Recorded:
    """Nothing is stored. The `earlier` docstrings stand if the stub has become somebody's work."""
    source, declared = read_declarations(exercise.folder / CHECKS)
    statement = _source_file(exercise.folder / STATEMENT)
    suite = _with_docstrings(exercise, _with_files(exercise, declared, statement.text), earlier)
    with open_reference(exercise, suite, workers) as reference:
        recorder = Recorder(exercise, reference, source, declared)
        suite, vetting = recorder.added_to(suite, statement, public_tests), recorder.vetting
        require_other_answers(suite.checks, reference)
        vetting.notes += require_checked(statement, reference.outline, suite.checks)
    if not suite.checks:
        raise CourseError(statement.path, 1, Phrase("example.none"))
    _require_stubs_graded(exercise, suite, reference.outline)
    suite = vetting.for_recording(suite)
    digest = _stub_digest(exercise, suite, declared.stub_points, workers)
    suite = suite._replace(stub_digest=digest)
    accounts = recounted(recorder.inferrer.accounts, suite.checks)
    return Recorded(suite, declared.given, vetting.notes, accounts)


def _require_stubs_graded(exercise: Exercise, suite: Suite, reference: Outline) -> None:
    """Unless the author says what counts, each empty definition of the stub must be reached."""
    has_hidden = (exercise.reference.parent / HIDDEN).exists() or hidden_test_files(exercise, suite)
    if suite.declarations or has_hidden:
        return
    examples = (check for check in suite.checks if check.form is Form.EXAMPLES)
    code = [source_of(step) for check in examples for case in check.cases for step in case.steps]
    code += [text.decode() for name, text in suite.test_files if name.endswith(".py")]
    named = words_in(Outline(text).tree for text in code)
    stub = Outline.of(read_stub(exercise, suite))
    for name, node in reference.definitions.items():
        used = words_in(other for other in reference.tree.body if other is not node)
        if stub.is_blank(name) and node.name not in named | used:
            problem = Phrase("example.never-called", name=node.name)
            raise CourseError(exercise.folder / STATEMENT, None, problem)


def _with_files(exercise: Exercise, declared: Declarations, statement: str) -> Suite:
    """A suite with the files that each case gets, and the modules that students write."""
    named = (*declared.files, declared.given)
    users = references.reference_files(exercise, named)
    if exercise.stub.is_file():
        # Until somebody has begun, what the stub imports is the author's.
        stub = {exercise.filename: read_bytes(exercise.stub)}
        if Outline.of(read_submission(stub, exercise.filename)).is_all_blank():
            users |= {"<stub>.py": stub[exercise.filename]}
    tested = [file_of(check.target or "") for check in declared.checks if check.form is Form.FAULTS]
    users |= {name: read_bytes(exercise.folder / name) for name in tested}
    imported = [*tested, *references.given_modules(exercise, users)]
    modules = references.modules_of(exercise, named)
    for name in modules:
        if name.removesuffix(".py").partition("/")[0] in sys.stdlib_module_names:
            raise CourseError(exercise.folder / name, None, Phrase("course.hides-module"))
    reference = _read_reference(exercise, named, modules)
    given = [read_text(exercise.folder / name) for name in (*imported, declared.given) if name]
    shown = [docstring.text for docstring in read_docstrings(exercise, modules).docstrings]
    code = [Outline(text).tree for text in (*reference.sources.values(), *given)]
    data = data_files(exercise.folder, "\n".join((statement, *shown)), code)
    files = list(dict.fromkeys((*declared.files, *imported, *data)))
    suite = recording.with_files(exercise, files, declared.given)
    return suite._replace(modules=modules_in(reference, modules))


def _with_docstrings(exercise: Exercise, suite: Suite, earlier: Documented | None) -> Suite:
    found = read_docstrings(exercise, suite.module_files)
    if earlier and earlier.code != found.code:
        found = found if Outline.of(read_stub(exercise, suite)).is_all_blank() else earlier
    return suite._replace(docstrings=found.docstrings, stub_code=found.code)


def read_declarations(path: Path) -> tuple[SourceFile, Declarations]:
    """Raises CourseError, also where a file that they name is absent or `given` is no Python."""
    if not path.exists():
        return SourceFile(str(path), ""), Declarations()
    source = _source_file(path)
    declared = loading.load(source)
    if path.name == HIDDEN and (declared.given or declared.hints or declared.assumptions):
        raise CourseError(path, declared.line, Phrase("class.hidden.misplaced"))
    for name in filter(None, (*declared.files, declared.given)):
        if not (path.parent / name).is_file():
            raise CourseError(path, declared.line, Phrase("declared.no-file", name=name))
    if declared.given:
        given = _source_file(path.parent / declared.given)
        try:
            compile(given.text, given.path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            raise loading.fault_in(given.path, error) from error
    return source, declared


def open_reference(exercise: Exercise, suite: Suite, workers: Workers) -> Reference:
    submission = _read_reference(exercise, suite.file_names, suite.module_files)

    def public_text() -> str:
        stub = "\n".join(read_stub(exercise, suite).sources.values())
        statement = ""
        with contextlib.suppress(CourseError):  # A Dodona exercise can do without a description.
            statement = locate.read_statement(exercise, exercise.course.language)
        return f"{statement}\n```\n{stub}\n{suite.given}\n```"

    return Reference(workers, suite, exercise.reference, submission, public_text)


def read_stub(exercise: Exercise, suite: Suite) -> Submission:
    data = read_bytes(exercise.stub) if exercise.stub.is_file() else b""
    find = project.finder(exercise.folder, project.not_the_students(suite))
    files = project.gather({suite.filename: data}, suite.module_files, find)
    return read_submission(files, suite.filename, suite.module_files)


def _read_reference(
    exercise: Exercise, given: Collection[str | None], modules: Collection[str]
) -> Submission:
    files = references.reference_files(exercise, given)
    reference = read_submission(files, exercise.filename, modules)
    if reference.unreadable:
        path = exercise.reference.parent / (reference.unreadable_file or exercise.reference.name)
        raise CourseError(path, None, Phrase("course.no-python", kind=reference.unreadable))
    return reference


def _source_file(path: Path) -> SourceFile:
    return SourceFile(str(path), read_text(path))


def _stub_digest(exercise: Exercise, suite: Suite, allowed: float, workers: Workers) -> str:
    """What "not started" looks like. A stub that earns over `allowed` is somebody's work."""
    if not exercise.stub.exists():
        return ""
    stub = read_stub(exercise, suite)
    outcomes = judge(suite, stub, workers).outcomes
    passed = [outcome.check for outcome in outcomes if outcome.status is Status.PASSED]
    begun = len(passed) == len(outcomes) or tidy(sum(check.points for check in passed)) > allowed
    # Of the entry point alone, and with its modules: a student may hand in either.
    digests = (Submission.of(stub.entry, stub.source).digest, stub.digest)
    return "" if begun else " ".join(dict.fromkeys(digests))
