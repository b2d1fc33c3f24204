"""A module for each command, with `configure(parser)` and `run(options, workers)`.

Only the command that was asked for is imported. Its help is in `grader/words/help`.
"""

from argparse import Action, ArgumentError, ArgumentParser, RawDescriptionHelpFormatter
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from grader.course.model import LANGUAGES

FOR_STUDENTS = ("list", "show", "check", "hint", "explain", "watch")
FOR_TEACHERS = (
    *("grade", "mark", "init", "new", "build", "verify", "calibrate"),
    *("handout", "site", "gradescope", "classroom50"),
)
COMMANDS = FOR_STUDENTS + FOR_TEACHERS
# A fixed width: asking the terminal would import `shutil` on every start.
FORMATTER = partial(RawDescriptionHelpFormatter, width=80)


class Parser(ArgumentParser):
    """Of one command. Wrong use raises ArgumentError, or the UserError of an argument's `type`."""

    def __init__(self, command: str) -> None:
        super().__init__(f"grader {command}", usage="", formatter_class=FORMATTER, add_help=False)
        module = import_module(f"grader.cli.commands.{command}")
        module.configure(self)
        self.add_argument("--course", type=Path, metavar="DIR")
        self.add_argument("--lang", choices=LANGUAGES)
        self.set_defaults(run=module.run)

    @property
    def actions(self) -> list[Action]:
        return self._actions

    def error(self, message: str) -> NoReturn:
        raise ArgumentError(None, message)
