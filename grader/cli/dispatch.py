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
    if name not in usage.COMMANDS:
        usage.without_command(arguments)
    command = import_module(f"grader.cli.commands.{name}")
    parser = usage.Parser(name, arguments[1:])
    command.configure(parser)
    parser.add_argument("--course", type=Path, metavar="DIR")
    parser.add_argument("--lang", choices=LANGUAGES)
    parser.set_defaults(run=command.run)
    return parser.parse()
