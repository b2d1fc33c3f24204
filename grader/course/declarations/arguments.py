"""Takes what an author passes to `Exercise`. Each function raises for what it cannot use."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from grader.course.model import LANGUAGES, Text
from grader.words import Phrase

Wording = str | Mapping[str, str]


def as_strings(given: str | Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def is_strategy(value: object) -> bool:
    # Hypothesis is slow to import, and a `checks.py` without strategies does not need it.
    from hypothesis.strategies import SearchStrategy

    return isinstance(value, SearchStrategy)


def as_name(name: object) -> str:
    if not isinstance(name, str) or not all(part.isidentifier() for part in name.split(".")):
        raise TypeError(Phrase("declared.name", value=repr(name)))
    return name


def as_one_of(known: Sequence[str], name: str, key: str) -> str:
    if name not in known:
        raise ValueError(Phrase(key, name=repr(name), known=", ".join(known)))
    return name


def as_file_name(name: str) -> str:
    path = Path(name)
    if path.is_absolute() or ".." in path.parts:
        raise ValueError(Phrase("declared.outside", name=repr(name)))
    return path.as_posix()


def as_amount(what: str, value: float) -> float:
    if type(value) not in (int, float) or not 0 <= value < math.inf:
        raise ValueError(Phrase("declared.amount", name=what, value=repr(value)))
    return value


def as_text(words: Wording) -> Text:
    if isinstance(words, str):
        return {"": words}
    if isinstance(words, Mapping) and words and set(words) <= set(LANGUAGES):
        return {language: str(text) for language, text in words.items()}
    raise TypeError(Phrase("declared.text", value=repr(words)))
