"""Asks a teacher's own check, in a worker: many of them read or run the student's code."""

from importlib import resources
from typing import NamedTuple

from grader.course.dodona.errors import UnsupportedError
from grader.course.errors import UserError
from grader.course.model import Suite
from grader.execution.runner import Runner
from grader.judge.compare import Evidence, different_text
from grader.judge.failure import Failure, Mismatch
from grader.script.expectations import Channel, Expectation, Oracle
from grader.script.requests import Request
from grader.script.steps import Call, Step, Write
from grader.script.texts import TextComparison, Whitespace, same_text
from grader.script.values import Described, ValueComparison, difference
from grader.words import Phrase

_ENTRY = "<custom check>"


class _Ruling(NamedTuple):
    accepted: bool
    words: str = ""
    expected: str = ""


class BrokenCheckError(UserError):
    """The check raised, or was stopped."""


class Oracles:
    """For the program in `student`. The worker's folder is laid out as Dodona's container is."""

    def __init__(self, suite: Suite, student: Runner) -> None:
        source = student.job.sources[student.job.entry].encode("utf-8", "replace")
        files = (
            ("judge/run", b""),
            ("submission/source", source),
            ("workdir/submission.py", source),
            *((f"resources/{name}", content) for name, content in suite.resources),
            *((f"workdir/{name}", content) for name, content in suite.files),
        )
        program = resources.files(__package__).joinpath("oracle_program.py").read_text("utf-8")
        job = suite._replace(files=files, given="").job_for({_ENTRY: program}, _ENTRY)
        self._runner = Runner(student.workers, job._replace(total_seconds=None))

    def close(self) -> None:
        self._runner.retire()

    def objection(self, expectation: Expectation, evidence: Evidence) -> Failure | None:
        """Raises BrokenCheckError, or UnsupportedError."""
        oracles = expectation.how.oracles
        failures = (self._objection(oracle, expectation, evidence) for oracle in oracles)
        return next(filter(None, failures), None)

    def _objection(
        self, oracle: Oracle, expectation: Expectation, evidence: Evidence
    ) -> Failure | None:
        seen, shows = evidence.seen, expectation.shows
        if oracle.channel is Channel.VALUE:
            if seen.value is None and shows.value is not None:
                return Failure(Mismatch.TYPE)
            if oracle.style == "specific" and isinstance(seen.value, Described):
                raise UnsupportedError("specific")
        lacks_file = any(name not in evidence.files for name, _ in shows.files)
        if oracle.channel is Channel.FILES and lacks_file:
            return None  # The comparer names the file that is missing.
        wanted, actual = _sides(oracle.channel, expectation, evidence)
        written = {name: text or "" for name, text in evidence.files.items()}
        more = evidence.following.value if oracle.repeats and evidence.following else None
        try:
            opinion = self._ask(oracle, [wanted, actual, more], written)
        except BrokenCheckError:
            # A check that copes with the expected answer was broken by the student's.
            if oracle.repeats or oracle.channel is Channel.RAISED:
                raise
            right = actual if oracle.channel is Channel.FILES else wanted
            written |= {name: text or "" for name, text in shows.files}
            self._ask(oracle, [wanted, right, None], written)
            opinion = _Ruling(accepted=False)
        if opinion.accepted:
            return None
        if oracle.channel is Channel.RAISED:
            mismatch = Mismatch.RAISED if seen.raised else Mismatch.NOT_RAISED
            return Failure(mismatch, note=opinion.words)
        return _rejection(oracle.channel, opinion, wanted, actual)

    def _ask(self, oracle: Oracle, sides: list[object], files: dict[str, str]) -> _Ruling:
        steps: list[Step] = [Write(f"workdir/{name}", text) for name, text in files.items()]
        steps.append(Call(oracle.style, [oracle.source, oracle.call, [*oracle.arguments], *sides]))
        seen = self._runner.observe(steps, Request())[-1]
        if seen.forbidden:
            action = f"{seen.forbidden.action} {seen.forbidden.subject}".strip()
            raise UnsupportedError("unconfined", action)
        match seen.value:
            case [bool(accepted), str(words), str(shown)]:
                return _Ruling(accepted, words, shown)
        if seen.raised and seen.raised.kind == "NotImplementedError":
            raise UnsupportedError("processor-part", seen.raised.message)
        ending = seen.raised and f"{seen.raised.kind}: {seen.raised.message}"
        key = "dodona.check-broke" if ending else "dodona.check-stopped"
        raise BrokenCheckError(Phrase(key, name=oracle.call[:60], error=ending))


def _sides(channel: Channel, expectation: Expectation, evidence: Evidence) -> tuple[object, object]:
    """What a check is given as expected and as actual."""
    seen, shows = evidence.seen, expectation.shows
    match channel:
        case Channel.VALUE:
            return shows.value, seen.value
        case Channel.RAISED:
            return "exception", seen.raised and [seen.raised.kinds, seen.raised.message]
        case Channel.FILES:
            # As in TESTed: the expected contents, and the paths of the actual ones.
            return [text for _, text in shows.files], [name for name, _ in shows.files]
        case Channel.OUT:
            expected, actual = shows.out, evidence.outputs(expectation.how.prompts)[0]
        case Channel.ERR:
            expected, actual = shows.err, evidence.errors
    return expected, actual.replace("\r\n", "\n")


def _rejection(channel: Channel, opinion: _Ruling, wanted: object, actual: object) -> Failure:
    """A check's own words say it best. Without any, the expected answer has to do."""
    if opinion.words or channel is Channel.FILES:
        return Failure(Mismatch.REJECTED, note=opinion.words)
    if channel is Channel.VALUE:
        found = difference(wanted, actual, ValueComparison())
        return Failure.of_value(found) if found else Failure(Mismatch.REJECTED)
    expected, lenient = opinion.expected or str(wanted), TextComparison(Whitespace.LINE_ENDS)
    if same_text(expected, str(actual), lenient):
        return Failure(Mismatch.REJECTED)
    return different_text(Mismatch.REJECTED, expected, str(actual), lenient)
