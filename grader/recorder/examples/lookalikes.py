"""Finds the examples of a statement that have no prompt. Each is checked, or its line is named."""

import ast
import contextlib
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from grader.course.errors import CourseError
from grader.course.model import MAIN, Check, Form, SourceFile
from grader.course.native.markdown import Fence, Passage, as_read, parts_of
from grader.course.native.statement import Example, Transcript, holds_examples
from grader.judge.outline import Outline, nodes_in
from grader.recorder.examples.unnamed import INPUT, plain_call, with_calls
from grader.recorder.reference import Reference
from grader.script import wire
from grader.script.case import Case
from grader.script.steps import Evaluate, source_of
from grader.script.values import show
from grader.words import Phrase

_Cases = list[tuple[str, Case]]
"""Each with its target."""
_CasesOf = Callable[[Sequence[Sequence[Example]], Sequence[Transcript], str], _Cases]

_LITERAL = r"""(?:-?\d(?!\d*[.)] )|['"{]|\[(?![^]\n]*\]\()|\(\d|True|False|None)"""
_ARGUMENTS = r"(?:[^()\n]|\([^()\n]*\))*\)+"
_PLAIN_ARGUMENTS = rf" ?\( ?(?:\w+ ?= ?)?(?:\d|{_LITERAL}){_ARGUMENTS}"
_VERB = r"(?:returns?|gives?|prints?|geeft|retourneert|(?:op)?lever\w+|teruggeven)\b"
_ANSWERS = (
    r" *(?:[^\w\s.,;!?()]|\t).*\w",
    rf"(?:[ ,]+[^\W\d]+){{0,4}},?[\s>=#|:~]+{_LITERAL}",
    rf"(?: \w+){{0,6}} {_VERB}",
    r"\s*\n(?: *|print\(.*\) *)#",
    r"\s*\n\W*(?:\w+ ){0,2}(?i:output|uitvoer|result\w*|geeft|gives|prints)\W*[\n:]",
    r"\s*~~~\s*\n(?:~~~(?:text|output)?\n|    \S)",
)
"""After a call: a sign such as an arrow, a value, a verb, a comment, a label, or a block."""
_CALLS = (
    rf"{_PLAIN_ARGUMENTS}(?:{'|'.join(_ANSWERS)})",
    rf"""\({_ARGUMENTS} *(?:[^\w\s]+|{_VERB}) *(?:-?\d[\d.]*|['"].*['"])\.? *$""",
)
"""After a name. Without plain arguments, only a number or a text that ends the line answers."""
_ANSWER_BELOW = r" *\n[ \t>]*\w[^(=\n]*$"
"""After a call that has its line to itself: words that are no code."""
_LONGEST = 1000
"""Characters of a call with its answer."""
_NO_CALL = r"(?<!def )(?<!if )(?<!while )"
_COMMAND = r"(?m)^(?=[$>%] ?py(?:thon3?)? \S+\.py\b.*\n[^$>%~\n])"
"""A command that runs the program, with what that shows under it."""
_INPUT = rf"(?im)^{INPUT}"
_TYPED_LINES = (
    rf"{_INPUT}[^\w\n]*\d*\W*?\n(?:~~~.*\n|(?=    \S))",
    rf"{_INPUT} *\|(?=[\w ]*(?:uitvoer|output)\W*$)",
    rf"{_INPUT}:(?= *\S+\s*\n\W*(?:uitvoer|output):)",
)
"""Under a label, in a table, or after a label. Each match ends on the line that is named."""


class _Lookalike(NamedTuple):
    line: int
    target: str
    text: str = ""
    """A call with plain values, or all of a block with a run. Empty for any other."""
    after: str = ""
    """What follows the call."""


def borne_out(
    statement: SourceFile, reference: Reference, stated: _Cases, cases_of: _CasesOf
) -> _Cases:
    """Those that plainly show the reference's answer, for a target that has `stated` examples.

    `cases_of` makes cases of doctests and transcripts, and raises CourseError for a wrong one.
    """
    known, found = _texts([case for _, case in stated]), _Cases()
    targets = {target for target, _ in stated}
    for line, target, text, after in _lookalikes(statement, reference.outline, targets):
        if not text or text in known or target not in targets:
            continue
        known.add(text)
        with contextlib.suppress(CourseError):  # Then `require_checked` names its line.
            if target == MAIN:
                found += cases_of([], [Transcript(line, text)], statement.path)
            # Examples such as `sorted(f(x))` leave a part of the answer open.
            elif any(_shows_whole(case, target) for _, case in stated):
                if want := _answer_in(after, text, target, reference):
                    found += cases_of([[Example(line, text, want, None)]], [], statement.path)
    return [pair for pair in found if not any(seen.draws for seen in pair[1].shown)]


