"""What is read about a class, with its numbers, nouns and times as each language writes them."""

from datetime import datetime, timedelta
from pathlib import Path
from string import Formatter
from typing import Any

from grader.feedback.catalogue import texts_of

_OWN = Path(__file__).with_name("words.toml")


class Words(Formatter):
    """Call it with a key. In a text, `{count:file|files}` gives `1 file` or `2 files`."""

    def __init__(self, language: str, *catalogues: Path) -> None:
        self.language = language
        self._texts: dict[str, str] = {}
        for path in (_OWN, *catalogues):
            self._texts |= texts_of(path, language)

    def __call__(self, key: str, /, **values: object) -> str:
        return self.vformat(self._texts[key], (), values)

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, more = format_spec.split("|")
            return f"{self.show(value)} {one if value == 1 else more}"
        return self.show(value)

    def show(self, value: object) -> str:
        """A number, a moment or a delay as this language writes it."""
        if isinstance(value, float):
            rounded = round(value, 2) + 0  # Adding makes 0 of -0.
            text = f"{rounded:.2f}".rstrip("0").removesuffix(".")
            return text.replace(".", ",") if self.language == "nl" else text
        if isinstance(value, datetime):
            return value.isoformat(" ", "minutes")
        if isinstance(value, timedelta):
            return delay(value, self._texts["hour-sign"])
        return str(value)


def delay(span: timedelta, hour_sign: str = "h") -> str:
    """As in `1d 2h 5m`."""
    hours, minutes = divmod(span.seconds // 60, 60)
    parts = ((span.days, "d"), (hours, hour_sign), (minutes, "m"))
    return " ".join(f"{count}{sign}" for count, sign in parts if count) or f"{span.seconds}s"
