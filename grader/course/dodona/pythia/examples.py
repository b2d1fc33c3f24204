"""Parses the doctest judge's `N.in`. Python's own parser refuses its flags and its tags."""

import re
from typing import NamedTuple

from grader.course.dodona.errors import UnsupportedError
from grader.course.dodona.pythia.settings import attributes

_SOURCE = re.compile(r"(?m)^( *)>>> ?(.*\n?(?:\1\.\.\.(?: .*)?\n)*)")
_ANSWER = re.compile(r"(?:(?! *>>>)[ \t]*\S.*\n?)*")
_FLAGS = re.compile(r"#\s*doctest:(.*)$", re.MULTILINE)
_KNOWN_FLAGS = {
    *("STDOUT", "RETURN", "REPR", "NOEXEC", "NOSHOW", "NEWCONTEXT", "NOSTICKY", "CLEARSTICKY"),
}
_TAG = re.compile(
    r"""[ \t]*<(FILE|OUTPUTPROCESSOR|DEFINITION|LANGUAGE|NAMESPACE)\b((?:"[^"]*"|[^">])*?)"""
    r"(?:/>|>\n?(.*?)</\1>)[ \t]*\n?",
    re.DOTALL,
)


class Tag(NamedTuple):
    name: str
    fields: dict[str, str]
    body: str | None


class Doctested(NamedTuple):
    """One `>>>` of an `N.in`, with its flags, its tags and its answer."""

    source: str
    flags: set[str]
    tags: list[Tag]
    answer: str


def read_examples(text: str) -> list[Doctested]:
    examples, at = [], 0
    while found := _SOURCE.search(text, at):
        indent, at = found[1], found.end()
        source = re.sub(r"(?m)^ *\.\.\. ?", "", found[2])
        tags = []
        while tag := _TAG.match(text, at):
            tags.append(Tag(tag[1], attributes(tag[2]), tag[3]))
            at = tag.end()
        answer = _ANSWER.match(text, at)
        assert answer
        at = answer.end()
        lines = (line.removeprefix(indent) for line in answer[0].splitlines())
        written = "".join(("" if line.strip() == "<BLANKLINE>" else line) + "\n" for line in lines)
        code = _FLAGS.sub("", source).strip()
        if tags or any(line.strip()[:1] not in ("", "#") for line in code.split("\n")):
            examples.append(Doctested(code, _flags(source), tags, written))
    return examples


def _flags(source: str) -> set[str]:
    words = [word for line in _FLAGS.findall(source) for word in re.findall(r"[-+]?\w+", line)]
    for word in words:
        if word.lstrip("+-") not in _KNOWN_FLAGS:
            raise UnsupportedError("flag", word)
    return {word.lstrip("+") for word in words}
