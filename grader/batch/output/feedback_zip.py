"""`feedback.zip`: each student's feedback, under the name by which the platform knows them."""

import io
import json
import stat
import zipfile
from collections.abc import Sequence
from pathlib import Path

from grader.batch.intake.filenames import is_code, suffix_of
from grader.batch.intake.files import File, Platform, Reason
from grader.batch.intake.hand_ins import shown
from grader.course.work.submission import NOTEBOOK
from grader.report.cohort.model import Mark, Written
from grader.report.cohort.text import commented_code, notes_on
from grader.report.formats.github import fenced
from grader.words import Words

_PAGE = "feedback.html"


class FeedbackZip(zipfile.ZipFile):
    def __init__(self, path: Path, words: Words) -> None:
        super().__init__(path, "w")
        self._words, self._prefixes = words, set[str]()

    def add(self, files: Sequence[File], marks: Sequence[Mark], written: Written) -> None:
        for file in _addressed(files, {mark.path for mark in marks if mark.path}):
            if (prefix := file.receipt.reply_prefix) not in self._prefixes:
                self._prefixes.add(prefix)
                name, data = _reply(file, marks, written, self._words)
                _write(self, prefix + name, data)


def _reply(file: File, marks: Sequence[Mark], written: Written, words: Words) -> tuple[str, bytes]:
    """Canvas shows it under the name of the student's own file, so it must be of that kind."""
    if file.owner.platform is not Platform.CANVAS:
        return _PAGE, written.page
    if suffix_of(file.name) == ".zip":
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            _write(archive, _PAGE, written.page)
        return "feedback.zip", buffer.getvalue()
    own = [mark for mark in marks if mark.path == shown(file.entry.path)]
    if suffix_of(file.name) == NOTEBOOK:
        return "feedback.ipynb", _notebook(written.text, own, words)
    if is_code(file.name):
        return "feedback.py", commented_code(written.text, own, words).encode(errors="replace")
    return "feedback.txt", written.text.encode(errors="replace")


def _addressed(files: Sequence[File], counting: set[str]) -> list[File]:
    """The files that count, or the zips that hold them; else the last that was handed in."""
    known = [
        file
        for file in files
        if file.receipt.reply_prefix and file.entry.refusal is not Reason.PLACEHOLDER
    ]
    used = [
        file
        for file in known
        if any(f"{path}/".startswith(f"{shown(file.entry.path)}/") for path in counting)
    ]
    return used or sorted(known, key=lambda file: (file.receipt.attempt, file.receipt.number))[-1:]


def _notebook(text: str, marks: Sequence[Mark], words: Words) -> bytes:
    """The feedback, and below it each cell of code under its number, with its faults named."""
    cells = [_text_cell(text.rstrip())]
    for listing in (listing for mark in marks[:1] for listing in mark.listings if not listing.file):
        notes = notes_on(listing, marks).items()
        said = [
            f"{words('own.line', line=line)}: {note}" for line, texts in notes for note in texts
        ]
        title = words("work.cell", number=listing.cell or 1)
        cells.append(_text_cell("\n".join([title, *said])))
        code = {"cell_type": "code", "source": listing.text, "metadata": {}}
        cells.append({**code, "execution_count": None, "outputs": []})
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}).encode()


def _text_cell(text: str) -> dict[str, object]:
    return {"cell_type": "markdown", "source": fenced(text), "metadata": {}}


def _write(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    """Without a date, so that the same feedback is the same file."""
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFREG | 0o644) << 16
    archive.writestr(info, data, zipfile.ZIP_DEFLATED, compresslevel=1)
