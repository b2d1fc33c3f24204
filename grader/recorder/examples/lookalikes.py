"""Finds the examples of a statement that have no prompt, and so are not checked."""

import ast
import re
from collections.abc import Iterable, Iterator

from grader.course.errors import CourseError
from grader.course.model import MAIN, Check, SourceFile
from grader.course.native.markdown import Fence, Passage, as_read, parts_of
from grader.course.native.statement import holds_examples
from grader.judge.outline import Outline, nodes_in
from grader.words import Phrase

_LITERAL = r"""(?:-?\d(?!\d*[.)] )|['"{]|\[(?![^]\n]*\]\()|\(\d|True|False|None)"""
_ARGUMENTS = rf"\((?:\w+ ?= ?)?(?:\d|{_LITERAL})(?:[^()\n]|\([^()\n]*\))*\)"
_ANSWERS = (
    r" *(?:->|=>|[→⇒⟶])",
    rf"(?:[ ,=#|:]+[^\W\d]+){{0,4}}[\s>=#|:]+{_LITERAL}",
    r"\) *#",
    r" (?:returns|gives|prints|geeft|retourneert|levert) ",
    r"\s*\n\W*(?:\w+ ){0,2}(?i:output|uitvoer|result\w*|geeft|gives|prints)\W*\n",
)
"""After a call: an arrow, a value, a comment on a `print`, a verb, or a label."""
_COMMAND = r"(?m)^[$>%] ?py(?:thon3?)? \S+\.py\b.*\n[^$>%\n]"
"""A command that runs the program, with what that shows under it."""
_TABLE_OF_RUNS = r"(?i)^\W*(?:invoer|input) *\| *(?:uitvoer|output)\W*$"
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
    questions, above = _questions(reference), ""
    only_shown: set[int] = set()
    for part in parts_of(statement.text, statement.path):
        if isinstance(part, Passage) or not ("unchecked" in part.words or holds_examples(part)):
            lines = dict(enumerate(map(as_read, part.text.split("\n")), part.line))
            only_shown.update(lines)
            runs = (at for at, line in lines.items() if _shows_a_run(questions, line, part))
            if questions and isinstance(part, Fence) and _TYPED_LINES.search(above):
                yield part.line, MAIN
            elif command := re.search(_COMMAND, part.text):
                yield part.line + part.text.count("\n", 0, command.start()), MAIN
            elif first := next(runs, None):
                yield first, MAIN
        above = part.text
    text = "\n".join(map(as_read, statement.text.split("\n")))
    for name in reference.definitions.keys() - {MAIN}:
        for call in re.finditer(rf"\b{name}{_ARGUMENTS}\)*(?:{'|'.join(_ANSWERS)})", text):
            if (line := text.count("\n", 0, call.start()) + 1) in only_shown:
                yield line, name


def _questions(reference: Outline) -> list[str]:
    """What its main program asks; an empty text for each `input()` that asks nothing."""
    return [
        "".join(str(words.value) for words in node.args if isinstance(words, ast.Constant)).strip()
        for node in nodes_in(reference.code_of(MAIN))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "input"
    ]


def _shows_a_run(questions: list[str], line: str, part: Fence | Passage) -> bool:
    """A question with its answer. A sentence may quote a question too, but goes on for longer."""
    answer = r"[\w-]" if isinstance(part, Fence) else r"[\w-]\S*(?: \S+)?\s*$"
    telling = (re.escape(question) for question in questions if len(question) > 2)
    is_answered = any(re.match(rf"[\s>-]*{question}\s*{answer}", line) for question in telling)
    return is_answered or bool(questions and re.match(_TABLE_OF_RUNS, line))
