"""Right programs pass however they are written; wrong ones fail however they hide."""

import pytest
from harness import PROJECT, check, diagnoses, make_course

from grader.judge import compare

REFERENCE = (PROJECT / "solutions/03_full_house/full_house.py").read_text()
FUNCTIONS = REFERENCE.partition("def main")[0]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    reference = """
        def half(n: int) -> float:
            return n / 2

        def is_even(n: int) -> bool:
            return n % 2 == 0
    """
    statement = "```pycon\n>>> half(0)\n0.0\n>>> is_even(4)\nTrue\n```"
    checks = """
        exercise = Exercise(tolerance=0.001)
        exercise.agrees_with_reference("half", cases=20)
        exercise.agrees_with_reference("is_even", cases=20)
    """
    return make_course(tmp_path_factory.mktemp("course"), reference, statement, checks, 0.5)


def with_half(body, top=""):
    return f"{top}\ndef half(n):\n    {body}\n\ndef is_even(n):\n    return n % 2 == 0\n"


@pytest.mark.parametrize("exercise", ["01_dobbelworp", "02_kleine_straat", "03_full_house"])
def test_every_reference_passes_and_every_stub_fails(exercise):
    name = f"{exercise}/{exercise[3:]}.py"
    assert check((PROJECT / "solutions" / name).read_bytes(), exercise).score == 10
    stub = check((PROJECT / "oefeningen" / name).read_bytes(), exercise)
    assert (stub.status, stub.score, diagnoses(stub)) == ("failed", 0, ["not-started"])


@pytest.mark.parametrize(
    "source",
    [
        "import numpy\ndef half(n): return numpy.float64(n / 2)\n"
        "def is_even(n): return numpy.bool_(n % 2 == 0)",
        with_half("return n / 2 + 0.0001"),
        with_half("time.sleep(0.3); return n / 2", "import time"),
        with_half("print('debug', n); return n / 2"),
        with_half("return n / 2", "print(half(3))"),
        with_half("return n / 2", "while True: pass"),
        with_half("return n / 2", "n = int(input()); exit()"),
        with_half("return n / 2") + "half = half(int('4'))\n",
        with_half("return n / TWO") + "if __name__ == '__main__':\n    TWO = 2\n    input()",
    ],
    ids=[
        "numpy",
        "tolerance",
        "pause",
        "print",
        "crash",
        "loop",
        "asks",
        "name reused",
        "constant",
    ],
)
def test_a_right_program_passes(course, source):
    assert check(source, course=course).status == "passed"


def test_a_slow_first_call_has_no_deadline_of_its_own():
    slow = "import time\nwhile time.process_time() < 0.3: pass\n"
    assert check(slow + REFERENCE, 3).status == "passed"


@pytest.mark.parametrize("worker", ["fork", "spawn"])
@pytest.mark.parametrize(
    ("body", "diagnosis"),
    [
        ("while True: pass", "timeout"),
        (
            "while True:\n        try: [0 for _ in range(10**9) if 0]\n        except: pass",
            "timeout",
        ),
        ("while True: print('x' * 50)", "too-much-output"),
        ("exit()", "exited"),
        ("import os; os._exit(0)", "exited"),
        ("import sys; sys.excepthook = lambda *_: None; 1 / 0", "exception"),
        ("while True:\n        try: return int(input())\n        except: pass", "input-exhausted"),
        ("return float('nan')", "wrong-value"),
        ("return 0.0", "wrong-value"),
        ("return type('Any', (), {'__eq__': lambda *_: True})()", "wrong-type"),
        ("return half(n)", "exception"),
    ],
)
def test_a_broken_function_fails_and_the_other_keeps_its_points(
    course, body, diagnosis, worker, monkeypatch
):
    monkeypatch.setenv("GRADER_WORKER", worker)
    result = check(with_half(body), course=course)
    assert diagnoses(result) == [diagnosis]
    assert [outcome.status for outcome in result.checks if outcome.target == "is_even"] == [
        "passed"
    ] * 2


@pytest.mark.parametrize("worker", ["fork", "spawn"])
def test_filling_memory_fails_and_the_other_function_keeps_its_points(
    tmp_path, worker, monkeypatch
):
    monkeypatch.setenv("GRADER_WORKER", worker)
    settings = {"oefeningen/course.toml": "[limits]\nseconds = 10\nmemory_mb = 128\n"}
    statement = "```pycon\n>>> half(1)\n0.5\n>>> is_even(4)\nTrue\n```"
    make_course(tmp_path, with_half("return n / 2"), statement, files=settings)
    result = check(with_half("x = []\n    while True: x.append(b'ab' * 10**6)"), course=tmp_path)
    assert (diagnoses(result), result.score) == (["out-of-memory"], 2)


