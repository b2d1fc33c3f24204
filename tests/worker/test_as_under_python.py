"""A program passes if, and only if, it says the right thing when `python` runs it."""

import subprocess
import sys

import pytest
from harness import check, diagnoses, make_course, write_files

from grader.execution.runner import Runner
from grader.execution.workers import Workers
from grader.script.requests import Job, Request
from grader.script.steps import Edit, Evaluate, Run

ONLY_EXAMPLES = "exercise = Exercise()\nexercise.examples({!r})".format
NAMES = ("Ada", "Bo", "Cas")
GREETS = "print('Hello', input())"
PROGRAMS = {
    "logging": "import logging, sys\nlog = logging.getLogger('a')\nlog.addHandler(logging.StreamHandler(sys.stdout))\nlog.warning('Hello ' + input())",
    "basic config": "import logging, sys\nlogging.basicConfig(stream=sys.stdout, format='Hello %(message)s')\nlogging.warning(input())",
    "atexit": "import atexit\natexit.register(print, 'Hello', input())",
    "atexit interrupted": f"import atexit\n@atexit.register\ndef bye(): raise KeyboardInterrupt\n{GREETS}",
    "atexit says more": f"import atexit\natexit.register(print, 'Bye')\n{GREETS}",
    "__del__": f"class Guest:\n    def __del__(self): {GREETS}\nguest = Guest()",
    "__del__ says more": f"class Guest:\n    def __del__(self): print('Bye')\nguest = Guest()\n{GREETS}",
    "decimal": f"import decimal\ndecimal.getcontext().prec -= 27\n{GREETS}",
    "thread": "import threading, time\nname = input()\nthreading.Thread(target=lambda: time.sleep(0.02) or print('Hello', name)).start()",
    "daemon thread": f"import threading\nthreading.Thread(target=threading.Event().wait, daemon=True).start()\n{GREETS}",
    "__file__": f"assert 'marker' in open(__file__).read()\n{GREETS}",
    "argv[0]": f"import sys\nassert 'marker' in open(sys.argv[0]).read()\n{GREETS}",
    "generator": f"def guest():\n    try: yield\n    finally: {GREETS}\nwaiting = guest()\nnext(waiting)",
    "builtins": f"import builtins\nbuiltins.type = builtins.len = None\n{GREETS}",
    "state in a module": "import string\nstring.digits += 'Hello'\nprint(string.digits[10:], input())",
    "getpass": "from getpass import getpass\nprint('Hello', getpass(''))",
    "a timed pause": f"import time\nbegan = time.monotonic_ns()\ntime.sleep(0.02)\nassert time.monotonic_ns() - began > 1e7\n{GREETS}",
    "umask": f"import os\nos.umask(0o027)\n{GREETS}",
    "shelve": "import shelve\nwith shelve.open('memo') as memo:\n    memo['n'] = input()\n    print('Hello', memo['n'])",
    "copy": "import pathlib, shutil\nold = pathlib.Path('a')\nold.write_text(input())\ngetattr(pathlib.Path, 'copy', shutil.copy)(old, 'b')\nprint('Hello', open('b').read())",
    "tabs and spaces": f"if True:\n    pass\n\t{GREETS}",
    "nearly a megabyte": "x = 1\n" * 160_000 + GREETS,
}  # fmt: skip


@pytest.fixture(scope="module")
def greeting(tmp_path_factory):
    names = f"st.sampled_from({NAMES})"
    checks = f"exercise = Exercise()\nexercise.agrees_with_reference('main', {names}, cases=3)"
    return make_course(tmp_path_factory.mktemp("course"), GREETS, "", checks)


@pytest.mark.parametrize("name", PROGRAMS)
def test_each_run_starts_clean_and_really_ends(greeting, name, tmp_path):
    source = PROGRAMS[name].encode()
    write_files(tmp_path, {"task.py": source})
    command = [sys.executable, "-S", "task.py"]
    real = subprocess.run(command, cwd=tmp_path, input="Ada\n", text=True, capture_output=True)
    is_right = real.stdout == "Hello Ada\n"
    assert is_right == (name not in ("atexit says more", "__del__ says more", "tabs and spaces"))
    assert check(source, course=greeting).status == ("passed" if is_right else "failed")


def test_the_exit_status_counts_where_the_references_is_not_0(tmp_path):
    program = "import sys\nprint(sys.argv[1:] and 8 or 'Give a number')\nsys.exit({})".format
    statement = (
        "```console\n$ python task.py\nGive a number\n```\n```console\n$ python task.py 4\n8\n```"
    )
    make_course(tmp_path, program("0 if sys.argv[1:] else 1"), statement, ONLY_EXAMPLES("main"))
    assert check(program(1), course=tmp_path).status == "passed"
    for status in (0, 2):
        assert "status" in check(program(status), course=tmp_path).causes[0].message


def test_a_set_of_a_programs_own_objects_has_one_order(tmp_path, monkeypatch):
    make_course(tmp_path, "def f(): return []", "```pycon\n>>> f()\n[]\n```", ONLY_EXAMPLES("f"))
    source = "class Box:\n    def __init__(self, n): self.n = n\ndef f(): return [box.n for box in {Box(n) for n in range(12)}]"
    messages = set()
    for worker in ("fork", "spawn", "fork"):
        monkeypatch.setenv("GRADER_WORKER", worker)
        messages.add(check(source, course=tmp_path).causes[0].message)
    assert len(messages) == 1


