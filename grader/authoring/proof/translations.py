"""Holds the examples of a translated statement against the original's, which are the checks."""

import ast
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from grader.authoring.proof.conclusion import Conclusion, problem
from grader.course.decoding import read_text
from grader.course.filenames import STATEMENT
from grader.course.native.statement import read_examples
from grader.judge.outline import parse
from grader.script.texts import trimmed


class _Example(NamedTuple):
    line: int
    meaning: object
    """Without its comments, which may be translated."""


def translations(folder: Path) -> list[Path]:
    return sorted(folder.glob("README.*.md"))


def differing_translations(folder: Path) -> Iterator[Conclusion]:
    """For each translation, the first example in which it differs."""
    original = _examples(folder / STATEMENT)
    for path in translations(folder):
        pairs = zip_longest(original, _examples(path))
        differences = (_difference(path, ours, theirs) for ours, theirs in pairs)
        if first := next(filter(None, differences), None):
            yield first


def _difference(path: Path, ours: _Example | None, theirs: _Example | None) -> Conclusion | None:
    if ours and not theirs:
        return problem(path, None, f"lacks the example on line {ours.line} of {STATEMENT}")
    if theirs and not ours:
        return problem(path, theirs.line, f"this example is not in {STATEMENT}")
    if ours and theirs and ours.meaning != theirs.meaning:
        text = f"this example differs from the one on line {ours.line} of {STATEMENT}"
        return problem(path, theirs.line, text)
    return None


def _examples(path: Path) -> list[_Example]:
    doctests, transcripts = read_examples(read_text(path), path)
    found = [
        _Example(one.line, (_code(one.source), trimmed(one.exception or one.want)))
        for block in doctests
        for one in block
    ]
    found += [_Example(one.line, (one.seed, trimmed(one.text))) for one in transcripts]
    return sorted(found, key=lambda example: example.line)


def _code(source: str) -> str:
    try:
        return ast.dump(parse(source))
    except SyntaxError:
        return source
