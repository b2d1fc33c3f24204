"""What an author is told about the inputs that were inferred for one target."""

import ast
import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from grader.course.errors import CourseError
from grader.course.visible import clipped
from grader.judge.outline import Definition, place_of
from grader.recorder.reference import Reference
from grader.script.case import Case
from grader.script.observations import Place
from grader.script.steps import Run, Seed, source_of

_WIDTH = 82
_SAMPLES = 3
_MOST_UNREACHED = 5
ADVICE = (
    "To widen an assumption, add an example that breaks it. Or, in checks.py:",
    '  exercise.assume("f", drop="n is positive")   or   exercise.assume("f", lambda n: n > 1)',
)


class Account(NamedTuple):
    target: str
    cases: Sequence[Case] = ()
    assumed: Sequence[str] = ()
    dropped: Sequence[str] = ()
    """By the author, or by a calibration."""
    compared: Sequence[str] = ()
    """Empty where that is the answer itself."""
    warnings: Sequence[str] = ()
    """Where the examples leave in doubt what counts."""
    unreached: Sequence[str] = ()
    obstacle: str = ""
    """Why nothing is inferred."""
    falls_back: bool = False
    """Whether a declared check goes on without the examples."""

    @property
    def headline(self) -> str:
        if self.obstacle:
            verb = "inferred" if self.falls_back else "drawn"
            return f"{self.target}: no inputs are {verb}, since {self.obstacle}"
        count = f"{len(self.cases)} input{'s are' if len(self.cases) > 1 else ' is'}"
        return f"{self.target}: {count} drawn, inferred from its examples"

    @property
    def details(self) -> list[str]:
        if self.obstacle:
            return []
        middles = ((2 * at + 1) * len(self.cases) // (2 * _SAMPLES) for at in range(_SAMPLES))
        samples = dict.fromkeys(described(self.cases[at]) for at in middles)
        return [
            *_labelled("assumed", _filled(_joined(self.assumed) or ["nothing but the types"])),
            *_labelled("dropped", _filled(self.dropped)),
            *_labelled("compared", self.compared),
            *_labelled("such as", list(samples)),
            *_labelled("unreached", self.unreached),
        ]


def described(case: Case) -> str:
    """Its input, on one line."""
    parts = []
    for step in case.steps:
        if isinstance(step, Run):
            if step.arguments:
                parts.append(f"the arguments {' '.join(step.arguments)}")
            if step.typed:
                parts.append(f"typing {', '.join(map(repr, step.typed.splitlines()))}")
        else:
            parts.append(f"seed {step.number}" if isinstance(step, Seed) else source_of(step))
    return clipped("; ".join(parts).replace("\n", " "), 160)


def unreached_lines(target: str, reached: Collection[Place], reference: Reference) -> list[str]:
    """The first line of each piece of the target's code that did not run."""
    lines = []
    for place in sorted(_unreached(reference.outline.code_of(target), reached)):
        found, at = reference.submission.locate(place), reference.error_at(place, "")
        assert found
        where = str(CourseError(at.path.name, at.line, at.problem)).rstrip(": ")
        lines.append(f"{where}: {clipped(found.text.strip(), 70)}")
    more = len(lines) - _MOST_UNREACHED
    return [*lines[:_MOST_UNREACHED], f"and {more} more"] if more > 0 else lines


def _unreached(code: Sequence[ast.stmt], reached: Collection[Place]) -> Iterator[Place]:
    for node in code:
        place = place_of(node)
        is_silent = isinstance(node, ast.Global | ast.Nonlocal | ast.Pass) or (
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        )
        if isinstance(node, ast.ClassDef):
            for member in (one for one in node.body if isinstance(one, Definition)):
                yield from _unreached([member], reached)
        elif isinstance(node, Definition):
            yield from _unreached(node.body, reached)
        elif place and not is_silent:
            own = range(node.lineno, (node.end_lineno or 0) + 1)
            if not any(Place(line, place.file) in reached for line in own):
                yield place
                return
            branches = (*getattr(node, "handlers", ()), *getattr(node, "cases", ()))
            blocks = [getattr(node, field, []) for field in ("body", "orelse", "finalbody")]
            for block in (*blocks, *(one.body for one in branches)):
                yield from _unreached(block, reached)


def _joined(assumptions: Sequence[str]) -> list[str]:
    """One sentence for each subject."""
    said: dict[str, list[str]] = {}
    for words in assumptions:
        verb = re.search(r" (is|has|lies|equals|occurs|stays) ", words)
        if verb and verb.start():
            said.setdefault(words[: verb.start()], []).append(words[verb.start() + 1 :])
        else:
            said.setdefault(words, [])
    return [f"{subject} {_listed(phrases)}".rstrip() for subject, phrases in said.items()]


def _listed(phrases: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(phrases[:-1]), *phrases[-1:])))


def _filled(sentences: Sequence[str]) -> list[str]:
    """A long one is broken only between assumptions, so that each can be copied."""
    unbroken = (re.sub(r"(?<!,) (?!and )", "\0", one) for one in sentences)
    wrapper = textwrap.TextWrapper(
        _WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
    return [line.replace("\0", " ") for one in unbroken for line in wrapper.wrap(one)]


def _labelled(label: str, lines: Sequence[str]) -> list[str]:
    return [f"{'' if at else label + ':':<11}{line}" for at, line in enumerate(lines)]
