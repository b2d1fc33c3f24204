"""`grader watch` checks a file each time that it is saved, and answers keys."""

import shutil
import sys
from pathlib import Path

from grader.cli import events, keys, screen
from grader.cli.advice import where_to_see
from grader.cli.commands.explain import explanation_of
from grader.cli.commands.hint import next_hint
from grader.cli.context import Context
from grader.cli.standings import standing
from grader.course import locate
from grader.course.errors import UserError, shown_path
from grader.course.model import Exercise
from grader.course.visible import visible
from grader.execution.errors import WorkerError
from grader.judge.verdict import Status
from grader.report import explanation, terminal

_CLEAR_SCREEN = "\x1b[H\x1b[2J"


def run(context: Context) -> None:
    course, wanted = context.course, context.options.exercise
    exercises = locate.selection(course, None)
    named = wanted and locate.find_exercise(course, wanted)
    happenings, view = events.Events(exercises), _WatchScreen(context, exercises)
    try:
        with keys.keyboard(waits=False) as pressed:
            view.check_from(named or locate.exercise_at(course, Path.cwd()))
            waiting = happenings.wait(pressed)
            while view.current and (event := next(waiting)) != "q":
                if isinstance(event, Exercise):
                    view.check_from(event)
                else:
                    view.press(event)
    except KeyboardInterrupt:
        print()


class _WatchScreen:
    """What is on the screen, and what each key does to it."""

    def __init__(self, context: Context, exercises: list[Exercise]) -> None:
        self.current: Exercise | None = None
        """The exercise on the screen; None when all pass."""
        self._file = ""
        self._context, self._exercises, self._language = context, exercises, context.language
        self._words, self._style = context.words, screen.style()

    def check_from(self, first: Exercise | None, shows_first: bool = True) -> None:
        """Show this exercise, and if it passes the next that does not."""
        start = self._exercises.index(first) if first in self._exercises else 0
        self._show_busy()
        has_shown_a_pass = False
        for exercise in self._exercises[start:] + self._exercises[:start]:
            result = standing(self._context, exercise)
            passed = result.status is Status.PASSED
            if passed and not (shows_first and exercise == first):
                continue
            text = terminal.fitted(result, self._language, self._style, _height())
            text = "\n".join([text, *where_to_see(result.causes, exercise, self._language)])
            if has_shown_a_pass:
                _add(self._words("student.watch.moving-on"), text)
            else:
                self._show(text)
            if not passed:
                self.current = exercise
                self._file = visible(result.file or shown_path(exercise.stub))
                _add(self._prompt())
                return
            has_shown_a_pass = True
        self.current = None
        show = _add if has_shown_a_pass else self._show
        show(self._words("student.watch.done"))

    def press(self, key: str) -> None:
        assert self.current
        try:
            if key == "n":
                following = (self._exercises.index(self.current) + 1) % len(self._exercises)
                self.check_from(self._exercises[following], shows_first=False)
            elif key == "h":
                hint = next_hint(self._context, self.current, "student.hint.more-by-key")
                self._show(hint, self._prompt())
            elif key == "e":
                self._show_busy()
                found = explanation_of(self._context, self.current)
                text = explanation.render(found, self._language, self._style)
                self._show(text, self._prompt())
            elif key in ("c", "\n", "\r"):
                self.check_from(self.current)
        except (UserError, WorkerError) as error:
            self._show(self._context.describe(error), self._prompt())

    def _prompt(self) -> str:
        waiting = self._words("student.watch.waiting", file=self._file)
        offered = "exam.keys" if self._context.course.is_exam else "student.watch.keys"
        ways = self._words(offered if keys.can_ask() else "student.watch.stop")
        return f"{waiting}\n{ways}"

    def _show_busy(self) -> None:
        """A loop that never ends takes seconds, and the old screen would seem to be the new."""
        if sys.stdout.isatty():
            self._show(self._words("student.watch.busy"))

    def _show(self, *parts: str) -> None:
        """On a fresh screen, where the terminal can give one."""
        if self._style.colour:
            sys.stdout.write(_CLEAR_SCREEN)
        _add(*parts)


def _add(*parts: str) -> None:
    print(*parts, sep="\n\n", end="\n\n", flush=True)


def _height() -> int:
    """The lines that a result may take."""
    return max(shutil.get_terminal_size().lines - 5, 10) if sys.stdout.isatty() else sys.maxsize
