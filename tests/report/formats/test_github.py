import re

import pytest
from harness import check
from markdown_it import MarkdownIt

from grader.feedback.blocks import Paragraph
from grader.report.formats import github

UNRULY = r"""
def histogram(stenen):
    print("::warning::a\r::warning::b\n##[warning]c\n````\n<h1>d</h1> 100%0A")
    return 1 / 0
"""


@pytest.fixture(autouse=True)
def summary_file(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "summary.md"


def commands(log):
    return [line for line in log.splitlines() if line.lstrip().startswith("::") or "##[" in line]


def test_an_annotation_stands_on_the_students_line_in_the_repository(tmp_path, monkeypatch):
    result = check(UNRULY, 3)
    (tmp_path / "a,b").mkdir()
    monkeypatch.chdir(tmp_path / "a,b")

    annotation = commands(github.render([result], "en"))[2]

    assert annotation.startswith(
        "::error file=a%2Cb/full_house.py,line=3,title=03_full_house%3A histogram%3A "
    )
    assert "100%250A" in annotation


def test_student_text_issues_no_command():
    log = github.render([check(UNRULY, 3)], "en")

    stop, resume, *annotations = commands(log)
    assert resume == f"::{stop.removeprefix('::stop-commands::')}::"
    assert all(line.startswith("::error file=") for line in annotations)
    assert "warning" in log
    assert "##[" not in log


def test_the_summary_is_appended_and_keeps_student_text_as_text(summary_file):
    summary_file.write_text("Earlier.\n\n")

    github.render([check(UNRULY, 3)._replace(exercise="a|<i>b")], "nl")

    page = MarkdownIt("commonmark").enable("table").render(summary_file.read_text("utf-8"))
    assert page.startswith("<p>Earlier.</p>")
    assert "<th>Oefening</th>" in page
    assert "<td>a|&lt;i&gt;b</td>" in page
    assert "&lt;h1&gt;d" in page
    assert not re.search("<h1>|<i>", page)


def test_githubs_limits_are_kept(summary_file):
    result = check(UNRULY, 3)
    long = result._replace(checks=(result.causes[0]._replace(blocks=(Paragraph("x" * 50_000),)),))

    annotations = commands(github.render([long] * 30, "en"))[2:]

    assert [len(line.rpartition("::")[2]) for line in annotations] == [4096] * 10
    assert summary_file.stat().st_size < 1 << 20


def test_no_started_exercise_is_no_error():
    assert len(commands(github.render([], "en"))) == 2
