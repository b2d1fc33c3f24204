"""`grader show` shows an exercise's statement."""

from grader import pipeline
from grader.cli import screen
from grader.cli.context import Context
from grader.cli.pictures import what_is_asked
from grader.course import recording
from grader.course.decoding import read_text
from grader.course.errors import shown_path
from grader.course.locate import read_statement
from grader.course.model import Exercise, Suite
from grader.course.native.days import with_days
from grader.course.native.folders import module_files
from grader.course.progress import hints
from grader.execution.workers import Workers
from grader.judge.outline import Outline
from grader.report.statement import print_statement
from grader.report.typed import with_typed_marked
from grader.words import Phrase


def run(context: Context) -> None:
    exercise, language = context.exercise("show"), context.language
    statement = hints.left_out_of(read_statement(exercise, language))
    statement = with_typed_marked(statement, exercise, language)
    print_statement(with_days(statement, language), screen.style())
    if suite := _suite_with_drawings(exercise, context.workers):
        for paragraph in what_is_asked(exercise, suite, language):
            print(f"\n{paragraph}")
    file = ", ".join([shown_path(exercise.stub), *module_files(exercise)])
    context.tell("", Phrase("student.show.edit", file=file, exercise=exercise.handle))


def _suite_with_drawings(exercise: Exercise, workers: Workers) -> Suite | None:
    """Only an exercise that draws is worth recording for this."""
    reference = read_text(exercise.reference) if exercise.reference.is_file() else ""
    if Outline(reference).imports("turtle"):
        return pipeline.suite_for(exercise, workers)
    try:
        return recording.read(exercise)
    except recording.StaleError:
        return None