def test_what_a_cache_holds_of_earlier_cases_is_not_held_against_a_case(tmp_path):
    settings = {"oefeningen/course.toml": "[limits]\nmemory_mb = 128\n"}
    checks = "exercise = Exercise()\nexercise.agrees_with_reference('size', always=[(n,) for n in range(12)])"
    make_course(tmp_path, "def size(n):\n    return n + 2 * 10**7\n", "", checks, files=settings)
    program = "from functools import cache\n@cache\ndef row(n):\n    return b'x' * (n + 2 * 10**7)\ndef size(n):\n    return len(row(n)){}\n"
    assert check(program.format(""), course=tmp_path).status == "passed"
    assert diagnoses(check(program.format(" + (n == 11)"), course=tmp_path)) == ["wrong-value"]


def test_a_loop_in_c_code_is_ended_from_outside(course):
    assert diagnoses(check(with_half("return sum(range(10**12))"), course=course)) == ["timeout"]


@pytest.mark.parametrize("main", ["", "1 / 0", "input(); 1 / 0", "exit()"])
def test_a_broken_main_program_leaves_the_functions_their_points(main):
    result = check(FUNCTIONS + main, 3)
    assert (result.score, {cause.target for cause in result.causes}) == (8, {"main"})


def test_a_syntax_error_lists_every_check_and_keeps_the_maximum():
    result = check("def histogram(:\n", 3)
    assert (result.score, result.max_score, len(result.checks)) == (0, 10, 7)
    assert diagnoses(result) == ["syntax-error"]


def test_a_comparison_that_raises_is_an_error_and_never_a_pass(course, monkeypatch):
    monkeypatch.setattr(compare, "difference", lambda *_: 1 / 0)
    result = check(with_half("return 7.0"), course=course)
    assert result.status == "error"
    assert {outcome.status for outcome in result.checks if outcome.target == "half"} == {"error"}


def test_a_failed_check_worth_nothing_is_shown_and_changes_no_total(tmp_path):
    checks = "exercise = Exercise()\nexercise.examples('f', points=0)"
    make_course(tmp_path, "def f(): return 1", "```pycon\n>>> f()\n1\n```", checks)
    result = check("def f(): return 2", course=tmp_path)
    assert (result.status, result.score, result.max_score) == ("failed", 0, 0)
    assert diagnoses(result) == ["wrong-value"]


def test_a_call_that_is_written_down_and_never_made_does_not_count():
    source = REFERENCE.replace(
        "return sorted(histogram(stenen).values())",
        "if False: histogram(stenen)\n    return sorted(map(stenen.count, set(stenen)))",
    )
    assert diagnoses(check(source, 3)) == ["missing-call"]


def test_state_that_lingers_between_calls_is_shown_with_the_call_before_it():
    source = REFERENCE.replace("    aantallen: dict[int, int] = {}\n", "").replace(
        "(stenen: list[int]) -> dict[int, int]", "(stenen, aantallen={})"
    )
    cause = check(source, 3).causes[0]
    assert cause.case.count("histogram(") == 2
    assert "after earlier calls" in cause.summary


def test_a_failure_is_shrunk_against_the_students_code(tmp_path):
    checks = """
        exercise = Exercise()
        exercise.agrees_with_reference("f", st.lists(st.integers(0, 10**6), min_size=1), cases=40)
    """
    make_course(tmp_path, "def f(xs): return max(xs)", "```pycon\n>>> f([1])\n1\n```", checks)
    wrong = "def f(xs): return min(max(xs), 123456)"
    assert check(wrong, course=tmp_path).causes[0].case != "f([123457])"
    assert check(wrong, course=tmp_path, shrink=True).causes[0].case == "f([123457])"


def test_a_property_accepts_another_right_answer_and_refuses_a_wrong_one(tmp_path):
    checks = '''
        exercise = Exercise()

        @exercise.property(st.integers(2, 60), cases=30)
        def divides(student, n):
            """gives a divisor"""
            found = student.divisor(n)
            assert found > 1 and n % found == 0
    '''
    reference = "def divisor(n): return next(d for d in range(2, n + 1) if n % d == 0)"
    make_course(tmp_path, reference, "", checks)
    assert check("def divisor(n): return n", course=tmp_path).status == "passed"
    assert "gives a divisor" in check("def divisor(n): return 2", course=tmp_path).causes[0].summary
