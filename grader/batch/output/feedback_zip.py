"""`feedback.zip`: each student's feedback, under the name by which the platform knows them."""

import io
import stat
import zipfile
from collections.abc import Sequence
from pathlib import Path

from grader.batch.intake.filenames import is_python, suffix_of
from grader.batch.intake.files import File, Platform, Reason
from grader.batch.intake.hand_ins import shown
from grader.report.cohort.model import Feedback
from grader.report.cohort.text import commented_code
from grader.words import Words

_PAGE = "feedback.html"


class FeedbackZip:
    def __init__(self, path: Path, words: Words) -> None:
        self._archive, self._words = zipfile.ZipFile(path, "w"), words
        self._prefixes: set[str] = set()

    def close(self) -> None:
        self._archive.close()

    def add(self, files: Sequence[File], feedback: Feedback, text: str, page: bytes) -> None:
        for file in _addressed(files, {mark.path for mark in feedback.marks if mark.path}):
            if file.reply_prefix not in self._prefixes:
                self._prefixes.add(file.reply_prefix)
                name, data = self._reply(file, feedback, text, page)
                _write(self._archive, file.reply_prefix + name, data)

    def _reply(self, file: File, feedback: Feedback, text: str, page: bytes) -> tuple[str, bytes]:
        # Canvas shows the file under the name of the student's own, so it must be of that kind.
        if not (file.owner and file.owner.platform is Platform.CANVAS):
            return _PAGE, page
        if suffix_of(file.name) == ".zip":
            return "feedback.zip", _zipped(page)
        if not is_python(file.name):
            return "feedback.txt", text.encode(errors="replace")
        marks = [mark for mark in feedback.marks if mark.path == shown(file.path)]
        return "feedback.py", commented_code(text, marks, self._words).encode(errors="replace")


def _addressed(files: Sequence[File], counting: set[str]) -> list[File]:
    """The files that count, or the zips that hold them; else the last that was handed in."""
    known = [file for file in files if file.reply_prefix and file.refusal is not Reason.PLACEHOLDER]
    used = [
        file
        for file in known
        if any(f"{path}/".startswith(f"{shown(file.path)}/") for path in counting)
    ]
    return used or sorted(known, key=lambda file: (file.attempt, file.number))[-1:]


def _zipped(page: bytes) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        _write(archive, _PAGE, page)
    return buffer.getvalue()


def _write(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    """Without a date, so that the same feedback is the same file."""
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFREG | 0o644) << 16
    archive.writestr(info, data, zipfile.ZIP_DEFLATED, compresslevel=1)
