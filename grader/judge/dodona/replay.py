"""Replays a check whose steps each carry their own rule."""

import re
from collections.abc import Sequence
from contextlib import closing

from grader.course.dodona.rules import Oracle, Rule, TextRule, UnsupportedError, Whitespace
from grader.course.model import Check, Comparison, Suite
from grader.judge.compare import GAPS, Failure, Mismatch
from grader.judge.dodona.oracles import BrokenCheckError, Opinion, Oracles
from grader.judge.dodona.texts import first_different_lines, same_text
from grader.judge.observation import UNPLACED, Observation, Step, read_frame
from grader.judge.runner import Mode, Runner
from grader.judge.values import gap
from grader.worker import wire

# A program that prints its folder is expected to print the one that it has on Dodona.
_SCRATCH, _WORKDIR = (
    re.compile(r"(?<![\w.-])(/[\w.-]+)*/grader-[0-9a-f]{16}"),
    "/home/runner/workdir",
)


def replay(suite: Suite, check: Check, runner: Runner, source: str) -> Failure | None:
    frames = [case.script for case in check.cases]
    imports_itself = b'["run",' in frames[0]
    replies = runner.run(frames, Mode.PLAIN if imports_itself else Mode.LOAD)
    with closing(Oracles(suite, source, runner.workers)) as oracles:
        for case, reply in zip(check.cases, replies, strict=True):
            steps, expected = wire.loads(case.script), read_frame(case.expected)
            observed = read_frame(reply, len(steps))
            if observed[-1].stopped and observed[-1].stopped.reason in UNPLACED:
                failure = Failure(Mismatch.STOPPED, steps[-1:], expected[-1:], observed[-1:])
            elif found := _Script(oracles, observed).first_failure(steps, expected, case.rules):
                failure = found
            else:
                continue
            runner.retire()
            return failure
    return None


class _Script:
    def __init__(self, oracles: Oracles, observed: Sequence[Observation]) -> None:
        self._oracles, self._observed = oracles, observed
        self._printed: list[Observation] = []
        self._files: dict[str, str] = {}

    def first_failure(
        self, steps: Sequence[Step], expected: Sequence[Observation], rules: Sequence[Rule]
    ) -> Failure | None:
        for at, seen in enumerate(self._observed):
            self._printed.append(seen)
            self._files.update(seen.files)
            failure = self._ending(steps[at], expected[at], seen, rules[at], at == len(steps) - 1)
            if failure := failure or self._channels(at, expected[at], rules[at]):
                return self._located(failure, at, steps, expected, rules)
            if not rules[at].carries:
                self._printed = []
        return None

    def _located(
        self,
        failure: Failure,
        at: int,
        steps: Sequence[Step],
        expected: Sequence[Observation],
        rules: Sequence[Rule],
    ) -> Failure:
        stray = at and rules[at - 1].imports and self._observed[at - 1].printed
        if stray and failure.mismatch is Mismatch.OUTPUT:
            at, failure = at - 1, failure._replace(lines=None)
        kept = _relevant(steps[: at + 1])
        return failure._replace(
            steps=[steps[one] for one in kept],
            expected=[expected[one] for one in kept],
            observed=[self._observed[one] for one in kept],
            on_import=rules[at].imports,
        )

    def _ending(
        self, step: Step, expected: Observation, seen: Observation, rule: Rule, last: bool
    ) -> Failure | None:
        if seen.forbidden:
            return Failure(Mismatch.FORBIDDEN)
        if seen.stopped:
            return Failure(Mismatch.STOPPED)
        asked = any(oracle.channel == "raised" for oracle in rule.oracles)
        if rule.exception and not asked:
            if seen.raised and not _raised_as_expected(expected, seen):
                return Failure(Mismatch.RAISED)
            if expected.raised and not seen.raised:
                return Failure(Mismatch.NOT_RAISED)
        status = seen.exit[0] if seen.exit else 0
        if rule.exit_code is not None:
            wrong = status % 256 != rule.exit_code % 256
            return (
                Failure(Mismatch.EXIT_STATUS, lines=(str(rule.exit_code), str(status)))
                if wrong
                else None
            )
        may_exit = step[0] == "run" and (last or rule.carries) and not rule.imports
        return Failure(Mismatch.EXITED) if seen.exit and not may_exit else None

    def _channels(self, at: int, expected: Observation, rule: Rule) -> Failure | None:
        seen = self._observed[at]
        outputs = _outputs(self._printed, rule.prompts)
        errors = "".join(one.err for one in self._printed)
        asked = {oracle.channel for oracle in rule.oracles}
        if rule.value and "value" not in asked:
            if found := gap(expected.value, seen.value, rule.value):
                return Failure(GAPS[found])
        for oracle in rule.oracles:
            if failure := self._ask(oracle, at, expected, outputs[0], errors):
                return failure
        if rule.out and "out" not in asked:
            if not any(same_text(expected.out, text, rule.out) for text in outputs):
                return _different(Mismatch.OUTPUT, expected.out, outputs[0], rule.out)
        if rule.err and "err" not in asked and not same_text(expected.err, errors, rule.err):
            return _different(Mismatch.ERROR_OUTPUT, expected.err, errors, rule.err)
        for name, text in expected.files:
            written = self._files.get(name.removeprefix("./"))
            if written is None:
                return Failure(Mismatch.FILE, note=name)
            if "file" not in asked and not same_text(text, written, rule.file):
                return _different(Mismatch.FILE, text, written, rule.file)._replace(note=name)
        return None

    def _ask(
        self, oracle: Oracle, at: int, expected: Observation, out: str, err: str
    ) -> Failure | None:
        seen = self._observed[at]
        questions: list[tuple[Mismatch, object, object]] = []
        if oracle.channel == "value":
            if seen.value is None and expected.value is not None:
                return Failure(Mismatch.TYPE)
            if oracle.style == "specific" and isinstance(seen.value, wire.Opaque):
                raise UnsupportedError("a language-specific check on an object")
            questions = [(Mismatch.VALUE, expected.value, seen.value)]
        elif oracle.channel == "raised":
            mismatch = Mismatch.RAISED if seen.raised else Mismatch.NOT_RAISED
            questions = [(mismatch, "exception", seen.raised and list(seen.raised[:2]))]
        elif oracle.channel == "file":
            texts = [
                (text, self._files[name]) for name, text in expected.files if name in self._files
            ]
            questions = [(Mismatch.REJECTED, *pair) for pair in texts]
        else:
            pair = (expected.out, out) if oracle.channel == "out" else (expected.err, err)
            questions = [(Mismatch.REJECTED, *pair)]
        later = self._observed[at + 1 : at + 2] if oracle.repeats else ()
        for mismatch, wanted, actual in questions:
            more = later[0].value if later else None
            try:
                opinion = self._oracles.ask(oracle, wanted, actual, more, self._files)
            except BrokenCheckError:
                # A check that copes with the expected answer was broken by the student's.
                if oracle.repeats or oracle.channel == "raised":
                    raise
                self._oracles.ask(oracle, wanted, wanted, None, self._files)
                opinion = Opinion(accepted=False)
            if not opinion.accepted:
                return _rejection(mismatch, opinion, wanted, actual)
        return None


