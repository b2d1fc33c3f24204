"""`grader check` checks one solution, or those of all exercises."""

import os
from importlib import import_module
from pathlib import Path

from grader import pipeline
from grader.cli import screen
from grader.cli.context import BROKEN, PASSED, Context, exit_status, system_language
from grader.course import locate
from grader.course.errors import UserError, shown_path
from grader.course.model import Exercise, Suite
from grader.course.work import project
from grader.course.work.submission import NOTEBOOK
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report import terminal
from grader.words import Phrase


def run(context: Context) -> int:
    options = context.options
    try:
        chosen = _chosen(context)
    except UserError as error:
        if options.format != "text":
            _report(context, [context.refused(options.exercise or "", error)])
        raise
    is_alone = options.format == "text" and len(chosen) == 1
    results, status = [], PASSED
    for exercise in chosen:
        try:
            suite, result = _graded(context, exercise)
        except UserError as error:
            if is_alone:
                raise
            results.append(context.refused(exercise.name, error))
            context.complain(results[-1].message)
            status = max(status, BROKEN)
        else:
            if not (options.started and result.not_started):
                results.append(result)
                status = max(status, exit_status(result))
    _report(context, results)
    if is_alone and results:
        _advise(context, exercise, suite, result)
    return status


def _chosen(context: Context) -> list[Exercise]:
    options, wanted = context.options, context.options.exercise
    if wanted and not wanted.isdecimal() and os.path.exists(wanted):
        context.near = Path(wanted)
    course = context.course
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


def _graded(context: Context, exercise: Exercise) -> tuple[Suite, Result]:
    options, workers, language = context.options, context.workers, context.language
    if options.solution and not exercise.reference.exists():
        raise UserError(Phrase("error.no-solution", exercise=exercise.name))
    suite, reference = pipeline.suite_for(exercise, workers), None
    path = exercise.reference if options.solution else options.file
    files, entry = project.read_work(suite, exercise, path)
    if options.fuzz:
        # The recorder imports Hypothesis, which takes longer than a whole check.
        from grader.recorder.private import with_fresh_cases

        suite = with_fresh_cases(suite, exercise, workers)
        reference = pipeline.reference_of(exercise, suite)
    shown_as = shown_path(entry)
    result = pipeline.grade(
        suite, files, workers, language, shown_as=shown_as, exercise=exercise, reference=reference
    )
    if options.fuzz and not reference:
        remark = context.words("remark.fuzz-properties-only")
        result = result._replace(remarks=(*result.remarks, remark))
    return suite, result


def _report(context: Context, results: list[Result]) -> None:
    """Each format but text is a module of `grader.report.formats`."""
    language = context.options.lang or system_language()
    if (name := context.options.format) == "text":
        print(terminal.render_all(results, language, screen.style()))
    else:
        print(import_module(f"grader.report.formats.{name}").render(results, language))


def _advise(context: Context, exercise: Exercise, suite: Suite, result: Result) -> None:
    is_own_work = not (context.options.solution or context.options.file or context.options.course)
    if result.status is Status.FAILED and not result.not_started:
        # It reads the hints, which a right file does without.
        from grader.cli.advice import next_steps

        context.tell(*next_steps(context, exercise, suite, result))
    elif result.status is Status.PASSED and is_own_work:
        context.tell(Phrase("result.onward"))
