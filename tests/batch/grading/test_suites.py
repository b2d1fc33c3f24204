"""Nobody fails by a check that cannot be trusted."""

import json
import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from batch.classroom import HALVES, OTHER_ZONE, RIGHT, WRONG, ZONED, Run, arguments, grade
from harness import COMMAND, run_grader, write_files

from grader.batch.grading.jobs import Graded, Traits
from grader.batch.intake.download import STORE
from grader.feedback.blocks import Paragraph
from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Status

LAW = """
    import os
    from hypothesis import strategies as st
    from grader import Exercise
    exercise = Exercise()

    @exercise.property(st.just(3), cases=1)
    def halves(student, n):
        if (answer := student.halve(n)) == 99 and os.path.exists({armed!r}):
            os._exit(1)
        assert answer == 1
"""
KILLER = """
    import os, signal
    from hypothesis import strategies as st
    from grader import Exercise
    exercise = Exercise()

    @exercise.property(st.just(3), cases=1)
    def halves(student, n):
        if (answer := student.halve(n)) < 0 and os.path.exists({armed!r}):
            os.kill(-student.halve(4), signal.SIGKILL)
            student.halve(5)
        assert answer == 1
"""


@pytest.mark.skipif(sys.platform == "win32", reason="TZ means something else there")
def test_a_reference_that_fails_here_stops_the_run(run, own_course, monkeypatch):
    write_files(own_course, {"solutions/02_halve/halve.py": ZONED})
    assert run_grader("build", 2, "--course", own_course).returncode == 0
    monkeypatch.setenv("TZ", OTHER_ZONE)
    done = run({"Ada/halve.py": HALVES}, on=own_course)
    assert (done.status, done.out.exists()) == (2, False)
    assert "halve.py does not pass its own checks on this machine" in done.stderr
    assert "halve(8)" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="TZ means something else there")
def test_a_reference_that_fails_in_the_pool_stops_the_run_in_the_same_words(
    run, own_course, monkeypatch
):
    write_files(own_course, {"solutions/02_halve/halve.py": ZONED})
    assert run_grader("build", 2, "--course", own_course).returncode == 0
    monkeypatch.setenv("TZ", OTHER_ZONE)
    both = run({"Ada/task.py": RIGHT, "Ada/halve.py": HALVES}, on=own_course)
    alone = run({"Ada/halve.py": HALVES}, on=own_course)
    assert (both.status, both.stderr, both.out.exists()) == (2, alone.stderr, False)


def test_an_exercise_gets_the_same_private_cases_in_the_pool_as_on_its_own(own_course, tmp_path):
    checks = "from hypothesis import strategies as st\nfrom grader import Exercise\nexercise = Exercise()\n"
    checks += "exercise.agrees_with_reference('halve', st.integers(0, 10**6), cases=10)\n"
    write_files(own_course, {"oefeningen/02_halve/checks.py": checks})
    assert run_grader("build", 2, "--course", own_course).returncode == 0
    work = write_files(tmp_path / "class", {"Ada/task.py": RIGHT, "Ada/halve.py": HALVES})
    # Not in this process, where other tests have given Hypothesis our own constants to draw from.
    command = arguments(own_course, work, tmp_path / "out")
    run_grader(*command)
    kept = own_course / "solutions/02_halve/.grader/private-cases.json"
    from_the_pool = kept.read_bytes()
    kept.unlink()
    alone = run_grader(*command, "--exercise", 2)
    assert kept.read_bytes() == from_the_pool
    assert "0 files graded" in alone.stdout


def test_who_fails_with_a_dodona_sample_solution_gets_no_grade_yet(run, tmp_path):
    tab = "- tab: {0}\n  testcases: [{{expression: 'double({0})', return: {1}}}]\n"
    repository = {
        "dirconfig.json": '{"evaluation": {"handler": "TESTed"}}',
        "task/config.json": json.dumps({"description": {"names": {"en": "Task"}}}),
        "task/evaluation/suite.yaml": tab.format(2, 4) + tab.format(3, 9),
        "task/solution/solution.py": RIGHT,
    }
    files = {
        "Ada/task.py": RIGHT,
        "Bas/task.py": WRONG,
        "Cleo/task.py": "def double(n):\n    return 9\n",
    }
    done = run(files, "--lang", "en", on=write_files(tmp_path / "dodona", repository))
    assert (done.status, done.statuses) == (1, {"Ada": "error", "Bas": "passed", "Cleo": "failed"})
    assert done.under("sample solution fails")[0].startswith("task: 1 check.")


