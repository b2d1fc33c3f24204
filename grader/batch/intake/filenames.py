"""File names, however they were encoded, and what they say of a file's kind."""

import re
import unicodedata

from grader.course.work.submission import MAX_BYTES, MAX_NOTEBOOK_BYTES, NOTEBOOK

ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
# The judge tells a student that these are no Python, which says more than "nothing handed in".
_DOCUMENTS = (".docx", ".doc", ".odt", ".rtf", ".pdf", ".png", ".jpg", ".jpeg")
# Windows hides a second suffix, and a browser adds the one that it finds fitting.
_SAVED_AGAIN = re.compile(
    r"(\.(?:pyw?|ipynb))(?:(?:-\d+| ?\(\d+\))?\.(?:py|ipynb|txt|json))+$", re.IGNORECASE
)


def from_bytes(raw: bytes) -> str:
    """A file name of unknown encoding: UTF-8, or else what DOS or Windows would have written."""
    try:
        return composed(raw.decode())
    except UnicodeDecodeError:
        readings = [raw.decode(encoding, "replace") for encoding in ("cp850", "cp1252")]
        return max(readings, key=lambda text: sum(sign.isalpha() + sign.islower() for sign in text))


def composed(name: str) -> str:
    """macOS writes an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


def as_meant(filename: str) -> str:
    """Without the suffixes that saving added, as in `oef.py.txt` or `oef.ipynb.json`."""
    return _SAVED_AGAIN.sub(r"\1", filename) if filename.count(".") > 1 else filename


def stem_of(filename: str) -> str:
    return as_meant(filename).rpartition(".")[0] or filename


def suffix_of(filename: str) -> str:
    stem, dot, suffix = as_meant(filename).rpartition(".")
    return dot + suffix.lower() if stem else ""


def is_code(filename: str) -> bool:
    return suffix_of(filename) in (".py", ".pyw", NOTEBOOK)


def is_document(filename: str) -> bool:
    return suffix_of(filename) in _DOCUMENTS


def most_bytes(filename: str) -> int:
    """The judge refuses a larger file, so no more of it is read."""
    return MAX_NOTEBOOK_BYTES if suffix_of(filename) in (NOTEBOOK, ".json") else MAX_BYTES
