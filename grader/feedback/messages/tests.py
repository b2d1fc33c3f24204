"""What a student is shown of a failed test: its own lines, and what the assertion says."""

import ast
import textwrap
from collections.abc import Iterator

from grader.course.model import Check, in_language
from grader.course.visible import clipped, visible
from grader.course.work.submission import Location
from grader.feedback import places
from grader.feedback.blocks import Block, Captioned, Printout, Snippet
from grader.judge.failure import Failure
from grader.judge.outline import Function, Outline
from grader.judge.tests import test_of
from grader.script.observations import Place
from grader.script.texts import CUT
from grader.words import Words

_MAX_CODE, _MAX_SAID, _WIDTH = 10, 12, 72


def blocks(failure: Failure, check: Check, words: Words) -> Iterator[Block]:
    seen = failure.observed[-1]
    if seen.in_test:
        place = seen.in_test.place
        where = places.in_words(Location(place.file, None, place.line, ""), words.language)
        if seen.in_test.part:
            where += f" ({clipped(visible(seen.in_test.part, keep=''), 200)})"
        text = dict(check.request.files).get(place.file, b"").decode("utf-8", "replace")
        yield Snippet(words("evidence.test-line", place=where), _code(text, place))
    else:
        name = f"{test_of(check).file}: {in_language(check.title, words.language)}"
        yield Snippet(words("evidence.test"), (visible(name, keep=""),))
    if seen.raised:
        yield Printout(words("evidence.test-says"), _said(seen.raised.kind, seen.raised.message))


def _code(text: str, place: Place) -> tuple[str, ...]:
    """From the test's first line, as far as there is room, to the end of the failing statement."""
    around = [
        node
        for node in ast.walk(Outline(text).tree)
        if isinstance(node, ast.stmt) and node.lineno <= place.line <= (node.end_lineno or 0)
    ]
    if not around:
        return ()
    statement = around[-1]
    function = next((node for node in reversed(around) if isinstance(node, Function)), statement)
    end = min(statement.end_lineno or 0, statement.lineno + _MAX_CODE - 1)
    earlier = [
        node.lineno
        for node in ast.walk(function)
        if isinstance(node, ast.stmt) and end - _MAX_CODE < node.lineno <= statement.lineno
    ]
    lines = textwrap.dedent("\n".join(text.split("\n")[min(earlier) - 1 : end])).split("\n")
    return tuple(clipped(visible(line.expandtabs(4)), 2 * _WIDTH) for line in lines if line.strip())


def _said(kind: str, message: str) -> tuple[Captioned, ...]:
    is_plain = kind in ("AssertionError", "Failed") and message
    text = message if is_plain else ": ".join(filter(None, (kind, message)))
    lines = [clipped(visible(line), 4 * _WIDTH) for line in text.split("\n") if line.strip()]
    lines[_MAX_SAID:] = [CUT] if lines[_MAX_SAID:] else []
    return tuple(Captioned("error", "", line) for line in lines)
