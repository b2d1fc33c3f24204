"""Puts the questions that a class raises to the teacher, and stores the answers in the course."""

from collections.abc import Sequence

from grader.batch.survey import Poll
from grader.cli.context import Context, quoted
from grader.cli.keys import can_ask, read_key
from grader.course import locate
from grader.course.errors import shown_path
from grader.course.model import Exercise, handle_of
from grader.recorder.suite import build
from grader.words import Phrase


class Questioning:
    def __init__(self, context: Context) -> None:
        self.kept: list[Poll] = []
        """Those for which the teacher leaves things as they are."""
        self._context = context
        self._answered: dict[str, Exercise] = {}

    def ask(self, questions: Sequence[Poll]) -> list[Poll]:
        """Gives those that stay open: all, where there is no terminal."""
        if not can_ask():
            return list(questions)
        words = self._context.words
        still_open: list[Poll] = []
        yes, no, keep = list(keys := words("class.ask.keys"))
        for at, poll in enumerate(questions):
            self._context.tell("", poll.words)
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
        exercise = locate.find_exercise(self._context.course, poll.exercise)
        self._answered[poll.exercise] = exercise
        poll.guess.answer(exercise, may_occur)

    def record(self) -> bool:
        """Records each exercise anew that got an answer. Whether there was any."""
        for exercise in self._answered.values():
            build(exercise, self._context.workers)
            path, handle = shown_path(exercise.calibration), exercise.handle
            self._context.tell(Phrase("class.ask.stored", path=path, handle=handle))
        return bool(self._answered)

    def tell_how(self, questions: Sequence[Poll]) -> None:
        """Each question, with what settles it."""
        for poll in questions:
            settling = Phrase("class.ask.narrow", check=poll.check)
            if poll.guess:
                command, name = f"grader build {handle_of(poll.exercise)}", quoted(poll.guess.name)
                command += self._context.flags
                settling = Phrase("class.ask.commands", command=command, name=name)
            self._context.tell("", poll.words, settling)
