"""The ways in which a Dodona exercise may be answered: in each language, guarded or not."""

from collections.abc import Iterator
from difflib import get_close_matches

from grader.course.model import Check, Kind, Suite, Variant, cues_in
from grader.judge.outline import Outline, names_in
from grader.script import wire
from grader.script.case import Case
from grader.script.steps import MAIN_MODULE, Run


def readings(suite: Suite, source: str) -> Iterator[Suite]:
    """The likeliest first. A translation is tried only if the source has a word of it."""
    words = cues_in(source.casefold())
    as_written, *translations = suite.variants
    hits = [(_hits(variant, words), variant) for variant in translations]
    likely = [variant for count, variant in sorted(hits, key=lambda hit: -hit[0]) if count]
    may_be_guarded = "__name__" in names_in([Outline(source).tree])
    for variant in (*likely, as_written):
        checks = _checks_in(variant, suite)
        # Dodona imports the file, so that a main guard hides the program. Here both ways pass.
        if may_be_guarded and (started := tuple(map(_started, checks))) != checks:
            yield suite._replace(checks=started)
        yield suite._replace(checks=checks)


def in_readers_language(suite: Suite, source: str, language: str) -> Suite | None:
    """For a file that has no word yet of any language: the checks as its statement has them."""
    words = cues_in(source.casefold())
    if any(_hits(variant, words) for variant in suite.variants):
        return None
    variant = next((known for known in suite.variants if known.language == language), None)
    return variant and suite._replace(checks=_checks_in(variant, suite), variants=())


def _checks_in(variant: Variant, suite: Suite) -> tuple[Check, ...]:
    """The suite's checks, with the variant's own in place of their namesakes."""
    own = {check.name: check for check in variant.checks}
    return tuple(own.get(check.name, check) for check in suite.checks)


def _hits(variant: Variant, words: set[str]) -> int:
    """How many of its cues are among the words. A slip of the pen still tells the language."""
    return sum(
        cue in words or (len(cue) > 4 and bool(get_close_matches(cue, words, 1, cutoff=0.9)))
        for cue in map(str.casefold, variant.cues)
    )


def _started(check: Check) -> Check:
    """With the program run as `__main__`."""
    if check.kind is not Kind.TRANSCRIPT:
        return check
    return check._replace(cases=tuple(map(_as_main_module, check.cases)))


def _as_main_module(case: Case) -> Case:
    steps = (
        step._replace(module=MAIN_MODULE) if isinstance(step, Run) else step for step in case.steps
    )
    return case._replace(script=wire.write_script(steps))
