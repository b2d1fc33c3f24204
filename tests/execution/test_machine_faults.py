"""What goes wrong outside a program is tried again, and then is an error: never a zero."""

import errno
import os
import signal
import sys

import pytest
from harness import check, diagnoses, make_course

from grader.execution.worker import Worker
from grader.hosts.native.link import ProcessLink
from grader.script import wire

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it takes signals and limits")
RIGHT = "def f(): return 1"
EXAMPLES = "exercise = Exercise()\nexercise.examples('f')"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    settings = {"oefeningen/course.toml": "[limits]\nseconds = 0.3\nmemory_mb = 64\n"}
    root = tmp_path_factory.mktemp("course")
    make_course(root, RIGHT, "```pycon\n>>> f()\n1\n```", EXAMPLES, files=settings)
    assert check(RIGHT, course=root).status == "passed"
    return root


@pytest.mark.parametrize("worker", ["fork", "spawn"])
@pytest.mark.parametrize(("kills", "status"), [(1, "passed"), (2, "error")])
def test_a_worker_that_is_killed_is_tried_once_more(course, monkeypatch, worker, kills, status):
    monkeypatch.setenv("GRADER_WORKER", worker)
    ask, killed = Worker.ask, []

    def kill_first(self, request, scripts):
        if len(killed) < kills:
            killed.append(self.link.pid)
            os.kill(self.link.pid, signal.SIGKILL)
        ask(self, request, scripts)

    monkeypatch.setattr(Worker, "ask", kill_first)
    assert (check(RIGHT, course=course).status, len(killed)) == (status, kills)


def test_a_program_that_crashes_its_own_worker_fails(course):
    assert diagnoses(check("import ctypes\ndef f(): ctypes.string_at(1)", course=course)) == [
        "exited"
    ]


def test_a_write_to_a_full_disk_is_an_error(course):
    source = f"def f(): raise OSError({errno.ENOSPC}, 'No space left on device')"
    assert check(source, course=course).status == "error"


def test_a_failure_beside_a_full_disk_is_an_error(course, monkeypatch):
    """A program may catch the exception, and go on to a wrong answer."""
    monkeypatch.setattr(ProcessLink, "has_room", lambda _: False)
    result = check("def f(): return 0", course=course)
    assert (result.status, result.message) == ("error", "the temporary folder is full")


def test_memory_is_limited_from_outside_where_the_kernel_does_not(course, monkeypatch):
    """As on macOS: the worker is told of more memory than the judge allows it."""
    write_job = wire.write_job
    monkeypatch.setattr(wire, "write_job", lambda job: write_job(job._replace(memory=512 << 20)))
    source = "import threading\ndef f():\n    held = b'ab' * (60 << 20)\n    threading.Event().wait(3)\n    return 1"
    assert diagnoses(check(source, course=course)) == ["out-of-memory"]


def test_time_is_limited_from_outside_where_the_watchdog_is_off(course):
    source = (
        "import signal\ndef f():\n    signal.setitimer(signal.ITIMER_PROF, 0)\n    while True: pass"
    )
    assert diagnoses(check(source, course=course)) == ["timeout"]
