"""`grader explain` replays a failing case line by line."""

from pathlib import Path

from grader import explaining, pipeline
from grader.cli import screen
from grader.cli.advice import where_to_see
from grader.cli.context import Context, exit_status
from grader.course.errors import shown_path
from grader.course.model import Exercise
from grader.course.work import project
from grader.report import explanation


def run(context: Context) -> int:
    exercise, language = context.exercise("explain"), context.language
    found = explanation_of(context, exercise, context.options.file)
    if context.options.format == "json":
        print(explanation.as_json(found, language))
    else:
        pictures = where_to_see([found.check] if found.check else [], exercise, language)
        print(explanation.render(found, language, screen.style()), *pictures, sep="\n\n")
    return exit_status(found.result)


def explanation_of(
    context: Context, exercise: Exercise, path: Path | None = None
) -> explaining.Explanation:
    workers, language = context.workers, context.language
    suite = pipeline.suite_for(exercise, workers)
    files, entry = project.read_work(suite, exercise, path)
    return explaining.explain(suite, files, workers, language, shown_path(entry), exercise)
