"""Parses the arguments, runs the command, and turns every fault into one line and a status."""

import argparse
import contextlib
import os
import sys

from grader.cli.commands import COMMANDS, Parser
from grader.cli.context import BROKEN, CLOSED_PIPE, FAULT, describe
from grader.cli.screen import complain, prepare_streams
from grader.course.errors import UserError
from grader.execution.workers import Workers
from grader.hosts.interface import Host


def dispatch(arguments: list[str], host: Host) -> int:
    prepare_streams()
    try:
        try:
            with Workers(host=host) as workers:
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
    if arguments and arguments[0] in COMMANDS:
        with contextlib.suppress(argparse.ArgumentError, UserError):
            return Parser(arguments[0]).parse_intermixed_args(arguments[1:])
    # A sound command line does without the help, and without the search for what was meant.
    from grader.cli.usage import answer

    raise SystemExit(answer(arguments))
