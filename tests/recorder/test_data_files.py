"""A data file that the statement or the code names is there for each case, with no `checks.py`."""

import ast

import pytest
from harness import check, make_course, write_files

from grader.course.native.data import data_files

FILES = (
    "marks.csv",
    "old marks.csv",
    "remarks.csv",
    "texts/a.txt",
    "chart.png",
    "task.pdf",
    "x.py",
)


@pytest.mark.parametrize(
    ("statement", "code", "found"),
    [
        ("See [the marks](marks.csv).", "", ["marks.csv"]),
        ("Read `remarks.csv`.", "", ["remarks.csv"]),
        ("File: texts/a.txt", "", ["texts/a.txt"]),
        ("[these](./old%20marks.csv)", "", ["marks.csv", "old marks.csv"]),
        ("![a chart](chart.png), [on paper](task.pdf), x.py, marks.csv.bak", "", []),
        ("", "open('marks.csv')  # not remarks.csv", ["marks.csv"]),
        ("", "open(Path(__file__).parent / 'chart.png', 'rb')", ["chart.png"]),
        (">>> mean('remarks')", "open(f'{name}.csv')", ["remarks.csv"]),
        ("", "open('marks.csv', 'w')", []),
        ("", "glob('*ks.csv')", ["marks.csv", "old marks.csv", "remarks.csv"]),
        ("", "os.listdir('texts/')", ["texts/a.txt"]),
        ("", "line.split('.'), print('', '*')", []),
    ],
)
def test_which_files_are_data(tmp_path, statement, code, found):
    write_files(tmp_path, dict.fromkeys(FILES, ""))
    assert data_files(tmp_path, statement, [ast.parse(code)]) == found


def test_each_case_gets_the_file_and_a_change_to_it_is_noticed(tmp_path):
    reference = "def count(): return len(open('names.txt').readlines())"
    files = {"oefeningen/01_task/names.txt": "Ada\nBob\n"}
    make_course(tmp_path, reference, "```pycon\n>>> count() > 0\nTrue\n```", files=files)
    assert check(reference, course=tmp_path).status == "passed"
    write_files(tmp_path, {"oefeningen/01_task/names.txt": "Ada\nBob\n\n"})
    assert check(reference.replace("len(", "-2 + len("), course=tmp_path).status == "passed"
