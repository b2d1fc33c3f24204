"""Writes out the call in an example that names no function, as `Input: x = 1` or a table's row."""

import ast
import contextlib
import re
from collections.abc import Collection, Iterable, Iterator

from grader.course.work.project import tree_of
from grader.judge.outline import Outline

INPUT = r"[^\w\n]*(?i:(?:voorbeeld ?|example |sample )?(?:invoer|input))"
_LABELLED = rf"{INPUT} ?\d*:(.+?)((?:[\s,;→>|-]+(?i:uitvoer|output)\b.*)?)"
_JSON_WORDS = {"true": "True", "false": "False", "null": "None"}
_Functions = dict[str, list[str]]
"""Each with its parameters."""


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
    # A table of a program's rules may fit a helper by chance.
    tabled = {
        name: parameters for name, parameters in functions.items() if name in checked or not checked
    }
    head: list[str] = []
    for line in lines:
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")] if "|" in line else []
        call, rest = "", ""
        if labelled := re.fullmatch(_LABELLED, line):
            call, rest = _call(labelled[1], functions, asks), labelled[2]
        elif len(cells) == len(head) > 1:
            call, rest = _call(_row(head[:-1], cells[:-1]), tabled, asks), f" | {cells[-1]}"
        head = (head or cells) if cells else []
        yield call + rest if call else line


def plain_call(source: str) -> ast.Call | None:
    """If it is one call of a function, with plain values alone."""
    match tree_of(source.strip()).body:
        case [ast.Expr(ast.Call(ast.Name(), values, keywords) as call)]:
            with contextlib.suppress(ValueError, TypeError):
                for value in (*values, *(keyword.value for keyword in keywords)):
                    ast.literal_eval(value)
                return call
    return None


def _row(titles: list[str], cells: list[str]) -> str:
    """A table has no quotes around a word."""
    if len(titles) == 1 and re.fullmatch(INPUT, titles[0]):
        return cells[0]
    constants = {*_JSON_WORDS, *_JSON_WORDS.values()}
    values = (repr(cell) if cell.isalpha() and cell not in constants else cell for cell in cells)
    return ", ".join(f"{title}={value}" for title, value in zip(titles, values, strict=True))


def _call(arguments: str, functions: _Functions, asks: bool) -> str:
    """Of the first function that takes them, by position: a student's names may be others."""
    plain = re.sub(r"(?<=[=\[, ])(true|false|null)\b", lambda word: _JSON_WORDS[word[1]], arguments)
    if not (arguments.strip() and (call := plain_call(f"f({plain})"))):
        return ""
    named = {str(keyword.arg).lower(): keyword.value for keyword in call.keywords}
    count = len(call.args) + len(named)
    for name, parameters in functions.items() if named or not asks else ():
        rest = parameters[len(call.args) : count]
        if set(rest) == set(named) and (named or count == len(parameters)):
            values = [*call.args, *(named[parameter] for parameter in rest)]
            return f"{name}({', '.join(map(ast.unparse, values))})"
    return ""
