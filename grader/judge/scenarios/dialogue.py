"""A run of the program in which an author's function types each line after reading the screen."""

from grader.judge.failure import Mismatch
from grader.judge.scenarios.conversation import Conversation
from grader.script.observations import Asked, Observation
from grader.script.steps import Begin, Type, run_with
from grader.words import Phrase

MAX_TURNS = 500


class OutOfTurnError(AssertionError):
    """The program has ended where a line was to be typed, or does not end."""

    def __init__(self, mismatch: Mismatch, problem: Phrase) -> None:
        super().__init__(problem)
        self.mismatch = mismatch


class Dialogue:
    """What `student.main.start()` gives. As a step, it is one run with all that was typed."""

    def __init__(self, talk: Conversation) -> None:
        self.output = ""
        """What the program has printed since the last typed line, its question included."""
        self.screen = ""
        """All so far, as a terminal shows it."""
        self.waiting = False
        """Whether it asks for a line. If not, it has ended."""
        self._talk = talk
        self._asked: list[Asked] = []
        self._question = Asked("", "", None)
        talk.note(run_with([]))
        self._turn(Begin())

    def type(self, line: object) -> str:
        """Answer the question, and give back the new `output`."""
        if "\n" in (text := str(line)):
            raise ValueError(Phrase("declared.one-line"))
        if not (self.waiting and self._talk.is_waiting):
            raise OutOfTurnError(Mismatch.ENDS_EARLY, Phrase("declared.ended", line=repr(text)))
        if len(self._asked) >= MAX_TURNS:
            raise OutOfTurnError(Mismatch.NEVER_ENDS, Phrase("declared.turns", count=MAX_TURNS))
        self._asked.append(self._question._replace(typed=text))
        self._turn(Type(text))
        return self.output

    def _turn(self, step: Begin | Type) -> None:
        talk = self._talk
        seen = talk.aside(step)
        self.waiting = talk.is_waiting = seen.ran_out_of_input and not seen.stopped
        if self.waiting:
            self._question = seen.asked[-1]
            seen = Observation(out=self._question.printed + self._question.prompt)
        seen = seen._replace(asked=tuple(self._asked))
        self.output, self.screen = seen.out, seen.screen
        talk.steps[-1] = run_with(asked.typed for asked in self._asked)
        talk.settle(seen)
