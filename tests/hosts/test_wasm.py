"""A program does in WebAssembly as it does natively, or else is known to need what that lacks."""

import psutil
import pytest

from grader.execution.errors import UnfitHostError, WorkerError
from grader.execution.runner import Runner
from grader.execution.sandboxes import Sandbox
from grader.execution.workers import Workers
from grader.script.observations import Place, StopReason
from grader.script.requests import Job, Request
from grader.script.steps import Call

# One program for all, since each program gets a process of its own.
SOURCE = """
import os, sys
def spins():
    turn = 0
    while turn >= 0: turn = (turn * 7 + 1) % 1000003
def spins_in_c(): return sum(range(10**15))
def hoards(): return [bytes(10**6) + b"a" for _ in range(300)]
def floods():
    while True: print("a" * 100)
def exits(): os._exit(1)
def aborts(): os.abort()
def waits(): os.read(3, 1)

def largest(): return min(sys.maxsize, 10**15), sys.maxsize
def draws():
    import random
    random.seed(100)
    return [random.randint(1, 6) for _ in range(5)], random.getrandbits(70), random.gauss()
def endless(): return endless()
def endless_in_c():
    class Again:
        def __eq__(self, other): return [self] == [Again()]
    return Again() == 1
def deep():
    sys.setrecursionlimit(60_000)
    def depth(n): return n and 1 + depth(n - 1)
    return depth(50_000)
def deep_in_c():
    from functools import cache
    sys.setrecursionlimit(10_000)
    depth = cache(lambda n: n and 1 + depth(n - 1))
    return depth(1500)
def mistypes(): import maht
def installed():
    import yaml
    return yaml.safe_load("a: [1]")
def zones():
    import datetime, zoneinfo
    return str(datetime.datetime(2026, 7, 1, tzinfo=zoneinfo.ZoneInfo("Europe/Brussels")))
def shelves():
    import shelve
    with shelve.open("a") as shelf: shelf["a"] = 1
    with shelve.open("a") as shelf: return dict(shelf)
def text_files():
    open("é.txt", "w").write("één\\n")
    return open("é.txt", "rb").read(), os.listdir()
def waits_for_tasks():
    import asyncio
    async def both(): return await asyncio.gather(asyncio.sleep(0.02, 1), asyncio.sleep(0, 2))
    return asyncio.run(both())

def threads():
    import threading
    try: threading.Thread(target=print).start()
    except Exception: pass
def long_range(): return len(range(10**10))
def sliced():
    import itertools
    return itertools.islice("a", sys.maxsize)
def compiled_package(): import psutil
def too_deep():
    from functools import cache
    sys.setrecursionlimit(10**6)
    depth = cache(lambda n: n and 1 + depth(n - 1))
    return depth(10**5)

def leaves():
    sys.left = open("left", "w")
    os.environ["LEFT"] = "1"
def finds(): return hasattr(sys, "left"), os.listdir(), "LEFT" in os.environ, os.open("a", os.O_CREAT)
"""


@pytest.fixture(scope="module")
def workers():
    with Sandbox.WASM.workers() as shared:
        yield shared


def observed(workers, name, seconds=5, source=SOURCE):
    with Runner(
        workers, Job({"task.py": source}, "task.py", "", (), seconds, 128 << 20, 1000)
    ) as runner:
        return runner.observe([Call(name, [])], Request())[0]


@pytest.mark.parametrize(
    "name",
    "largest draws endless endless_in_c deep deep_in_c mistypes installed zones text_files "
    "shelves waits_for_tasks hoards floods exits aborts".split(),
)
def test_it_goes_as_it_does_natively(workers, name):
    def outcome(seen):
        return seen.value, seen.raised and seen.raised.kinds, seen.stopped

    with Workers() as native:
        assert outcome(observed(workers, name)) == outcome(observed(native, name))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("threads", "threads"),
        ("long_range", "32 bits"),
        ("sliced", "32 bits"),
        ("compiled_package", "`psutil`"),
        ("too_deep", "recursion"),
    ],
)
def test_what_it_lacks_is_named_and_is_no_failure(workers, monkeypatch, name, words):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(UnfitHostError) as lack:
        observed(workers, name)
    assert words in lack.value.worded("en")


def test_a_new_worker_finds_nothing_of_the_last(workers):
    fresh = observed(workers, "finds").value
    observed(workers, "leaves")
    assert observed(workers, "finds").value == fresh
    assert fresh[:3] == (False, [], False)


def test_each_program_has_a_process_of_its_own_and_none_stays_behind():
    def running():
        return set(psutil.Process().children()) - others

    others = set(psutil.Process().children())
    with Sandbox.WASM.workers() as workers:
        observed(workers, "f", source="def f(): pass")
        (first,) = running()
        observed(workers, "f", source="def f(): pass")
        assert running() == {first}
        observed(workers, "f", source="def f(): return")
        (second,) = running()
    assert first != second
    assert not running()


def test_a_process_that_was_ended_from_outside_is_replaced():
    others = set(psutil.Process().children())
    with Sandbox.WASM.workers() as workers:
        with Runner(
            workers, Job({"task.py": SOURCE}, "task.py", "", (), 5, 128 << 20, 1000)
        ) as runner:
            (process,) = set(psutil.Process().children()) - others
            process.kill()
            with pytest.raises(WorkerError):
                runner.observe([Call("largest", [])], Request())
        assert observed(workers, "largest").value


def test_a_loop_is_stopped_and_named(workers):
    assert observed(workers, "spins", 0.1).stopped[:2] == (StopReason.TIME, Place(5))


@pytest.mark.parametrize(
    ("name", "reason"), [("spins_in_c", StopReason.KILLED), ("waits", StopReason.BLOCKED)]
)
def test_what_the_worker_cannot_stop_is_stopped_from_outside(workers, monkeypatch, name, reason):
    monkeypatch.setattr("grader.execution.supervision._CASE_MARGIN", 0.1)
    monkeypatch.setattr("grader.execution.supervision._IDLE_SECONDS", 0.3)
    assert observed(workers, name, 0.1).stopped.reason in (reason, StopReason.TIME)
    assert observed(workers, "largest").value
