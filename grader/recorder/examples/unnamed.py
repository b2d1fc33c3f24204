"""Writes out the call in an example that names no function, as `Input: x = 1` or a table's row."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator

from grader.judge.outline import Outline

_INPUT = r"(?i)[^\w\n]*(?:voorbeeld ?|example |sample )?(?:invoer|input)"
_LABELLED = rf"{_INPUT} ?\d*:(.+?)((?:[\s,;→>|-]+(?:uitvoer|output)\b.*)?)"
_JSON_WORDS = {"true": "True", "false": "False", "null": "None"}


def with_calls(
    lines: Iterable[str], reference: Outline, checked: Collection[str], asks: bool
) -> Iterator[str]:
    """Values that name no parameter are typed lines if the program `asks` for any."""
    # Of several that fit, one that is checked goes first; and then the last, as helpers come first.
    definitions = sorted(reference.definitions.items(), key=lambda pair: pair[0] in checked)
    functions = {
        name: [parameter.arg.lower() for parameter in node.args.args]
        for name, node in reversed(definitions)
        if isinstance(node, ast.FunctionDef)
    }
    head: list[str] = []
    for line in lines:
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")] if "|" in line else []
        arguments, rest = "", ""
        if labelled := re.fullmatch(_LABELLED, line):
            arguments, rest = labelled.groups()
        elif len(cells) == len(head) > 1 and not re.fullmatch(r"[\s|:-]*", line):
            arguments, rest = _row(head[:-1], cells[:-1]), f" | {cells[-1]}"
        head = (head or cells) if cells else []
        call = _call(arguments, functions, asks)
        yield call + rest if call else line


def call_in(source: str) -> str:
    """In Python's own spelling. Empty unless it is one call, with plain values alone."""
    try:
        call = ast.parse(source.strip(), mode="eval").body
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
            return ""
        for argument in (*call.args, *(keyword.value for keyword in call.keywords)):
            ast.literal_eval(argument)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return ""
    return ast.unparse(call)


def _row(titles: list[str], cells: list[str]) -> str:
    if len(titles) == 1 and re.fullmatch(_INPUT, titles[0]):
        return cells[0]
    values = (
        cell if call_in(f"f({cell})") else _JSON_WORDS.get(cell, repr(cell)) for cell in cells
    )
    return ", ".join(f"{title}={value}" for title, value in zip(titles, values, strict=True))


def _call(arguments: str, functions: dict[str, list[str]], asks: bool) -> str:
    """Of the first function that takes them, by position: a student's names may be others."""
    plain = re.sub(r"(?<=[=\[, ])(true|false|null)\b", lambda word: _JSON_WORDS[word[1]], arguments)
    if not (arguments and (source := call_in(f"f({plain})"))):
        return ""
    call = ast.parse(source, mode="eval").body
    assert isinstance(call, ast.Call)
    named = {str(keyword.arg).lower(): keyword.value for keyword in call.keywords}
    count = len(call.args) + len(named)
    for name, parameters in functions.items() if named or not asks else ():
        rest = parameters[len(call.args) : count]
        if set(rest) == set(named) and (named or count == len(parameters)):
            values = [*call.args, *(named[parameter] for parameter in rest)]
            return f"{name}({', '.join(map(ast.unparse, values))})"
    return ""
