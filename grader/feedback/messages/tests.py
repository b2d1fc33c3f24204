"""What a student is shown of a failed test: its own lines, and what the assertion says."""

import ast
import textwrap

from grader.course.model import Check, in_language
from grader.course.visible import clipped, visible
from grader.course.work.submission import Location
from grader.feedback import places
from grader.feedback.messages.block import Block
from grader.judge.failure import Failure
from grader.judge.outline import Function, Outline
from grader.judge.tests import test_of
from grader.script.observations import Place
from grader.words import say

_MAX_CODE, _MAX_SAID, _WIDTH = 10, 12, 72


def blocks(failure: Failure, check: Check, language: str) -> list[Block]:
    seen = failure.observed[-1]
    if seen.in_test:
        place = seen.in_test.place
        where = places.in_words(Location(place.file, None, place.line, ""), language)
        if seen.in_test.part:
            where += f" ({clipped(visible(seen.in_test.part, keep=''), 200)})"
        text = dict(check.request.files).get(place.file, b"").decode("utf-8", "replace")
        found = [Block(say(language, "evidence.test-line", place=where), _code(text, place))]
    else:
        name = visible(f"{test_of(check).file}: {in_language(check.title, language)}", keep="")
        found = [Block(say(language, "evidence.test"), [name])]
    if seen.raised and (said := _said(seen.raised.kind, seen.raised.message)):
        found.append(Block(say(language, "evidence.test-says"), said))
    return found


def _code(text: str, place: Place) -> list[str]:
    """From the test's first line, as far as there is room, to the end of the failing statement."""
    around = [
        node
        for node in ast.walk(Outline(text).tree)
        if isinstance(node, ast.stmt) and node.lineno <= place.line <= (node.end_lineno or 0)
    ]
    if not around:
        return []
    statement = around[-1]
    function = next((one for one in reversed(around) if isinstance(one, Function)), statement)
    end = min(statement.end_lineno or 0, statement.lineno + _MAX_CODE - 1)
    earlier = [
        node.lineno
        for node in ast.walk(function)
        if isinstance(node, ast.stmt) and end - _MAX_CODE < node.lineno <= statement.lineno
    ]
    lines = textwrap.dedent("\n".join(text.split("\n")[min(earlier) - 1 : end])).split("\n")
    return [clipped(visible(line.expandtabs(4)), 2 * _WIDTH) for line in lines if line.strip()]


def _said(kind: str, message: str) -> list[str]:
    is_plain = kind in ("AssertionError", "Failed") and message
    text = message if is_plain else ": ".join(filter(None, (kind, message)))
    lines = [
        part
        for line in text.split("\n")
        for part in textwrap.wrap(clipped(visible(line), 4 * _WIDTH), _WIDTH)
    ]
    return [*lines[:_MAX_SAID], "..."] if len(lines) > _MAX_SAID else lines
