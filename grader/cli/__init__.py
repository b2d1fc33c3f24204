"""The command line. Each command is a module with `configure(parser)` and `run(options, workers)`.

Only the module of the command that was asked for is imported.
"""

import sys

from grader.judge.workers import Workers


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        with Workers() as workers:
            if arguments[:1] == ["check"]:
                # The worker's interpreter starts while this one imports the rest.
                workers.warm_up()
            from grader.cli.dispatch import dispatch

            return dispatch(arguments, workers)
    except KeyboardInterrupt:
        return 130
