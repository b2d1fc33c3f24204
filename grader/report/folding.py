"""Names of people and files, made comparable however they were spelled."""

import re
import unicodedata

PLAIN_LETTERS = {
    **{"ø": "o", "ł": "l", "đ": "d", "ı": "i"},
    **{"æ": "ae", "œ": "oe", "ß": "ss", "ς": "σ"},
}
"""What Unicode does not take apart into a plain letter and an accent."""
_PLAIN = str.maketrans(PLAIN_LETTERS)
_WORD = re.compile(r"[^\W\d_]+|\d+")


def words_of(name: str) -> list[str]:
    """Runs of letters or digits, in lower case and without accents."""
    name = name.casefold()
    if not name.isascii():
        apart = unicodedata.normalize("NFKD", name.translate(_PLAIN))
        name = "".join(letter for letter in apart if not unicodedata.combining(letter))
    return _WORD.findall(name)


def key_of(name: str) -> str:
    return "".join(words_of(name))


def sort_key(name: str) -> tuple[list[str], str]:
    """`Émile` stands with `Emma`, and `s2` before `s10`."""
    return [word.zfill(20) if word.isdecimal() else word for word in words_of(name)], name
