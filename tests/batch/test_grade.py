import json
import sys

import pytest
from batch.classroom import HALVES, RIGHT, WRONG, arguments, grade, grade_quickly, write_zip
from harness import PROJECT, run_grader, write_files

from grader.cli import main

LOOPS = "def double(n):\n    while True:\n        pass\n"
FILLS_MEMORY = "def double(n):\n    return bytearray(1 << 40)\n"


def diagnoses(result):
    return {check["diagnosis"] for check in result["checks"]} - {None}


def test_the_sample_class_is_graded_as_the_readme_says(tmp_path):
    roster = ["--roster", "examples/gradebook.csv", "--unconfined"]
    # The summary holds characters that the pipe cannot.
    run = run_grader(
        "grade",
        "examples/class",
        "--out",
        tmp_path / "✓",
        *roster,
        env={"PYTHONIOENCODING": "cp1252"},
    )
    assert run.returncode == 0, run.stderr
    assert "3 studenten: De sleutels van histogram" in run.stdout
    rows = (tmp_path / "✓" / "gradebook.csv").read_text(encoding="utf-8").splitlines()
    assert "Zoë Meloen,meloen@example.org,Submitted for grading,20,20.00" in rows[5]
    assert "Vic Vijg,vijg@example.org,No submission,,20.00" in rows[-1]
    feedback = (tmp_path / "✓" / "feedback" / "Daan Druif.txt").read_text(encoding="utf-8")
    assert "Daan oef2.py is verbeterd als kleine_straat.py" in feedback
    assert not (PROJECT / "examples" / "class" / ".grader-store.sqlite").exists()


def test_no_submission_costs_another_its_row_and_jobs_change_nothing(course, tmp_path):
    files = {
        "a.py": RIGHT,
        "b.py": LOOPS,
        "c.py": FILLS_MEMORY,
        "d.py": "def double(n:\n",
        "e.py": "import os\ndef double(n):\n    os._exit(0)\n",
        "f.py": ("# café\n" + RIGHT).encode("utf-16"),
        "g.py": "import sys\ndef double(n):\n    sys.stdout.buffer.write(b'\\xe0')\n",
    }
    download = write_zip(tmp_path, files)
    alone = grade(course, download, tmp_path / "one", "--exercise", 1)
    three = grade(course, download, tmp_path / "three", "--exercise", 1, "--jobs", 3)
    assert alone.status == three.status == 0
    assert [result["score"] for result in alone.results] == [2, 0, 0, 0, 0, 2, 0]
    assert [diagnoses(result) for result in alone.results[1:4]] == [
        {"timeout"},
        {"out-of-memory"},
        {"syntax-error"},
    ]
    assert {(result["max_score"], len(result["checks"])) for result in alone.results} == {(2, 2)}
    for name in ("results.jsonl", "grades.csv", "grades.xlsx", "report.html", "feedback.zip"):
        assert (alone.out / name).read_bytes() == (three.out / name).read_bytes()


def test_each_student_has_a_row_for_each_exercise_and_doubt_is_no_zero(course, tmp_path):
    files = {
        "Ada/task.py": RIGHT,
        "Ada/halve.py": HALVES,
        "Bas/mine.py": RIGHT,
        "Cleo/a.py": RIGHT,
        "Cleo/b.py": WRONG,
        "Cleo/halve.py": HALVES,
        "Daan/work.rar": "",
    }
    run = grade_quickly(course, write_zip(tmp_path, files), tmp_path / "out", "--lang", "nl")
    assert run.status == 1
    assert [(row["student"], row["score"], row["status"]) for row in run.table("grades.csv")] == [
        ("Ada", "3.33", "passed"),
        ("Bas", "2", "failed"),
        ("Cleo", "", "error"),
        ("Daan", "", "missing"),
    ]
    assert len(run.results) == 8
    assert [row["file"] for row in run.table("not-graded.csv")] == [
        "Daan/work.rar",
        "Cleo/a.py",
        "Cleo/b.py",
    ]
    assert "a.py, b.py" in run.stdout
    assert "work.rar is niet verbeterd" in run.feedback("Daan")
    assert "Totaal: 3,33 van de 3,33 punten." in run.feedback("Ada")


def test_the_roster_adds_the_absent_and_names_the_unmatched(course, tmp_path):
    write_files(tmp_path, {"list.csv": "Name\nAda\nVic\n"})
    download = write_zip(tmp_path, {"Ada/halve.py": HALVES, "Bas/halve.py": HALVES})
    run = grade_quickly(course, download, tmp_path / "out", "--roster", tmp_path / "list.csv")
    assert run.statuses == {"Ada": "passed", "Bas": "passed", "Vic": "missing"}
    assert [row["02_halve"] for row in run.table("gradebook.csv")] == ["1.33", ""]
    assert "gradebook (1):\n  Bas" in run.stdout
    assert "handed in (1):\n  Vic" in run.stdout


