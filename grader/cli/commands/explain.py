"""`grader explain` replays a failing case line by line."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader import explaining, pipeline
from grader.cli import screen
from grader.cli.advice import where_to_see
from grader.cli.arguments import add_work, exercise_meant
from grader.cli.context import exit_status, open_course
from grader.course.errors import shown_path
from grader.course.model import Exercise
from grader.course.work import project
from grader.execution.workers import Workers
from grader.report import explanation


def configure(parser: ArgumentParser) -> None:
    add_work(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: Namespace, workers: Workers) -> int:
    exercise = exercise_meant(open_course(options, workers), options, "explain")
    found = explanation_of(exercise, options.file, options.lang, workers)
    if options.format == "json":
        print(explanation.as_json(found, options.lang))
    else:
        print(explanation.render(found, options.lang, screen.style()))
        for line in where_to_see([found.check] if found.check else [], exercise, options.lang):
            print(f"\n{line}")
    return exit_status(found.result)


def explanation_of(
    exercise: Exercise, path: Path | None, language: str, workers: Workers
) -> explaining.Explanation:
    suite = pipeline.suite_for(exercise, workers)
    files, entry = project.read_work(suite, exercise, path or project.home_of(exercise))
    return explaining.explain(suite, files, workers, language, shown_path(entry), exercise)
