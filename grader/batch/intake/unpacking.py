"""Opens the zips that one student handed in, within limits that hold for that student alone."""

from dataclasses import replace

from grader.batch.intake.download import open_zip
from grader.batch.intake.filenames import most_bytes, suffix_of
from grader.batch.intake.files import File, Reason, RefusedError

MAX_ZIP_BYTES = 64 << 20
MAX_UNPACKED_BYTES = 256 << 20
MAX_FILES = 20_000
MAX_NESTING = 3
OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")


def unpacked(files: list[File]) -> list[File]:
    """With each zip replaced by what it holds, or marked with why it was refused."""
    if len(files) > MAX_FILES:
        return [file.refused(Reason.TOO_MANY) for file in files]
    # Only the start of a large file is ever read.
    if sum(min(file.size, most_bytes(file.name)) for file in files) > MAX_UNPACKED_BYTES:
        return [file.refused(Reason.TOO_LARGE) for file in files]
    allowance = _Allowance()
    return [inner for file in files for inner in allowance.open(file, 1)]


class _Allowance:
    """What one student's zips may still hold."""

    def __init__(self) -> None:
        self._bytes, self._files = MAX_UNPACKED_BYTES, MAX_FILES

    def open(self, file: File, depth: int) -> list[File]:
        suffix = suffix_of(file.name)
        if file.refusal or suffix not in (".zip", *OTHER_ARCHIVES):
            return [file]
        if suffix != ".zip":
            return [file.refused(Reason.OTHER_ARCHIVE)]
        if depth > MAX_NESTING:
            return [file.refused(Reason.TOO_DEEP)]
        most = min(MAX_ZIP_BYTES, self._bytes)
        if file.size <= most:
            self._bytes -= file.size
        try:
            members = open_zip(file, most, self._files)
        except RefusedError as error:
            return [file.refused(error.reason)]
        size = sum(member.size for member in members)
        if size > self._bytes:
            return [file.refused(Reason.TOO_LARGE)]
        self._bytes -= size
        self._files -= len(members)
        inside = (_inside(file, member) for member in members)
        return [inner for one in inside for inner in self.open(one, depth + 1)] or [file]


def _inside(archive: File, member: File) -> File:
    """The member has the owner, attempt and time of its zip."""
    return replace(
        archive,
        location=member.location,
        size=member.size,
        opener=member.opener,
        refusal=member.refusal,
        parts=archive.parts + member.location[len(archive.location) :],
        named_by_student=True,
    )
