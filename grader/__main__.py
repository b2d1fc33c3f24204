"""`python -m grader`."""

import os
import sys

if __name__ == "__main__":
    # `-m` puts the current folder first, where a student's random.py would replace Python's own.
    if sys.path[0] == os.getcwd() and not sys.flags.safe_path:
        del sys.path[0]

    from grader.cli import run

    run()