def _rejection(mismatch: Mismatch, opinion: Opinion, wanted: object, actual: object) -> Failure:
    """A check's own words say it best. Without any, the expected answer has to do."""
    if mismatch in (Mismatch.RAISED, Mismatch.NOT_RAISED):
        return Failure(mismatch, note=opinion.words)
    if opinion.words:
        return Failure(Mismatch.REJECTED, note=opinion.words)
    if mismatch is Mismatch.VALUE:
        return Failure(GAPS.get(gap(wanted, actual, Comparison()), Mismatch.REJECTED))
    expected, lenient = opinion.expected or str(wanted), TextRule(Whitespace.LINE_ENDS)
    if same_text(expected, str(actual), lenient):
        return Failure(Mismatch.REJECTED)
    return _different(Mismatch.REJECTED, expected, str(actual), lenient)


def _raised_as_expected(expected: Observation, seen: Observation) -> bool:
    # An error without a line of the student's is a missing name, not the exception asked for.
    if not expected.raised or not seen.raised:
        return False
    (kind, *_), message, _ = expected.raised
    if seen.raised.line is None and seen.raised.kinds[0] == "NameError":
        return False
    return kind in ("", seen.raised.kinds[0]) and message in ("", seen.raised.message)


def _outputs(steps: Sequence[Observation], prompts: bool) -> list[str]:
    """Where prompts count, expected files have them with or without a newline after."""

    def text(end: str | None) -> str:
        return "".join(
            "".join(
                one.printed + (one.prompt + end if one.prompt and end is not None else "")
                for one in seen.asked
            )
            + seen.out
            for seen in steps
        )

    texts = [text("\n"), text("")] if prompts else [text(None)]
    return [_SCRATCH.sub(_WORKDIR, one) if "grader-" in one else one for one in texts]


def _different(mismatch: Mismatch, expected: str, actual: str, rule: TextRule) -> Failure:
    return Failure(mismatch, lines=first_different_lines(expected, actual, rule))


def _relevant(steps: Sequence[Step]) -> list[int]:
    """Of a long script, the last step and those that share a variable or the seed with it."""
    *earlier, last = range(len(steps))
    code = {at: str(step[1]) for at, step in enumerate(steps) if step[0] in ("eval", "exec")}
    binding = r"(?m)^(?:import |def |class |from \S+ import )?(\w+)(?: *[-+*/|&]?=(?!=)|\(.*:$|$)"
    variables = {name for text in code.values() for name in re.findall(binding, text)}

    def used(at: int) -> set[str]:
        return variables.intersection(re.findall(r"\w+", code.get(at, "")))

    kept, needed, seeded = [last], used(last), False
    for at in reversed(earlier):
        seeds = "seed(" in code.get(at, "") and not seeded
        writes = steps[at][0] == "write" and steps[at][1] in str(steps[last][1])
        if seeds or writes or used(at) & needed:
            seeded |= seeds
            kept.append(at)
            fresh = re.match(r"(\w+) *=(?!=)(.*)", code.get(at, ""), re.DOTALL)
            needed |= used(at)
            if fresh and fresh[1] not in re.findall(r"\w+", fresh[2]):
                needed.discard(fresh[1])
    return kept[::-1]
