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
from grader.words import Phrase

# In a notebook, a line of code begins after a quote.
_DECLARATION = re.compile(r"""(?:^\s*|"|\\n)#\s*diagnosis\s*:\s*([^\s"\\]*)""", re.IGNORECASE)


class _Sample(NamedTuple):
    path: Path
    """The file or folder that the author wrote."""
    files: dict[str, bytes]
    own: tuple[Path, ...] = ()
    """Those of its files that are not the reference's."""


def reference_passes(
    suite: Suite, exercise: Exercise, workers: Workers, name: str = ""
) -> Conclusion:
    result = _graded(
        suite, _Sample(exercise.reference, _reference(suite, exercise)), exercise, workers
    )
    subject = name or Phrase("verify.the-reference")
    if result.status is not Status.PASSED:
        return _unexpected(exercise.reference, Phrase("verify.does-not-pass", name=subject), result)
    return proven(Phrase("verify.passes", name=subject, count=len(suite.checks)))


def empty_file_fails(suite: Suite, statement: Path, workers: Workers) -> Conclusion:
    result = pipeline.grade(suite, {suite.filename: b""}, workers, "en", shown_as=suite.filename)
    if result.status is not Status.FAILED or result.score:
        return problem(statement, None, Phrase("verify.empty-passes"))
    return proven(Phrase("verify.empty-fails"))


def stub_fault(suite: Suite, exercise: Exercise, workers: Workers) -> CourseError | None:
    """Why this stub is not fit for students, if it is not."""
    if not (stub := exercise.stub).is_file():
        return CourseError(stub, None, Phrase("verify.no-stub"))
    result = _graded(
        suite, _Sample(stub, project.read_work(suite, exercise, stub)[0]), exercise, workers
    )
    if result.status is Status.PASSED:
        return CourseError(stub, None, Phrase("verify.stub-solved"))
    if result.not_started:
        return None
    if result.score:
        return CourseError(stub, None, Phrase("verify.stub-earns", points=f"{result.score}"))
    return CourseError(stub, None, Phrase("verify.stub-changed"))


def right_files_pass(suite: Suite, exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    samples = _samples(suite, exercise, "right")
    results = {sample.path: _graded(suite, sample, exercise, workers) for sample in samples}
    failed = {path: own for path, own in results.items() if own.status is not Status.PASSED}
    for path, result in failed.items():
        yield _unexpected(path, Phrase("verify.should-pass"), result)
    if results and not failed:
        yield proven(Phrase("verify.right", count=len(results)))


def wrong_files_fail(suite: Suite, exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    samples = _samples(suite, exercise, "wrong")
    results = (_graded(suite, sample, exercise, workers) for sample in samples)
    problems = list(filter(None, map(_misjudged, samples, results)))
    yield from problems
    if samples and not problems:
        yield proven(Phrase("verify.wrong", count=len(samples)))


def _misjudged(sample: _Sample, result: Result) -> Conclusion | None:
    path = sample.path
    if result.status is Status.PASSED:
        return problem(path, None, Phrase("verify.should-fail"))
    if result.status is Status.ERROR:
        return _unexpected(path, Phrase("verify.not-graded"), result)
    shown = list(dict.fromkeys(str(cause.diagnosis) for cause in result.causes))
    found = ", ".join(shown)
    declared = [
        (file, number, match[1])
        for file in sample.own
        for number, match in enumerate(map(_DECLARATION.search, read_text(file).split("\n")), 1)
        if match
    ]
    if not declared:
        return problem(path, 1, Phrase("verify.no-diagnosis", found=found))
    for file, number, name in declared:
        if name not in list(Diagnosis):
            return problem(
                file, number, Phrase("verify.no-such-diagnosis", name=repr(name), found=found)
            )
        if name not in shown:
            return problem(
                file,
                number,
                Phrase("verify.other-diagnosis", name=name, found=found),
                *_feedback(result),
            )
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
        path for path in found if not any(part[0] == "." for part in path.relative_to(home).parts)
    )
    # For each sample, its files by the name that they take.
    samples: dict[Path, dict[str, Path]] = {}
    for path in paths:
        inner = as_python(path.relative_to(home).as_posix())
        name = next((own for own in asked[::-1] if f"/{inner}".endswith(f"/{own}")), None)
        root = path.parents[name.count("/")] if name else home
        key = root if root != home and suite.modules else path
        samples.setdefault(key, {})[name or suite.filename] = path
    built = [_overlaid(suite, exercise, path, own) for path, own in samples.items()]
    # A file that another sample imports is no sample itself.
    helpers = {path for sample in built for path in sample.own[len(samples[sample.path]) :]}
    return [sample for sample in built if sample.path not in helpers]


def _overlaid(suite: Suite, exercise: Exercise, path: Path, own: dict[str, Path]) -> _Sample:
    """The reference, with the sample's own files and what they import in their place."""
    folder, reference = path if path.is_dir() else path.parent, _reference(suite, exercise)
    excluded = {*project.not_the_students(suite), *suite.module_files}
    beside = project.finder(folder, excluded)
    first = {suite.filename: reference[suite.filename]}
    first |= {name: read_bytes(file) for name, file in own.items()}
    files = project.gather(
        first, suite.module_files, lambda name: beside(name) or reference.get(name)
    )
    helpers = (saved_at(folder, name) for name in files.keys() - first.keys() - excluded)
    return _Sample(path, files, (*own.values(), *filter(Path.is_file, helpers)))


def _graded(suite: Suite, sample: _Sample, exercise: Exercise, workers: Workers) -> Result:
    path = sample.path / suite.filename if sample.path.is_dir() else sample.path
    if as_python(path.name) in suite.module_files:
        path = path.with_name(suite.filename)
    return pipeline.grade(
        suite, sample.files, workers, exercise.course.language, shown_as=shown_path(path)
    )


def _unexpected(path: Path, text: Phrase, result: Result) -> Conclusion:
    lines = (
        cause.line for cause in result.causes[:1] if not (cause.file or cause.cell or path.is_dir())
    )
    return problem(path, next(lines, None), text, *_feedback(result))


def _feedback(result: Result) -> list[str]:
    message = result.message or result.causes[0].message
    return list(filter(None, message.split("\n")))
