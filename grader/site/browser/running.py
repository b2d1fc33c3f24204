"""The pupil's own runs: of the program, and of lines at the prompt."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.course.visible import clipped, visible
from grader.execution.runner import Runner
from grader.execution.workers import Workers
from grader.feedback.blocks import Block, Paragraph, Snippet, to_fields
from grader.feedback.cause import Cause, Facts
from grader.feedback.causes import exceptions, syntax
from grader.feedback.causes.diagnose import of_a_limit
from grader.feedback.drawings.pictures import drawn_in
from grader.feedback.places import in_words
from grader.hosts.browser.host import BrowserHost
from grader.judge.isolation import open_runner
from grader.script.observations import Observation
from grader.script.requests import Probe, Request, Start
from grader.script.steps import Begin, Evaluate, Seed, Step, Type
from grader.site.browser.work import Fields, Work, place_for_page
from grader.words import say

_SECONDS = 30
"""Of computing. Before that, the pupil has Stop."""
_MAX_LINE, _MAX_VALUE = 300, 10_000


class Entry(NamedTuple):
    source: str | None
    """None for a run of the program."""
    typed: Sequence[str | None]


class Sitting:
    """One worker, which has taken some steps. It raises WorkerError."""

    def __init__(self, number: int, work: Work, host: BrowserHost) -> None:
        self.work, self._number, self._host = work, number, host
        self._submission = work.submission
        self._taken: list[Step] = []
        self._is_waiting = False
        suite = work.suite._replace(limits=work.suite.limits._replace(seconds=_SECONDS))
        host.is_live = True
        try:
            self._runner: Runner = open_runner(
                suite._replace(total_seconds=None), self._submission, Workers(host=host)
            )
        finally:
            host.is_live = False

    def close(self) -> None:
        self._runner.retire()

    def leads_to(self, number: int, entries: Sequence[Entry]) -> bool:
        """Whether these go on from where it is."""
        steps = _steps(number, entries)
        return len(self._taken) < len(steps) and steps[: len(self._taken)] == self._taken

    def run(self, entries: Sequence[Entry]) -> Fields:
        """The pupil sees only the last step: any other has been on the screen before."""
        facts = self.work.facts(self._submission)
        if what := self._submission.unreadable:
            said = say(facts.language, f"unreadable.{what}")
            return ending("failed", None, list(map(Paragraph, said.split("\n"))), is_over=True)
        if problem := self._runner.syntax:
            cause, error = syntax.diagnose(problem, facts), f"{problem.kind}: {problem.message}"
            return _failed(cause, error, facts, is_over=True)
        seen = self.take(entries, (Probe("text"),), is_shown=True)
        drawn: list[Block] = list(filter(None, [drawn_in(seen, facts.language)]))
        if self._is_waiting:
            return {"asks": list(map(to_fields, drawn))}
        answer = _ended(seen, entries[-1], facts)
        answer["ending"]["blocks"] += map(to_fields, drawn)
        answer["ending"]["written"] = [{"name": name, "text": text} for name, text in seen.files]
        return answer

    def take(
        self, entries: Sequence[Entry], probes: tuple[Probe, ...], is_shown: bool
    ) -> Observation:
        """What the last step showed. The probes watch the last entry."""
        steps, seen = _steps(self._number, entries), Observation()
        watched = len(steps) - len(entries[-1].typed) - 1
        first = Start.NOTHING if entries[0].source is None else Start.DEFINITIONS
        for at, step in list(enumerate(steps))[len(self._taken) :]:
            if isinstance(step, Type) and not self._is_waiting:
                self._taken.append(step)  # This time it has ended sooner.
                continue
            start, own = Start.RESUME if at else first, probes if at >= watched else ()
            self._host.is_live, self._host.is_muted = True, not is_shown or at < len(steps) - 1
            try:
                (seen,) = self._runner.observe([step], Request(start, None, own, budgeted=0))
            finally:
                self._host.is_live = self._host.is_muted = False
            self._taken.append(step)
            is_question = seen.ran_out_of_input and not (seen.stopped or seen.raised or seen.exit)
            self._is_waiting = is_question and step != Type(None)
            if seen.stopped:
                break
        return seen


def _steps(seed: int, entries: Sequence[Entry]) -> list[Step]:
    steps: list[Step] = [Seed(seed)]
    for source, typed in entries:
        steps += [Begin() if source is None else Evaluate(source), *map(Type, typed)]
    return steps


def _ended(seen: Observation, entry: Entry, facts: Facts) -> Fields:
    if cause := of_a_limit(seen):
        return _failed(cause, "", facts, is_over=bool(seen.stopped))
    if raised := seen.raised:
        cause = exceptions.diagnose(Observation(), seen, entry.source is None, facts)
        return _failed(cause, ": ".join(filter(None, (raised.kind, raised.message))), facts)
    told = [Paragraph(visible(seen.err.rstrip().rpartition("\n")[2]))] if seen.status else []
    answer = ending("finished", None, [block for block in told if block.text])
    text = seen.probed.get("text") if entry.source is not None else None
    answer["ending"]["value"] = (
        clipped(visible(text), _MAX_VALUE) if isinstance(text, str) else None
    )
    return answer


def _failed(cause: Cause, error: str, facts: Facts, is_over: bool = False) -> Fields:
    values = {name: visible(str(value), keep="") for name, value in cause.values.items()}
    blocks: list[Block] = [*map(Paragraph, say(facts.language, cause.key, **values).split("\n"))]
    found = facts.locate(cause.place)
    lines = [
        clipped(visible(line), _MAX_LINE) for line in (found and found.text.strip(), error) if line
    ]
    if lines:
        blocks.append(Snippet(f"{in_words(found, facts.language)}:" if found else "", tuple(lines)))
    return ending("failed", place_for_page(found), blocks, is_over)


def ending(
    status: str, place: Fields | None, blocks: Sequence[Block], is_over: bool = False
) -> Fields:
    """Where it `is_over`, the worker is gone, and the entry is not to be made again."""
    ending = {"status": status, "place": place, "value": None, "written": []}
    return {"ending": {**ending, "blocks": list(map(to_fields, blocks))}, "isOver": is_over}
