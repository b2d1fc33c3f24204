"""However a student's editor saved the file, the verdict is that of the clean one."""

import io
import zipfile

import pytest
from harness import check, diagnoses, make_course

SOURCE = '# café\ndef groet(naam):\n    if naam:\n        return "één groet, Zoë en " + naam\n'


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    statement = "```pycon\n>>> groet('An')\n'één groet, Zoë en An'\n```"
    return make_course(tmp_path_factory.mktemp("map met één spatie"), SOURCE, statement)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "remark"),
    [
        ("utf-8", None),
        ("utf-8-sig", None),
        ("cp1252", "Windows-1252"),
        ("mac-roman", "Mac Roman"),
        ("utf-16", "UTF-16"),
        ("utf-16-be", "UTF-16"),
    ],
)
def test_encodings_and_line_ends(course, encoding, remark, newline):
    result = check(SOURCE.replace("\n", newline).encode(encoding), course=course)
    assert result.status == "passed"
    assert [remark in text for text in result.remarks] == [True] * bool(remark)


def test_a_declared_encoding_needs_no_remark(course):
    result = check(("# coding: latin-1\n" + SOURCE).encode("latin-1"), course=course)
    assert (result.status, result.remarks) == ("passed", ())


def test_tabs_pass_and_get_a_remark_only_where_python_refuses_them(course):
    tabs = check(SOURCE.replace("    ", "\t").encode(), course=course)
    mixed = check(
        SOURCE.replace("        ", "\t\t").replace("if naam", "x = 1\n\tif naam").encode(),
        course=course,
    )
    assert (tabs.status, tabs.remarks) == ("passed", ())
    assert (mixed.status, "tabs" in mixed.remarks[0]) == ("passed", True)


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
        (b'{"cells": [{"cell_type": "code"}], "nbformat": 4}', "notebook"),
        (bytes(range(256)), "no text"),
    ],
    ids=["word", "pdf", "rtf", "notebook", "binary"],
)
def test_a_file_that_is_no_python_is_named_for_what_it_is(course, data, words):
    result = check(data, course=course)
    assert diagnoses(result) == ["unreadable-file"]
    assert words in result.causes[0].summary
