"""Regroups examples as written into examples as they are run."""

import ast
import contextlib
from collections.abc import Sequence

from grader.course.native.statement import Example
from grader.judge.outline import parse
from grader.script.effects import effects_of
from grader.script.steps import Evaluate


def joined(blocks: Sequence[Sequence[Example]]) -> list[list[Example]]:
    """Blocks are one story where a later one goes on with the variables of an earlier one."""
    stories: list[list[Example]] = []
    for block in blocks:
        _, needed = _names(block)
        start = len(stories)
        for at in reversed(range(len(stories))):
            bound, _ = _names(stories[at])
            if needed & bound:
                start, needed = at, needed - bound
        stories[start:] = [[example for story in (*stories[start:], block) for example in story]]
    return stories


def separated(example: Example) -> list[Example]:
    """`x = f(2); x` shows a value, as at Python's prompt, so its last statement stands alone."""
    with contextlib.suppress(SyntaxError):
        *first, last = parse(example.source).body or [ast.Pass()]
        silent = all(isinstance(node, ast.Assign | ast.Import | ast.ImportFrom) for node in first)
        if first and silent and isinstance(last, ast.Expr):
            preparing = [
                Example(example.line, ast.unparse(node), "", None, today=example.today)
                for node in first
            ]
            return [*preparing, example._replace(source=ast.unparse(last))]
    return [example]


def _names(examples: Sequence[Example]) -> tuple[set[str], set[str]]:
    """Those that they bind, and those that they use before that."""
    bound: set[str] = set()
    needed: set[str] = set()
    for example in examples:
        effects = effects_of(Evaluate(example.source))
        needed |= effects.reads - bound
        bound |= effects.binds
    return bound, needed
