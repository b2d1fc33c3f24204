"""`grader build` records the cases from the reference, and asks what only the teacher knows."""

import contextlib
from collections.abc import Collection, Iterator, Sequence

from rich.console import Console
from rich.text import Text

from grader.authoring.building import build_with, changes
from grader.authoring.shipping.installation import renew_wheel
from grader.cli import keys
from grader.cli.context import BROKEN, PASSED, Context
from grader.course import locate, recording
from grader.course.errors import CourseError, UserError
from grader.course.model import Check, Exercise
from grader.course.visible import visible
from grader.recorder.inputs import answers
from grader.recorder.inputs.questions import CaseInWords, Question
from grader.recorder.suite import Recorded
from grader.report.formats.github import inert
from grader.words import Phrase, Words


def run(context: Context) -> int:
    course, options, words = context.course, context.options, context.words
    yes, no = options.yes or (), options.no or ()
    given = dict.fromkeys(yes, True) | dict.fromkeys(no, False)
    if both := sorted(set(yes) & set(no)):
        raise UserError(Phrase("build.yes-and-no", name=both[0]))
    if course.is_imported:
        print(words("build.dodona"))
        return PASSED
    chosen = locate.selection(course, options.exercise)
    if given and len(chosen) > 1:
        chosen = [context.exercise("build")]
    status, is_asking = PASSED, keys.can_ask() and not given
    for number, exercise in enumerate(chosen, 1):
        busy = words("build.busy", exercise=exercise.name, number=number, count=len(chosen))
        before = recording.stored_checks(exercise)
        try:
            with _showing(busy):
                recorded = build_with(exercise, given, context.workers)
            passed_over: set[str] = set()
            while is_asking and (questions := _questions(recorded, passed_over)):
                has_answered, is_asking = _ask(exercise, questions, passed_over, words)
                if has_answered:
                    with _showing(busy):
                        recorded = build_with(exercise, {}, context.workers)
        except CourseError as error:
            context.complain(error)
            status = BROKEN
            continue
        context.tell(*map(inert, _report(exercise, recorded, before, words)))
        if wheel := renew_wheel(course.root):
            context.tell(Phrase("build.wheel", wheel=wheel))
    return status


def _showing(text: str) -> contextlib.AbstractContextManager[object]:
    console = Console(stderr=True)
    return console.status(Text(visible(text))) if console.is_terminal else contextlib.nullcontext()


def _questions(recorded: Recorded, passed_over: Collection[str] = ()) -> list[Question]:
    every = (question for account in recorded.accounts for question in account.questions)
    return sorted(
        (question for question in every if question.name not in passed_over),
        key=lambda question: question.rank,
    )


def _ask(
    exercise: Exercise, questions: Sequence[Question], passed_over: set[str], words: Words
) -> tuple[bool, bool]:
    """Whether any was answered, and whether the teacher wants more. Answers are stored at once."""
    yes, no, stop = list(words("build.keys"))
    settled: set[str] = set()
    for question in questions:
        if question.name in settled:
            continue
        case = question.check.cases[0]
        print(inert(f"{exercise.name}: {words.show(question.asked())}"))
        key = keys.read_key(f"  {words('build.prompt')}", yes + no + stop)
        if key == stop:
            return bool(settled), False
        passed_over.add(question.name)
        if key:
            note = CaseInWords(case).worded(exercise.course.language)
            answers.store(exercise, question.target, question.guess, key == yes, note)
            settled |= {
                question.name,
                *(question.settled_by_yes if key == yes else question.settled_by_no),
            }
    return bool(settled), True


def _report(
    exercise: Exercise, recorded: Recorded, before: Sequence[Check], words: Words
) -> Iterator[str]:
    checks = recorded.suite.checks
    cases = sum(len(check.cases) for check in checks)
    points = recorded.suite.max_score
    yield words(
        "build.head", exercise=exercise.name, checks=len(checks), cases=cases, points=points
    )
    for account in recorded.accounts:
        yield f"  {words.show(account.headline)}"
        yield from (f"    {line}" for line in words.show(account).splitlines())
    notes = [*recorded.notes, *(changes(before, checks) if before else ())]
    yield from (f"  {words.show(note)}" for note in notes)
    for key, is_drawn in (("build.tried", True), ("build.open", False)):
        if questions := [
            question for question in _questions(recorded) if question.is_drawn == is_drawn
        ]:
            yield f"  {words(key, count=len(questions), handle=exercise.handle)}"
        for question in questions:
            yield f"    {question.name}: {words.show(question.asked())}"
