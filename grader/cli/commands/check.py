"""`grader check` checks one solution, or those of all exercises."""

import os
from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path

from grader import pipeline
from grader.cli import screen
from grader.cli.arguments import add_work
from grader.cli.context import BROKEN, PASSED, exit_status, language_of, open_course, refused
from grader.course import locate
from grader.course.errors import UserError, shown_path
from grader.course.model import Exercise, Suite
from grader.course.work import project
from grader.course.work.submission import NOTEBOOK
from grader.execution.workers import Workers
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report import terminal
from grader.words import Phrase, say

_FORMATS = ("json", "junit", "github", "gradescope", "classroom50")
"""Each is a module of `grader.report.formats`."""


def configure(parser: ArgumentParser) -> None:
    add_work(parser)
    parser.add_argument("--solution", action="store_true")
    parser.add_argument("--fuzz", action="store_true")
    parser.add_argument("--format", choices=("text", *_FORMATS), default="text")
    parser.add_argument("--started", action="store_true")


def run(options: Namespace, workers: Workers) -> int:
    try:
        chosen = _chosen(options, workers)
    except UserError as error:
        if options.format != "text":
            _report([refused(options.exercise or "", error, options)], options)
        raise
    if options.format == "text" and len(chosen) == 1:
        return _check_one(chosen[0], options, workers)
    results, status = [], PASSED
    for exercise in chosen:
        try:
            _, result = _graded(exercise, options, workers)
        except UserError as error:
            results.append(refused(exercise.name, error, options))
            screen.complain(results[-1].message)
            status = max(status, BROKEN)
        else:
            if not (options.started and result.not_started):
                results.append(result)
                status = max(status, exit_status(result))
    _report(results, options)
    return status


def _check_one(exercise: Exercise, options: Namespace, workers: Workers) -> int:
    suite, result = _graded(exercise, options, workers)
    if options.started and result.not_started:
        _report([], options)
        return PASSED
    _report([result], options)
    if result.status is Status.FAILED and not result.not_started:
        # It reads the hints, which a right file does without.
        from grader.cli.advice import next_steps

        print(*next_steps(exercise, suite, result, options), sep="\n")
    elif result.status is Status.PASSED and not (
        options.solution or options.file or options.course
    ):
        print(say(options.lang, "result.onward"))
    return exit_status(result)


def _chosen(options: Namespace, workers: Workers) -> list[Exercise]:
    wanted: str | None = options.exercise
    is_path = wanted is not None and not wanted.isdecimal() and os.path.exists(wanted)
    course = open_course(options, workers, Path(wanted) if wanted and is_path else None)
    if options.solution and options.file:
        raise UserError(Phrase("error.file-and-solution"))
    if wanted is None:
        here = locate.exercise_at(course, Path.cwd())
        return [here] if here else locate.selection(course, None)
    if wanted.endswith((".py", NOTEBOOK)) and os.path.isfile(wanted) and not options.file:
        options.file = Path(wanted)
        owner = locate.exercise_at(course, options.file)
        return [owner or locate.find_exercise(course, options.file.stem)]
    return [locate.find_exercise(course, wanted)]


def _graded(exercise: Exercise, options: Namespace, workers: Workers) -> tuple[Suite, Result]:
    if options.solution and not exercise.reference.exists():
        raise UserError(Phrase("error.no-solution", exercise=exercise.name))
    path = exercise.reference if options.solution else options.file or project.home_of(exercise)
    suite, reference = pipeline.suite_for(exercise, workers), None
    files, entry = project.read_work(suite, exercise, path)
    if options.fuzz:
        # The recorder imports Hypothesis, which takes longer than a whole check.
        from grader.recorder.private import with_fresh_cases

        suite = with_fresh_cases(suite, exercise, workers)
        reference = pipeline.reference_of(exercise, suite)
    result = pipeline.grade(
        suite,
        files,
        workers,
        options.lang,
        shown_as=shown_path(entry),
        exercise=exercise,
        reference=reference,
    )
    if options.fuzz and not reference:
        remark = say(options.lang, "remark.fuzz-properties-only")
        result = result._replace(remarks=(*result.remarks, remark))
    return suite, result


def _report(results: list[Result], options: Namespace) -> None:
    language = language_of(options)
    if options.format == "text":
        print(terminal.render_all(results, language, screen.style()))
    else:
        reporter = import_module(f"grader.report.formats.{options.format}")
        print(reporter.render(results, language))
