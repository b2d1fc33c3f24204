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
    own: tuple[Path, ...]
    """Those of its files that are not the reference's."""


class Samples(NamedTuple):
    suite: Suite
    exercise: Exercise
    workers: Workers

    def reference_passes(self, name: object) -> Conclusion:
        path = self.exercise.reference
        result = self._graded(path, reference_files(self.exercise, self.suite.file_names))
        if result.status is not Status.PASSED:
            return _unexpected(path, Phrase("verify.does-not-pass", name=name), result)
        return proven(Phrase("verify.passes", name=name, count=len(self.suite.checks)))

    def empty_file_fails(self, at_fault: str) -> Conclusion:
        result = self._graded(self.exercise.stub, {self.suite.filename: b""})
        if result.status is not Status.FAILED or result.score:
            return problem(self.exercise.folder / at_fault, None, Phrase("verify.empty-passes"))
        return proven(Phrase("verify.empty-fails"))

    def stub_fault(self) -> CourseError | None:
        """Why the stub is not fit for students, if it is not."""
        if not (stub := self.exercise.stub).is_file():
            return CourseError(stub, None, Phrase("verify.no-stub"))
        result = self._graded(stub, project.read_work(self.suite, self.exercise, stub)[0])
        if result.status is Status.PASSED:
            return CourseError(stub, None, Phrase("verify.stub-solved"))
        key = "verify.stub-earns" if result.score else "verify.stub-changed"
        fault = CourseError(stub, None, Phrase(key, points=str(result.score)))
        return None if result.not_started else fault

    def have_their_verdicts(self) -> Iterator[Conclusion]:
        """The files in `right/` and `wrong/`."""
        for folder, problem_with in (("right", _rejected), ("wrong", _misjudged)):
            samples = _samples(self.suite, self.exercise, folder)
            judged = (
                problem_with(sample, self._graded(sample.path, sample.files)) for sample in samples
            )
            yield from (problems := list(filter(None, judged)))
            if samples and not problems:
                yield proven(Phrase(f"verify.{folder}", count=len(samples)))

    def _graded(self, path: Path, files: dict[str, bytes]) -> Result:
        suite, language = self.suite, self.exercise.course.language
        path = path / suite.filename if path.is_dir() else path
        if as_python(path.name) in suite.module_files:
            path = path.with_name(suite.filename)
        return pipeline.grade(suite, files, self.workers, language, shown_as=shown_path(path))


def _rejected(sample: _Sample, result: Result) -> Conclusion | None:
    if result.status is Status.PASSED:
        return None
    return _unexpected(sample.path, Phrase("verify.should-pass"), result)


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
            text = Phrase("verify.no-such-diagnosis", name=repr(name), found=found)
            return problem(file, number, text)
        if name not in shown:
            text = Phrase("verify.other-diagnosis", name=name, found=found)
            return problem(file, number, text, *_feedback(result))
    return None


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
        name = next((name for name in asked[::-1] if f"/{inner}".endswith(f"/{name}")), None)
        root = path.parents[name.count("/")] if name else home
        key = root if root != home and suite.modules else path
        samples.setdefault(key, {})[name or suite.filename] = path
    built = [_overlaid(suite, exercise, path, files) for path, files in samples.items()]
    # A file that another sample imports is no sample itself.
    helpers = {path for sample in built for path in sample.own[len(samples[sample.path]) :]}
    return [sample for sample in built if sample.path not in helpers]


def _overlaid(suite: Suite, exercise: Exercise, path: Path, own: dict[str, Path]) -> _Sample:
    """The reference, with the sample's own files and what they import in their place."""
    folder = path if path.is_dir() else path.parent
    reference = reference_files(exercise, suite.file_names)
    excluded = {*project.not_the_students(suite), *suite.module_files}
    beside = project.finder(folder, excluded)
    first = {suite.filename: reference[suite.filename]}
    first |= {name: read_bytes(file) for name, file in own.items()}
    files = project.gather(
        first, suite.module_files, lambda name: beside(name) or reference.get(name)
    )
    helpers = (saved_at(folder, name) for name in files.keys() - first.keys() - excluded)
    return _Sample(path, files, (*own.values(), *filter(Path.is_file, helpers)))


def _unexpected(path: Path, text: Phrase, result: Result) -> Conclusion:
    is_in_file = not path.is_dir()
    lines = (
        cause.line for cause in result.causes[:1] if is_in_file and not (cause.file or cause.cell)
    )
    return problem(path, next(lines, None), text, *_feedback(result))


def _feedback(result: Result) -> list[str]:
    message = result.message or result.causes[0].message
    return list(filter(None, message.split("\n")))
