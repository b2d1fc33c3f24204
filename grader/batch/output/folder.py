"""The folder that results go to. A file appears whole or not at all, and nobody's edit is lost."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVarTuple

from grader.batch.errors import StopError
from grader.batch.grading.store import ResultStore
from grader.batch.intake.download import STORE
from grader.batch.intake.students import unique
from grader.batch.notices import Notices, Topic
from grader.batch.review.shelf import SHELF
from grader.course.errors import UserError
from grader.report.cohort.model import Written
from grader.words import Phrase

RESULTS, GRADES, WORKBOOK, REPORT = "results.jsonl", "grades.csv", "grades.xlsx", "report.html"
NOT_GRADED, FEEDBACK, GRADEBOOK = "not-graded.csv", "feedback", "gradebook"
PAGES, FEEDBACK_ZIP, SIMILAR = "pages", "feedback.zip", "similar.csv"
UPLOADS = (f"{GRADEBOOK}.csv", f"{GRADEBOOK}.xls", FEEDBACK_ZIP)

_OURS = (RESULTS, GRADES, WORKBOOK, REPORT, NOT_GRADED, FEEDBACK)
_Given = TypeVarTuple("_Given")
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def refuse_unsafe(folder: Path, submissions: Path) -> None:
    """Before any work is done. Other files may be in the folder, as long as none is in the way."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))
    for path in (nearest, folder / FEEDBACK, folder / PAGES, folder / STORE):
        if os.path.exists(path) and not os.access(path, os.W_OK):
            raise UserError(Phrase("class.read-only", path=path))
    if folder.exists() and not folder.is_dir():
        raise StopError("out-is-file", folder=folder)
    for name in (FEEDBACK, PAGES, FEEDBACK_ZIP):
        if submissions.resolve().is_relative_to(folder.resolve() / name):
            raise StopError("out-around-submissions", folder=folder / name)
    if folder.resolve() == submissions.resolve():
        raise StopError("out-in-submissions", folder=folder)
    if not folder.exists() or (folder / STORE).exists():
        return
    if folder.resolve().is_relative_to(submissions.resolve()) and any(folder.iterdir()):
        raise StopError("out-in-submissions", folder=folder)
    for name in _OURS:
        if os.path.lexists(folder / name):
            raise StopError("out-is-taken", path=folder / name)


class Output:
    def __init__(self, folder: Path, ledger: ResultStore, notices: Notices) -> None:
        self._folder, self._ledger, self._notices = folder, ledger, notices
        self._earlier = ledger.written()
        self._known = _folded(self._earlier)
        self._written: set[tuple[str, bytes]] = set()
        self._stems: set[str] = set()
        for name in (FEEDBACK, PAGES):
            (folder / name).mkdir(exist_ok=True)
        # A run that was killed leaves its drafts.
        for name in (*_OURS, *UPLOADS, SIMILAR, SHELF, f"{FEEDBACK}/", f"{PAGES}/"):
            Path(self._draft_of(name)).unlink(missing_ok=True)

    @contextmanager
    def draft(self, name: str) -> Iterator[Path]:
        """A path to write to. Unless it is removed, it then takes the place of `name`."""
        draft = Path(self._draft_of(name))
        try:
            yield draft
            if digest := _digest(draft):
                self._ledger.note_written({(name, digest)})
                self._place(name, digest)
        finally:
            with suppress(OSError):
                draft.unlink()

    def write(self, name: str, writer: Callable[[Path, *_Given], None], *given: *_Given) -> None:
        with self.draft(name) as draft:
            writer(draft, *given)

    def feedback(self, students: Mapping[str, Written]) -> None:
        files = {}
        for student, (text, page) in students.items():
            stem = unique(_storable(student), self._stems, str.casefold)
            files[f"{FEEDBACK}/{stem}.txt"] = text.encode(errors="backslashreplace")
            files[f"{PAGES}/{stem}.html"] = page
        digests = {name: hashlib.sha256(data).digest() for name, data in files.items()}
        self._ledger.note_written(set(digests.items()))
        for name, data in files.items():
            with open(self._draft_of(name), "wb") as draft:
                draft.write(data)
            self._place(name, digests[name])

    def finish(self) -> None:
        """Removes what an earlier run wrote and this one did not, unless it was changed since."""
        current = _folded(self._written)
        for name, digest in self._earlier:
            if (name.casefold(), digest) not in current and _digest(self._path(name)) == digest:
                os.unlink(self._path(name))
        self._ledger.note_written(self._written, only=True)

    def _path(self, name: str) -> str:
        """In UTF-8 on disk, whatever the locale."""
        return os.path.join(self._folder, os.fsdecode(name.encode()))

    def _draft_of(self, name: str) -> str:
        below, is_below, _ = name.partition("/")
        return self._path(f"{below}/.part" if is_below else f".{name}.part")

    def _place(self, name: str, digest: bytes) -> None:
        """The ledger has it by now: else, after an interruption, it would pass for an edit."""
        path, draft = self._path(name), self._draft_of(name)
        try:
            present = _digest(path)
            if present and present != digest and (name.casefold(), present) not in self._known:
                stem, suffix = os.path.splitext(name)
                spares = (f"{stem}.edited-{number}{suffix}" for number in count(1))
                spare = next(free for free in spares if not os.path.lexists(self._path(free)))
                os.rename(path, self._path(spare))
                self._notices.add(Topic.SET_ASIDE, path=spare)
            if present == digest:
                os.unlink(draft)
            else:
                os.replace(draft, path)
        except OSError as error:
            raise StopError("in-use", path=path, problem=error.strerror) from error
        self._written.add((name, digest))


def _storable(student: str) -> str:
    """A name for a file that every system can store."""
    safe = re.sub(r'[<>:"/\\|?*]', "_", student).encode()[:180].decode(errors="ignore")
    safe = safe.strip(". ") or "_"
    return f"_{safe}" if _DEVICES.match(safe) else safe


def _folded(files: set[tuple[str, bytes]]) -> set[tuple[str, bytes]]:
    """For a disk on which `Ada.txt` is `ada.txt`."""
    return {(name.casefold(), digest) for name, digest in files}


def _digest(path: Path | str) -> bytes:
    """Empty where there is no file."""
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except FileNotFoundError:
        return b""