def test_answers_from_the_public_cases_fail_and_hidden_checks_count(own_course, tmp_path):
    recorded = (own_course / "oefeningen" / "01_task" / "cases.jsonl").read_text()
    numbers = "".join(sign if sign.isdigit() else " " for sign in recorded).split()
    lookup = f"def double(n):\n    return n * 2 if str(n) in {numbers} else 0\n"
    hidden = """
        from grader import Exercise
        exercise = Exercise()
        exercise.examples("double", ">>> double(-3)\\n-6")
    """
    write_files(own_course, {"solutions/01_task/hidden.py": hidden})
    files = {
        "lookup.py": lookup,
        "positive.py": RIGHT.replace("n + n", "abs(2 * n)"),
        "ok.py": RIGHT,
    }
    download = write_files(tmp_path / "in", files)
    assert main(["check", "1", str(download / "lookup.py"), "--course", str(own_course)]) == 0
    run = grade_quickly(own_course, download, tmp_path / "out", "--exercise", 1)
    assert {result["student"]: result["score"] for result in run.results} == {
        "lookup": 1,
        "ok": 3,
        "positive": 2,
    }
    again = grade_quickly(own_course, download, tmp_path / "out", "--exercise", 1, "--seed", 5)
    assert "3 files graded" in again.stdout
    assert again.statuses["lookup"] == "failed"


def test_a_students_files_never_run_outside_a_worker(course, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    names = ("pickle", "signal", "checks", "sitecustomize", "struct", "json")
    folder = write_files(tmp_path / "in", {f"{name}.py": trap for name in names})
    run = run_grader(*arguments(course, ".", "results", "--exercise", 2), cwd=folder)
    assert run.returncode == 0, run.stderr
    assert not (tmp_path / "ran").exists()


def test_a_broken_exercise_gives_error_rows_and_the_other_is_graded(own_course, tmp_path):
    write_files(own_course, {"oefeningen/01_task/checks.py": "1 / 0\n"})
    download = write_zip(tmp_path, {"Ada/task.py": RIGHT, "Ada/halve.py": HALVES})
    run = grade_quickly(own_course, download, tmp_path / "out")
    assert run.status == 2
    assert "checks.py:1: ZeroDivisionError" in run.stderr
    assert [result["status"] for result in run.results] == ["error", "passed"]
    assert "your code is not to blame" in run.results[0]["message"]
    assert run.table("grades.csv")[0]["score"] == ""
    assert grade_quickly(own_course, download, tmp_path / "out", "--exercise", 2).status == 0


def test_a_dodona_export_is_graded_against_a_dodona_repository(tmp_path):
    repository = {"dirconfig.json": '{"evaluation": {"handler": "TESTed"}}'}
    suites = {
        "Crème dubbel": "- tab: A\n  testcases: [{expression: 'double(3)', return: 6}]",
        "Unreadable": "- [",
        "Not handed in": "- [",
    }
    for title, suite in suites.items():
        config = {"description": {"names": {"nl": title}}}
        repository[f"reeks 1/{len(title)} é/config.json"] = json.dumps(config)
        repository[f"reeks 1/{len(title)} é/evaluation/suite.yaml"] = suite
    files = {
        "creme-dubbel/Ada Appel.py": RIGHT,
        "creme-dubbel/Bas Banaan.py": WRONG,
        "creme-dubbel/Vic Vijg.py": "",
        "unreadable/Ada Appel.py": RIGHT,
    }
    course = write_files(tmp_path / "course", repository)
    run = grade_quickly(course, write_zip(tmp_path, files), tmp_path / "out")
    assert run.status == 2
    by_exercise = {
        name: [result["status"] for result in run.results if result["exercise"] == name]
        for name in {result["exercise"] for result in run.results}
    }
    assert by_exercise == {
        "reeks 1/12 é": ["passed", "failed", "missing"],
        "reeks 1/10 é": ["error"] * 3,
    }


@pytest.mark.parametrize(
    ("submissions", "options", "cause"),
    [
        ("absent", [], "no such zip or folder"),
        ("in/a.py", [], "no zip or folder"),
        ("notes", [], "holds no submissions"),
        ("in", [], "try --exercise"),
        ("in", ["--exercise", "9"], "01_task"),
        ("in", ["--roster", "absent.csv"], "absent.csv"),
        ("in", ["--column", "A"], "--roster"),
    ],
)
def test_wrong_use_gets_one_line_and_leaves_nothing(course, tmp_path, submissions, options, cause):
    write_files(tmp_path, {"in/a.py": "x = 1", "notes/read me.txt": ""})
    run = grade_quickly(course, tmp_path / submissions, tmp_path / "out", *options)
    assert run.status == 2
    assert cause in run.stderr
    assert "\n" not in run.stderr
    assert not run.out.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="zipfile rewrites such names there")
def test_any_name_is_safe_on_a_terminal_and_gets_its_own_feedback_file(course, tmp_path):
    names = ["\x1b[2JAda", "ada", "ADA", "CON", "a:b", "a?b", "x" * 300, "[red]"]
    download = write_zip(tmp_path, {f"{name}/x.rar": "" for name in names})
    run = grade_quickly(course, download, tmp_path / "out", "--exercise", 2)
    assert "\x1b" not in run.stdout + json.dumps(run.results, ensure_ascii=False)
    files = {path.name.casefold() for path in (run.out / "feedback").iterdir()}
    assert len(files) == len(names)
    assert {"_con.txt", "a_b.txt", "a_b (2).txt"} <= files


def test_the_pages_list_a_rule_on_the_whole_file_under_no_main_program(run, own_course):
    checks = own_course / "oefeningen/01_task/checks.py"
    checks.write_text(checks.read_text() + 'exercise.forbids("while")\n')
    done = run({"Ada/task.py": RIGHT}, on=own_course)
    for page in (done.page("Ada"), (done.out / "report.html").read_text("utf-8")):
        assert "whole file" in page and "main program" not in page
