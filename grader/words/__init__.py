"""All that users read, in each language.

A key is `TOPIC.name`, and `TOPIC.toml` in this folder has its `en` and its `nl`. In a text,
`{count:file|files}` gives `1 file` or `2 files`.
"""

import tomllib
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

FOLDER = Path(__file__).parent


class Phrase:
    """Words whose language is not known yet. A value may be a phrase itself."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values

    def worded(self, language: str) -> str:
        return say(language, self.key, **self.values)

    def __str__(self) -> str:
        return self.worded("en")


class Words(Formatter):
    """One language, with its way to write numbers, nouns and times. Call it with a key."""

    def __init__(self, language: str) -> None:
        self.language = language

    def __call__(self, key: str, /, **values: object) -> str:
        topic, _, name = key.partition(".")
        return self.vformat(_texts_on(topic, self.language)[name], (), values)

    def find(self, key: str) -> str | None:
        """For a text that need not be there."""
        topic, _, name = key.partition(".")
        return self(key) if name in _texts_on(topic, self.language) else None

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            singular, plural = format_spec.split("|")
            return f"{self.show(value)} {singular if value == 1 else plural}"
        return format(value, format_spec) if format_spec else self.show(value)

    def show(self, value: object) -> str:
        """A number, a moment, a delay, or what has `worded`, as this language writes it."""
        if isinstance(value, float):
            rounded = round(value, 2) + 0  # Adding makes 0 of -0.
            text = f"{rounded:.2f}".rstrip("0").removesuffix(".")
            return text.replace(".", ",") if self.language == "nl" else text
        if isinstance(value, datetime):
            return value.isoformat(" ", "minutes")
        if isinstance(value, timedelta):
            return delay(value, self("result.hour"))
        worded = getattr(value, "worded", None)
        return str(worded(self.language) if worded else value)


def say(language: str, key: str, /, **values: object) -> str:
    return Words(language)(key, **values)


def for_page(*topics: str) -> dict[str, dict[str, str]]:
    """These topics' texts by language and key, for `web/common/words.ts`."""
    return {
        language: {
            f"{topic}.{name}": text
            for topic in topics
            for name, text in _texts_on(topic, language).items()
        }
        for language in ("nl", "en")
    }


def delay(span: timedelta, hour_sign: str = "h") -> str:
    """As in `1d 2h 5m`."""
    hours, minutes = divmod(span.seconds // 60, 60)
    parts = ((span.days, "d"), (hours, hour_sign), (minutes, "m"))
    return " ".join(f"{count}{sign}" for count, sign in parts if count) or f"{span.seconds}s"


@cache
def texts_of(catalogue: Path, language: str) -> dict[str, str]:
    return dict(_flattened(tomllib.loads(catalogue.read_text(encoding="utf-8")), language))


@cache  # Making the path takes longer than wording a text.
def _texts_on(topic: str, language: str) -> dict[str, str]:
    return texts_of(FOLDER / f"{topic}.toml", language)


def _flattened(table: dict[str, Any], language: str, above: str = "") -> Iterator[tuple[str, str]]:
    for key, entry in table.items():
        if isinstance(entry, dict):
            yield from _flattened(entry, language, f"{above}{key}.")
        elif key == language:
            yield above.removesuffix("."), entry
