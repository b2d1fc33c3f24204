"""The scratch folders of processes, in the machine's temporary folder."""

import contextlib
import os

from grader.worker import scratch


def create() -> str:
    """Raises OSError. Importing `tempfile` for this would add a twentieth to a worker's start."""
    named = filter(None, map(os.environ.get, ("TMPDIR", "TEMP", "TMP")))
    for parent in (*named, "/tmp", "/var/tmp"):
        folder = os.path.join(os.path.realpath(parent), f"grader-{os.urandom(8).hex()}")
        with contextlib.suppress(OSError):
            os.mkdir(folder, 0o700)
            return folder
    raise OSError("no temporary folder can be written in")


def remove(folder: str) -> None:
    with contextlib.suppress(OSError):  # A folder that stays behind is no reason to lose a verdict.
        scratch.empty(folder)
        os.rmdir(folder)
