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
from grader.words import Phrase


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
        return problem(path, None, Phrase("verify.lacks-example", line=ours.line))
    if theirs and not ours:
        return problem(path, theirs.line, Phrase("verify.extra-example"))
    if ours and theirs and ours.meaning != theirs.meaning:
        text = Phrase("verify.other-example", line=ours.line)
        return problem(path, theirs.line, text)
    return None


def _examples(path: Path) -> list[_Example]:
    doctests, transcripts = read_examples(read_text(path), path)
    found = [
        _Example(
            example.line,
            (example.today, _code(example.source), trimmed(example.exception or example.want)),
        )
        for block in doctests
        for example in block
    ]
    found += [_Example(run.line, (run.seed, run.today, trimmed(run.text))) for run in transcripts]
    return sorted(found, key=lambda example: example.line)


def _code(source: str) -> str:
    try:
        return ast.dump(parse(source))
    except SyntaxError:
        return source
