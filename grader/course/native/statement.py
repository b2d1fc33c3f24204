"""The examples of a statement: doctests in `pycon` fences, and transcripts in `console` ones."""

import difflib
import doctest
import re
import textwrap
from pathlib import Path
from typing import NamedTuple

from grader.course.errors import CourseError
from grader.course.native.days import day_of
from grader.course.native.markdown import INVISIBLE, Fence, has_prompt, parts_of
from grader.words import Phrase

_PROMPT = re.compile(r"(?m)^[ \t]*(>>>|In ?\[[\d *]*\]:)")
_MISTYPED_PROMPT = re.compile(r"\s*(>>(?!>)|>{4,}|> >|>> >|[»›]+)\s*[\w(\[{'\"]")
_FROM_JUPYTER = (
    (r"(?m)^([ \t]*)In ?\[[\d *]*\]:[ \t]?", r"\1>>> "),
    (r"(?m)^[ \t]*\.{3,}:[ \t]?", "... "),
    (r"(?m)^([ \t]*)Out ?\[\d*\]:[ \t]*(?=\S)", r"\1"),
)
# Stands in for a tab while `doctest`, which would turn it into spaces, reads the text.
_TAB = "\ue009"
_DIRECTIVE = re.compile(r"""(?m)[ \t]*#\s*doctest:[^\n'"]*$""")
_COMPLAINTS = {"lacks blank after": "prompt", "inconsistent leading whitespace": "indentation"}


class Example(NamedTuple):
    """One `>>>` statement, and what is written under it."""

    line: int
    source: str
    want: str
    exception: str | None
    flags: int = 0
    """doctest's, for the directives that are switched on."""
    today: str | None = None


class Transcript(NamedTuple):
    line: int
    text: str
    seed: int | None = None
    today: str | None = None


def read_examples(markdown: str, path: Path | str) -> tuple[list[list[Example]], list[Transcript]]:
    """Raises CourseError for a line that has a prompt and cannot be checked."""
    doctests, transcripts = [], []
    for part in parts_of(markdown, path):
        if isinstance(part, Fence) and "unchecked" in part.words:
            continue
        if isinstance(part, Fence) and holds_examples(part):
            today = day_of(part, path)
            if part.language == "console" and not _PROMPT.match(part.text.lstrip(f"\n{INVISIBLE}")):
                transcripts.append(Transcript(part.line, part.text, _seed(part, path), today))
            else:
                block = read_doctest(part.text, path, part.line)
                doctests.append([example._replace(today=today) for example in block])
            continue
        language = part.language if isinstance(part, Fence) else ""
        if difflib.get_close_matches(language, ["console"], cutoff=0.8):
            problem = Phrase("statement.misspelled-fence", language=language)
            raise CourseError(path, part.line - 1, problem)
        for line, text in enumerate(part.text.split("\n"), part.line):
            if has_prompt(text):
                raise CourseError(path, line, Phrase("statement.not-checked"))
    return doctests, transcripts


def holds_examples(fence: Fence) -> bool:
    """By its name, or under any name by its prompts."""
    lines = _tidied(fence.text).split("\n")
    has_prompts = any(_PROMPT.match(line) or _MISTYPED_PROMPT.match(line) for line in lines)
    return has_prompts or fence.language in ("pycon", "console")


def _seed(fence: Fence, path: Path | str) -> int | None:
    words = " ".join(fence.words)
    found = re.search(r"\bseed ?= ?(\d+)(?!\S)", words)
    if "seed" in words and not found:
        raise CourseError(path, fence.line - 1, Phrase("statement.seed"))
    return int(found[1]) if found else None


def _tidied(text: str) -> str:
    """Without what word processors and web pages put around a prompt."""
    text = re.sub(r"[\xa0\u2000-\u200a\u202f]", " ", text)
    text = re.sub(f"(?m)^[ \t>.{INVISIBLE}]+", lambda start: _visible(start[0]), text)
    return re.sub(r"(?m)[ \t]+$", "", re.sub(r"(?m)^(\s*(?:>>>|\.\.\.))\t", r"\1 ", text))


def _visible(text: str) -> str:
    return re.sub(f"[{INVISIBLE}]", "", text)


def read_doctest(text: str, path: Path | str, first_line: int) -> list[Example]:
    text = textwrap.dedent(_tidied(text))
    if (prompt := _PROMPT.search(text)) and prompt[1] != ">>>":
        for jupyters, pythons in _FROM_JUPYTER:
            text = re.sub(jupyters, pythons, text)
    lines = text.split("\n")
    try:
        parts = doctest.DocTestParser().parse(_with_blank_lines_marked(lines).replace("\t", _TAB))
    except ValueError as error:
        raise _unreadable(error, path, first_line) from error
    for offset, written in enumerate(lines):
        # Further down, `>> words` may be what an example prints.
        if _MISTYPED_PROMPT.match(written) and (not offset or re.search(r"[(=\[]", written)):
            raise CourseError(path, first_line + offset, Phrase("statement.prompt"))
    examples, line = [], first_line
    for part in parts:
        if isinstance(part, doctest.Example):
            line = first_line + part.lineno
            part.source, part.want = part.source.replace(_TAB, "\t"), part.want.replace(_TAB, "\t")
            examples.append(_example(part, line))
        elif strays := [stray for stray in part.split("\n") if stray.strip()[:1] not in ("", "#")]:
            line = first_line + lines.index(strays[0]) if strays[0] in lines else line
            raise CourseError(path, line, Phrase("statement.stray", text=repr(strays[0].strip())))
    if not examples:
        raise CourseError(path, first_line, Phrase("statement.no-example"))
    return examples


def read_docstring(text: str, path: Path | str, first_line: int) -> list[Example]:
    """As doctest reads it: among prose, where an empty line ends an answer."""
    try:
        parts = doctest.DocTestParser().get_examples(text)
    except ValueError as error:
        raise _unreadable(error, path, first_line) from error
    return [_example(part, first_line + part.lineno) for part in parts]


def _example(part: doctest.Example, line: int) -> Example:
    flags = sum(flag for flag, is_on in part.options.items() if is_on)
    source = _DIRECTIVE.sub("", part.source) if part.options else part.source
    want = part.want.replace("<BLANKLINE>\n", "\n")
    return Example(line, source.rstrip(), want, part.exc_msg, flags)


def _unreadable(error: ValueError, path: Path | str, first_line: int) -> CourseError:
    """doctest says where and why only in words."""
    found = re.match(r"line (\d+) of the \w+ for \S+ (.*)", str(error))
    line, why = (first_line + int(found[1]) - 1, found[2]) if found else (first_line, str(error))
    key = next((key for words, key in _COMPLAINTS.items() if words in why), "directive")
    return CourseError(path, line, Phrase(f"statement.{key}"))


def _with_blank_lines_marked(lines: list[str]) -> str:
    """A reader should not have to see `<BLANKLINE>`: an empty line inside an answer is one."""
    first = next((at for at, line in enumerate(lines) if line.startswith(">>>")), len(lines))
    marked, following = list(lines), "#"
    for at in reversed(range(first, len(lines))):
        following = lines[at].strip() or following
        if not lines[at].strip() and not following.startswith((">>>", "#")):
            marked[at] = "<BLANKLINE>"
    return "\n".join(marked)
