"""What `grader explain` prints."""

import json
import shutil
import textwrap
from collections.abc import Sequence
from itertools import chain, zip_longest

from grader.course.visible import clipped, visible
from grader.explaining import Explanation
from grader.feedback.blocks import Paragraph, Snippet, as_text
from grader.feedback.places import in_words
from grader.feedback.result import VERSION, TraceLine
from grader.report import terminal
from grader.report.style import Style
from grader.words import say

_NARROWEST, _WIDEST = 60, 130
_DEEPEST, _NARROWEST_EFFECT = 6, 16
_WIDEST_CODE = 0.55
"""As a share of the width."""


def render(found: Explanation, language: str, style: Style) -> str:
    width = min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST)
    result, check, location, is_mendable = found
    if not check or result.not_started:
        return terminal.render(result, language, style, table=False)
    parts = [terminal.failure(check.blocks, check.status, style)]
    if check.trace:
        parts += [say(language, "explain.table"), _table(check.trace, language, style, width)]
    if location and (check.trace or is_mendable):
        key = "explain.mendable" if is_mendable else "explain.line"
        words = say(language, key, place=in_words(location, language))
        code = clipped(visible(location.text.strip()), width - 4)
        parts.append(style.paint(as_text([Snippet(words, (code,))]), "bold"))
    elif check.trace:
        parts.append(as_text([Paragraph(say(language, "explain.no-line"))]))
    return "\n\n".join(parts)


def as_json(found: Explanation, language: str) -> str:
    result, check, location, is_mendable = found
    fields = {
        "version": VERSION,
        "language": language,
        "exercise": result.exercise,
        "status": result.status,
        "check": check and check.name,
        "message": check.message if check else result.message,
        "file": location.file if location else result.file,
        "cell": location and location.cell,
        "line": location and location.line,
        "mendable": is_mendable,
        "trace": [line._asdict() for line in check.trace] if check else [],
    }
    return json.dumps(fields, indent=2)


def _table(lines: Sequence[TraceLine], language: str, style: Style, width: int) -> str:
    heads = [say(language, f"trace.head.{name}") for name in ("line", "code", "effect")]
    numbers = [line.where for line in lines]
    codes = ["  " * min(line.depth, _DEEPEST) + line.code for line in lines]
    number_width = max(map(len, (heads[0], *numbers)))
    code_width = min(max(map(len, (heads[1], *codes))), int(width * _WIDEST_CODE))
    effect_width = max(width - number_width - code_width - 2 * len(" | "), _NARROWEST_EFFECT)
    bar, rule, cross = "│─┼" if style.symbols else "|-+"
    bar = style.paint(bar, "dim")

    def row(number: str, code: str, effect: str) -> str:
        return f"{number:>{number_width}} {bar} {code:<{code_width}} {bar} {effect}".rstrip()

    ruler = cross.join(rule * size for size in (number_width + 1, code_width + 2, effect_width + 1))
    rows = [row(*heads), style.paint(ruler, "dim")]
    for line, number, code in zip(lines, numbers, codes, strict=True):
        if not line.code:
            rows.append(row("", clipped(line.note, code_width), ""))
            continue
        wrapped = (
            textwrap.wrap(effect, effect_width, subsequent_indent="  ") for effect in line.effects
        )
        cells = zip_longest([number], [clipped(code, code_width)], chain(*wrapped), fillvalue="")
        rows += [row(*parts) for parts in cells]
    return "\n".join(rows)
