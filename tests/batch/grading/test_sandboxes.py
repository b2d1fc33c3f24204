"""`--sandbox`, and what `grade` does where the kernel does not confine."""

import csv
import json
import sys

import pytest
from harness import examples_only, make_course, write_files

from grader.cli import main, sandboxing

STATEMENT = "```pycon\n>>> double(3)\n6\n>>> double(60000)\n120000\n```"
RIGHT, WRONG = "def double(n):\n    return n + n\n", "def double(n):\n    return n * n\n"
THREADS = "import threading\ndef double(n):\n    threading.Thread().start()\n    return 2 * n\n"
NARROW = "import numpy\ndef double(n):\n    return int((numpy.array([n]) ** 2 // n)[0]) * 2\n"


@pytest.fixture
def grade(tmp_path, monkeypatch, capsys):
    """On a machine whose kernel does not confine. Gives the status, and all that was said."""
    monkeypatch.setattr(sandboxing, "can_confine", lambda _: False)
    monkeypatch.chdir(tmp_path)

    def graded(files, *options, reference=RIGHT, given=None):
        make_course(tmp_path, reference, STATEMENT, examples_only("double"), files=given)
        write_files(tmp_path, {f"class/{name}/task.py": text for name, text in files.items()})
        status = main(
            [
                "grade",
                "class",
                "--out",
                "out",
                *(options if "--cluster" in options else ("--jobs", "1", *options)),
            ]
        )
        return status, "".join(capsys.readouterr())

    return graded


def scores():
    with open("out/grades.csv", encoding="utf-8-sig") as file:
        return {row["student"]: row["score"] for row in csv.DictReader(file)}


def results():
    with open("out/results.jsonl", encoding="utf-8") as file:
        return {row["student"]: row for row in map(json.loads, file)}


def test_webassembly_gives_the_native_results_without_being_asked(grade):
    files = {"ada": RIGHT, "bas": WRONG, "cas": "def double(n):\n    return [0] * 10**8 * 5\n"}
    # Python 3.14 reports no line for this `return`.
    files["eva"] = (
        "def double(n):\n    for i in [1]:\n        if i > n:\n            break\n    return n\n"
    )
    status, said = grade(files, "--unconfined")
    assert (status, "only accidents" in said) == (0, True)
    native = results()
    status, said = grade(
        {"dina": "import sys\ndef double(n): return 2 * n * (sys.platform == 'emscripten')"}
    )
    assert (status, "only accidents" in said) == (0, False)
    assert {name: results()[name] for name in files} == native
    assert results()["dina"]["status"] == "passed"


def test_a_file_that_needs_what_it_lacks_waits_for_the_teacher(grade):
    status, said = grade({"ada": RIGHT, "bas": THREADS, "cas": NARROW})
    assert status != 0
    assert [bool(score) for score in scores().values()] == [True, False, False]
    assert "needs threads" in said
    assert "32 bits" in said
    assert grade({}, "--sandbox", "none")[0] == 0
    assert len(set(scores().values())) == 1


@pytest.mark.parametrize(
    ("reference", "cause"), [(THREADS, "needs threads"), (NARROW, "double(60000)")]
)
def test_a_reference_that_cannot_run_there_stops_all_grading(grade, tmp_path, reference, cause):
    status, said = grade({"ada": RIGHT}, reference=reference)
    assert (status, (tmp_path / "out").exists()) == (2, False)
    assert cause in said
    assert "on Linux" in said


def test_an_authors_tests_run_there_with_the_pytest_of_this_machine(grade):
    tests = "from task import double\ndef test_three(): assert double(3) == 6\n"
    files = {"oefeningen/01_task/test_task.py": tests}
    status, said = grade({"ada": RIGHT, "bas": WRONG}, given=files)
    assert status == 0, said
    assert [row["status"] for row in results().values()] == ["passed", "failed"]
    assert "9 == 6" in str(results()["bas"])


@pytest.mark.skipif(sys.platform == "win32", reason="Dask hangs under Wine")
def test_a_dask_worker_takes_webassembly_and_tries_the_reference_first(grade):
    distributed = pytest.importorskip("distributed")
    near = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, processes=False, **near
    ) as cluster:
        options = "--cluster", cluster.scheduler_address, "--sandbox", "wasm"
        grade({"ada": RIGHT, "bas": THREADS}, *options)
        assert [row["status"] for row in results().values()] == ["passed", "error"]
        status, said = grade({}, *options, reference=THREADS)
    assert (status, "needs threads" in said) == (2, True)


@pytest.mark.parametrize(
    ("options", "words"),
    [("--sandbox kernel", "Landlock"), ("--sandbox wasm --unconfined", "does not go with")],
)
def test_a_sandbox_that_cannot_be_had_is_refused(grade, options, words):
    status, said = grade({"ada": RIGHT}, *options.split())
    assert (status, words in said) == (2, True)
