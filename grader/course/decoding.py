"""Text from bytes, however an editor saved it."""

import codecs
import re
from pathlib import Path

from grader.course.errors import CourseError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_COMMON_LETTERS = "éëèïàöüçê"
_RARER_LETTERS = "áíóúñâôûîäßãõÉ"
_SIGNS = "€°²³±×÷§µ£…–—\xa0"


def decode(data: bytes) -> tuple[str, str]:
    """The text with `\\n` line ends, and the name of the encoding that it was in."""
    text, encoding = _decode(data)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a\x00"), encoding


def read_text(path: Path) -> str:
    """One of the course's own files."""
    return decode(read_bytes(path))[0]


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CourseError(path, None, f"cannot be read: {error.strerror}") from error


def _decode(data: bytes) -> tuple[str, str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace"), encoding.upper()
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if (
            data[offset:400:2].count(0)
            > min(len(data), 400) // 3
            > data[1 - offset : 400 : 2].count(0)
        ):
            return data.decode(encoding, "replace"), "UTF-16"
    try:
        return data.decode("utf-8"), "UTF-8"
    except UnicodeDecodeError:
        data = data.removeprefix(codecs.BOM_UTF8)
    mac, windows = data.decode("mac-roman"), data.decode("cp1252", "replace")
    old_mac_lines = b"\r" in data and b"\n" not in data
    if _likelihood(mac) + old_mac_lines / 2 > _likelihood(windows):
        return mac, "Mac Roman"
    return windows, "Windows-1252"


def _likelihood(text: str) -> int:
    """How much the characters beyond ASCII look like Western European writing."""
    score = 0
    for match in re.finditer(r"[^\x00-\x7f]", text):
        character, at = match[0], match.start()
        before, after = text[at - 1 : at], text[at + 1 : at + 2]
        in_word = before.isalpha() or after.islower()
        if character in _COMMON_LETTERS:
            score += 4 if in_word else 1
        elif character in _RARER_LETTERS:
            score += 2 * in_word
        elif character in "‘“":
            score += 3 * (not before.isalpha())
        elif character == "”":
            score += 3 * (not after.isalpha())
        elif character == "’" or character in _SIGNS:
            score += 3
        elif character == "\ufffd":
            score -= 5
    return score
