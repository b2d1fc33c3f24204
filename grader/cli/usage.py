"""Help and wrong use, in the reader's language.

The help of a command is in `grader/words/help/COMMAND.toml`: its `summary`, its `page`, and a line
for each argument under that argument's `dest`. Those that commands share are in `usage.toml`.
"""

import contextlib
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property, partial
from itertools import takewhile, zip_longest
from pathlib import Path
from typing import NoReturn

from grader.cli.context import BROKEN, PASSED, language_of
from grader.cli.screen import complain, warn
from grader.course.errors import UserError
from grader.course.locate import find_course
from grader.course.model import LANGUAGES
from grader.course.visible import clipped, visible
from grader.version import VERSION
from grader.words import Words

STUDENT_COMMANDS = ("list", "show", "check", "hint", "explain", "watch")
TEACHER_COMMANDS = ("grade", "init", "new", "build", "verify", "calibrate", "handout", "gradescope")
COMMANDS = STUDENT_COMMANDS + TEACHER_COMMANDS
# A fixed width: asking the terminal would import `shutil` on every start.
_FORMATTER = partial(RawDescriptionHelpFormatter, width=80)


class Parser(ArgumentParser):
    """Reads the arguments of one command. A `type` that refuses a value raises `UserError`."""

    def __init__(self, command: str, arguments: Sequence[str]) -> None:
        self._command, self._arguments = command, arguments
        super().__init__(f"grader {command}", formatter_class=_FORMATTER)

    @cached_property
    def _words(self) -> Words:
        return _words_for(self._arguments)

    def parse(self) -> Namespace:
        if any(map(_asks_help, self._arguments)):
            print(self._help_page(), end="")
            self.exit()
        # Left to argparse, a missing one would be named in its English sentence only.
        required = [action for action in self._actions if action.required]
        for action in required:
            action.required = False
        try:
            options, left = self.parse_known_intermixed_args(self._arguments)
        except UserError as error:
            self._refuse(error.worded(self._words.language))
        if typed := next(filter(_is_option, left), None):
            self._refuse(_unknown("option", typed, self._options(), self._words))
        if left:
            self._refuse(self._words("usage.too-much", typed=" ".join(left)))
        if missing := [action for action in required if getattr(options, action.dest) is None]:
            self._refuse(self._words("usage.missing", name=", ".join(map(self._name, missing))))
        return options

    def error(self, message: str) -> NoReturn:
        self._refuse(next(self._wrong_options(), self._words("usage.wrong")))

    def _wrong_options(self) -> Iterator[str]:
        words, known = self._words, self._options()
        arguments = list(takewhile("--".__ne__, self._arguments))
        for argument, following in zip_longest(arguments, arguments[1:], fillvalue="--end"):
            typed, has_value, value = argument.partition("=")
            value = value if has_value else following
            names = [typed] if typed in known else [n for n in known if _abbreviates(typed, n)]
            if len(names) > 1:
                yield words("usage.ambiguous", typed=typed, names=", ".join(names))
            if len(names) != 1:
                continue
            name, action = names[0], known[names[0]]
            if action.nargs == 0:
                yield from [words("usage.needless-value", name=name)] if has_value else ()
            elif _is_option(value) and not has_value:
                yield words("usage.no-value", name=name)
            elif action.choices and value not in action.choices:
                choices = ", ".join(action.choices)
                yield words("usage.wrong-choice", typed=value, name=name, choices=choices)
            elif action.type is int and not value.removeprefix("-").isdecimal():
                yield words("usage.no-number", typed=value, name=name)

    def _options(self) -> dict[str, Action]:
        return {name: action for action in self._actions for name in action.option_strings}

    def _name(self, action: Action) -> str:
        return next(iter(action.option_strings), None) or self._placeholder(action)

    def _placeholder(self, action: Action) -> str:
        name = str(action.metavar or action.dest.upper())
        return self._words.find(f"usage.placeholder.{name}") or name

    def _help_page(self) -> str:
        words, topic = self._words, f"help/{self._command}"
        for action in self._actions:
            line = words.find(f"{topic}.{action.dest}") or words.find(f"usage.about.{action.dest}")
            action.help = (line or action.help or "").replace("%", "%%")
            action.metavar = None if action.choices else self._placeholder(action)
        formatter = _FORMATTER(self.prog)
        formatter.add_usage(None, self._actions, [], words("usage.heading.usage"))
        formatter.add_text(words(f"{topic}.page"))
        for heading, are_options in (("arguments", False), ("options", True)):
            formatter.start_section(words(f"usage.heading.{heading}"))
            formatter.add_arguments(
                action for action in self._actions if bool(action.option_strings) is are_options
            )
            formatter.end_section()
        return formatter.format_help()

    def _refuse(self, problem: str) -> NoReturn:
        _stop(problem, self._words("usage.see-help", command=self._command))


