"""Courses that have examples, a reference and nothing else."""

import ast
import contextlib
import io
import textwrap

from harness import make_course

from grader.cli import main
from grader.course import locate
from grader.execution.workers import Workers
from grader.recorder.inputs.reading.landmarks import Landmarks
from grader.recorder.inputs.reading.prose import Prose
from grader.recorder.inputs.space.guesses import Reading
from grader.recorder.inputs.space.positions import Label, Position
from grader.recorder.inputs.space.space import Space
from grader.recorder.suite import record


def hurried_course(root, reference, examples, checks=None, files=None):
    """`examples` is a doctest, or a whole statement."""
    examples = textwrap.dedent(examples).strip("\n")
    statement = examples if "```" in examples else f"```pycon\n{examples}\n```"
    settings = 'language = "en"\n[limits]\nseconds = 0.3\n'
    checks = checks and f"exercise = Exercise()\n{checks}"
    files = {"oefeningen/course.toml": settings, **(files or {})}
    return make_course(root, reference, statement + "\n", checks, files=files)


def exercise_of(root):
    return locate.find_exercise(locate.find_course(root), "1")


def recorded(root):
    with Workers() as workers:
        return record(exercise_of(root), workers)


def drawn_cases(suite):
    return [case for check in suite.checks if check.drawn for case in check.cases]


def arguments_in(suite):
    return [tuple(case.steps[-1].arguments) for case in drawn_cases(suite)]


def run(root, *arguments):
    """The command in this process: its status, and all that it said."""
    with contextlib.redirect_stdout(out := io.StringIO()), contextlib.redirect_stderr(out):
        status = main([*map(str, arguments), "--course", str(root)])
    return status, out.getvalue()


def space_of(examples, names="a b c", code="", statement="", annotation=None):
    positions = [
        Position.labelled((at,), Label(name, name), annotation=annotation)
        for at, name in enumerate(names.split()[: len(examples[0])])
    ]
    prose = Prose(statement, statement)
    landmarks = Landmarks(ast.parse(code).body, prose.enumerations())
    return Space(positions, Reading(examples, {}, landmarks, prose, {}))
