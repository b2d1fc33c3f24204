"""Holds what a script showed against what it should show. Every format comes through here."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.judge.failure import Failure, Mismatch
from grader.judge.questions import question_of, readings
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Channel, Comparison, Exceptions, Exits, Expectation, Prompts
from grader.script.observations import Observation, Raised
from grader.script.steps import Call
from grader.script.texts import TextComparison, first_different_lines, same_text
from grader.script.values import difference, show
from grader.script.values.figures import is_drawing

# Where a test file spells out what a program prints, its working folder has this fixed name.
_SCRATCH, _WORKDIR = r"(?<![\w.-])(/[\w.-]+)*/grader-[0-9a-f]{16}\b", "/home/runner/workdir"


class Evidence(NamedTuple):
    """What one step is judged on."""

    seen: Observation
    carried: Sequence[Observation] = ()
    """Earlier steps whose output counts for this one."""
    files: Mapping[str, str | None] = {}
    """All that the script has written so far."""
    following: Observation | None = None

    def outputs(self, prompts: Prompts) -> list[str]:
        """The ways to read what was printed, the usual one first."""

        def text(after_prompt: str | None) -> str:
            return "".join(_output(seen, after_prompt) for seen in (*self.carried, self.seen))

        texts = [text("\n"), text("")] if prompts is Prompts.PRINTED else [text(None)]
        return [re.sub(_SCRATCH, _WORKDIR, text) if "grader-" in text else text for text in texts]

    @property
    def errors(self) -> str:
        return "".join(seen.err for seen in (*self.carried, self.seen))


Objection = Callable[[Expectation, Evidence], Failure | None]
"""Asks the oracles of an expectation."""


def examine(case: Case, reply: bytes, objection: Objection | None = None) -> Failure | None:
    expectations = case.expectations
    failure = first_failure(expectations, wire.read_reply(reply, len(expectations)), objection)
    others = (case._replace(answers=other, others=b"") for other in case.other_replies)
    if not failure or any(not examine(other, reply) for other in others):
        return None
    return failure._replace(case=case)


def first_failure(
    expectations: Sequence[Expectation],
    observed: Sequence[Observation],
    objection: Objection | None = None,
) -> Failure | None:
    steps, shown = [step for step, *_ in expectations], [shows for *_, shows in expectations]
    if observed[-1].stopped and observed[-1].stopped.from_outside:
        unknown = [Observation()] * (len(steps) - 1)
        return Failure(Mismatch.STOPPED, steps, shown, [*unknown, observed[-1]])
    carried: list[Observation] = []
    files: dict[str, str | None] = {}
    for at, (expectation, seen) in enumerate(zip(expectations, observed, strict=False)):
        files.update(seen.files)
        seen = with_only_questions(seen) if expectation.how.only_draws else seen
        evidence = Evidence(seen, carried, files, next(iter(observed[at + 1 : at + 2]), None))
        if failure := next(filter(None, _failures(expectation, evidence, objection)), None):
            printed_on_import = at and expectations[at - 1].how.imports and observed[at - 1].printed
            if printed_on_import and failure.mismatch is Mismatch.OUTPUT:
                at, failure = at - 1, failure._replace(lines=None)
            if seen.passed_over and not failure.is_fatal:  # The likelier cause.
                failure = Failure(Mismatch.RAISED)
                observed = [*observed[:at], seen._replace(raised=seen.passed_over)]
            return failure._replace(
                steps=steps[: at + 1],
                expected=shown[: at + 1],
                observed=observed[: at + 1],
                on_import=expectations[at].how.imports,
            )
        carried = [*carried, seen] if expectation.how.carries else []
    return None


def ending_failure(expectation: Expectation, seen: Observation) -> Failure | None:
    """Whether the step came to its end as it should."""
    _, how, shows = expectation
    if seen.forbidden:
        return Failure(Mismatch.FORBIDDEN)
    if seen.stopped:
        return Failure(Mismatch.STOPPED)
    is_for_oracle = how.asks_oracle(Channel.RAISED)
    raising_counts = how.exceptions is not Exceptions.IGNORED and not is_for_oracle
    if raising_counts and seen.raised and not _as_expected(seen.raised, expectation):
        return Failure(Mismatch.RAISED)
    if how.exits is Exits.AS_SHOWN and seen.exit and not shows.exit:
        return Failure(Mismatch.EXITED)
    if raising_counts and shows.raised and not seen.raised:
        return Failure(Mismatch.NOT_RAISED)
    if how.exits is Exits.AS_SHOWN and shows.exit and not seen.exit:
        return Failure(Mismatch.NOT_RAISED)
    return None


def with_only_questions(seen: Observation) -> Observation:
    """A run that has drawn may keep its window open with a last `input()`, as with `done()`."""
    asked = [
        question._replace(printed="") if question.prompt else question for question in seen.asked
    ]
    has_drawn = any(getattr(figure, "marks", None) for figure in seen.figures)
    if has_drawn and seen.ran_out_of_input and seen.raised and seen.raised.kind == "EOFError":
        asked, seen = (
            [question for question in asked if question.typed is not None],
            seen._replace(raised=None),
        )
    return seen._replace(asked=tuple(asked), out="")


def different_text(mismatch: Mismatch, expected: str, actual: str, how: TextComparison) -> Failure:
    return Failure(mismatch, lines=first_different_lines(expected, actual, how))


def _failures(
    expectation: Expectation, evidence: Evidence, objection: Objection | None
) -> Iterator[Failure | None]:
    """Channel by channel, the most basic first."""
    step, how, shows = expectation
    seen = evidence.seen
    yield ending_failure(expectation, seen)
    if how.value and not how.asks_oracle(Channel.VALUE):
        values = (shows.value, seen.value)
        wanted, given = map(_sorted_items, values) if how.any_order else values
        found = difference(wanted, given, how.value)
        yield found and Failure.of_value(found)
    if how.arguments and isinstance(step, Call):
        before = list(step.arguments)
        found = difference(shows.changed or before, seen.changed or before, how.arguments)
        yield found and Failure(Mismatch.ARGUMENTS, difference=found)
    if how.oracles:
        assert objection, "these expectations need their oracles"
        yield objection(expectation, evidence)
    if how.out and not how.asks_oracle(Channel.OUT):
        yield _output_failure(shows, evidence, how)
    if how.err and not how.asks_oracle(Channel.ERR):
        if not same_text(shows.err, evidence.errors, how.err):
            yield different_text(Mismatch.ERROR_OUTPUT, shows.err, evidence.errors, how.err)
    if how.contents and shows.figures:
        found = difference(*_figures(shows, seen), how.contents)
        yield found and Failure(Mismatch.FIGURE, difference=found)
    for name, text in shows.files:
        yield _file_failure(name, text, evidence, how)
    if how.exits is Exits.STATUS and shows.status != seen.status:
        yield Failure(Mismatch.EXIT_STATUS, lines=(str(shows.status), str(seen.status)))


def _figures(shows: Observation, seen: Observation) -> tuple[list[object], list[object]]:
    """A turtle's canvas counts where the reference has one. Without it, a program's is blank."""
    wanted, found = list(shows.figures), list(seen.figures)
    canvas = [found.pop()] if found and is_drawing(found[-1]) else []
    if is_drawing(wanted[-1]):
        found += canvas or [type(wanted[-1])()]
    return wanted, found


def _as_expected(raised: Raised, expectation: Expectation) -> bool:
    wanted, how = expectation.shows.raised, expectation.how
    if not wanted:
        return False
    # One that never got to the student's code is a missing name or parameter.
    if raised.kind == wanted.kind == "StopIteration":  # A generator's has no place.
        return True
    if not raised.place and (wanted.place or raised.kind == "NameError" != wanted.kind):
        return False
    kinds = (raised.kind, "") if how.exceptions is Exceptions.EXACT else raised.kinds
    if how.exceptions is Exceptions.CLASS or not wanted.message:
        return wanted.kind in kinds
    text = how.value.text if how.value else TextComparison()
    return wanted.kind in kinds and same_text(wanted.message, raised.message, text)


def _output(seen: Observation, after_prompt: str | None) -> str:
    """Without its prompts if `after_prompt` is None."""
    parts = (
        asked.printed
        + (asked.prompt + after_prompt if asked.prompt and after_prompt is not None else "")
        for asked in seen.asked
    )
    return "".join(parts) + seen.out


def _sorted_items(value: object) -> object:
    if isinstance(value, list | tuple) and type(value) in (list, tuple):
        return type(value)(sorted(value, key=show))
    return value


def _output_failure(shows: Observation, evidence: Evidence, how: Comparison) -> Failure | None:
    assert how.out
    if how.prompts is Prompts.DIALOGUE:
        # Without questions it cannot matter whether a program reads all of its input first.
        by_turns = any(asked.prompt for asked in shows.asked)
        pairs = readings(shows, evidence.seen, how.questions)
        failures = [_dialogue_failure(*pair, how.out, by_turns) for pair in pairs]
        return failures[0] if all(failures) else None
    outputs = evidence.outputs(how.prompts)
    if any(same_text(shows.out, text, how.out) for text in outputs):
        return None
    return different_text(Mismatch.OUTPUT, shows.out, outputs[0], how.out)


def _dialogue_failure(
    shows: Observation, seen: Observation, how: TextComparison, by_turns: bool
) -> Failure | None:
    """Where no lines differ, the program has read too many or too few."""
    if not by_turns and same_text(shows.printed, seen.printed, how):
        return None
    wanted, found = shows.turns, seen.turns
    pairs = enumerate(zip(wanted, found, strict=False))
    at = next((at for at, pair in pairs if not same_text(*pair, how)), None)
    if at is None:
        return None if len(wanted) == len(found) else Failure(Mismatch.OUTPUT)
    question, other = (turns[at].rstrip().rpartition("\n")[2] for turns in (wanted, found))
    both_ask = at < min(len(wanted), len(found)) - 1 and question_of(shows.asked[at]).strip()
    is_prompt = both_ask and not same_text(question, other, how)
    texts = (wanted[at], found[at]) if by_turns else (shows.printed, seen.printed)
    return different_text(Mismatch.PROMPT if is_prompt else Mismatch.OUTPUT, *texts, how)


def _file_failure(
    name: str, text: str | None, evidence: Evidence, how: Comparison
) -> Failure | None:
    path = name.removeprefix("./")
    if path not in evidence.files:
        return Failure(Mismatch.FILE, note=name)
    written = evidence.files[path]
    if text is None or written is None:
        return Failure(Mismatch.FILE, note=name, lines=("...", "..."))
    if how.asks_oracle(Channel.FILES) or same_text(text, written, how.files):
        return None
    if how.contents:
        from grader.judge.contents import content_difference  # Keeps `csv` off a right check.

        with contextlib.suppress(ValueError):
            found = content_difference(name, text, written, how.contents)
            return found and Failure(Mismatch.FILE, note=name, difference=found)
    return different_text(Mismatch.FILE, text, written, how.files)._replace(note=name)
