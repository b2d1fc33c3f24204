"""Cuts a long script from a test file down to the steps that bear on its failure."""

from grader.judge.failure import Failure
from grader.script.effects import effects_of
from grader.script.steps import Write, source_of


def narrowed(failure: Failure) -> Failure:
    """The last step, and those that share a variable, a file or the seed with it."""
    steps = failure.steps
    effects = list(map(effects_of, steps))
    variables = frozenset().union(*(effect.binds for effect in effects))
    *earlier, last = range(len(steps))
    kept, needed, seeded = [last], effects[last].reads & variables, False
    for at in reversed(earlier):
        step, effect = steps[at], effects[at]
        seeds = effect.seeds and not seeded
        writes = isinstance(step, Write) and step.name in source_of(steps[last])
        if seeds or writes or needed & (effect.reads | effect.binds):
            seeded |= seeds
            kept.append(at)
            needed = (needed - effect.binds) | (effect.reads & variables)
    return failure.with_only(kept[::-1])
