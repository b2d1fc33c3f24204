"""A loop is ended early only where it cannot end by itself."""

import sys

import pytest

from grader.execution.runner import Runner
from grader.execution.workers import Workers
from grader.script.observations import Place, StopReason
from grader.script.requests import Job, Request
from grader.script.steps import Call

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="there the time limit decides")
ROUNDS = 1_500_000
HEAD = "import itertools, random, time\nclass Box:\n    n = 0\n    def up(self): self.n += 1\n"


@pytest.fixture(scope="module")
def workers():
    with Workers() as shared:
        yield shared


def observed(workers, body, top=""):
    """With a limit that no test would wait for."""
    source = f"{HEAD}{top}\ndef f(xs):\n    " + body.replace("\n", "\n    ") + "\n    return 1\n"
    with Runner(workers, Job({"task.py": source}, "task.py", "", (), 600, 512 << 20, 1)) as runner:
        return runner.observe([Call("f", [[3, 1]])], Request())[0]


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("while True: pass", 7),
        ("i = count = 0\nwhile i < len(xs):\n    count = count + 1", 8),
        ("while xs:\n    xs = xs[::-1]\n    i = 0\n    while i < 2: i += 1", 7),
        ("low, high = 0, 1\nwhile low < high:\n    low = (low + high) // 2", 8),
        ("i = 1\nwhile i != len(xs):\n    i += 2", 8),
        ("n = 3\nwhile 0 < n:\n    n = n + 1", 8),
        ("box = Box()\nwhile box.n < 1:\n    box.up", 8),
    ],
)
def test_a_loop_whose_state_repeats_is_ended(workers, body, line):
    assert observed(workers, body).stopped[:2] == (StopReason.TIME, Place(line))


@pytest.mark.parametrize(
    ("body", "top"),
    [
        (f"i, done = 0, False\nwhile not done:\n    i += 1\n    done = i > {ROUNDS}", ""),
        (f"box = Box()\nwhile box.n < {ROUNDS}: box.up()", ""),
        ("while more(): pass", f"n = 0\ndef more():\n    global n\n    n += 1\n    return n < {ROUNDS}"),
        ("while more(): pass", f"def more(seen=[0]):\n    seen[0] += 1\n    return seen[0] < {ROUNDS}"),
        (f"counter = itertools.count()\nwhile next(counter) < {2 * ROUNDS}: pass", ""),
        ("end = time.process_time() + 0.15\nwhile time.process_time() < end: pass", ""),
        (f"same = grown = []\nwhile len(same) < {ROUNDS}: grown.append(0)", ""),
        (f"i = 0\ntry:\n    while True:\n        i += 1\n        1 / ({ROUNDS} - i)\nexcept ZeroDivisionError: pass", ""),
        (f"for _ in zip(range({2 * ROUNDS}), ones()): pass", "def ones():\n    while True: yield 1"),
        (f"for _ in range({ROUNDS}):\n    going = True\n    while going: going = False", ""),
        (f"i = {ROUNDS}\nwhile i != 0: i -= 1", ""),
        (f"i = 10**5\nwhile i > 0:\n    i += 1\n    if i == {ROUNDS}: break", ""),
        (f"i, n = 10**5, 0\nwhile i > n:\n    i += 1\n    n += 1 + (i > {ROUNDS})", ""),
        ("random.seed(3)\nwhile random.random() > 1e-6: pass", ""),
    ],
)  # fmt: skip
def test_a_loop_that_only_looks_stuck_runs_to_its_end(workers, body, top):
    assert observed(workers, body, top).value == 1
