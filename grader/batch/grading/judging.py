"""Takes one file through an exercise. This is the one place where a batch runs student code."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from grader import pipeline
from grader.batch.grading.jobs import UNNAMED, Graded, Parcel, Traits, Work
from grader.batch.grading.narrow_integers import may_have_overflowed
from grader.batch.grading.traits import traits_of
from grader.course.model import Check, Form, Suite
from grader.course.visible import visible
from grader.course.work.project import not_the_students
from grader.course.work.submission import Submission, read_submission
from grader.execution.runner import Runner
from grader.execution.sandboxes import Sandbox
from grader.execution.workers import Workers
from grader.feedback.result import Result
from grader.feedback.scoring import ungraded
from grader.judge.isolation import open_runner
from grader.judge.replay import replay
from grader.judge.verdict import Status
from grader.words import say

_GUESS_SHARE = 0.1
"""Of the time for a case. Much of a class may hang beyond a guess, and no verdict rests on it."""


class Conditions(NamedTuple):
    """All that decides a result, apart from the exercise and the file."""

    language: str
    seed: int | None
    protected: tuple[Path, ...]
    sandbox: Sandbox

    def workers(self) -> Workers:
        """For student code."""
        return self.sandbox.workers(self.protected)


class GuessCases(NamedTuple):
    """What a judge needs of an `OpenGuess`, whose own module would bring in Hypothesis."""

    name: str
    is_drawn: bool
    check: Check


class Judge(ExitStack):
    """The pool's task for one exercise. `public` is its suite less what is hidden, if any is."""

    def __init__(
        self,
        suite: Suite,
        public: Suite | None,
        guesses: Sequence[GuessCases],
        conditions: Conditions,
        expects_numpy: bool,
    ) -> None:
        super().__init__()
        conditions = conditions._replace(sandbox=conditions.sandbox.settled())
        self._is_wasm, self._expects_numpy = conditions.sandbox is Sandbox.WASM, expects_numpy
        self._guesses = guesses
        self._suite, self._public, self._language = suite, public, conditions.language
        self._workers = self.enter_context(conditions.workers())

    def __call__(self, parcel: Parcel) -> Graded:
        try:
            return self._graded(*parcel)
        finally:
            self._dismiss()

    def _dismiss(self) -> None:
        if self._is_wasm:  # Its host would give the same text the same process.
            self._workers.close()
        self._workers.dismiss()

    def _graded(self, key: bytes, work: Work) -> Graded:
        result, public = graded(self._suite, UNNAMED, work, self._workers, self._language), None
        files = _files(self._suite, work)
        if is_doubted := self._is_wasm and may_have_overflowed(files, result, self._expects_numpy):
            problem = say(self._language, "sandbox.overflow")
            result = ungraded(self._suite, Status.ERROR, problem, self._language)
        if result.status is Status.ERROR:
            is_unfit = is_doubted or self._workers.has_lacked
            result = result._replace(file=UNNAMED)
            return Graded.of(key, result, None, Traits())._replace(is_unfit=is_unfit)
        submission = as_judged(self._suite, work)
        traits = traits_of(self._suite, submission, result, self._workers)
        traits = traits._replace(tried=self._tried(submission, result))
        if self._public and _has_public_words(result):
            # No worker that has seen a hidden check runs anything that its student is told of.
            self._dismiss()
            public = graded(self._public, UNNAMED, work, self._workers, self._language)
        return Graded.of(key, result, public, traits)

    def _tried(self, submission: Submission, result: Result) -> dict[str, str | None]:
        """See `Traits.tried`."""
        tried = _drawn_checks(self._suite, result)
        lost = {check.target for check in result.checks if check.status is not Status.PASSED}
        wanted = []
        for guess in self._guesses:
            if guess.is_drawn and guess.check.name in tried:
                tried[guess.name] = None
            if tried.get(guess.check.name) if guess.is_drawn else guess.check.target not in lost:
                wanted.append(guess)
        if wanted:
            with open_runner(self._suite, submission, self._workers) as runner:
                for guess in wanted:
                    tried[guess.name] = _first_failing(self._suite, guess.check, runner)
        return tried


def graded(suite: Suite, name: str, work: Work, workers: Workers, language: str) -> Result:
    """Whatever goes wrong is an `error` result."""
    try:
        return pipeline.grade(suite, _files(suite, work), workers, language, shown_as=name)
    except Exception as error:
        workers.close()
        problem = visible(f"{type(error).__name__}: {error}", keep="")
        return ungraded(suite, Status.ERROR, problem, language)._replace(file=name)


def as_judged(suite: Suite, work: Work) -> Submission:
    """The text that the judge saw; empty for what is no Python."""
    return read_submission(_files(suite, work), suite.filename, suite.module_files)


def _files(suite: Suite, work: Work) -> dict[str, bytes]:
    """A student's copy of a file that the exercise gives does not count."""
    given = not_the_students(suite)
    return {path or suite.filename: data for path, data in work.items() if path not in given}


def _has_public_words(result: Result) -> bool:
    lost = any(check.status is not Status.PASSED and not check.hidden for check in result.checks)
    return lost or bool(result.remarks)


def _drawn_checks(suite: Suite, result: Result) -> dict[str, str | None]:
    """For a file that passes all examples: each drawn check, with the input that it fails on."""
    results = {check.name: check for check in result.checks}
    examples = (results.get(check.name) for check in suite.checks if check.form is Form.EXAMPLES)
    if not all(check and check.status is Status.PASSED for check in examples):
        return {}
    drawn = (results[check.name] for check in suite.checks if check.drawn)
    # A failure that another check explains has no input, and says nothing about this one.
    return {
        check.name: check.case or None if check.status is Status.FAILED else None for check in drawn
    }


def _first_failing(suite: Suite, check: Check, runner: Runner) -> str | None:
    request = check.request._replace(seconds=_GUESS_SHARE * suite.limits.seconds)
    if not (failure := replay(suite, check._replace(request=request), runner).failure):
        return None
    return str(check.cases.index(failure.case) if failure.case in check.cases else 0)