def require_checked(
    statement: SourceFile, reference: Outline, checks: Sequence[Check]
) -> list[CourseError]:
    """Raises CourseError for an example of what has no check at all. Gives the others as notes."""
    checked, notes = {check.target for check in checks}, []
    known = _texts(
        [case for check in checks if check.form is Form.EXAMPLES for case in check.cases]
    )
    lookalikes = _lookalikes(statement, reference, checked)
    for line, target in sorted(
        {lookalike[:2] for lookalike in lookalikes if lookalike.text not in known}
    ):
        fence = "console" if target == MAIN else "pycon"
        key = "statement.only-shown" if target in checked else "statement.nothing-checks"
        notes.append(CourseError(statement.path, line, Phrase(key, target=target, fence=fence)))
        if target not in checked:
            raise notes[-1]
    return notes


def _texts(cases: Sequence[Case]) -> set[str]:
    """As a `_Lookalike` would have them."""
    calls = {_spelled(source_of(step)) for case in cases for step in case.steps}
    return (calls | {seen.screen.strip() for case in cases for seen in case.shown}) - {""}


def _spelled(source: str) -> str:
    """A plain call in Python's own spelling; else nothing."""
    return ast.unparse(call) if (call := plain_call(source)) else ""


def _shows_whole(case: Case, target: str) -> bool:
    return any(re.match(rf"(print\()?{target}\(", source_of(step)) for step in case.steps)


def _answer_in(text: str, call: str, target: str, reference: Reference) -> str | None:
    """What the reference shows for this call, if the text has that within its first few words."""
    script = wire.write_script([Evaluate(call)])
    (reply,) = reference.answers([script], reference.request(target, Form.EXAMPLES))
    (seen,) = wire.read_reply(reply)
    want = seen.printed + ("" if seen.value is None else f"{show(seen.value)}\n")
    # Prose is free with quotes, spaces and capitals.
    tokens = r"""[\s'"]*""".join(map(re.escape, re.findall(r"""\w+|[^\s'"]""", want)))
    answer = rf"(?<![\w.-]){tokens}(?!\w|[.,]\d)" if tokens else r"""(''|"")"""
    return want if want and re.match(rf"(?i)\W*?([^\W\d]+\W+?){{0,4}}?{answer}", text) else None


def _lookalikes(
    statement: SourceFile, reference: Outline, checked: Collection[str]
) -> Iterator[_Lookalike]:
    """Each call with an answer after it, and each run of the program."""
    questions = _questions(reference)
    only_shown: set[int] = set()
    for part in parts_of(statement.text, statement.path):
        if isinstance(part, Passage) or not ("unchecked" in part.words or holds_examples(part)):
            lines = dict(enumerate(map(as_read, part.text.split("\n")), part.line))
            only_shown.update(lines)
            runs = (at for at, line in lines.items() if _is_answered(questions, line, part))
            if first := next(runs, None):
                yield _Lookalike(first, MAIN, part.text.strip() if isinstance(part, Fence) else "")
    # A reader sees no backticks, but does see where a block begins and ends.
    with_tildes = re.sub(r"(?m)^[ \t]*(?:`{3,}|~{3,})", "~~~", statement.text)
    seen = map(as_read, with_tildes.split("\n"))
    text = "\n".join(with_calls(seen, reference, checked, asks=bool(questions)))
    for target, pattern in _patterns(reference, asks=bool(questions)):
        for found in re.finditer(pattern, text):
            if (line := text.count("\n", 0, found.end()) + 1) in only_shown:
                rest = text[found.end() : found.end() + _LONGEST]
                is_method = not found[0].lower().endswith(target.lower())
                yield _Lookalike(line, target, *_call_and_rest(target, "" if is_method else rest))


def _call_and_rest(name: str, text: str) -> tuple[str, ...]:
    """Of the text after a function's name. Empty unless its arguments are plain values."""
    ends = (found.end() for found in re.finditer(r"\)", text))
    calls = ((_spelled(name + text[:end]), text[end:]) for end in ends)
    return next((pair for pair in calls if pair[0]), ())


def _patterns(reference: Outline, asks: bool) -> Iterator[tuple[str, str]]:
    yield MAIN, _COMMAND
    yield from ((MAIN, pattern) for pattern in _TYPED_LINES if asks)
    for target in reference.definitions.keys() - {MAIN}:
        names = "|".join((target, *(rf"(?<=\.){name}" for name in reference.methods(target))))
        yield target, rf"(?m){_NO_CALL}\b(?i:{names})(?={'|'.join(_CALLS)})"
        yield target, rf"(?m)^[ \t>]*(?i:{names})(?={_PLAIN_ARGUMENTS}{_ANSWER_BELOW})"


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
