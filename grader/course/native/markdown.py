"""Parts a statement into its fenced blocks and all else, and tells a prompt in any disguise."""

import html
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from grader.course.errors import CourseError
from grader.words import Phrase

INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\ufeff"
_DIRECTIVES = ("code", "code-block", "code-cell", "sourcecode")
"""MyST writes one of these before the language."""
_CODE = r"(?:[\w.]+[(\[]|\w+ ?=(?!=)|import \w|from \S+ import )"
_LEAD = r"(?:^|[:|])(?:[\s>#+•·▪◦–—-]|\w{1,3}[.)]|\[[ x]\])*?"
"""A label, or the marks of a quotation, a list or a table."""
_JUPYTER = r"(?:In|Out) ?\[[\d ]*\]:"
_PROMPTS = (
    re.compile(rf"(?:>>>|{_JUPYTER}?)\s*{_CODE}"),
    re.compile(r"[.,;(–—-]\s*>>>\s*\w"),
    re.compile(rf"{_LEAD}(?:>>>\s*[^\s>|]|{_JUPYTER})"),
    # Without a call after them, these are a quotation in a quotation, or a footnote.
    re.compile(rf"{_LEAD}(?:> ?>|[»›⋙≫]+>*|\[\d+\]:)\s*[\w.]+\(.*\)\s*(?:$|\|)"),
)
_BROKEN_FENCE = re.compile(r"[`'´‘’\\]{2,}\s*(console|pycon)(\s+seed.*)?\s*$", re.IGNORECASE)


class Fence(NamedTuple):
    line: int
    """Of its first line of text."""
    text: str
    words: list[str]
    """Those after the opening marks, in lower case."""

    @property
    def language(self) -> str:
        return next((word for word in self.words if word not in _DIRECTIVES), "")


class Passage(NamedTuple):
    line: int
    text: str


def parts_of(markdown: str, path: Path | str) -> Iterator[Fence | Passage]:
    """All of its lines, in order. Raises CourseError for a fence that is never closed."""
    # Without these rules a fence counts however far it is indented, and right under a tag.
    parser = MarkdownIt("commonmark").disable(["code", "html_block", "inline"])
    markdown = re.sub(f"(?m)^[{INVISIBLE}]+(?=\\s*(```|~~~))", "", markdown)
    lines, at = markdown.split("\n"), 0
    for token in parser.parse(markdown + "\n"):
        if token.type == "fence" and token.map:
            start, end = token.map
            yield Passage(at + 1, "\n".join(lines[at:start]))
            if has_prompt(token.info):
                raise CourseError(path, start + 1, Phrase("statement.not-checked"))
            if token.content.count("\n") != end - start - 2:
                raise CourseError(path, start + 1, Phrase("statement.never-closed"))
            words = re.findall(r"[\w=+-]+(?:[.:]\d+)*", token.info.lower())
            yield Fence(start + 2, token.content.removesuffix("\n"), words)
            at = end
    yield Passage(at + 1, "\n".join(lines[at:]))


def has_prompt(line: str) -> bool:
    """Or the opening of a block that went wrong. A sentence about `>>>` has none."""
    about_it = re.sub(r"(`|<code>)(>>>|&gt;&gt;&gt;) ?(`|</code>)(?! *`?[\w.]+\()", "prompt", line)
    text = as_read(about_it)
    return any(prompt.search(text) for prompt in _PROMPTS) or bool(_BROKEN_FENCE.search(line))


def as_read(line: str) -> str:
    """What a reader sees of it: no tags, escapes, emphasis or invisible characters."""
    line = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", " ", line))
    line = re.sub(rf"\\(?=\W)|[`*{INVISIBLE}]", "", line)
    return unicodedata.normalize("NFKC", line).translate(str.maketrans("‘’“”„", '\'\'"""'))
