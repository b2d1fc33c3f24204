"""A worker outlives a failure only where nobody can tell."""

import pytest
from harness import check, diagnoses, make_course

from grader.execution.runner import Runner
from grader.execution.worker import Worker
from grader.execution.workers import Workers
from grader.hosts.native import spawn
from grader.script.requests import Job, Request
from grader.script.steps import Evaluate, Execute

REFERENCE = "def first(n):\n    return n\ndef second(n):\n    return n\n"
CHECKS = """
    exercise = Exercise()
    exercise.agrees_with_reference("first", st.integers(0, 10**6), cases=200)
    exercise.agrees_with_reference("second", st.integers(0, 10**6), cases=200)
"""
SECOND = "def second(n):\n    return n\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = make_course(tmp_path_factory.mktemp("course"), REFERENCE, "", CHECKS, seconds=0.3)
    assert check(REFERENCE, course=root).status == "passed"
    return root


def statuses(result):
    return [check.status for check in result.checks]


def test_a_wrong_file_is_judged_and_traced_in_one_worker(course, monkeypatch):
    started, start = [], Worker.take_job
    monkeypatch.setattr(Worker, "take_job", lambda *given: started.append(1) or start(*given))
    monkeypatch.setattr("grader.execution.runner._NEW_WORKER_SECONDS", 60)
    result = check("def first(n):\n    return n + (n > 0)\n" + SECOND, course=course)
    assert (statuses(result), len(started)) == (["failed", "passed"], 1)
    assert result.causes[0].trace


@pytest.mark.parametrize(
    "later",
    ["while True: pass", "for i in range(10**12): pass", "return [0] * 10**12", "exit()"],
)
def test_what_happens_after_the_failing_case_costs_nothing_more(course, later):
    source = f"def first(n):\n    if n == 0: return 1\n    {later}\n{SECOND}"
    result = check(source, course=course)
    assert (statuses(result), diagnoses(result)) == (["failed", "passed"], ["wrong-value"])


@pytest.mark.parametrize(
    ("top", "spoil", "read"),
    [
        ("seen = []", "seen.append(n)", "len(seen)"),
        ("import math", "math.spoilt = 1", "hasattr(math, 'spoilt')"),
        ("import math", "setattr(math, 'spoilt', 1)", "hasattr(math, 'spoilt')"),
        ("import sys", "sys.setrecursionlimit(5000)", "(sys.getrecursionlimit() == 5000)"),
    ],
)
def test_a_failed_check_leaves_nothing_for_the_next(course, top, spoil, read):
    source = f"{top}\ndef first(n):\n    {spoil}\ndef second(n):\n    return n + {read}\n"
    assert statuses(check(source, course=course)) == ["failed", "passed"]


def test_a_step_that_changes_a_module_leaves_nothing_for_the_next_check():
    job = Job({"task.py": ""}, "task.py", "", (), seconds=2, memory=512 << 20, output=1000)
    with Workers() as workers, Runner(workers, job, forgets=True) as runner:
        runner.observe([Execute("import math; math.pi = 3")], Request())
        runner.start_over()
        (seen,) = runner.observe([Evaluate("__import__('math').pi > 3")], Request())
    assert seen.value is True


def test_a_dismissed_worker_is_not_lent_again_for_the_same_text():
    job = Job({"task.py": ""}, "task.py", "", (), seconds=2, memory=512 << 20, output=1000)
    with Workers() as workers:
        workers.keep(first := workers.lend(job))
        workers.dismiss()
        assert first.is_closed
        assert workers.lend(job).link.pid != first.link.pid


def test_all_portions_of_a_check_share_one_load_of_the_program(course):
    source = "calls = []\ndef first(n):\n    calls.append(n)\n    return n + (len(calls) > 190)\n"
    assert statuses(check(source + SECOND, course=course)) == ["failed", "passed"]


def test_starting_a_worker_for_each_run_is_not_the_programs_time(tmp_path, monkeypatch):
    runs = "```console\n$ python task.py\n7\n```\n" * 5
    make_course(
        tmp_path, "print(7)", runs, "exercise = Exercise()\nexercise.examples('main')", seconds=0.1
    )
    assert check("print(7)", course=tmp_path).status == "passed"

    def slow_command(module, command=spawn.command_for):
        *options, boot = command(module)
        return [*options, f"import time\nwhile time.process_time() < 0.3: pass\n{boot}"]

    monkeypatch.setenv("GRADER_WORKER", "spawn")
    monkeypatch.setattr(spawn, "command_for", slow_command)
    assert check("import atexit\nprint(7)", course=tmp_path).status == "passed"