def test_importing_an_installed_package_is_not_the_students_time(tmp_path, monkeypatch):
    busy = "import time\nend = time.process_time() + 1.4\nwhile time.process_time() < end: pass\n"
    write_files(tmp_path, {"site-packages/heavy.py": busy + "ONE = 1"})
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    course = make_course(
        tmp_path / "course",
        "def f(): return 1",
        "```pycon\n>>> f()\n1\n```",
        ONLY_EXAMPLES("f"),
        0.3,
    )
    assert check("import heavy\ndef f(): return heavy.ONE", course=course).status == "passed"
    assert diagnoses(check("def f():\n    while True: pass", course=course)) == ["timeout"]


def test_a_students_modules_import_each_other_and_a_failure_names_its_file(greeting):
    files = {
        "task.py": "import words\nwords.greet(input())",
        "words.py": "def greet(name):\n    print('Hello', name)",
    }
    assert check(files, course=greeting).status == "passed"
    files["words.py"] += "\n    1 / 0"
    assert "words.py, line 3" in check(files, course=greeting).causes[0].message


DOUBLE = "import sys\ndef double(n):\n    return 2 * n\n"
CALL, RUN = "```pycon\n>>> double(2)\n4\n```\n", "```console\n$ python task.py 4\n8\n```\n"


@pytest.mark.parametrize(("statement", "worker"), [(CALL, "spawn"), (CALL + RUN, "fork")])
def test_reading_the_command_line_is_no_error_at_the_top_level(
    tmp_path, monkeypatch, statement, worker
):
    monkeypatch.setenv("GRADER_WORKER", worker)
    checks = ONLY_EXAMPLES("double") + "\nexercise.examples('main')" * (RUN in statement)
    make_course(tmp_path, DOUBLE + "print(double(int(sys.argv[1])))", statement, checks)
    for reading in ("n = sys.argv[1]", "_, n = sys.argv", "words = sys.argv[1:]\nn = words[0]"):
        result = check(f"{DOUBLE}{reading}\nprint(double(int(n)))", course=tmp_path)
        assert (result.status, result.remarks) == ("passed", ())


def test_another_error_at_the_top_level_keeps_its_remark(tmp_path):
    make_course(tmp_path, DOUBLE, CALL, ONLY_EXAMPLES("double"))
    for slip in ("[][0]", "len(sys.argv) / 0"):
        (remark,) = check(DOUBLE + slip, course=tmp_path).remarks
        assert "Error" in remark


def test_a_variable_may_take_the_name_of_a_function_that_came_with_a_star(tmp_path):
    make_course(tmp_path, DOUBLE, CALL, ONLY_EXAMPLES("double"))
    source = """
        from math import *
        from operator import mul
        gamma = 2
        def double(n): return floor(int(mul(gamma, n)))
        floor = int = mul = double = double(1)
    """
    assert check(source, course=tmp_path).status == "passed"


def test_a_constant_under_the_main_guard_may_have_an_annotation(tmp_path):
    make_course(tmp_path, DOUBLE, CALL, ONLY_EXAMPLES("double"))
    source = "def double(n): return TWO * n\nif __name__ == '__main__':\n    TWO: int = 2"
    assert check(source, course=tmp_path).status == "passed"


def test_an_edit_of_a_notebook_is_what_runs_next():
    job = Job({"task.py": "print(1)"}, "task.py", "", (), 2, 512 << 20, 1000)
    script = [Run(""), Edit("task.py", "print(2)", loads=False), Run("")]
    with Workers() as workers, Runner(workers, job._replace(cells=[("task.py", [1])])) as runner:
        assert [seen.out for seen in runner.observe(script, Request())] == ["1\n", "", "2\n"]


def test_a_function_with_a_thousand_branches_is_loaded(tmp_path):
    make_course(tmp_path, DOUBLE, CALL, ONLY_EXAMPLES("double"))
    branches = "".join(f"    elif n == {n}: return {2 * n}\n" for n in range(1, 1100))
    source = f"def double(n):\n    if n == 0: return 0\n{branches}print(double(1))"
    assert check(source, course=tmp_path).status == "passed"


def test_memory_that_a_library_keeps_of_an_earlier_run_does_not_count(tmp_path):
    runs = "```console\n$ python task.py\n7\n```\n" * 2
    settings = {"oefeningen/course.toml": "[limits]\nmemory_mb = 128\n"}
    make_course(tmp_path, "print(7)", runs, ONLY_EXAMPLES("main"), files=settings)
    source = "import typing\nclass Box:\n    def size(self): pass\ntyping.List[Box]\ntable = [0] * 9_000_000\nprint(7)"
    assert check(source, course=tmp_path).status == "passed"


def test_a_file_with_a_dot_in_its_name_can_be_loaded_and_hides_no_library():
    entry = "import colorsys, importlib\npart = importlib.import_module('part1.2')"
    sources = {"task.py": entry, "part1.2.py": "x = 7", "colorsys.2.py": ""}
    job = Job(sources, "task.py", "", (), seconds=2, memory=512 << 20, output=1000)
    with Workers() as workers, Runner(workers, job) as runner:
        (seen,) = runner.observe([Evaluate("part.x, callable(colorsys.rgb_to_hsv)")], Request())
    assert seen.value == (7, True)
