"""Each command, with the arguments that it takes. Its help is in `grader/words/help`."""

from argparse import Action, ArgumentError, ArgumentParser, RawDescriptionHelpFormatter
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from grader.course.model import LANGUAGES

Arguments = dict[str, dict[str, Any]]
"""By name, as `add_argument` takes them."""

_SWITCH = {"action": "store_true"}
_NAME = {"metavar": "NAME"}
_NUMBER = {"metavar": "N", "type": int}
_FILE = {"metavar": "FILE", "type": Path}
_FOLDER = {"metavar": "DIR", "type": Path}
_SANDBOXES = {"choices": ("auto", "kernel", "wasm", "none")}
_FORMATS = ("text", "json", "junit", "github", "gradescope", "classroom50")

_EXERCISE: Arguments = {"exercise": {"nargs": "?", "metavar": "EXERCISE"}}
_WORK: Arguments = {**_EXERCISE, "file": {"nargs": "?", "metavar": "PATH", "type": Path}}
_SOME: Arguments = {"--exercise": {"action": "append", "dest": "exercises", "metavar": "EXERCISE"}}
_CLASS: Arguments = {"submissions": {"type": Path}, **_SOME, "--pattern": {}}
_SANDBOX: Arguments = {"--sandbox": _SANDBOXES, "--unconfined": _SWITCH}
_SETS: Arguments = {"--set": _NAME, "--all": _SWITCH}
_SELECTION: Arguments = {"exercises": {"nargs": "*", "metavar": "EXERCISE"}, **_SETS}
_SOURCE: Arguments = {"--install-from": {"metavar": "URL"}}
_SHARED: Arguments = {"--course": _FOLDER, "--lang": {"choices": LANGUAGES}}

FOR_STUDENTS: dict[str, Arguments] = {
    "list": {},
    "show": _EXERCISE,
    "check": {
        **_WORK,
        **dict.fromkeys(("--solution", "--fuzz", "--started"), _SWITCH),
        "--format": {"choices": _FORMATS, "default": "text"},
    },
    "hint": _EXERCISE,
    "explain": {**_WORK, "--format": {"choices": ("text", "json"), "default": "text"}},
    "watch": _EXERCISE,
}
FOR_TEACHERS: dict[str, Arguments] = {
    "grade": {
        "--out": {**_FOLDER, "required": True},
        **_CLASS,
        "--set": _NAME,
        "--deadline": {"metavar": "WHEN"},
        "--days-late": _NUMBER,
        **dict.fromkeys(("--adjust", "--roster", "--groups"), _FILE),
        "--column": _NAME,
        "--out-of": {"metavar": "N"},
        "--scale": {"metavar": "LABELS"},
        "--old-grades": {"choices": ("keep", "replace")},
        **dict.fromkeys(("--seed", "--jobs"), _NUMBER),
        "--cluster": {"metavar": "ADDRESS"},
        **dict.fromkeys(("--show-hidden", "--keep-guesses", "--forget-options"), _SWITCH),
        **_SANDBOX,
    },
    "mark": {
        "results": {"type": Path},
        "--as": {**_NAME, "dest": "marker"},
        **_SOME,
        "--part": {"metavar": "N/M"},
        "--merge": {"action": "extend", "nargs": "+", "metavar": "PATH", "type": Path},
        "--port": {**_NUMBER, "default": 0},
        "--no-browser": _SWITCH,
        **_SANDBOX,
    },
    "init": {"folder": _FOLDER, "--empty": _SWITCH, **_SOURCE},
    "new": {"name": _NAME},
    "build": {**_EXERCISE, **{flag: {**_NAME, "action": "append"} for flag in ("--yes", "--no")}},
    "verify": _EXERCISE,
    "calibrate": {**_CLASS, "--write": _SWITCH, **_SANDBOX},
    "handout": {"folder": _FOLDER, **_SETS, "--exam": _SWITCH, **_SOURCE},
    "site": {
        "folder": _FOLDER,
        "--set": {**_NAME, "action": "append"},
        **dict.fromkeys(("--all", "--exam", "--serve"), _SWITCH),
        "--scorm": {"metavar": "ZIP", "type": Path},
    },
    "gradescope": {
        "zip": {"type": Path},
        **_SELECTION,
        "--show-hidden": _SWITCH,
        "--sandbox": {**_SANDBOXES, "default": "auto"},
    },
    "classroom50": {"folder": _FOLDER, **_SELECTION},
}
COMMANDS = FOR_STUDENTS | FOR_TEACHERS
# A fixed width: asking the terminal would import `shutil` on every start.
FORMATTER = partial(RawDescriptionHelpFormatter, width=80)


class Parser(ArgumentParser):
    """Of one command. Wrong use raises ArgumentError."""

    def __init__(self, command: str) -> None:
        super().__init__(f"grader {command}", usage="", formatter_class=FORMATTER, add_help=False)
        self.actions: list[Action] = [
            self.add_argument(name, **how) for name, how in (COMMANDS[command] | _SHARED).items()
        ]

    def error(self, message: str) -> NoReturn:
        raise ArgumentError(None, message)
