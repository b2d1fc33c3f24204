"""Names of people and files, made comparable however they were spelled or encoded."""

import re
import unicodedata

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_WORD = re.compile(r"[^\W\d_]+|\d+")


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


def words_of(name: str) -> list[str]:
    """Runs of letters or digits, in lower case and without accents."""
    name = name.casefold()
    if not name.isascii():
        apart = unicodedata.normalize("NFKD", name.translate(_PLAIN))
        name = "".join(one for one in apart if not unicodedata.combining(one))
    return _WORD.findall(name)


def key_of(name: str) -> str:
    return "".join(words_of(name))


def sort_key(name: str) -> tuple[list[str], str]:
    """`Émile` stands with `Emma`, and `s2` before `s10`."""
    return [word.zfill(20) if word.isdecimal() else word for word in words_of(name)], name


def stem_of(filename: str) -> str:
    """Also without the extra suffix that Windows hides, as in `oef.py.txt`."""
    doubled = re.fullmatch(r"(.+?)\.py(\.py|\.txt)+", filename, re.IGNORECASE)
    return doubled[1] if doubled else filename.rpartition(".")[0] or filename


def suffix_of(filename: str) -> str:
    stem, dot, suffix = filename.rpartition(".")
    return dot + suffix.lower() if stem else ""
