"""File names, however they were encoded, and what they say of a file's kind."""

import re
import unicodedata

from grader.course.work.submission import MAX_BYTES, MAX_NOTEBOOK_BYTES, NOTEBOOK

# The judge tells a student that these are no Python, which says more than "nothing handed in".
_DOCUMENTS = (".docx", ".doc", ".odt", ".rtf", ".pdf", ".png", ".jpg", ".jpeg")


def from_bytes(raw: bytes) -> str:
    """A file name of unknown encoding: UTF-8, or else what DOS or Windows would have written."""
    try:
        return composed(raw.decode())
    except UnicodeDecodeError:
        readings = [raw.decode(encoding, "replace") for encoding in ("cp850", "cp1252")]
        return max(readings, key=lambda text: sum(one.isalpha() + one.islower() for one in text))


def composed(name: str) -> str:
    """macOS writes an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


def stem_of(filename: str) -> str:
    """Also without the extra suffix that Windows hides, as in `oef.py.txt`."""
    doubled = re.fullmatch(r"(.+?)\.py(\.py|\.txt)+", filename, re.IGNORECASE)
    return doubled[1] if doubled else filename.rpartition(".")[0] or filename


def suffix_of(filename: str) -> str:
    stem, dot, suffix = filename.rpartition(".")
    return dot + suffix.lower() if stem else ""


def is_python(filename: str) -> bool:
    return suffix_of(filename) in (".py", ".pyw") or filename.lower().endswith(".py.txt")


def is_code(filename: str) -> bool:
    return is_python(filename) or suffix_of(filename) == NOTEBOOK


def is_document(filename: str) -> bool:
    return suffix_of(filename) in _DOCUMENTS


def most_bytes(filename: str) -> int:
    """The judge refuses a larger file, so no more of it is read."""
    return MAX_NOTEBOOK_BYTES if suffix_of(filename) == NOTEBOOK else MAX_BYTES
