"""Help and wrong use, in the reader's language.

The help of a command is in `grader/words/help/COMMAND.toml`: its `summary`, its `page`, and a line
for each argument under that argument's `dest`. Those that commands share are in `usage.toml`.
"""

import contextlib
import sys
from argparse import Action, ArgumentError, ArgumentParser, Namespace
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import pairwise, takewhile
from pathlib import Path

from grader.cli.arguments import COMMANDS, FOR_STUDENTS, FOR_TEACHERS, FORMATTER, Parser
from grader.cli.context import BROKEN, PASSED, system_language
from grader.cli.screen import complain
from grader.course.errors import UserError
from grader.course.locate import find_course
from grader.course.model import LANGUAGES
from grader.course.visible import clipped
from grader.version import VERSION
from grader.words import Words


def answer(arguments: Sequence[str]) -> int:
    """Prints the help, or what is wrong with a command line, and gives the exit status."""
    options, left = _shared_options(arguments)
    words = _words_for(options)
    command = next((argument for argument in arguments if argument in COMMANDS), None)
    first = next(iter(left), "--help")
    if command and command == arguments[0]:
        if not any(map(_asks_help, arguments)):
            problem = next(_problems(Parser(command), arguments[1:], words))
            return _refuse(problem, words("usage.see-help", command=command))
        print(_help_page(command, words), end="")
    elif _abbreviates(first, "--version"):
        print(f"grader {VERSION}")
    elif _asks_help(first):
        students, teachers = _table(FOR_STUDENTS, words), _table(FOR_TEACHERS, words)
        print(words("usage.overview", students=students, teachers=teachers))
    else:
        if command:
            others = [argument for argument in left if argument != command]
            others += [f"--{name} {value}" for name, value in vars(options).items() if value]
            problem = words("usage.command-first", line=" ".join([command, *others]))
        elif first.isdecimal() or first.endswith(".py"):
            problem = words("usage.no-command", typed=first)
        else:
            problem = _unknown(first, [*COMMANDS, "--help", "--version"], words)
        return _refuse(problem, words("usage.see-commands", names=", ".join(FOR_STUDENTS)))
    return PASSED


def _problems(parser: Parser, arguments: Sequence[str], words: Words) -> Iterator[str]:
    """The first is the one to tell. argparse itself tells it in an English sentence only."""
    known = {name: action for action in parser.actions for name in action.option_strings}
    for argument, following in pairwise([*takewhile("--".__ne__, arguments), "--end"]):
        if _is_option(argument):
            yield from _wrong_option(argument, following, known, words)
    required = [action for action in parser.actions if action.required]
    for action in required:
        action.required = False
    try:
        options, left = parser.parse_known_intermixed_args(arguments)
    except ArgumentError:
        pass
    else:
        if left:
            yield words("usage.too-much", typed=" ".join(left))
        for action in required:
            if getattr(options, action.dest) is None:
                name = next(iter(action.option_strings), _placeholder(action, words))
                yield words("usage.missing", name=name)
    yield words("usage.wrong")


def _wrong_option(
    argument: str, following: str, known: Mapping[str, Action], words: Words
) -> Iterator[str]:
    typed, has_value, value = argument.partition("=")
    value = value if has_value else following
    names = [typed] if typed in known else [name for name in known if name.startswith(typed)]
    if not names:
        yield _unknown(typed, [*known, "--help"], words)
    elif len(names) > 1:
        yield words("usage.ambiguous", typed=typed, names=", ".join(names))
    elif (action := known[names[0]]).nargs == 0:
        if has_value:
            yield words("usage.needless-value", name=names[0])
    elif _is_option(value) and not has_value:
        yield words("usage.no-value", name=names[0])
    elif action.choices and value not in action.choices:
        choices = ", ".join(action.choices)
        yield words("usage.wrong-choice", typed=value, name=names[0], choices=choices)
    elif action.type is int and not value.removeprefix("-").isdecimal():
        yield words("usage.no-number", typed=value, name=names[0])


def _help_page(command: str, words: Words) -> str:
    parser, topic = Parser(command), f"help/{command}"
    actions = [*parser.actions, parser.add_argument("-h", "--help", action="help")]
    for action in actions:
        line = words.find(f"{topic}.{action.dest}") or words(f"usage.about.{action.dest}")
        action.help = line.replace("%", "%%")
        action.metavar = None if action.choices else _placeholder(action, words)
    formatter = FORMATTER(parser.prog)
    formatter.add_usage(None, actions, [], words("usage.heading.usage"))
    formatter.add_text(words(f"{topic}.page"))
    for heading, are_options in (("arguments", False), ("options", True)):
        formatter.start_section(words(f"usage.heading.{heading}"))
        formatter.add_arguments(
            action for action in actions if bool(action.option_strings) is are_options
        )
        formatter.end_section()
    return formatter.format_help()


def _placeholder(action: Action, words: Words) -> str:
    name = str(action.metavar or action.dest.upper())
    return words.find(f"usage.placeholder.{name}") or name


def _is_option(argument: str) -> bool:
    return argument.startswith("-") and argument.lstrip("-")[:1].isalpha()


def _asks_help(argument: str) -> bool:
    return argument == "-h" or _abbreviates(argument, "--help")


def _abbreviates(argument: str, option: str) -> bool:
    return _is_option(argument) and option.startswith(argument)


def _table(commands: Iterable[str], words: Words) -> str:
    return "\n".join(f"  {name:<13}{words(f'help/{name}.summary')}" for name in commands)


def _unknown(typed: str, known: Collection[str], words: Words) -> str:
    """With a suggestion for a slip of the finger, or for the word that a student would use."""
    meanings = {name.lstrip("-"): name for name in known}
    for name in known:
        meanings |= dict.fromkeys((words.find(f"usage.synonyms.{name}") or "").split(), name)
    word = typed.lstrip("-").lower()
    close = get_close_matches(word, meanings, n=1, cutoff=0.7)
    suggestions = (words("usage.suggestion", name=meanings[match]) for match in close)
    key = "usage.unknown-option" if _is_option(typed) else "usage.unknown-command"
    return " ".join([words(key, typed=typed), *suggestions])


def _refuse(problem: str, advice: str) -> int:
    complain(clipped(problem, 400))
    print(advice, file=sys.stderr)
    return BROKEN


def _words_for(options: Namespace) -> Words:
    """In the language of `--lang`, else of the course, else of the system."""
    language = options.lang if options.lang in LANGUAGES else None
    with contextlib.suppress(UserError, OSError):
        language = language or find_course(options.course).language
    return Words(language or system_language())


def _shared_options(arguments: Sequence[str]) -> tuple[Namespace, list[str]]:
    """`--lang` and `--course`, and the other arguments, however wrong those are."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")
    parser.add_argument("--course", nargs="?", type=Path)
    return parser.parse_known_args(arguments)
