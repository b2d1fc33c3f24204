"""The pupil's own runs: of the program, and of lines at the prompt."""

from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from grader.course.visible import clipped, visible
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
from grader.site.browser.work import PageData, PupilsWork, place_for_page
from grader.words import say

_SECONDS = 30
"""Of computing. Before that, the pupil has Stop."""
_MAX_LINE, _MAX_VALUE = 300, 10_000
_VALUE = Probe("text")


class PromptEntry(NamedTuple):
    source: str | None
    """None for a run of the program."""
    typed: Sequence[str | None]


class RunEnd(NamedTuple):
    """As in `web/engine/contract.ts`."""

    status: str
    blocks: Sequence[Block] = ()
    place: PageData | None = None
    value: str | None = None
    written: Sequence[tuple[str, str | None]] = ()

    def for_page(self, is_over: bool) -> PageData:
        """Where it `is_over`, the worker is gone, and the entry is not to be made again."""
        blocks = list(map(to_fields, self.blocks))
        written = [{"name": name, "text": text} for name, text in self.written]
        return {
            "ending": {**self._asdict(), "blocks": blocks, "written": written},
            "isOver": is_over,
        }


class Sitting:
    """One worker, which has taken some steps. It raises WorkerError."""

    def __init__(self, seed: int, work: PupilsWork, host: BrowserHost) -> None:
        self.work, self._seed, self._host = work, seed, host
        self._submission = work.submission
        self._taken: list[Step] = []
        self._is_waiting = False
        limits = work.suite.limits._replace(seconds=_SECONDS)
        suite = work.suite._replace(limits=limits, total_seconds=None)
        with host.live(is_muted=True):
            self._runner = open_runner(suite, self._submission, Workers(host=host))

    def close(self) -> None:
        self._runner.retire()

    def leads_to(self, seed: int, entries: Sequence[PromptEntry]) -> bool:
        """Whether these go on from where it is."""
        steps = _steps(seed, entries)
        return len(self._taken) < len(steps) and steps[: len(self._taken)] == self._taken

    def run(self, entries: Sequence[PromptEntry]) -> PageData:
        """The pupil sees only the last step: any other has been on the screen before."""
        facts = self.work.facts(self._submission)
        if what := self._submission.unreadable:
            said = say(facts.language, f"unreadable.{what}").split("\n")
            return RunEnd("failed", list(map(Paragraph, said))).for_page(is_over=True)
        if problem := self._runner.syntax:
            cause, error = syntax.diagnose(problem, facts), f"{problem.kind}: {problem.message}"
            return _failed(cause, error, facts).for_page(is_over=True)
        seen = self.take(entries, _VALUE, is_shown=True)
        if self._is_waiting and facts.outline.imports("turtle"):
            seen = unseen_run(self._seed, self.work, self._host, entries, _VALUE)
        drawn = list(filter(None, [drawn_in(seen, facts.language)]))
        if self._is_waiting:
            return {"asks": list(map(to_fields, drawn))}
        ending = _ended(seen, entries[-1], facts)
        ending = ending._replace(blocks=[*ending.blocks, *drawn], written=seen.files)
        return ending.for_page(is_over=bool(seen.stopped))

    def take(self, entries: Sequence[PromptEntry], probe: Probe, is_shown: bool) -> Observation:
        """What the last step showed. The probe watches the last entry."""
        steps, seen = _steps(self._seed, entries), Observation()
        watched = len(steps) - len(entries[-1].typed) - 1
        first = Start.NOTHING if entries[0].source is None else Start.DEFINITIONS
        for at, step in list(enumerate(steps))[len(self._taken) :]:
            self._taken.append(step)
            if isinstance(step, Type) and not self._is_waiting:
                continue  # This time it has ended sooner.
            probes = (probe,) if at >= watched else ()
            request = Request(Start.RESUME if at else first, None, probes, budgeted=0)
            with self._host.live(is_muted=not is_shown or at < len(steps) - 1):
                (seen,) = self._runner.observe([step], request)
            self._is_waiting = seen.ran_out_of_input and not seen.stopped and step != Type(None)
            if seen.stopped:
                break
        return seen


def unseen_run(
    seed: int, work: PupilsWork, host: BrowserHost, entries: Sequence[PromptEntry], probe: Probe
) -> Observation:
    """What a run has done so far. Where it would ask, it finds the end of its input."""
    *earlier, (source, typed) = entries
    with closing(Sitting(seed, work, host)) as sitting:
        return sitting.take([*earlier, PromptEntry(source, [*typed, None])], probe, is_shown=False)


def _steps(seed: int, entries: Sequence[PromptEntry]) -> list[Step]:
    steps: list[Step] = [Seed(seed)]
    for source, typed in entries:
        steps += [Begin() if source is None else Evaluate(source), *map(Type, typed)]
    return steps


def _ended(seen: Observation, entry: PromptEntry, facts: Facts) -> RunEnd:
    if cause := of_a_limit(seen):
        return _failed(cause, "", facts)
    if raised := seen.raised:
        cause = exceptions.diagnose(Observation(), seen, entry.source is None, facts)
        return _failed(cause, ": ".join(filter(None, (raised.kind, raised.message))), facts)
    # What `exit` is given is not printed, but added to the errors.
    parting = seen.err.rstrip().rpartition("\n")[2] if seen.status == 1 else ""
    text = None if entry.source is None else seen.probed.get(_VALUE.name)
    value = clipped(visible(text), _MAX_VALUE) if isinstance(text, str) else None
    return RunEnd("finished", [Paragraph(visible(parting))] if parting else [], value=value)


def _failed(cause: Cause, error: str, facts: Facts) -> RunEnd:
    values = {name: visible(str(value), keep="") for name, value in cause.values.items()}
    blocks: list[Block] = [*map(Paragraph, say(facts.language, cause.key, **values).split("\n"))]
    found = facts.locate(cause.place)
    texts = (found and found.text.strip(), error)
    if lines := tuple(clipped(visible(text, keep=""), _MAX_LINE) for text in texts if text):
        blocks.append(Snippet(f"{in_words(found, facts.language)}:" if found else "", lines))
    return RunEnd("failed", blocks, place_for_page(found))
