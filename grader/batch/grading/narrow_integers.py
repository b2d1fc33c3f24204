"""In WebAssembly numpy's default integer has 32 bits, and overflows without a sign."""

import re
from collections.abc import Mapping

from grader.course.work.project import imported_by
from grader.feedback.result import Result
from grader.judge.verdict import Status

_LARGE = re.compile(r"(?<![\d.])\d{5}")
"""The product of two such numbers may not fit."""


def uses_numpy(files: Mapping[str, bytes]) -> bool:
    return any("numpy.py" in imported_by(name, data) for name, data in files.items())


def may_have_overflowed(files: Mapping[str, bytes], result: Result, expects_numpy: bool) -> bool:
    """Whether this failure may be the sandbox's.

    A reference that uses numpy has shown that the exercise fits, so then it takes a large number.
    """
    failed = [check for check in result.checks if check.status is Status.FAILED]
    if not failed or not uses_numpy(files):
        return False
    return not expects_numpy or any(_LARGE.search(check.case + check.message) for check in failed)