def test_a_judge_that_dies_is_listed_is_no_zero_and_is_tried_again(run, own_course, tmp_path):
    armed = write_files(tmp_path, {"armed": ""}) / "armed"
    write_files(own_course, {"oefeningen/02_halve/checks.py": LAW.format(armed=str(armed))})
    given = {"a.py": HALVES, "b.py": "def halve(n):\n    return 99\n"}, "--exercise", 2
    done = run(*given, on=own_course, roster="Name,Grade\na,\nb,\n")
    assert (done.status, done.column("Grade", "gradebook.csv")["b"]) == (3, "")
    assert done.under("Not checked")[0].startswith("b, 02_halve")
    with closing(sqlite3.connect(done.out / STORE)) as store:
        assert store.execute("SELECT count(*) FROM results").fetchone() == (1,)
    armed.unlink()
    done = run(*given, on=own_course)
    assert (done.status, done.statuses["b"]) == (0, "failed")
    assert "1 file graded, 1 with a stored result" in done.stdout


def test_one_check_with_an_error_makes_the_whole_result_one():
    check = CheckResult("a", "example", "f", "", Status.ERROR, 0, 1, blocks=(Paragraph("no room"),))
    answer = Graded.of(b"", Result(None, "x", Status.FAILED, 0, 1, (check,)), None, Traits())
    assert (answer.fault, answer.result.status) == ("no room", Status.ERROR)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_worker_that_is_killed_from_outside_is_an_error_and_is_tried_again(
    run, own_course, tmp_path
):
    armed = write_files(tmp_path, {"armed": ""}) / "armed"
    write_files(own_course, {"oefeningen/02_halve/checks.py": KILLER.format(armed=str(armed))})
    files = {"a.py": HALVES, "b.py": "import os\ndef halve(n):\n    return -os.getpid()\n"}
    given = files, "--exercise", 2, "--lang", "nl"
    done = run(*given, on=own_course)
    assert (done.status, done.statuses) == (3, {"a": "passed", "b": "error"})
    assert "ligt niet aan je code." in done.feedback("b")
    assert "viel weg (exit status -9)" in done.results[1]["message"]
    assert "probeert die opnieuw" in done.stdout
    armed.unlink()
    done = run(*given, on=own_course)
    assert (done.status, done.statuses["b"]) == (0, "failed")
    assert "1 bestand verbeterd, 1 met een bewaard resultaat" in done.stdout


def test_a_full_temporary_folder_gives_no_zero_and_is_tried_again(course, tmp_path):
    (small := tmp_path / "small").mkdir()
    mount = f"mount -t tmpfs -o size=64k none {shlex.quote(str(small))}"
    inside = ["unshare", "-rm", "sh", "-c", f'{mount} && exec "$@"', "-"]
    if not shutil.which("unshare") or subprocess.run([*inside, "true"]).returncode:
        pytest.skip("no small file system can be mounted here")
    files = {"a.py": HALVES, "b.py": "def halve(n):\n    return 99\n"}
    given = course, write_files(tmp_path / "in", files), tmp_path / "out", "--exercise", 2
    command = [*inside, *COMMAND, *arguments(*given)]
    ended = subprocess.run(command, env=os.environ | {"TMPDIR": str(small)}, capture_output=True)
    done = Run(ended.returncode, ended.stdout.decode(), "", tmp_path / "out")
    assert (done.status, done.scores) == (3, {"a": "1.33", "b": ""})
    assert done.under("Not checked")[0].endswith("the temporary folder is full")
    done = grade(*given)
    assert (done.status, done.scores) == (0, {"a": "1.33", "b": "0"})
    assert "1 file graded, 1 with a stored result" in done.stdout
