"""Grades the programs whose verdict an author knows: reference, stub, `right/` and `wrong/`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from grader import pipeline
from grader.authoring.proof.conclusion import Conclusion, problem, proven
from grader.course.decoding import read_bytes, read_text
from grader.course.diagnosis import Diagnosis
from grader.course.errors import CourseError, shown_path
from grader.course.model import Exercise, Suite
from grader.course.native.references import reference_files, saved_at
from grader.course.work import project
from grader.course.work.submission import NOTEBOOK, as_python
from grader.execution.workers import Workers
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report.plural import counted

# In a notebook, a line of code begins after a quote.
_DECLARATION = re.compile(r"""(?:^\s*|"|\\n)#\s*diagnosis\s*:\s*([^\s"\\]*)""", re.IGNORECASE)


class _Sample(NamedTuple):
    path: Path
    """The file or folder that the author wrote."""
    files: dict[str, bytes]
    own: tuple[Path, ...] = ()
    """Those of its files that are not the reference's."""


def reference_passes(
    suite: Suite, exercise: Exercise, workers: Workers, name: str = "the reference"
) -> Conclusion:
    result = _graded(suite, _Sample(exercise.reference, _reference(suite, exercise)), workers)
    if result.status is not Status.PASSED:
        return _unexpected(exercise.reference, f"{name} does not pass", result)
    return proven(f"{name} passes {counted(len(suite.checks), 'check')}")


def empty_file_fails(suite: Suite, statement: Path, workers: Workers) -> Conclusion:
    result = pipeline.grade(suite, {suite.filename: b""}, workers, "en", shown_as=suite.filename)
    if result.status is not Status.FAILED or result.score:
        return problem(statement, None, "an empty file does not fail: the checks ask for nothing")
    return proven("an empty file fails")


def stub_fault(suite: Suite, exercise: Exercise, workers: Workers) -> CourseError | None:
    """Why this stub is not fit for students, if it is not."""
    if not (stub := exercise.stub).is_file():
        return CourseError(stub, None, "the stub is missing; an empty file will do")
    result = _graded(suite, _Sample(stub, project.read_work(suite, exercise, stub)[0]), workers)
    if result.status is Status.PASSED:
        return CourseError(stub, None, "the stub is solved; put the unsolved one back")
    if result.not_started:
        return None
    if result.score:
        advice = f"put the unsolved one back, or set Exercise(stub_points={result.score})"
        return CourseError(stub, None, f"the stub earns points; {advice}")
    advice = "put the original back, or run `grader build` to accept this one"
    return CourseError(stub, None, f"the stub has changed since it was recorded; {advice}")


def right_files_pass(suite: Suite, exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    results = {one.path: _graded(suite, one, workers) for one in _samples(suite, exercise, "right")}
    failed = {path: one for path, one in results.items() if one.status is not Status.PASSED}
    for path, result in failed.items():
        yield _unexpected(path, "should pass, and does not", result)
    if results and not failed:
        yield proven(f"{counted(len(results), 'right solution')} accepted")


def wrong_files_fail(suite: Suite, exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    samples = _samples(suite, exercise, "wrong")
    problems = list(filter(None, (_misjudged(suite, one, workers) for one in samples)))
    yield from problems
    if samples and not problems:
        yield proven(f"{counted(len(samples), 'wrong solution')} diagnosed as declared")


def _misjudged(suite: Suite, sample: _Sample, workers: Workers) -> Conclusion | None:
    path, result = sample.path, _graded(suite, sample, workers)
    if result.status is Status.PASSED:
        return problem(path, None, "should fail, and passes every check")
    if result.status is Status.ERROR:
        return _unexpected(path, "cannot be graded", result)
    shown = list(dict.fromkeys(str(cause.diagnosis) for cause in result.causes))
    found = " and ".join(shown)
    declared = [
        (file, number, match[1])
        for file in sample.own
        for number, match in enumerate(map(_DECLARATION.search, read_text(file).split("\n")), 1)
        if match
    ]
    if not declared:
        return problem(path, 1, f"has no `# diagnosis: NAME` line; it fails with {found}")
    for file, number, name in declared:
        if name not in list(Diagnosis):
            return problem(file, number, f"there is no diagnosis {name!r}; it fails with {found}")
        if name not in shown:
            return problem(file, number, f"fails with {found}, not {name}", *_feedback(result))
    return None


def _reference(suite: Suite, exercise: Exercise) -> dict[str, bytes]:
    return reference_files(exercise, suite.file_names)


def _samples(suite: Suite, exercise: Exercise, verdict: str) -> list[_Sample]:
    """A file takes the place of the module of its name, or else of the entry point.

    A folder with such names is one program. What a sample lacks comes from the reference.
    """
    home, asked = exercise.reference.parent / verdict, [suite.filename, *suite.module_files]
    found = (path for path in home.rglob("*") if path.suffix.lower() in (".py", NOTEBOOK))
    paths = sorted(
        path for path in found if not any(one[0] == "." for one in path.relative_to(home).parts)
    )
    # For each sample, its files by the name that they take.
    samples: dict[Path, dict[str, Path]] = {}
    for path in paths:
        inner = as_python(path.relative_to(home).as_posix())
        name = next((one for one in asked[::-1] if f"/{inner}".endswith(f"/{one}")), None)
        root = path.parents[name.count("/")] if name else home
        key = root if root != home and suite.modules else path
        samples.setdefault(key, {})[name or suite.filename] = path
    built = [_overlaid(suite, exercise, path, own) for path, own in samples.items()]
    # A file that another sample imports is no sample itself.
    helpers = {path for one in built for path in one.own[len(samples[one.path]) :]}
    return [one for one in built if one.path not in helpers]


def _overlaid(suite: Suite, exercise: Exercise, path: Path, own: dict[str, Path]) -> _Sample:
    """The reference, with the sample's own files and what they import in their place."""
    folder, reference = path if path.is_dir() else path.parent, _reference(suite, exercise)
    excluded = {*project.not_the_students(suite), *suite.module_files}
    beside = project.finder(folder, excluded)
    first = {suite.filename: reference[suite.filename]}
    first |= {name: read_bytes(file) for name, file in own.items()}
    files = project.gather(first, suite.module_files, lambda one: beside(one) or reference.get(one))
    helpers = (saved_at(folder, name) for name in files.keys() - first.keys() - excluded)
    return _Sample(path, files, (*own.values(), *filter(Path.is_file, helpers)))


def _graded(suite: Suite, sample: _Sample, workers: Workers) -> Result:
    path = sample.path / suite.filename if sample.path.is_dir() else sample.path
    if as_python(path.name) in suite.module_files:
        path = path.with_name(suite.filename)
    return pipeline.grade(suite, sample.files, workers, "en", shown_as=shown_path(path))


def _unexpected(path: Path, text: str, result: Result) -> Conclusion:
    lines = (one.line for one in result.causes[:1] if not (one.file or one.cell or path.is_dir()))
    return problem(path, next(lines, None), text, *_feedback(result))


def _feedback(result: Result) -> list[str]:
    message = result.message or result.causes[0].message
    return list(filter(None, message.split("\n")))
