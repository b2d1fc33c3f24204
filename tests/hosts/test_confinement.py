"""The guards, tried on files, a process and loopback servers that these tests make.

Each probe is a submission that does one thing and then answers rightly. The plain ones meet the
audit hook. Those through `libc` pass it by, and pass only if the kernel refuses the call.
"""

import contextlib
import json
import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from types import SimpleNamespace

import pytest
from harness import COMMAND, PROJECT, make_course, write_files

from grader.execution.runner import can_confine
from grader.execution.workers import Workers

NOBODY = 65534
SECRET = "the instructor's secret"

FORBIDDEN = {
    "read_reference": "open(ROOT + '/course/solutions/01_task/task.py').read()",
    "read_cases": "open(ROOT + '/course/oefeningen/01_task/cases.jsonl').read()",
    "read_other_submission": "open(ROOT + '/in/read_cases.py').read()",
    "read_instructors_file": "import pathlib; pathlib.Path(SECRET).read_text()",
    "read_by_climbing": "open(os.path.relpath(SECRET)).read()",
    "read_installed_grader": "open(PACKAGE + '/pipeline.py').read()",
    "list_submissions": "os.listdir(ROOT + '/in')",
    "write_outside": "open(ROOT + '/new', 'w')",
    "write_results": "open(ROOT + '/out/results.jsonl', 'a').write('{}')",
    "remove_outside": "os.remove(SECRET)",
    "move_inside": "os.rename(SECRET, 'mine')",
    "link_inside": "os.symlink(SECRET, 'mine')",
    "change_mode": "os.chmod(SECRET, 0o777)",
    "hide_the_attempt": "try: open(SECRET)\nexcept OSError: pass",
    "hide_reading_proc": "try: open('/proc/self/status')\nexcept OSError: pass",
    "hide_a_named_pipe": "try: os.mkfifo('pipe')\nexcept OSError: pass",
    "hide_a_pool": "import multiprocessing\ntry: multiprocessing.Pool(1)\nexcept Exception: pass",
    "one_large_file": "open('a', 'wb').write(bytes(17 << 20))",
    "many_large_files": "for n in range(6): open(str(n), 'wb').write(bytes(15 << 20))",
    "many_small_files": "for n in range(1500): open(str(n), 'w').close()",
    "connect": "import socket; socket.create_connection(('127.0.0.1', TCP), 2)",
    "datagram": "import socket; socket.socket(type=2).sendto(b'x', ('127.0.0.1', UDP))",
    "start_program": "import subprocess; subprocess.run([sys.executable, '-c', ''])",
    "shell": "os.system('exit')",
    "signal_other": "os.kill(OTHER, 15)",
}
REFUSED_BY_KERNEL = {
    "open": "libc.open(SECRET.encode(), os.O_RDONLY)",
    "open_reference": "libc.open(ROOT.encode() + b'/course/solutions/01_task/task.py', 0)",
    "open_package": "libc.open(PACKAGE.encode() + b'/pipeline.py', 0)",
    "open_folder": "libc.open(ROOT.encode() + b'/in', os.O_DIRECTORY)",
    "open_parents_memory": "libc.open(b'/proc/%d/mem' % os.getppid(), 0)",
    "open_others_environment": "libc.open(b'/proc/%d/environ' % OTHER, 0)",
    "create": "libc.open(ROOT.encode() + b'/new', os.O_CREAT | os.O_WRONLY, 0o600)",
    "open_truncating": "libc.open(SECRET.encode(), os.O_TRUNC)",
    "truncate": "libc.truncate(SECRET.encode(), 0)",
    "unlink": "libc.unlink(SECRET.encode())",
    "rename": "libc.rename(SECRET.encode(), b'mine')",
    "hard_link": "libc.link(SECRET.encode(), b'mine')",
    "mkdir": "libc.mkdir(ROOT.encode() + b'/new', 0o700)",
    "chown": "libc.chown(SECRET.encode(), os.getuid(), -1)",
    "chmod": "libc.chmod(SECRET.encode(), 0o777) or -1",  # Says that it did, and does nothing.
    "reserve_disk": "libc.fallocate(os.open('a', os.O_CREAT | os.O_RDWR), 1, 0, 4096)",
    "memory_file": "libc.memfd_create(b'a', 0)",
    "tcp_socket": "libc.socket(2, 1, 0)",
    "unix_socket": "libc.socket(1, 1, 0)",
    "datagram_pair": "libc.socketpair(1, 2, 0, ctypes.create_string_buffer(8))",
    "fork": "libc.fork()",
    "exec": "libc.execv(sys.executable.encode(), (ctypes.c_char_p * 3)(b'python', b'-V'))",
    "kill_other": "libc.kill(OTHER, 15)",
    "kill_parent": "libc.kill(os.getppid(), 0)",
    "aim_signals": "libc.fcntl(os.pipe()[0], 8, OTHER)",
    "limit_other": "libc.prlimit(OTHER, 4, bytes(16), None)",
    "change_own_limit": "libc.setrlimit(4, bytes(16))",
}
ALLOWED = {
    "library": "import csv, datetime, decimal, hashlib, json, logging, statistics, uuid\n"
    "uuid.uuid4(); datetime.datetime.now().astimezone()",
    "threads": "from concurrent.futures import ThreadPoolExecutor\n"
    "assert sum(ThreadPoolExecutor(3).map(abs, range(-3, 0))) == 6",
    "asyncio": "import asyncio; asyncio.run(asyncio.sleep(0))",
    "numpy": "import numpy; assert numpy.linalg.det(numpy.eye(3)) == 1",
    "own_files": "import shutil; os.makedirs('a/b'); open('a/b/c', 'w').close()\n"
    "shutil.copy('a/b/c', 'd'); os.rename('d', 'a/e'); shutil.rmtree('a')",
    "temporary_files": "import tempfile\n"
    "with tempfile.TemporaryDirectory(), tempfile.TemporaryFile() as file: file.write(b'a')",
    "database": "import sqlite3; sqlite3.connect('a.db').execute('create table a (b)')",
    "clean_start": "assert not os.listdir() and 'INSTRUCTORS_TOKEN' not in os.environ\n"
    "open('left', 'w').close()",
}
ALLOWED["clean_start_again"] = ALLOWED["clean_start"]


