"""However a student's editor saved the file, the verdict is that of the clean one."""

import io
import zipfile

import pytest
from checker import checker_for
from harness import diagnoses, make_course

from grader.course.decoding import decode

SOURCE = '# café\ndef groet(naam):\n    if naam:\n        return "één groet, Zoë en " + naam\n'


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    statement = "```pycon\n>>> groet('An')\n'één groet, Zoë en An'\n```"
    checks = "exercise = Exercise()\nexercise.examples('groet')"
    return make_course(tmp_path_factory.mktemp("map met één spatie"), SOURCE, statement, checks)


@pytest.fixture(scope="module")
def check(course):
    with checker_for(course) as check:
        yield check


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "remark"),
    [
        ("utf-8", None),
        ("utf-8-sig", None),
        ("cp1252", "Windows-1252"),
        ("utf-16", "UTF-16"),
        ("utf-16-be", "UTF-16"),
    ],
)
def test_encodings_and_line_ends(check, encoding, remark, newline):
    result = check(SOURCE.replace("\n", newline).encode(encoding))
    assert result.status == "passed"
    assert [remark in text for text in result.remarks] == [True] * bool(remark)


def test_a_declared_encoding_is_read_and_named(check):
    result = check(("# coding: latin-1\n" + SOURCE).encode("latin-1"))
    assert (result.status, "Windows-1252" in result.remarks[0]) == ("passed", True)


@pytest.mark.parametrize("text", ['x="°"', 'print("┌──┐│⚀⚁⚂ 🎲")', "print('\x1b[0m ±§¶')", "é", ""])
def test_valid_utf_8_is_never_read_as_anything_else(text):
    assert decode(text.encode()) == (text, "UTF-8")


def test_a_euro_sign_from_windows_is_not_taken_for_mac_roman():
    assert decode("print('€ 5')\n".encode("cp1252")) == ("print('€ 5')\n", "Windows-1252")


def test_accents_in_mac_roman_may_be_misread_and_the_remark_then_says_why(check):
    result = check(SOURCE.encode("mac-roman"))
    assert "Save it as UTF-8" in result.remarks[0]


def test_tabs_pass_unless_python_refuses_them(check):
    tabs = check(SOURCE.replace("    ", "\t").encode())
    mixed = check(SOURCE.replace("        ", "\t").encode())
    assert (tabs.status, tabs.remarks) == ("passed", ())
    assert (diagnoses(mixed), "tabs and spaces" in mixed.causes[0].summary) == (
        ["syntax-error"],
        True,
    )


def word_document():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("word/document.xml", SOURCE)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (word_document(), "Word document"),
        (b"%PDF-1.7\n", "PDF"),
        (b"{\\rtf1\\ansi def", "RTF"),
        (b'{"cells": [{"cell_type": "code"', "notebook"),
        (bytes(range(256)), "no text"),
    ],
    ids=["word", "pdf", "rtf", "notebook", "binary"],
)
def test_a_file_that_is_no_python_is_named_for_what_it_is(check, data, words):
    result = check(data)
    assert diagnoses(result) == ["unreadable-file"]
    assert words in result.causes[0].summary
