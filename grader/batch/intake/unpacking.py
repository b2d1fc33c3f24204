"""Opens the zips that one student handed in, within limits that hold for that student alone."""

from collections.abc import Sequence

from grader.batch.intake.download import open_zip
from grader.batch.intake.filenames import most_bytes, suffix_of
from grader.batch.intake.files import File, Reason, RefusedError

MAX_UNPACKED_BYTES = 256 << 20
MAX_FILES = 20_000
MAX_NESTING = 3
ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")


def unpacked(files: Sequence[File]) -> list[File]:
    """With each zip replaced by what it holds, or marked with why it was refused."""
    allowance = _Allowance()
    if reason := allowance.take(files):
        return [file.refused(reason) for file in files]
    return [inner for file in files for inner in allowance.open(file, 1)]


class _Allowance:
    """What one student's files may still take. What is skipped as clutter takes nothing."""

    def __init__(self) -> None:
        self._bytes, self._files = MAX_UNPACKED_BYTES, MAX_FILES

    def take(self, files: Sequence[File]) -> Reason | None:
        """Why there is no room for these files, if there is none."""
        # Only the start of a large file is ever read.
        size = sum(min(file.entry.size, most_bytes(file.name)) for file in files)
        if len(files) > self._files or size > self._bytes:
            return Reason.TOO_LARGE if size > self._bytes else Reason.TOO_MANY
        self._bytes -= size
        self._files -= len(files)
        return None

    def open(self, file: File, depth: int) -> list[File]:
        suffix = suffix_of(file.name)
        if file.entry.refusal or suffix not in ARCHIVES:
            return [file]
        if suffix != ".zip" or depth > MAX_NESTING:
            return [file.refused(Reason.TOO_DEEP if suffix == ".zip" else Reason.OTHER_ARCHIVE)]
        most = self._bytes
        if file.entry.size <= most:
            self._bytes -= file.entry.size
        try:
            entries = open_zip(file.entry, most)
        except RefusedError as error:
            return [file.refused(error.reason)]
        below = len(file.location)
        members = [
            File(entry, file.receipt, file.parts + entry.location[below:]) for entry in entries
        ]
        if reason := self.take(members):
            return [file.refused(reason)]
        return [inner for member in members for inner in self.open(member, depth + 1)] or [file]
