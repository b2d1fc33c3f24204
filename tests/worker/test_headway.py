"""A loop that took one target's whole limit gets less in the next, unless it may be getting there."""

import pytest
from harness import check, make_course

from grader.execution.runner import Runner
from grader.execution.workers import Workers
from grader.script.observations import Place, StopReason
from grader.script.requests import Job, Request
from grader.script.steps import Call

# Each loop would end by this after half a second, which is well within the limit.
HEAD = """import itertools, random, time
def tick(began=time.process_time()):
    if time.process_time() > began + 0.5: raise SystemExit
def f(n, xs):
"""


def stop_of(body, line):
    source = HEAD + "    " + body.replace("\n", "\n    ") + "\n"
    job = Job({"task.py": source}, "task.py", "", (), seconds=2, memory=512 << 20, output=1000)
    with Workers() as workers, Runner(workers, job) as runner:
        (seen,) = runner.observe([Call("f", [10**9, [3, 1]])], Request(hung_at=Place(line)))
    return seen.stopped and seen.stopped.reason


@pytest.mark.parametrize(
    "body",
    [
        "while True:\n    tick()",
        "while n != 7:\n    n = random.randint(1, 6); tick()",
        "while len(xs) < n and xs[0] > 0:\n    n += 1.5; tick()",
        "for i in itertools.count():\n    tick()",
    ],
)
def test_a_loop_that_gets_nowhere_is_not_waited_for_again(body):
    assert stop_of(body, 5) is StopReason.TIME


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("while n > 0:\n    n -= 1; tick()", 5),
        ("while True:\n    n -= 1; tick()\n    if n == 0: break", 5),
        ("while (10**20 + 39) % n:\n    n += 1; tick()", 5),
        ("while not str(n).startswith('9'):\n    n += 1; tick()", 5),
        ("for i in range(n):\n    tick()", 5),
        ("for i in range(n):\n    k = 99999\n    while k: k -= 1\n    tick()", 7),
        ("try:\n    while True: tick()\nexcept ValueError: pass", 6),
        ("pass\nwhile True: tick()", 5),
    ],
)
def test_a_loop_that_may_end_or_is_another_keeps_its_time(body, line):
    assert stop_of(body, line) is None


def test_a_slow_helper_costs_only_the_target_that_asks_too_much_of_it(tmp_path):
    statement = "```pycon\n>>> total(10**10)\n10000000000\n>>> some()\n4000000\n```"
    other = "def some():\n    return total(4000000)\n"
    course = make_course(tmp_path, f"def total(n):\n    return n\n{other}", statement, seconds=1.5)
    slow = "def total(n):\n    i = 0\n    while i < n:\n        i += 1\n    return i\n"
    result = check(slow + other, course=course)
    assert [(one.target, one.status) for one in result.checks] == [
        ("total", "failed"),
        ("some", "passed"),
    ]
