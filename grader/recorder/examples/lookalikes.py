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
_ARGUMENTS = r"(?:[^()\n]|\([^()\n]*\))*\)+"
_PLAIN_ARGUMENTS = rf" ?\( ?(?:\w+ ?= ?)?(?:\d|{_LITERAL}){_ARGUMENTS}"
_VERB = r"(?:returns?|gives?|prints?|geeft|retourneert|(?:op)?lever\w+|teruggeven)\b"
_ANSWERS = (
    r" *(?:[^\w\s.,;!?()]|\t).*\w",
    rf"(?:[ ,]+[^\W\d]+){{0,4}},?[\s>=#|:~]+{_LITERAL}",
    rf"(?: \w+){{0,6}} {_VERB}",
    r"\s*\n(?: *|print\(.*\) *)#",
    r"\s*\n\W*(?:\w+ ){0,2}(?i:output|uitvoer|result\w*|geeft|gives|prints)\W*\n",
    r"\s*~~~\s*\n(?:~~~(?:text|output)?\n|    \S)",
)
"""After a call: a sign such as an arrow, a value, a verb, a comment, a label, or a block."""
_CALLS = (
    rf"{_PLAIN_ARGUMENTS}(?:{'|'.join(_ANSWERS)})",
    rf"""\({_ARGUMENTS} *(?:[^\w\s]+|{_VERB}) *(?:-?\d[\d.]*|['"].*['"])\.? *$""",
)
"""After a name. Without plain arguments, only a number or a text that ends the line answers."""
_NO_CALL = r"(?<!def )(?<!if )(?<!while )"
_COMMAND = r"(?m)^(?=[$>%] ?py(?:thon3?)? \S+\.py\b.*\n[^$>%~\n])"
"""A command that runs the program, with what that shows under it."""
_INPUT = r"(?im)^[^\w\n]*(?:voorbeeld ?|example |sample )?(?:invoer|input)"
_TYPED_LINES = (
    rf"{_INPUT}[^\w\n]*\d*\W*?\n(?:~~~.*\n|(?=    \S))",
    rf"{_INPUT} *\|(?=[\w ]*(?:uitvoer|output)\W*$)",
    rf"{_INPUT}:(?= *\S+\s*\n\W*(?:uitvoer|output):)",
)
"""Under a label, in a table, or after a label. Each match ends on the line that is named."""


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
    """The line and target of each call with an answer after it, and of each run of the program."""
    questions = _questions(reference)
    only_shown: set[int] = set()
    for part in parts_of(statement.text, statement.path):
        if isinstance(part, Passage) or not ("unchecked" in part.words or holds_examples(part)):
            lines = dict(enumerate(map(as_read, part.text.split("\n")), part.line))
            only_shown.update(lines)
            runs = (at for at, line in lines.items() if _is_answered(questions, line, part))
            if first := next(runs, None):
                yield first, MAIN
    # A reader sees no backticks, but does see where a block begins and ends.
    with_tildes = re.sub(r"(?m)^[ \t]*(?:`{3,}|~{3,})", "~~~", statement.text)
    text = "\n".join(map(as_read, with_tildes.split("\n")))
    for target, pattern in _patterns(reference, asks=bool(questions)):
        for found in re.finditer(pattern, text):
            if (line := text.count("\n", 0, found.end()) + 1) in only_shown:
                yield line, target


def _patterns(reference: Outline, asks: bool) -> Iterator[tuple[str, str]]:
    yield MAIN, _COMMAND
    yield from ((MAIN, pattern) for pattern in _TYPED_LINES if asks)
    for target in reference.definitions.keys() - {MAIN}:
        names = "|".join((target, *(rf"(?<=\.){name}" for name in reference.methods(target))))
        yield target, rf"(?m){_NO_CALL}\b(?i:{names})(?={'|'.join(_CALLS)})"


def _questions(reference: Outline) -> list[str]:
    """What its main program asks; an empty text for each `input()` that asks nothing."""
    return [
        "".join(str(words.value) for words in node.args if isinstance(words, ast.Constant)).strip()
        for node in nodes_in(reference.code_of(MAIN))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "input"
    ]


def _is_answered(questions: list[str], line: str, part: Fence | Passage) -> bool:
    """A question with its answer. A sentence may quote a question too, but goes on for longer."""
    answer = r"[\w-]" if isinstance(part, Fence) else r"[\w-]\S*(?: \S+)?\s*$"
    telling = (re.escape(question) for question in questions if len(question) > 2)
    return any(re.match(rf"(?i)[\s>-]*{question}\s*{answer}", line) for question in telling)
