"""Puts the questions that a class raises to the teacher, and stores the answers in the course."""

from argparse import Namespace
from collections.abc import Sequence

from grader.batch.survey import Poll
from grader.cli.advice import flags_to_repeat, quoted
from grader.cli.keys import can_ask, read_key
from grader.course import locate
from grader.course.errors import shown_path
from grader.course.model import Course, Exercise, handle_of
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.recorder.suite import build
from grader.words import Words


class Questioning:
    def __init__(self, options: Namespace, course: Course, workers: Workers) -> None:
        self.kept: list[Poll] = []
        """Those for which the teacher leaves things as they are."""
        self._course, self._workers, self._words = course, workers, Words(options.lang)
        self._flags = flags_to_repeat(options, course)
        self._answered: dict[str, Exercise] = {}

    def ask(self, questions: Sequence[Poll]) -> list[Poll]:
        """Gives those that stay open: all, where there is no terminal."""
        if not can_ask():
            return list(questions)
        words = self._words
        still_open: list[Poll] = []
        yes, no, keep = list(keys := words("class.ask.keys"))
        for at, poll in enumerate(questions):
            self._say("\n" + words.show(poll.words))
            key = read_key(words("class.ask.prompt"), keys)
            if key == keep:
                self.kept += [*still_open, *questions[at:]]
                return []
            if poll.guess and key in (yes, no):
                self.answer(poll, may_occur=key == yes)
            else:
                (self.kept if key == yes else still_open).append(poll)
        return still_open

    def answer(self, poll: Poll, may_occur: bool) -> None:
        assert poll.guess
        exercise = self._answered[poll.exercise] = locate.find_exercise(self._course, poll.exercise)
        poll.guess.answer(exercise, may_occur)

    def record(self) -> bool:
        """Records each exercise anew that got an answer. Whether there was any."""
        for exercise in self._answered.values():
            build(exercise, self._workers)
            path, handle = shown_path(exercise.calibration), exercise.handle
            self._say(self._words("class.ask.stored", path=path, handle=handle))
        return bool(self._answered)

    def tell_how(self, questions: Sequence[Poll]) -> None:
        """Each question, with what settles it."""
        for poll in questions:
            self._say("\n" + self._words.show(poll.words))
            if poll.guess:
                command = f"grader build {handle_of(poll.exercise)}{self._flags}"
                name = quoted(poll.guess.name)
                self._say(self._words("class.ask.commands", command=command, name=name))
            else:
                self._say(self._words("class.ask.narrow", check=poll.check))

    def _say(self, text: str) -> None:
        print(visible(text), flush=True)
