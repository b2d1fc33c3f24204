"""A limit holds alike for every program, whatever its text says and whatever ran before."""

import sys

import pytest

from grader.execution.runner import Runner
from grader.execution.workers import Workers
from grader.hosts.interface import Usage
from grader.hosts.native.link import ProcessLink
from grader.script import wire
from grader.script.observations import Place, StopReason
from grader.script.requests import Job, Request, Start
from grader.script.steps import Call, Run

MEGABYTE = 1 << 20
SPIN = """import time
def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
"""
CALLS, RUNS = Request(), Request(Start.NOTHING)
F = Call("f", [])


@pytest.fixture(scope="module")
def workers():
    with Workers() as shared:
        yield shared


def observed(workers, source, steps, request=CALLS, seconds=5):
    """Of a case for each step, with 128 MB."""
    job = Job({"task.py": source}, "task.py", "", (), seconds, 128 * MEGABYTE, output=1000)
    with Runner(workers, job) as runner:
        replies = runner.run([wire.write_script([step]) for step in steps], request)
        return [wire.read_reply(reply)[-1] for reply in replies]


def endings(seen):
    return [(step.stopped and step.stopped.reason) or step.raised for step in seen]


@pytest.mark.parametrize(
    ("source", "step", "start"),
    [
        ("def f():\n    table = [0] * 9_000_000\n    spin(0.08)", F, CALLS),
        ("def g():\n    table = [0] * 9_000_000\n    spin(0.08)\ndef f(): g(), g()", F, CALLS),
        ("def f():\n    table = [0] * 9_000_000\n    def again(): return table, again\n    spin(0.08)", F, CALLS),
        ("table = [0] * 9_000_000\nspin(0.08)", Run(""), RUNS),
        ("def f():\n    table, i = [0] * 9_000_000, 0\n    while i < 2 * 10**6: i += 1\n    del table\n    [0] * 9_000_000", F, CALLS),
    ],
    ids=["returned", "in a helper", "in a cycle", "in a main program", "after a long loop"],
)  # fmt: skip
def test_memory_that_a_program_has_let_go_does_not_count(workers, source, step, start):
    assert endings(observed(workers, SPIN + source, [step] * 2, start)) == [None, None]


def test_a_large_table_that_a_program_keeps_costs_its_cases_no_time(workers):
    source = SPIN + "table = [0] * 5_000_000\nspin(0.03)\ndef f(): pass"
    assert endings(observed(workers, source, [F] * 2000, seconds=0.2)) == [None] * 2000


@pytest.mark.skipif(sys.platform != "linux", reason="only there is address space limited")
@pytest.mark.parametrize("top", ["", "# No thread or Timer here.", "import threading"])
def test_only_a_started_thread_gives_more_address_space(workers, top):
    source = f"import mmap\n{top}\ndef f(): mmap.mmap(-1, {200 * MEGABYTE})"
    assert observed(workers, source, [F])[0].raised.kind == "OSError"


def test_the_stacks_of_many_threads_do_not_use_up_the_memory(workers):
    source = """import threading
def f():
    go = threading.Event()
    for _ in range(100): threading.Thread(target=go.wait).start()
    go.set()
"""
    assert endings(observed(workers, source, [F])) == [None]


def test_a_word_in_a_comment_or_text_puts_no_file_in_the_folder(workers):
    source = "import os\n# I did inspect __file__.\ndef f(): return os.listdir(), 'argv[0]'"
    assert observed(workers, source, [F])[0].value[0] == []


@pytest.mark.parametrize(("budgeted", "last"), [(None, StopReason.SLOW), (5, None)])
def test_private_cases_have_their_time_beside_the_budget(workers, budgeted, last):
    request = Request(budgeted=budgeted)
    seen = observed(workers, SPIN, [Call("spin", [0.02])] * 30, request, seconds=0.05)
    assert endings(seen)[-1] == last


def test_a_private_case_keeps_its_own_limit(workers):
    (seen,) = observed(workers, SPIN, [Call("spin", [9])], Request(budgeted=0), seconds=0.05)
    assert seen.stopped[:2] == (StopReason.TIME, Place(4))


def test_the_loop_is_named_and_not_the_helper_that_it_keeps_calling(workers):
    source = SPIN + "def f():\n    while True:\n        spin(0.04)"
    (seen,) = observed(workers, source, [F], seconds=0.2)
    assert seen.stopped[:2] == (StopReason.TIME, Place(6))


def test_without_a_figure_of_its_usage_a_runaway_is_out_of_time(workers, monkeypatch):
    monkeypatch.setattr(ProcessLink, "usage", lambda _: Usage())
    monkeypatch.setattr("grader.execution.supervision._CASE_MARGIN", 0.1)
    source = "import threading\ndef f(): threading.Event().wait()"
    assert endings(observed(workers, source, [F], seconds=0.1)) == [StopReason.KILLED]


def test_a_file_that_cannot_be_compiled_leaves_the_others_usable(workers):
    sources = {"task.py": "def f(): return 1", "other.py": "\ndef g(:"}
    with Runner(workers, Job(sources, "task.py", "", (), 2, 128 * MEGABYTE, 1000)) as runner:
        assert runner.syntax.place == Place(2, "other.py")
        assert runner.observe([F], CALLS)[0].value == 1
