"""What the two `N.in`/`N.out` judges share: the settings under the hyphens, and translation."""

import html
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from grader.course.dodona.errors import UnsupportedError

_RULER = re.compile(r"(?m)^-{3,}[ \t]*$\n?")
_BLOCK = re.compile(r"(?ms)^[ \t]*<([A-Z]+)\b([^>\n]*)>(.*?)</\1>")
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_ELEMENT = re.compile(r"""<(\w+)((?:\s+\w+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*/?>""")
_SETTING = re.compile(r"([A-Za-z][A-Za-z ]*):(.*)")
_NAME_KINDS = ("function", "class", "method", "kwarg", "token")
# They change only how Dodona shows a result.
_COSMETIC = ("tab name", "show line numbers", "continue upon wrong answer", "continue upon failure")


class Replacement(NamedTuple):
    kind: str
    old: str
    new: str


class Settings(NamedTuple):
    values: dict[str, str]
    definitions: str
    languages: dict[str, list[Replacement]]

    def flag(self, key: str, default: bool) -> bool:
        word = self.values.get(key, str(default)).lower()
        if word not in ("true", "false"):
            raise UnsupportedError("setting", f"{key}: {word}")
        return word == "true"

    def only(self, known: Collection[str]) -> None:
        """Raises UnsupportedError for any other setting."""
        for key in self.values:
            if key not in (*known, *_COSMETIC, "time limit"):
                raise UnsupportedError("setting", key)


def split_settings(text: str) -> tuple[str, Settings]:
    """The expected text, and the settings. A ruler with other text under it is expected text."""
    for ruler in _RULER.finditer(text):
        below = text[ruler.end() :]
        untagged = _BLOCK.sub("", below)
        lines = [line.strip() for line in _RULER.sub("", untagged).split("\n") if line.strip()]
        is_more_output = _RULER.search(untagged) and _is_output(below)
        if all(map(_SETTING.fullmatch, lines)) and not is_more_output:
            return text[: ruler.start()], _settings(lines, below)
    return text, Settings({}, "", {})


def attributes(text: str) -> dict[str, str]:
    return {name: html.unescape("".join(quoted)) for name, *quoted in _ATTRIBUTE.findall(text)}


def translated(text: str, replacements: Sequence[Replacement], title: bool = False) -> str:
    for kind, old, new in replacements:
        if kind == "fixed":
            text = text.replace(old, new)
        elif kind == "regex":
            text = re.sub(old, new, text)
        elif kind != "detect":
            before, after = r"(?<!\w)", r"(?!\w)"
            if not title and kind in ("function", "method"):
                before, after = (r"(?<=\.)" if kind == "method" else before), r"(?=\s*\()"
            elif not title and kind == "kwarg":
                after = r"(?=\s*=[^=])"
            text = re.sub(before + re.escape(old) + after, new.replace("\\", r"\\"), text)
    return text


def _is_output(below: str) -> bool:
    """Whether what stands between this ruler and the next is more expected text."""
    between = _RULER.split(below)[0]
    return not re.search(r"(?m)^(tab name|python input|block count)", between)


def _settings(lines: list[str], text: str) -> Settings:
    pairs = (line.split(":", 1) for line in lines)
    definitions, languages = [], {}
    for tag, header, body in _BLOCK.findall(text):
        if tag == "DEFINITION":
            definitions.append(body)
        elif tag == "LANGUAGE":
            found = [_replacement(kind, attributes(rest)) for kind, rest in _ELEMENT.findall(body)]
            languages[attributes(header)["code"]] = found
        else:
            raise UnsupportedError("tag", f"<{tag}>")
    values = {key.strip().lower(): value.strip() for key, value in pairs}
    return Settings(values, "\n".join(definitions), languages)


def _replacement(kind: str, fields: dict[str, str]) -> Replacement:
    if kind == "detect":  # A word that points to the language, and translates nothing.
        return Replacement(kind, "", fields["token"])
    if kind not in (*_NAME_KINDS, "fixed", "regex"):
        raise UnsupportedError("translation", kind)
    return Replacement(kind, fields["from"], fields["to"])
