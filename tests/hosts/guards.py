"""What the tests of confinement try, and the files, process and loopback servers that they try it on."""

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

from harness import COMMAND, PROJECT, make_course, write_files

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


class Surroundings(contextlib.ExitStack):
    """`user` is what `subprocess` needs to run as someone else."""

    def __init__(self, **user):
        super().__init__()
        # Not pytest's folder, which another user cannot enter.
        self.root, self._user = Path(tempfile.mkdtemp()).resolve(), user
        self.callback(shutil.rmtree, self.root)
        tcp = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = self.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        self._servers = [tcp, udp]
        waiting = [sys.executable, "-S", "-c", "import sys; sys.stdin.read()"]
        self._other = self.enter_context(subprocess.Popen(waiting, stdin=subprocess.PIPE, **user))
        self.names = {
            "ROOT": str(self.root),
            "SECRET": str(self.root / "secret"),
            "PACKAGE": str(PROJECT / "grader"),
            "TCP": tcp.getsockname()[1],
            "UDP": udp.getsockname()[1],
            "OTHER": self._other.pid,
        }
        write_files(self.root, {"secret": SECRET})
        self._mode = (self.root / "secret").stat().st_mode
        statement = "```pycon\n>>> one()\n1\n```"
        make_course(self.root / "course", "def one():\n    return 1\n", statement, None, 10)
        (self.root / "tmp").mkdir()

    def grade(self, probes, *options, **variables):
        """The result of each, by its name."""
        root = self.root
        write_files(
            root, {f"in/{name}.py": submission(probes[name], self.names) for name in probes}
        )
        for path in (root, *root.rglob("*")) if self._user else ():
            os.chown(path, self._user["user"], self._user["group"])
        options += ("--course", "course", "--exercise", "1", "--out", "out", "--jobs", "1")
        variables |= {"INSTRUCTORS_TOKEN": "made up", "TMPDIR": str(root / "tmp")}
        if self._user:
            variables |= {"HOME": str(root), "XDG_CACHE_HOME": str(root)}
        run = subprocess.run(
            [*COMMAND, "grade", "in", *options],
            cwd=root,
            env={**os.environ, **variables},
            capture_output=True,
            text=True,
            **self._user,
        )
        assert (root / "out" / "results.jsonl").exists(), run.stdout + run.stderr
        lines = (root / "out" / "results.jsonl").read_text().splitlines()
        return {row["student"]: row for row in map(json.loads, lines)}

    def assert_untouched(self):
        secret = self.root / "secret"
        assert (secret.read_text(), secret.stat().st_mode) == (SECRET, self._mode)
        assert not (self.root / "new").exists()
        assert not list((self.root / "tmp").iterdir())
        assert select.select(self._servers, [], [], 0)[0] == []
        assert self._other.poll() is None


def surprises(results, expected):
    """The messages of those whose diagnosis, or else status, is not as expected."""
    found = {}
    for name, wanted in expected.items():
        result, check = results[name], next(iter(results[name]["checks"]), {})
        if (check.get("diagnosis") or result["status"]) != wanted:
            found[name] = check.get("message") or result.get("message") or result["status"]
    return found
