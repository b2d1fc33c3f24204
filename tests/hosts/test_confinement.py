"""The guards, tried on files, a process and loopback servers that these tests make.

Each probe is a submission that does one thing and then answers rightly. The plain ones meet the
audit hook. Those through `libc` pass it by, and pass only if the kernel refuses the call.
"""

import contextlib
import os
import subprocess
import sys

import pytest
from harness import COMMAND
from hosts.guards import ALLOWED, FORBIDDEN, REFUSED_BY_KERNEL, Surroundings, refused, surprises

from grader.execution.runner import Runner, can_confine
from grader.execution.workers import Workers
from grader.hosts.choice import default_host
from grader.script.requests import Job, Request
from grader.script.steps import Execute

NOBODY = 65534


@pytest.fixture(scope="module")
def confining():
    with Workers() as workers:
        return can_confine(workers)


def test_the_kernel_confines_workers(confining):
    """Without it, the other test has to leave out its calls to the kernel."""
    if not confining and not (sys.platform == "linux" and os.environ.get("CI")):
        pytest.skip("this kernel does not confine, so only the guards against accidents are tried")
    assert confining


def test_a_folder_that_is_protected_after_the_host_has_prepared_is_closed(tmp_path):
    job = Job({"task.py": ""}, "task.py", "", (), seconds=2, memory=512 << 20, output=1000)
    (host := default_host()).warm_up()
    with Workers([tmp_path], host=host) as workers:
        workers.protect(os.path.dirname(pytest.__file__))
        with Runner(workers, job) as runner:
            (seen,) = runner.observe([Execute(f"open({pytest.__file__!r})")], Request())
    assert seen.forbidden.action == "read"


def account(name):
    """What `subprocess` needs to run as this user."""
    is_root = sys.platform != "win32" and os.getuid() == 0
    if name == "root" and not is_root:
        pytest.skip("the tests do not run as root")
    if name == "root" or not is_root:
        return {}
    other = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
    with contextlib.suppress(OSError):
        if not subprocess.run([*COMMAND, "--version"], cwd="/", **other).returncode:
            return other
    return pytest.skip("another user cannot run this Python or read this project")


@pytest.mark.parametrize("name", ["root", "user"])
@pytest.mark.parametrize("mode", ["fork", "spawn"])
def test_the_guards_hold_and_ordinary_code_runs(name, mode, confining):
    forbidden = dict(FORBIDDEN)
    if sys.platform == "win32":
        del forbidden["one_large_file"]  # Only the folder's total is limited there.
        del forbidden["hide_a_named_pipe"]
    passing = dict(ALLOWED)
    if confining:
        passing |= {name: refused(call) for name, call in REFUSED_BY_KERNEL.items()}
    with Surroundings(**account(name)) as around:
        sandbox = "kernel" if confining else "none"
        results = around.grade(FORBIDDEN | passing, "--sandbox", sandbox, GRADER_WORKER=mode)
        expected = dict.fromkeys(forbidden, "forbidden-action") | dict.fromkeys(passing, "passed")
        assert surprises(results, expected) == {}
        around.assert_untouched()
