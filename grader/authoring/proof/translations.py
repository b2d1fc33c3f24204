"""Holds the examples of a translated statement against the original's, which are the checks."""

import ast
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from grader.authoring.proof.conclusion import Conclusion, problem
from grader.course.decoding import read_text
from grader.course.filenames import STATEMENT, translations_in
from grader.course.native.statement import read_examples
from grader.judge.outline import parse
from grader.script.texts import trimmed
from grader.words import Phrase


def differing_translations(folder: Path) -> Iterator[Conclusion]:
    """For each translation, the first example in which it differs."""
    original = _examples(folder / STATEMENT)
    for path in translations_in(folder):
        pairs = zip_longest(original, _examples(path), fillvalue=(None, None))
        for (our_line, ours), (line, theirs) in pairs:
            if ours != theirs:
                key = "extra" if not ours else "other" if theirs else "lacks"
                yield problem(path, line, Phrase(f"verify.{key}-example", line=our_line))
                break


def _examples(path: Path) -> list[tuple[int, object]]:
    """Each with its line, and without its comments, which may be translated."""
    doctests, transcripts = read_examples(read_text(path), path)
    found: list[tuple[int, object]] = [
        (
            example.line,
            (example.today, _code(example.source), trimmed(example.exception or example.want)),
        )
        for block in doctests
        for example in block
    ]
    found += [(run.line, (run.seed, run.today, trimmed(run.text))) for run in transcripts]
    return sorted(found, key=lambda example: example[0])


def _code(source: str) -> str:
    try:
        return ast.dump(parse(source))
    except SyntaxError:
        return source
