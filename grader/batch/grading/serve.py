"""A judge process: takes `(packed suite or None, key, name, files)`, and answers each in turn.

Both ends of this pipe are the grader's own. Student code runs only in the workers below it.
"""

import gc
import os
import pickle
import signal
from contextlib import ExitStack

from grader.batch.grading import suites
from grader.batch.grading.jobs import Answer
from grader.execution.workers import Workers


def main() -> None:
    # An author's `print` in a property must not reach the pipe.
    requests, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.freeze()  # What was imported stays, so no collection need look at it.
    with ExitStack() as stack:
        while requests.peek(1):
            packed, key, name, files = pickle.load(requests)
            if packed:
                stack.close()
                suite, conditions = suites.unpack(packed)
                workers = Workers(conditions.protected, conditions.must_confine)
                stack.enter_context(workers)
            result = suites.graded(suite, name, files, workers, conditions.language)
            pickle.dump(Answer.of(key, result), answers)
            answers.flush()
