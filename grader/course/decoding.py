"""Reads and writes a course's files, and makes text of bytes however an editor saved them."""

import math
import os
from functools import lru_cache
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from grader.course.errors import CourseError
from grader.words import Phrase

UTF_8 = "UTF-8"
_NAMES = {
    "utf_8": UTF_8,
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
    "utf_32": "UTF-32",
    "cp1252": "Windows-1252",
    "mac_roman": "Mac Roman",
}
_ORDER = {"utf_8": 0, "cp1252": 1}


@lru_cache(8)  # A file is read for its imports, for its fingerprint, and for itself.
def decode(data: bytes) -> tuple[str, str]:
    """The text with `\\n` line ends, and the name of the encoding that it was read in."""
    # Code is too unlike prose for the library's threshold and ranking: they take `€` for `Ä`.
    # So it need not weigh more than the start of a file, and weighing is what takes time.
    found = from_bytes(data, steps=1, chunk_size=64, threshold=math.inf, cp_isolation=[*_NAMES])
    # It files a reading under another whose hash is the same, as UTF-16's and Windows-1252's are.
    readings = (reading for match in found for reading in (match, *match.submatch))
    best = min(readings, key=_unlikeliness)
    return with_plain_line_ends(str(best)), _NAMES[best.encoding]


def _unlikeliness(reading: CharsetMatch) -> tuple[bool, int, int]:
    """Code has no NUL, and is mostly ASCII."""
    text = str(reading)
    return "\0" in text, _ORDER.get(reading.encoding, 2), -len(text.encode("ascii", "ignore"))


def with_plain_line_ends(text: str) -> str:
    """Also without the marks that some editors put before and after a text."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a\x00")


def read_text(path: Path) -> str:
    """One of the course's own files."""
    return decode(read_bytes(path))[0]


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        problem = Phrase("unreadable.file", problem=error.strerror)
        raise CourseError(path, None, problem) from error


def write_whole(path: Path, content: bytes) -> None:
    """Or not at all: what was there stays until the new file is complete."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.unlink(missing_ok=True)  # It may be a link.
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
