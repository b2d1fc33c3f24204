import re

import pytest
from harness import write_files

from grader.cli import main
from grader.cli.arguments import COMMANDS


@pytest.fixture
def typed(tmp_path, monkeypatch, capsys):
    """From inside a Dutch course, on an English system, with an English course beside it."""
    courses = {f"{code}/oefeningen/course.toml": f'language = "{code}"' for code in ("nl", "en")}
    monkeypatch.chdir(write_files(tmp_path, courses) / "nl")
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")

    def run(line):
        with pytest.raises(SystemExit) as stop:
            main(line.split(" ") if line else [])
        out, err = capsys.readouterr()
        return stop.value.code, err if stop.value.code else out

    return run


@pytest.mark.parametrize(
    ("line", "dutch", "english"),
    [
        ("chek 2", "de opdracht 'chek' bestaat niet. Bedoel je check?", "no command 'chek'. Do you mean check?"),
        ("Check", "Bedoel je check?", "Do you mean check?"),
        ("tip 2", "Bedoel je hint?", "Do you mean hint?"),
        ("help", "Bedoel je --help?", "Do you mean --help?"),
        ("xyz", "niet.\nKies uit list, show", "'xyz'.\nChoose from list, show"),
        ("2", "bijvoorbeeld: grader check 2", "for example: grader check 2"),
        ("2 check", "komt eerst: grader check 2", "comes first: grader check 2"),
        ("--versie", "de optie --versie bestaat niet. Bedoel je --version?", "no option --versie"),
        ("check 2 --fuz=1", "achter --fuzz hoort geen waarde", "--fuzz takes no value"),
        ("check 2 --fuss", "de optie --fuss bestaat niet.", "there is no option --fuss."),
        ("list -lang", "Bedoel je --lang?", "Do you mean --lang?"),
        ("check --s", "meer dan één optie: --solution, --started", "more than one option: --solution"),
        ("check --format xml", "'xml' kan niet bij --format; kies uit: text, json", "'xml' is no choice for --format"),
        ("check --format", "achter --format hoort nog een waarde", "a value must follow --format"),
        ("show kleine straat", "'straat' is te veel", "'straat' is too much"),
        ("list 2", "zie je met: grader list --help", "type: grader list --help"),
        ("grade class.zip", "heeft ook --out nodig", "also needs --out"),
        ("grade --out x", "heeft ook INZENDINGEN nodig", "also needs SUBMISSIONS"),
        ("grade a --out --seed 1", "achter --out hoort nog een waarde", "a value must follow --out"),
        ("grade a --out b --seed=x", "geheel getal, en niet 'x'", "whole number must follow --seed"),
        ("list \x1b[2J{x}", "[2J{x}' is te veel", "[2J{x}' is too much"),
    ],
)  # fmt: skip
def test_wrong_use_is_told_in_the_language_of_the_course_or_of_lang(typed, line, dutch, english):
    for more, words in (("", dutch), (" --lang en", english), (" --course ../en", english)):
        status, said = typed(line + more)
        assert (status, said.count("\n")) == (2, 2)
        assert words in said and "\x1b" not in said


def test_a_wrong_language_is_told_in_that_of_the_course(typed):
    assert "'fr' kan niet bij --lang; kies uit: nl, en." in typed("list --lang fr")[1]
    assert "achter --lang hoort nog een waarde" in typed("list --lang")[1]
    assert "grader list --lang nl" in typed("--lang nl list")[1]


@pytest.mark.parametrize("settings", [None, "language = "])
def test_without_a_sound_course_the_system_has_the_language(typed, tmp_path, settings):
    if settings:
        write_files(tmp_path, {"other/oefeningen/course.toml": settings})
    assert "there is no command" in typed("xyz --course ../other")[1]


def test_the_overview_has_every_command_in_both_languages(typed):
    (status, dutch), (_, english) = typed(""), typed("--help --lang en")
    assert (status, typed("-h")[1]) == (0, dutch)
    assert "voor studenten:\n  list " in dutch and "for students:\n  list " in english
    assert set(dutch.split("\n")) & set(english.split("\n")) == {"", "  grader --version"}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_help_page_is_wholly_in_one_language_and_says_what_each_argument_does(typed, command):
    (status, dutch), (_, english) = typed(f"{command} -h"), typed(f"{command} -h --lang en")
    assert status == 0 and dutch.startswith(f"gebruik: grader {command}")
    assert english.startswith(f"usage: grader {command}")
    assert not re.search(
        r"(?<!-)\b(the|your|default|options|arguments|[A-Z]*(CISE|FILE|DIR))\b", dutch
    )
    assert max(map(len, (dutch + english).split("\n"))) <= 80
