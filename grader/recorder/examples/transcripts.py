"""Makes a case of a transcript. The reference shows which parts of it were typed."""

import re
import shlex
from collections.abc import Sequence
from itertools import zip_longest

from grader.course.errors import CourseError
from grader.course.model import MAIN, Form
from grader.course.native.statement import Transcript
from grader.recorder import chances
from grader.recorder.reference import Reference
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.observations import Observation
from grader.script.steps import Seed, Step, Today, run_with
from grader.script.texts import same_text, trimmed
from grader.words import Phrase
from grader.words.days import day_in_words

_AS_TEXT = Standard().text


def transcript_case(transcript: Transcript, path: str, reference: Reference) -> Case:
    """A first line such as `$ python sum.py 3 4` gives the program's arguments."""
    try:
        return _Follower(transcript, path, reference, shows_prompts=True).case()
    except CourseError as error:
        try:
            return _Follower(transcript, path, reference, shows_prompts=False).case()
        except CourseError:
            raise error from None


class _Follower:
    """Each run gets one question further, whose answer the transcript has."""

    def __init__(
        self, transcript: Transcript, path: str, reference: Reference, shows_prompts: bool
    ) -> None:
        self._path, self._reference, self._shows_prompts = path, reference, shows_prompts
        self._request = reference.request(MAIN, Form.EXAMPLES)
        self._lines, self._first = list(map(trimmed, transcript.text.split("\n"))), transcript.line
        self._opening: list[Step] = [] if transcript.seed is None else [Seed(transcript.seed)]
        self._day = [Today(transcript.today)] if transcript.today else []
        self._arguments: list[str] = []
        if self._lines[0].startswith("$ "):
            self._arguments = _arguments(self._lines.pop(0), path, self._first)
            self._first += 1
        self._varying: list[list[str]] = []
        """Where the run is left to chance: for each line, what it was under each seed."""

    def case(self) -> Case:
        typed: list[str] = []
        while True:
            steps = [
                *self._opening,
                *self._day,
                run_with(typed)._replace(arguments=self._arguments),
            ]
            runs = self._runs(steps)
            whole = next((shown for shown in runs if self._is_whole(steps, shown)), None)
            answers = (self._next_typed(observed[-1]) for observed in runs)
            if (
                whole
                or (line := next((answer for answer in answers if answer is not None), None))
                is None
            ):
                break
            typed.append(line)
        self._reference.require_moment(steps, self._request, self._path, self._first)
        if not whole:
            raise self._fault(steps, runs[0])
        self._reference.refuse_ending(steps, whole)
        return Case.recorded(steps, whole, Standard())

    def _runs(self, steps: list[Step]) -> list[tuple[Observation, ...]]:
        runs = [self._reference.runner.observe(steps, self._request)]
        is_random = runs[0][-1].draws and not (self._opening or self._reference.shows_seed)
        if is_random:
            runs = chances.runs_of(steps, self._request, self._reference)
        if not self._shows_prompts:
            runs = [(*earlier, _without_prompts(seen)) for *earlier, seen in runs]
        if is_random:
            screens = (trimmed(_until_input_ran_out(seen)).split("\n") for *_, seen in runs)
            self._varying = [list(filter(None, lines)) for lines in zip_longest(*screens)]
            runs.sort(key=lambda observed: -_lines_in_common(observed[-1], self._lines))
        return runs

    def _is_whole(self, steps: list[Step], observed: Sequence[Observation]) -> bool:
        seen = observed[-1]
        if seen.raised or seen.stopped:
            return False
        shown, case = trimmed(seen.screen), Case.recorded(steps, observed, Standard())
        return self._difference(self._lines, shown.split("\n")) is None or (
            self._reference.only_reorders("\n".join(self._lines), shown, case, self._request)
        )

    def _next_typed(self, seen: Observation) -> str | None:
        *shown, prompt = _until_input_ran_out(seen).split("\n")
        at = len(shown)
        if not seen.ran_out_of_input or self._difference(self._lines[:at], shown) is not None:
            return None
        asking = re.escape(prompt)
        asking = re.sub(r"\d+", r"\\d+", asking) if self._varying else asking
        found = re.match(asking, self._lines[at] + " ") if at < len(self._lines) else None
        return self._lines[at][found.end() :] if found else None

    def _difference(self, written: Sequence[str], shown: Sequence[str]) -> int | None:
        """The first line that the run does not show, and that chance cannot explain."""
        for at, (line, other) in enumerate(zip_longest(written, shown, fillvalue="")):
            may_vary = line and other and at < len(self._varying)
            if not same_text(line, other, _AS_TEXT):
                if not (may_vary and chances.could_occur(line, self._varying[at])):
                    return at
        return None

    def _fault(self, steps: list[Step], observed: Sequence[Observation]) -> CourseError:
        seen = observed[-1]
        if not seen.ran_out_of_input:
            self._reference.refuse_ending(steps, observed)
            if seen.raised:
                return self._reference.raised(steps, seen)
        shown = _until_input_ran_out(seen).split("\n")
        at = self._difference(self._lines, shown)
        at = len(shown) - 1 if at is None else at
        given = shown[at] if at < len(shown) else ""
        key = "example.asks" if seen.ran_out_of_input and at == len(shown) - 1 else "example.shows"
        advice: Phrase | str = ""
        if seen.draws and not self._opening:
            advice = Phrase("example.advice.seeded-run")
        elif seen.err and not seen.ran_out_of_input:
            advice = Phrase("example.advice.stderr")
        elif self._day:
            advice = Phrase("clock.other-day", moment=day_in_words(self._day[0].moment))
        text = repr(given) if given else Phrase("example.nothing")
        return CourseError(self._path, self._first + at, Phrase(key, text=text, advice=advice))


def _arguments(command: str, path: str, line: int) -> list[str]:
    try:
        words = shlex.split(command[2:])
    except ValueError:
        words = []
    files = [at for at, word in enumerate(words) if word.endswith(".py")]
    if not files:
        raise CourseError(path, line, Phrase("example.command"))
    return words[files[0] + 1 :]


def _without_prompts(seen: Observation) -> Observation:
    return seen._replace(asked=tuple(asked._replace(prompt="") for asked in seen.asked))


def _until_input_ran_out(seen: Observation) -> str:
    for end, asked in enumerate(seen.asked, 1):
        if asked.typed is None:
            return Observation(asked=seen.asked[:end]).screen
    return seen.screen


def _lines_in_common(seen: Observation, lines: Sequence[str]) -> int:
    return sum(map(str.__eq__, trimmed(seen.screen).split("\n"), lines))
