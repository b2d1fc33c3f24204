"""Parses the arguments, runs the command, and turns every fault into one line and a status."""

import argparse
import os
import sys
from importlib import import_module
from pathlib import Path

from grader.cli import usage
from grader.cli.context import BROKEN, CLOSED_PIPE, FAULT, describe
from grader.cli.screen import complain, prepare_streams
from grader.course.errors import UserError
from grader.course.model import LANGUAGES
from grader.execution.workers import Workers

_COMMANDS = {
    "check": "check your solution to an exercise",
    "list": "list the exercises, with status and score",
    "show": "show an exercise's statement",
    "hint": "get one more hint",
    "explain": "replay a failing case line by line",
    "watch": "check each time that you save",
    "grade": "grade a class's submissions",
    "init": "start a course",
    "new": "add an exercise to a course",
    "build": "record an exercise's cases from its reference",
    "verify": "prove that a course's checks are sound",
    "calibrate": "learn from a class which inputs are fair",
    "handout": "write the students' copy of a course",
    "gradescope": "write a Gradescope autograder for a course",
}


def dispatch(arguments: list[str], workers: Workers) -> int:
    prepare_streams()
    try:
        try:
            return _run(_parse(arguments), workers)
        finally:  # Also after the help, which exits.
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python must not flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE


def _run(options: argparse.Namespace, workers: Workers) -> int:
    try:
        status: int = options.run(options, workers)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except Exception as error:
        if os.environ.get("GRADER_DEBUG"):
            raise
        sys.stdout.flush()
        complain(describe(error, options))
        users_file = isinstance(error, OSError) and (error.filename or error.errno)
        return BROKEN if isinstance(error, UserError) or users_file else FAULT
    return status


def _parse(arguments: list[str]) -> argparse.Namespace:
    name = arguments[0] if arguments else ""
    if name not in _COMMANDS:
        usage.without_command(arguments, _COMMANDS)
    command = import_module(f"grader.cli.commands.{name}")
    parser = usage.Parser(name, command.__doc__, arguments[1:])
    command.configure(parser)
    parser.add_argument(
        "--course", type=Path, metavar="DIR", help="default: found from the current folder upward"
    )
    parser.add_argument("--lang", choices=LANGUAGES, help="default: the course's language")
    parser.set_defaults(run=command.run)
    return parser.parse()
