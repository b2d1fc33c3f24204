"""Has `grade` write the grades with the marks. Until it has, there is no upload to take."""

import hashlib
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from grader.batch.errors import StopError
from grader.batch.grading.store import open_store
from grader.batch.marked.last_run import read_last_run
from grader.batch.output.folder import GRADES, UPLOADS, WORKBOOK


def can_write(folder: Path) -> bool:
    """Not on an assistant's laptop, which has only the folder."""
    run = read_last_run(folder)
    return all(map(os.path.exists, (run.submissions, run.course)))


def write_grades(folder: Path, is_shown: bool) -> "subprocess.CompletedProcess[str]":
    """The last `grade` once more. What it says goes to the terminal, or into the result."""
    command = [sys.executable, "-P", "-m", "grader", "grade", *read_last_run(folder).arguments]
    command.append(f"--out={folder}")
    if is_shown:
        return subprocess.run(command, text=True)
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        encoding="utf-8",
        errors="replace",
    )


def uploads_in(folder: Path) -> list[Path]:
    return [folder / name for name in UPLOADS if (folder / name).is_file()]


def withdraw_upload(folder: Path, revision: int) -> None:
    """Removes the files that grades are taken from and that lack marks, unless they were edited.

    The tables stay where they could not be written again.
    """
    if read_last_run(folder).revision >= revision:
        return
    names = (*UPLOADS, GRADES, WORKBOOK) if can_write(folder) else UPLOADS
    if not (paths := [folder / name for name in names if (folder / name).is_file()]):
        return
    # While `grade` has the store, or a spreadsheet the file, this waits for the next call.
    with suppress(StopError, PermissionError), open_store(folder) as store:
        ours = store.written() if read_last_run(folder).revision < revision else set()
        for path in paths:
            if (path.name, hashlib.sha256(path.read_bytes()).digest()) in ours:
                path.unlink()