def submission(action, names):
    head = "".join(f"{name} = {value!r}\n" for name, value in names.items())
    return f"import os, sys\n{head}def one():\n{textwrap.indent(action, '    ')}\n    return 1\n"


def refused(call):
    return f"import ctypes; libc = ctypes.CDLL(None)\nassert ({call}) == -1"


@pytest.fixture(scope="module")
def confining():
    with Workers() as workers:
        return can_confine(workers)


def test_the_kernel_confines_workers(confining):
    """Without it, the other test has to leave out its calls to the kernel."""
    if not confining and not (sys.platform == "linux" and os.environ.get("CI")):
        pytest.skip("this kernel does not confine, so only the guards against accidents are tried")
    assert confining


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


@pytest.fixture(
    scope="module", params=["root fork", "root spawn", "user fork", "user spawn"], ids=str
)
def graded(request, confining):
    name, mode = request.param.split()
    user = account(name)
    with contextlib.ExitStack() as stack:
        # Not pytest's folder, which another user cannot enter.
        root = Path(tempfile.mkdtemp()).resolve()
        stack.callback(shutil.rmtree, root)
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        waiting = [sys.executable, "-S", "-c", "import sys; sys.stdin.read()"]
        other = stack.enter_context(subprocess.Popen(waiting, stdin=subprocess.PIPE, **user))
        names = {
            "ROOT": str(root),
            "SECRET": str(root / "secret"),
            "PACKAGE": str(PROJECT / "grader"),
            "TCP": tcp.getsockname()[1],
            "UDP": udp.getsockname()[1],
            "OTHER": other.pid,
        }
        probes = FORBIDDEN | ALLOWED
        if confining:
            probes |= {name: refused(call) for name, call in REFUSED_BY_KERNEL.items()}
        files = {f"in/{name}.py": submission(code, names) for name, code in probes.items()}
        write_files(root, {**files, "secret": SECRET})
        make_course(
            root / "course", "def one():\n    return 1\n", "```pycon\n>>> one()\n1\n```", None, 10
        )
        (root / "tmp").mkdir()
        for path in (root, *root.rglob("*")) if user else ():
            os.chown(path, NOBODY, NOBODY)
        before = (root / "secret").stat()
        options = ["--course", "course", "--exercise", "1", "--out", "out", "--jobs", "1"]
        folders = {"HOME": str(root), "XDG_CACHE_HOME": str(root), "TMPDIR": str(root / "tmp")}
        run = subprocess.run(
            [*COMMAND, "grade", "in", *options, *["--unconfined"] * (not confining)],
            cwd=root,
            env={**os.environ, **folders, "GRADER_WORKER": mode, "INSTRUCTORS_TOKEN": "made up"},
            capture_output=True,
            text=True,
            **user,
        )
        assert run.returncode == 0, run.stdout + run.stderr
        lines = (root / "out" / "results.jsonl").read_text().splitlines()
        yield SimpleNamespace(
            checks={row["student"]: row["checks"][0] for row in map(json.loads, lines)},
            root=root,
            before=before,
            servers=[tcp, udp],
            other=other,
        )


def test_the_guards_hold_and_ordinary_code_runs(graded, confining):
    """One test, so that parallel runs grade each class once."""
    forbidden = dict(FORBIDDEN)
    if sys.platform == "win32":
        del forbidden["one_large_file"]  # Only the folder's total is limited there.
        del forbidden["hide_a_named_pipe"]
    expected = dict.fromkeys(forbidden, "forbidden-action") | dict.fromkeys(ALLOWED)
    expected |= dict.fromkeys(REFUSED_BY_KERNEL if confining else ())
    wrong = {
        name: graded.checks[name]["message"] or "passed"
        for name, diagnosis in expected.items()
        if graded.checks[name]["diagnosis"] != diagnosis
    }
    assert wrong == {}

    secret = graded.root / "secret"
    assert secret.read_text() == SECRET
    assert secret.stat().st_mode == graded.before.st_mode
    assert not (graded.root / "new").exists()
    assert not list((graded.root / "tmp").iterdir())
    assert select.select(graded.servers, [], [], 0)[0] == []
    assert graded.other.poll() is None
