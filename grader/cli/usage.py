"""Help and wrong use, in the reader's language. argparse parses; the words are in `usage.toml`."""

import contextlib
import re
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from grader.cli.context import BROKEN, PASSED, language_of
from grader.cli.screen import complain, warn
from grader.course.errors import UserError
from grader.course.locate import find_course
from grader.course.model import LANGUAGES
from grader.course.visible import clipped, visible
from grader.version import VERSION
from grader.words import texts_of

CATALOGUE = Path(__file__).with_name("usage.toml")
STUDENT_COMMANDS = ("list", "show", "check", "hint", "explain", "watch")
# argparse tells what went wrong in an English sentence only.
_COMPLAINTS = {
    "missing": r"the following arguments are required: (?P<name>.+)",
    "no-value": r"argument (?P<name>\S+): expected one argument",
    "needless-value": r"argument (?P<name>\S+): ignored explicit argument .*",
    "wrong-choice": r"argument (?P<name>\S+): invalid choice: '?(?P<typed>.*?)'?(?: \(|, maybe).*",
    "ambiguous": r"ambiguous option: (?P<typed>.+) could match (?P<names>.+)",
}


class Parser(ArgumentParser):
    """For one command. The language is looked for only once there is something to say."""

    def __init__(self, command: str, description: str | None, arguments: Sequence[str]) -> None:
        self._command, self._arguments = command, arguments
        self._added: list[Action] = []
        super().__init__(f"grader {command}", description=description, formatter_class=_Formatter)

    def add_argument(self, *names: Any, **settings: Any) -> Action:
        self._added.append(action := super().add_argument(*names, **settings))
        return action

    def parse(self) -> Namespace:
        if self._command in STUDENT_COMMANDS and any(map(_asks_help, self._arguments)):
            self._translate(_texts(self._arguments))
            print(self.format_help(), end="")  # `print_help` passes over a closed pipe.
            self.exit()
        options, left = self.parse_known_intermixed_args(self._arguments)
        if left:
            texts = _texts(self._arguments)
            self._refuse(self._left_over(left, texts), texts)
        return options

    def error(self, message: str) -> NoReturn:
        texts = _texts(self._arguments)
        for key, pattern in _COMPLAINTS.items():
            if found := re.fullmatch(pattern, message, re.DOTALL):
                parts = found.groupdict()
                choices = ", ".join(self._choices_of(parts.get("name", "")))
                self._refuse(texts[key].format(choices=choices, **parts), texts)
        self._refuse(message, texts)

    def _left_over(self, left: Sequence[str], texts: Mapping[str, str]) -> str:
        if typed := next((one for one in left if re.match(r"--?[^\W\d]", one)), None):
            known = [name for action in self._added for name in action.option_strings]
            problem = texts["unknown-option"].format(typed=typed)
            return problem + _suggestion(typed.partition("=")[0], known, texts)
        return texts["too-much"].format(typed=" ".join(left))

    def _translate(self, texts: Mapping[str, str]) -> None:
        """The English stands in the command's own module."""
        self.description = texts.get(f"page.{self._command}", self.description)
        for action in self._added:
            action.help = texts.get(f"argument.{action.dest}", action.help)
            action.metavar = texts.get(f"placeholder.{action.metavar}", action.metavar)
        self.formatter_class = partial(_Formatter, texts=texts)

    def _choices_of(self, option: str) -> Iterable[str]:
        named = (action for action in self._added if option in action.option_strings)
        return (str(choice) for action in named for choice in action.choices or ())

    def _refuse(self, problem: str, texts: Mapping[str, str]) -> NoReturn:
        _stop(problem, texts["see-help"].format(command=self._command))


def without_command(arguments: Sequence[str], summaries: Mapping[str, str]) -> NoReturn:
    """Answers a command line that does not begin with one of these commands."""
    options, left = _shared_options(arguments)
    first = next(iter(left), "--help")
    if _abbreviates(first, "--version"):
        print(f"grader {VERSION}")
        raise SystemExit(PASSED)
    texts = _texts(arguments)
    if _asks_help(first):
        print(_overview(summaries, texts))
        raise SystemExit(PASSED)
    if command := next((one for one in arguments if one in summaries), None):
        others = [one for one in left if one != command]
        others += [f"--{name} {value}" for name, value in vars(options).items() if value]
        problem = texts["command-first"].format(line=" ".join([command, *others]))
    elif first.isdecimal() or first.endswith(".py"):
        problem = texts["no-command"].format(typed=first)
    else:
        kind = "unknown-option" if first.startswith("-") else "unknown-command"
        known = [*summaries, "--help", "--version"]
        problem = texts[kind].format(typed=first) + _suggestion(first, known, texts)
    _stop(problem, texts["see-commands"].format(names=", ".join(STUDENT_COMMANDS)))


def _asks_help(argument: str) -> bool:
    return argument == "-h" or _abbreviates(argument, "--help")


def _abbreviates(argument: str, option: str) -> bool:
    return argument.strip("-") != "" and option.startswith(argument)


def _overview(summaries: Mapping[str, str], texts: Mapping[str, str]) -> str:
    def table(names: Iterable[str]) -> str:
        rows = ((name, texts.get(f"command.{name}", summaries[name])) for name in names)
        return "\n".join(f"  {name:<12}{summary}" for name, summary in rows)

    return texts["overview"].format(
        students=table(STUDENT_COMMANDS),
        teachers=table(one for one in summaries if one not in STUDENT_COMMANDS),
    )


def _suggestion(typed: str, known: Collection[str], texts: Mapping[str, str]) -> str:
    """For a slip of the finger, or the word that a student would use for it."""
    from difflib import get_close_matches

    meanings = {name.lstrip("-"): name for name in known}
    for name in known:
        meanings |= dict.fromkeys(texts.get(f"synonyms.{name}", "").split(), name)
    close = get_close_matches(typed.lstrip("-").lower(), meanings, n=1, cutoff=0.7)
    return " " + texts["suggestion"].format(name=meanings[close[0]]) if close else ""


def _stop(problem: str, advice: str) -> NoReturn:
    complain(visible(clipped(problem, 400), keep=""))
    warn(advice)
    raise SystemExit(BROKEN)


def _texts(arguments: Sequence[str]) -> dict[str, str]:
    """In the language of `--lang`, else of the course, else of the system."""
    options, _ = _shared_options(arguments)
    if options.lang not in LANGUAGES:
        options.lang = None
        with contextlib.suppress(UserError, OSError):
            options.lang = find_course(options.course).language
    return texts_of(CATALOGUE, language_of(options))


def _shared_options(arguments: Sequence[str]) -> tuple[Namespace, list[str]]:
    """`--lang` and `--course`, and the other arguments, however wrong those are."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")
    parser.add_argument("--course", nargs="?", type=Path)
    return parser.parse_known_args(arguments)


class _Formatter(RawDescriptionHelpFormatter):
    def __init__(self, prog: str, texts: Mapping[str, str] | None = None) -> None:
        # A fixed width: asking the terminal would import `shutil` on every start.
        super().__init__(prog, width=80)
        self._texts = texts or {}

    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None = None) -> None:
        super().add_usage(usage, actions, groups, self._texts.get("heading.usage", prefix))

    def start_section(self, heading: str | None) -> None:
        super().start_section(self._texts.get(f"heading.{heading}", heading))
