"""Parses the arguments, runs the command, and turns every fault into one line and a status."""

import argparse
import contextlib
import gc
import os
import sys
from importlib import import_module

from grader.cli.arguments import COMMANDS, Parser
from grader.cli.context import BROKEN, CLOSED_PIPE, FAULT, PASSED, Context
from grader.cli.screen import complain, prepare_streams
from grader.course.errors import UserError
from grader.execution.workers import Workers
from grader.hosts.interface import Host


def dispatch(arguments: list[str], host: Host) -> int:
    prepare_streams()
    try:
        try:
            with Workers(host=host) as workers:
                return _run(Context(_parse(arguments), workers), arguments[0])
        finally:  # Also after the help, which exits.
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python must not flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE


def _run(context: Context, command: str) -> int:
    try:
        module = import_module(f"grader.cli.commands.{command}")
        gc.freeze()  # Hypothesis runs a full collection, which need not go through all modules.
        status: int = module.run(context) or PASSED
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except Exception as error:
        if os.environ.get("GRADER_DEBUG"):
            raise
        sys.stdout.flush()
        complain(context.describe(error))
        users_file = isinstance(error, OSError) and (error.filename or error.errno)
        return BROKEN if isinstance(error, UserError) or users_file else FAULT
    return status


def _parse(arguments: list[str]) -> argparse.Namespace:
    if arguments and arguments[0] in COMMANDS:
        with contextlib.suppress(argparse.ArgumentError):
            return Parser(arguments[0]).parse_intermixed_args(arguments[1:])
    # A sound command line does without the help, and without the search for what was meant.
    from grader.cli.usage import answer

    raise SystemExit(answer(arguments))
