"""The command line: `dispatch` picks one of the `commands`, and the rest is what they share."""

import gc
import os
import sys
from contextlib import closing

from grader.hosts.choice import default_host


def run() -> None:
    """The `grader` command."""
    gc.set_threshold(100_000)  # Imports make many objects and no garbage.
    status = main()
    sys.stderr.flush()
    os._exit(status)  # All is closed by now, and taking Python apart would add a tenth to a check.


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        with closing(default_host()) as host:
            if arguments[:1] in (["check"], ["grade"]):
                host.warm_up()
            # Imported only now, so that the worker's interpreter starts in the meantime.
            from grader.cli.dispatch import dispatch

            return dispatch(arguments, host)
    except KeyboardInterrupt:
        return 130