def without_command(arguments: Sequence[str]) -> NoReturn:
    """Answers a command line that does not begin with a command."""
    options, left = _shared_options(arguments)
    first = next(iter(left), "--help")
    if _abbreviates(first, "--version"):
        print(f"grader {VERSION}")
        raise SystemExit(PASSED)
    words = _words_for(arguments)
    if _asks_help(first):
        students, teachers = _table(STUDENT_COMMANDS, words), _table(TEACHER_COMMANDS, words)
        print(words("usage.overview", students=students, teachers=teachers))
        raise SystemExit(PASSED)
    if command := next((argument for argument in arguments if argument in COMMANDS), None):
        others = [argument for argument in left if argument != command]
        others += [f"--{name} {value}" for name, value in vars(options).items() if value]
        problem = words("usage.command-first", line=" ".join([command, *others]))
    elif first.isdecimal() or first.endswith(".py"):
        problem = words("usage.no-command", typed=first)
    else:
        kind = "option" if _is_option(first) else "command"
        problem = _unknown(kind, first, [*COMMANDS, "--help", "--version"], words)
    _stop(problem, words("usage.see-commands", names=", ".join(STUDENT_COMMANDS)))


def _is_option(argument: str) -> bool:
    return argument.startswith("-") and argument.lstrip("-")[:1].isalpha()


def _asks_help(argument: str) -> bool:
    return argument == "-h" or _abbreviates(argument, "--help")


def _abbreviates(argument: str, option: str) -> bool:
    return _is_option(argument) and option.startswith(argument)


def _table(commands: Iterable[str], words: Words) -> str:
    return "\n".join(f"  {name:<12}{words(f'help/{name}.summary')}" for name in commands)


def _unknown(kind: str, typed: str, known: Collection[str], words: Words) -> str:
    """With a suggestion for a slip of the finger, or for the word that a student would use."""
    meanings = {name.lstrip("-"): name for name in known}
    for name in known:
        meanings |= dict.fromkeys((words.find(f"usage.synonyms.{name}") or "").split(), name)
    word = typed.partition("=")[0].lstrip("-").lower()
    close = get_close_matches(word, meanings, n=1, cutoff=0.7)
    suggestions = (words("usage.suggestion", name=meanings[match]) for match in close)
    return " ".join([words(f"usage.unknown-{kind}", typed=typed), *suggestions])


def _stop(problem: str, advice: str) -> NoReturn:
    complain(visible(clipped(problem, 400), keep=""))
    warn(advice)
    raise SystemExit(BROKEN)


def _words_for(arguments: Sequence[str]) -> Words:
    """In the language of `--lang`, else of the course, else of the system."""
    options, _ = _shared_options(arguments)
    if options.lang not in LANGUAGES:
        options.lang = None
        with contextlib.suppress(UserError, OSError):
            options.lang = find_course(options.course).language
    return Words(language_of(options))


def _shared_options(arguments: Sequence[str]) -> tuple[Namespace, list[str]]:
    """`--lang` and `--course`, and the other arguments, however wrong those are."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")
    parser.add_argument("--course", nargs="?", type=Path)
    return parser.parse_known_args(arguments)
