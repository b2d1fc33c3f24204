"""A student's file as source text, however it was saved."""

import re
from typing import NamedTuple

from grader.course.decoding import decode

MAX_BYTES = 1 << 20
_SIGNATURES = (
    (b"PK\x03\x04", "word"),
    (b"\xd0\xcf\x11\xe0", "word"),
    (b"%PDF", "pdf"),
    (b"{\\rtf", "rtf"),
    (b"\x89PNG", "image"),
    (b"\xff\xd8\xff", "image"),
)


class Submission(NamedTuple):
    source: str
    unreadable: str | None = None
    """What the file is instead of Python."""
    refused_encoding: str | None = None
    """Its encoding, if Python itself would not read it."""
    mixed_tabs: bool = False


def read_submission(data: bytes) -> Submission:
    for signature, what in _SIGNATURES:
        if data.startswith(signature):
            is_archive = signature.startswith(b"PK") and not re.search(rb"word/|mimetype", data)
            return Submission("", "zip" if is_archive else what)
    if len(data) > MAX_BYTES:
        return Submission("", "large")
    text, encoding = decode(data)
    if encoding != "UTF-8" and (declared := _as_declared(data)) is not None:
        text, encoding = declared, "UTF-8"
    start = text[:2000].lstrip().lower()
    if "\0" in text:
        return Submission("", "binary")
    if start.startswith("{") and '"cell_type"' in text and '"nbformat"' in text:
        return Submission("", "notebook")
    if start.startswith(("<!doctype html", "<html")):
        return Submission("", "html")
    mended = _untangle_tabs(text) if "\t" in text else None
    return Submission(mended or text, None, None if encoding == "UTF-8" else encoding, bool(mended))


def _as_declared(data: bytes) -> str | None:
    """The text, if a `coding:` line makes the file one that Python reads."""
    cookie = re.match(rb"(?:[^\r\n]*\r?\n)??[ \t]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)", data)
    try:
        return decode(data.decode(cookie[1].decode()).encode())[0] if cookie else None
    except (LookupError, ValueError):
        return None


def _untangle_tabs(text: str) -> str | None:
    """The text as its editor showed it, if only mixing tabs and spaces keeps it from compiling."""
    if _indentation_holds(text):
        return None
    for width in (4, 8, 2):
        lines = []
        for line in text.split("\n"):
            code = line.lstrip(" \t")
            lines.append(line[: len(line) - len(code)].expandtabs(width) + code)
        if _indentation_holds(mended := "\n".join(lines)):
            return mended
    return None


def _indentation_holds(text: str) -> bool:
    from grader.judge.outline import parse

    try:
        parse(text)
    except SyntaxError as error:
        return not isinstance(error, IndentationError)
    return True
