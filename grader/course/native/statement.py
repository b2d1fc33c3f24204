"""The example blocks of a statement: doctests in `pycon` fences, transcripts in `console` ones."""

import difflib
import doctest
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

from grader.course.errors import CourseError

_FENCE = re.compile(r"(?P<indent> *)(?P<fence>`{3,}|~{3,})\s*(?P<words>[^`]*)")
_MISTYPED_PROMPT = re.compile(r"\s*(>>(?!>)|>{4,}|> >|>> >|[»›]+)\s*[\w(\[{'\"]")
# In prose, `>> words` is a quotation in a quotation; with a call in it, it is a lost example.
_PROMPT_IN_PROSE = re.compile(r"[\s>]*(>>>\s*\S|>>\s*[\w.]+\(.*\)\s*$)")
# Stands in for a tab while `doctest`, which would turn it into spaces, reads the text.
_TAB = "\ue009"
_DIRECTIVE = re.compile(r"""(?m)[ \t]*#\s*doctest:[^\n'"]*$""")
_DOCTEST_LANGUAGES = ("pycon", "python", "py", "")


@dataclass(frozen=True)
class Example:
    """One `>>>` statement, and what is written under it."""

    line: int
    source: str
    want: str
    exception: str | None
    flags: int = 0
    """doctest's, for the directives that are switched on."""


@dataclass(frozen=True)
class Transcript:
    line: int
    text: str
    seed: int | None = None


def read_examples(markdown: str, path: Path | str) -> tuple[list[list[Example]], list[Transcript]]:
    """A fence whose header has the word `unchecked` is shown and not run; `seed=5` seeds a run."""
    doctests, transcripts = [], []
    lines = iter(enumerate(markdown.split("\n"), 1))
    for start, line in lines:
        opening = _FENCE.fullmatch(line.expandtabs(4))
        if not opening:
            if _PROMPT_IN_PROSE.match(line):
                problem = "this example is not checked outside a ```pycon block"
                raise CourseError(path, start, problem)
            continue
        body = []
        for _, inner in lines:
            if inner.strip().startswith(opening["fence"]) and not inner.strip().strip("`~"):
                break
            body.append(inner.removeprefix(opening["indent"]))
        else:
            raise CourseError(path, start, "this code block is never closed")
        language, *flags = opening["words"].lower().split() or [""]
        text = "\n".join(body)
        if "unchecked" in flags:
            continue
        prompted = any(re.match(r"\s*>>>", one) or _MISTYPED_PROMPT.match(one) for one in body)
        is_session = language == "console" and text.lstrip().startswith(">>>")
        if language == "pycon" or is_session or (prompted and language in _DOCTEST_LANGUAGES):
            doctests.append(read_doctest(text, path, start + 1))
        elif language == "console":
            transcripts.append(Transcript(start + 1, text, _seed(flags, path, start)))
        elif prompted:
            raise CourseError(path, start, "write ```pycon to check this block, or add `unchecked`")
        elif difflib.get_close_matches(language, ["console"], cutoff=0.8):
            raise CourseError(path, start, f"write ```console to check this block, not {language}")
    return doctests, transcripts


def _seed(flags: list[str], path: Path | str, line: int) -> int | None:
    words = " ".join(flags)
    found = re.search(r"\bseed ?= ?(\d+)(?!\S)", words)
    if "seed" in words and not found:
        raise CourseError(path, line, "write a seed as ```console seed=5")
    return int(found[1]) if found else None


def read_doctest(text: str, path: Path | str, first_line: int) -> list[Example]:
    text = textwrap.dedent(text.replace("\xa0", " "))
    text = re.sub(r"(?m)^(\s*(?:>>>|\.\.\.))\t", r"\1 ", text)
    text = re.sub(r"(?m)[ \t]+$", "", text)
    try:
        parts = doctest.DocTestParser().parse(_with_blank_lines_marked(text).replace("\t", _TAB))
    except ValueError as error:
        raise _unreadable(error, path, first_line) from error
    for offset, written in enumerate(text.split("\n")):
        # Further down, `>> words` may be what an example prints.
        if _MISTYPED_PROMPT.match(written) and (not offset or re.search(r"[(=\[]", written)):
            raise CourseError(path, first_line + offset, "an example starts with `>>> `")
    examples, line = [], first_line
    for part in parts:
        if isinstance(part, doctest.Example):
            line = first_line + part.lineno
            part.source, part.want = part.source.replace(_TAB, "\t"), part.want.replace(_TAB, "\t")
            examples.append(_example(part, line))
        elif stray := [one for one in part.split("\n") if one.strip() and one.strip()[0] != "#"]:
            lines = text.split("\n")
            if stray[0] in lines:
                line = first_line + lines.index(stray[0])
            problem = "is neither an example (`>>> `) nor the answer right under one"
            raise CourseError(path, line, f"{stray[0].strip()!r} {problem}")
    if not examples:
        raise CourseError(path, first_line, "this block holds no `>>> ` example")
    return examples


def read_docstring(text: str, path: Path | str, first_line: int) -> list[Example]:
    """As doctest reads it: among prose, where an empty line ends an answer."""
    try:
        parts = doctest.DocTestParser().get_examples(text)
    except ValueError as error:
        raise _unreadable(error, path, first_line) from error
    return [_example(one, first_line + one.lineno) for one in parts]


def _example(part: doctest.Example, line: int) -> Example:
    flags = sum(flag for flag, is_on in part.options.items() if is_on)
    source = _DIRECTIVE.sub("", part.source) if part.options else part.source
    want = part.want.replace("<BLANKLINE>\n", "\n")
    return Example(line, source.rstrip(), want, part.exc_msg, flags)


def _unreadable(error: ValueError, path: Path | str, first_line: int) -> CourseError:
    at = re.match(r"line (\d+) of the \w+ for \S+ (.*)", str(error))
    line = first_line + int(at[1]) - 1 if at else first_line
    return CourseError(path, line, f"this example {at[2] if at else error}")


def _with_blank_lines_marked(text: str) -> str:
    """A reader should not have to see `<BLANKLINE>`: an empty line inside an answer is one."""
    lines = text.split("\n")
    for at, line in enumerate(lines):
        following = next((one.strip() for one in lines[at:] if one.strip()), "#")
        in_answer = not line.strip() and not following.startswith((">>>", "#"))
        if in_answer and any(one.startswith(">>>") for one in lines[:at]):
            lines[at] = "<BLANKLINE>"
    return "\n".join(lines)
