"""Finds the examples of a statement that have no prompt, and so are not checked."""

import ast
import re
from collections.abc import Iterable, Iterator

from grader.course.errors import CourseError
from grader.course.model import MAIN, Check, SourceFile
from grader.course.native.markdown import Fence, Prose, as_read, parts_of
from grader.course.native.statement import holds_examples
from grader.judge.outline import Outline, nodes_in
from grader.words import Phrase

_LITERAL = r"""(?:[-\d'"\[{]|\(\d|True|False|None)"""
_ARGUMENTS = rf"\((?:\w+ ?= ?)?{_LITERAL}(?:[^()\n]|\([^()\n]*\))*\)"
_ANSWER = rf"\)*(?:\s*(?:->|=>|[→⇒⟶=#|:])|(?:[ ,]+[^\W\d]+){{0,4}}[\s>:]+{_LITERAL}|\)\s*\n)"
_TYPED_LINES = re.compile(r"(?im)^\W*(?:voorbeeld ?|example |sample )?(?:invoer|input)\W*\d*\W*\Z")


def require_checked(
    statement: SourceFile, reference: Outline, checks: Iterable[Check]
) -> list[CourseError]:
    """Raises CourseError for an example of what has no check at all. Gives the others as notes."""
    checked, notes = {check.target for check in checks}, []
    for line, target in sorted(set(_lookalikes(statement, reference))):
        fence = "console" if target == MAIN else "pycon"
        key = "statement.only-shown" if target in checked else "statement.nothing-checks"
        notes.append(CourseError(statement.path, line, Phrase(key, target=target, fence=fence)))
        if target not in checked:
            raise notes[-1]
    return notes


def _lookalikes(statement: SourceFile, reference: Outline) -> Iterator[tuple[int, str]]:
    """A call with plain values and an answer after it; or a block that is a run of the program."""
    names = "|".join(map(re.escape, reference.definitions.keys() - {MAIN}))
    questions, above = _questions(reference), ""
    for part in parts_of(statement.text, statement.path):
        text = "\n".join(map(as_read, part.text.split("\n"))) + "\n"
        if isinstance(part, Prose) or not ("unchecked" in part.words or holds_examples(part)):
            for call in (
                re.finditer(rf"\b({names}){_ARGUMENTS}(?={_ANSWER})", text) if names else ()
            ):
                yield part.line + text.count("\n", 0, call.start()), call[1]
            for line, written in enumerate(text.split("\n"), part.line):
                if any(_is_answered(question, written, part) for question in questions):
                    yield line, MAIN
                    break
            if questions and isinstance(part, Fence) and _TYPED_LINES.search(above):
                yield part.line, MAIN
        above = text


def _questions(reference: Outline) -> list[str]:
    """What its main program asks; an empty text for each `input()` that asks nothing."""
    return [
        "".join(str(words.value) for words in node.args if isinstance(words, ast.Constant)).strip()
        for node in nodes_in(reference.code_of(MAIN))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "input"
    ]


def _is_answered(question: str, line: str, part: Fence | Prose) -> bool:
    """Prose may quote a question, so there it has to be set off as code or as a quotation."""
    start = r"[\s>]*" if isinstance(part, Fence) else r"(?: {4}|\t|>)[\s>]*"
    return len(question) > 2 and bool(re.match(rf"{start}{re.escape(question)}\s*[\w-]", line))
