"""The scratch folders of processes, in the machine's temporary folder."""

import contextlib
import os
import tempfile

from grader.worker import scratch


def create() -> str:
    folder = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
    tempfile.tempdir = None  # Student code must find its own folder, and not the one above it.
    return folder


def remove(folder: str) -> None:
    with contextlib.suppress(OSError):  # A folder that stays behind is no reason to lose a verdict.
        scratch.empty(folder)
        os.rmdir(folder)
