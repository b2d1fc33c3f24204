"""`grader handout --exam`."""

import json
import shutil

import pytest
from harness import PROJECT, make_course, write_files

from grader.course import plans

SECRET = "4471"
STATEMENT = f"""
# Double
```pycon
>>> double(3)
6
```
<details><summary>Hint</summary>Think of {SECRET}: ![](hint.png)</details>
"""
CHECKS = f"""
exercise = Exercise(given="given.py")
exercise.agrees_with_reference("double", always=[({SECRET},)])
exercise.hint("Hint {SECRET}")
exercise.known_mistake("double", "Mistake {SECRET}", diagnosis="wrong-value")
"""
TASK = "oefeningen/01_task"


@pytest.fixture
def course(grader, tmp_path):
    files = {
        f"{TASK}/README.nl.md": STATEMENT.replace("<summary>Hint", "\n  <summary>💡 <b>Tip</b>"),
        f"{TASK}/hint.png": SECRET,
        f"{TASK}/given.py": "TWO = 2\n",
        f"{TASK}/test_task.py": f"from task import double\ndef test_large():\n    assert double({SECRET}) > 0\n",
    }
    return make_course(
        tmp_path, "def double(n):\n    return TWO * n\n", STATEMENT, CHECKS, files=files
    )


def holding_the_secret(root):
    paths = (path for path in (root / "oefeningen").rglob("*") if path.is_file())
    return [path.name for path in paths if f"{SECRET}".encode() in path.read_bytes()]


def test_it_checks_the_examples_alone_and_gives_no_help(grader, course, monkeypatch):
    assert grader("handout", "exam", "--exam").status == 0
    monkeypatch.chdir(exam := course / "exam")

    assert holding_the_secret(exam) == []
    write_files(exam, {f"{TASK}/task.py": "def double(n):\n    return 3 * TWO\n"})
    run = grader("check", 1)
    assert (run.status, "Only the examples were checked" in run.out) == (0, True)

    write_files(exam, {f"{TASK}/task.py": "def double(n):\n    return n\n"})
    (result,) = json.loads(grader("check", 1, "--format", "json").out)["results"]
    assert [(own["kind"], own["trace"]) for own in result["checks"]] == [("example", [])]
    for command in ("hint", "explain"):
        run = grader(command, 1)
        assert (run.status, run.out, "this is an exam" in run.err) == (2, "", True)
        assert f"grader {command}" not in grader("check", 1).out + (exam / "README.md").read_text()
    assert "Hand in before the time is up" in (exam / "README.md").read_text()


def test_an_exam_stays_one_and_practice_does_not_become_one(grader, course):
    grader("handout", "exam", "--exam")
    (course / "exam/.grader-handout.json").unlink()
    grader("handout", "practice")

    for _ in ("without its manifest", "with it"):
        assert "for an exam" in grader("handout", "exam").out
        assert holding_the_secret(course / "exam") == []
    run = grader("handout", "practice", "--exam")
    assert (run.status, "a folder of its own" in run.err) == (2, True)
    assert "checks.py" in holding_the_secret(course / "practice")


def test_an_exercise_without_an_example_is_named(grader, course):
    write_files(course, {f"{TASK}/README.md": "# Double\n", f"{TASK}/README.nl.md": "# Dubbel\n"})
    run = grader("handout", "exam", "--exam")

    assert (run.status, "README.md: has no example" in run.err) == (2, True)
    assert not (course / "exam").exists()


def test_students_tests_meet_no_faulty_version(grader, tmp_path, monkeypatch):
    name = "20_tienduizend"
    for folder in ("oefeningen", "solutions"):
        shutil.copytree(PROJECT / folder / name, tmp_path / folder / name)
    write_files(tmp_path, {"oefeningen/course.toml": "version = 2\n"})
    assert grader("handout", "exam", "--exam").status == 0
    monkeypatch.chdir(tmp_path / "exam")
    _, check = (tmp_path / "exam/oefeningen" / name / "cases.jsonl").read_text().splitlines()
    wrong = tmp_path / "solutions" / name / "wrong"

    assert plans.unpacked(json.loads(check)["plan"])[1] == []
    assert grader("check", 20, wrong / "asserts_too_little.py").status == 0
    assert grader("check", 20, wrong / "expects_too_much.py").status == 1
