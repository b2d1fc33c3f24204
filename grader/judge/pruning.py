"""Drops the steps of a failure that only look at an object, where it fails without them."""

import re

from grader.course.model import Check, Suite
from grader.judge import scripts
from grader.judge.compare import Failure, Mismatch, first_failure
from grader.judge.observation import Step, read_frame
from grader.judge.runner import Mode, Runner, WorkerError
from grader.judge.workers import Workers


def only_looks(step: Step) -> bool:
    return step[0] == "eval" and bool(re.fullmatch(r"(str|repr|print|len)\(\w+\)", step[1]))


def prune(suite: Suite, check: Check, failure: Failure, source: str, workers: Workers) -> Failure:
    last = len(failure.steps) - 1
    kept = [at for at, step in enumerate(failure.steps) if at == last or not only_looks(step)]
    if len(kept) > last or not failure.expected or check.from_dodona:
        return failure
    if failure.mismatch is Mismatch.STOPPED:
        return failure
    steps = [failure.steps[at] for at in kept]
    try:
        with Runner(workers, suite, source) as runner:
            observed = read_frame(runner.run_one(scripts.frame(steps), Mode.LOAD), len(steps))
    except WorkerError:
        return failure
    again = first_failure(steps, [failure.expected[at] for at in kept], observed, check.comparison)
    if again and again.mismatch is failure.mismatch and len(again.steps) == len(steps):
        return again._replace(after_earlier_calls=failure.after_earlier_calls)
    return failure
