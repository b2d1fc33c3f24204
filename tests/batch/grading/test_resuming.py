import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from batch.classroom import HALVES, RIGHT, WRONG, arguments, grade
from harness import COMMAND, write_files

from grader.batch.intake.download import STORE

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
CLASS = {"Ada/task.py": RIGHT, "Ada/halve.py": HALVES, "Bas/task.py": WRONG}


def test_only_what_changed_is_graded_again(own_course, tmp_path):
    folder = write_files(tmp_path / "in", CLASS)

    def again():
        return grade(own_course, folder, tmp_path / "out", "--exercise", 1, "--exercise", 2)

    first = again().results
    assert "0 files graded, 3 with a stored result" in (run := again()).stdout
    assert run.results == first
    write_files(folder, {"Cleo/task.py": RIGHT + "# late", "Bas/task.py": RIGHT + "# mended"})
    assert "2 files graded, 2 with" in (run := again()).stdout
    assert run.results[2]["status"] == "passed"
    checks = own_course / "oefeningen" / "02_halve" / "checks.py"
    checks.write_text(checks.read_text().replace("1.33", "5"))
    assert "1 file graded, 3 with" in (run := again()).stdout
    assert run.results[1]["score"] == 5


@posix_only
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_after_an_interruption_the_same_command_goes_on(own_course, tmp_path, how):
    # The law holds the judge at the fourth file, so the run is stopped at a known point.
    reached = tmp_path / "reached"
    checks = f"""
        import os, time
        from hypothesis import strategies as st
        from grader import Exercise
        exercise = Exercise()

        @exercise.property(st.just(3), cases=1)
        def halves(student, n):
            if (answer := student.halve(n)) == 99 and not os.path.exists({str(reached)!r}):
                parent = os.getppid()
                time.sleep(0.5)
                open({str(reached)!r}, "w").close()
                while os.getppid() == parent:
                    time.sleep(0.05)
            assert answer == 1
    """
    write_files(own_course, {"oefeningen/02_halve/checks.py": checks})
    files = {f"{name}.py": f"{HALVES}# {name}" for name in "abce"}
    files["d.py"] = "def halve(n):\n    return 99\n"
    given = (own_course, write_files(tmp_path / "in", files), tmp_path / "out", "--exercise", 2)
    with subprocess.Popen(
        [*COMMAND, *arguments(*given)],
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts a job in the background with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as first:
        while not reached.exists() and first.poll() is None:
            time.sleep(0.05)
        second = grade(*given)
        first.send_signal(getattr(signal, how))
        said = first.communicate(timeout=60)[1]
    assert "another `grader grade` is writing" in second.stderr
    if how == "SIGINT":
        assert first.returncode == 130
        assert said.endswith("the same command goes on where it stopped\n")
    run = grade(*given)
    assert "2 files graded, 3 with a stored result" in run.stdout
    assert list(run.statuses.values()) == ["passed"] * 3 + ["failed", "passed"]


@posix_only
def test_a_disk_that_fills_up_loses_no_stored_result(course, tmp_path):
    import resource

    folder = write_files(tmp_path / "in", {f"s{number}.py": HALVES for number in range(30)})
    given = (course, folder, tmp_path / "out", "--exercise", 2)
    full = subprocess.run(
        [*COMMAND, *arguments(*given)],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert full.returncode == 2
    assert "goes on where it stopped" in full.stderr.splitlines()[-1]
    run = grade(*given)
    assert "with a stored result" in run.stdout
    assert list(run.statuses.values()) == ["passed"] * 30


def test_a_damaged_store_is_named(course, tmp_path):
    out = write_files(tmp_path / "out", {STORE: "no database " * 100})
    run = grade(course, write_files(tmp_path / "in", {"a.py": HALVES}), out)
    assert run.status == 2
    assert "is damaged" in run.stderr


def test_the_file_of_a_damaged_row_is_graded_again(run):
    damages = [
        "substr(result, 1, 40)",
        "NULL",
        "replace(result, '\"score\": 2', '\"score\": 7')",
        "replace(result, 'passed', 'error')",
    ]
    files = {f"s{number}/task.py": f"{RIGHT}# {number}" for number in range(5)}
    first = (done := run(files)).results
    with closing(sqlite3.connect(done.out / STORE)) as store, store:
        for row, damage in enumerate(damages, 1):
            store.execute(f"UPDATE results SET result = {damage} WHERE rowid = {row}")
    done = run(files)
    assert "4 files graded, 1 with a stored result" in done.stdout
    assert done.results == first


def test_files_with_the_same_bytes_get_the_same_result_under_their_own_names(course, tmp_path):
    files = {f"s{n:02}.py": WRONG if n % 3 else RIGHT for n in range(40)}
    folder = write_files(tmp_path / "in", files)
    results = grade(course, folder, tmp_path / "out", "--exercise", "1", "--jobs", "1").results
    assert [(result["file"], result["score"]) for result in results] == [
        (name, 2 if text is RIGHT else 1) for name, text in files.items()
    ]
    for result in results:
        assert all(
            result["file"] in check["message"] for check in result["checks"] if check["message"]
        )
