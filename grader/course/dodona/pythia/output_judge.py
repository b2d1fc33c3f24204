"""The `N.in`/`N.out` output judge: blocks of input, and the text that each should give."""

import re

from grader.course.dodona.errors import UnsupportedError, invalid
from grader.course.dodona.pythia.settings import Settings
from grader.script.expectations import Channel, Comparison, Expectation, Oracle, Prompts
from grader.script.observations import Observation
from grader.script.steps import IMPORTED_MODULE, Run
from grader.script.texts import TextComparison, Whitespace

_KEYS = (
    *("python input without prompt", "block count", "input block size", "output block size"),
    *("blockwise execution", "comparison", "ignore fp rounding", "case sensitive"),
    *("line order sensitive", "field order sensitive", "field separator"),
)
_COMPARISONS = {
    "exact match": Whitespace.LINE_ENDS,
    "ignore extra whitespace": Whitespace.RUNS,
    "ignore whitespace": Whitespace.IGNORED,
}


def output_scripts(given: str, expected: str, settings: Settings) -> list[list[Expectation]]:
    settings.only(_KEYS)
    oracles = (Oracle(Channel.OUT, "lines", settings.definitions, "customEvaluate"),)
    without_prompt = settings.flag("python input without prompt", False)
    how = Comparison(
        out=_text_comparison(settings),
        prompts=Prompts.HIDDEN if without_prompt else Prompts.PRINTED,
        oracles=oracles if "customEvaluate" in settings.definitions else (),
    )
    count = settings.values.get("block count", "one")
    if count != "multi":
        # With "first line" or "ends with", the program itself reads how many blocks there are.
        if not re.fullmatch(r"one|single|1|first line|ends with.*", count):
            raise UnsupportedError("setting", f"block count: {count}")
        return [[_run(_joined(_lines(given)), how, expected)]]
    inputs = _blocks(given, settings.values.get("input block size", "first line"))
    outputs = _blocks(expected, settings.values.get("output block size", "1"), len(inputs))
    if not inputs:
        raise invalid("no-block")
    if settings.flag("blockwise execution", True) and len(inputs) == len(outputs):
        return [[_run(typed, how, shown)] for typed, shown in zip(inputs, outputs, strict=True)]
    carried = Comparison(prompts=how.prompts, carries=True)
    earlier = [_run(typed, carried, "") for typed in inputs[:-1]]
    return [[*earlier, _run(inputs[-1], how, "".join(outputs))]]


def _run(typed: str, how: Comparison, expected: str) -> Expectation:
    return Expectation(Run(typed, (), IMPORTED_MODULE), how, Observation(out=expected))


def _text_comparison(settings: Settings) -> TextComparison:
    comparison = settings.values.get("comparison", "ignore extra whitespace")
    if comparison not in _COMPARISONS:
        raise UnsupportedError("setting", f"comparison: {comparison}")
    rounding = settings.values.get("ignore fp rounding", "default").removeprefix("number")
    return TextComparison(
        _COMPARISONS[comparison],
        case=settings.flag("case sensitive", True),
        line_order=settings.flag("line order sensitive", True),
        field_order=settings.flag("field order sensitive", True),
        separator=settings.values.get("field separator") or None,
        # Where an empty line ends a block, the expected text cannot hold one.
        empty_lines=settings.values.get("output block size") != "ends with",
        number_gap=None if rounding == "default" else 10 ** float(rounding),
    )


def _blocks(text: str, size: str, wanted: int | None = None) -> list[str]:
    """Empty lines at the end make blocks only as far as `wanted` asks for them."""
    lines, blocks = _lines(text), []
    if size.startswith("ends with"):
        blocks = _marked_blocks(lines, size.removeprefix("ends with").strip())
    elif size == "first line":
        while any(map(str.strip, lines)):
            length = int(lines[0]) + 1
            blocks, lines = [*blocks, lines[:length]], lines[length:]
    elif size.isdecimal() and int(size):
        blocks = [lines[at : at + int(size)] for at in range(0, len(lines), int(size))]
    else:
        raise UnsupportedError("block-size", size)
    while len(blocks) > (wanted or 1) and not any(map(str.strip, blocks[-1])):
        blocks.pop()
    return list(map(_joined, blocks))


def _marked_blocks(lines: list[str], marker: str) -> list[list[str]]:
    """If the last block has the marker too, markers are part of the blocks."""
    while marker and lines and not lines[-1].strip():
        lines = lines[:-1]
    kept = bool(lines) and lines[-1].strip() == marker
    blocks: list[list[str]] = [[]]
    for line in lines:
        if line.strip() != marker or kept:
            blocks[-1].append(line)
        if line.strip() == marker:
            blocks.append([])
    return blocks[:-1] if kept else blocks


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _joined(lines: list[str]) -> str:
    return "".join(line + "\n" for line in lines)
