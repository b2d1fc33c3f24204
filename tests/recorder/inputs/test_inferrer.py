"""Inferred checks in a course: which targets get one, what the author is told, what stays true."""

import ast
from binascii import crc32

import pytest
from harness import check, run_grader, write_files
from inferring import arguments_in, drawn_cases, exercise_of, hurried_course, recorded, run

from grader import pipeline
from grader.course.errors import CourseError
from grader.execution.workers import Workers
from grader.recorder.private import with_fresh_cases, with_private_checks

SEARCH = """
def place(x, seq):
    if x < 0:
        return -1
    return sum(value < x for value in seq)
"""
EXAMPLES = ">>> place(4, [2, 6, 9])\n1\n>>> place(12, [3, 8])\n2"
DOUBLES = "def f(n: int):\n    return 2 * n\ndef g(n):\n    return 3 * n\n"
OF_DOUBLES = ">>> f(2)\n4\n>>> g(2)\n6"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = hurried_course(tmp_path_factory.mktemp("course"), SEARCH, EXAMPLES)
    assert run(root, "build")[0] == 0
    return root


def names(root):
    return [(own.name, own.points) for own in recorded(root).suite.checks if own.drawn]


@pytest.mark.parametrize(
    ("checks", "expected"),
    [
        (None, [("f.reference", 1), ("g.reference", 1)]),
        ("exercise.forbids('while')", [("f.reference", 1), ("g.reference", 1)]),
        ("exercise.examples('f', points=5)", [("g.reference", 1)]),
        ("exercise.agrees_with_reference('g', points=8)", [("f.reference", 1), ("g.reference", 8)]),
    ],
)
def test_which_targets_get_drawn_cases(tmp_path, checks, expected):
    assert names(hurried_course(tmp_path, DOUBLES, OF_DOUBLES, checks)) == expected


@pytest.mark.parametrize("command", ["build", "verify"])
def test_the_author_is_told_what_is_assumed(course, command):
    said = run(course, command)[1]

    assert "`seq` is sorted, is not empty" in said
    assert "such as:      place(" in said
    assert "unreached:    task.py:3: return -1" in said


def test_the_cases_are_the_same_in_every_process_and_python(course):
    recording = course / "oefeningen/01_task/cases.jsonl"
    before = recording.read_bytes()

    run_grader("build", cwd=course, env={"PYTHONHASHSEED": "7"})

    assert recording.read_bytes() == before
    scripts = b"".join(case.script for case in drawn_cases(recorded(course).suite))
    assert crc32(scripts) == 3680034372  # It changes only when inference does.


def test_private_and_fresh_cases_keep_the_assumptions(course):
    exercise = exercise_of(course)
    with Workers() as workers:
        public = pipeline.suite_for(exercise, workers)
        suites = (
            with_private_checks(public, exercise, workers, None),
            with_fresh_cases(public, exercise, workers),
        )

    for found in map(arguments_in, suites):
        assert len(found) >= len(arguments_in(public)) + 100
        assert all(x >= 0 and seq and seq == sorted(set(seq)) for x, seq in found)


def test_the_smallest_input_that_fails_is_shown(course):
    wrong = SEARCH.replace("in seq", "in seq[:3]")

    (cause,) = check(wrong, course=course).causes

    x, seq = ast.literal_eval(cause.case.removeprefix("place"))
    assert (len(seq), seq, 0 < seq[0] < x) == (4, sorted(set(seq)), True)


def test_a_passing_check_loads_nothing_that_draws(course):
    done = run_grader("check", 1, "--solution", cwd=course, env={"PYTHONPROFILEIMPORTTIME": "1"})

    assert (done.returncode, "grader.judge" in done.stderr) == (0, True)
    assert "hypothesis" not in done.stderr and "grader.search" not in done.stderr


def test_one_line_drops_an_assumption_and_another_adds_one(tmp_path):
    checks = """
exercise.assume("place", drop=["seq is sorted", "`x` is 0 or more"])
exercise.assume("place", lambda x, seq: x not in seq)"""
    hurried_course(tmp_path, SEARCH, EXAMPLES, checks)

    found = arguments_in(recorded(tmp_path).suite)

    assert any(seq != sorted(seq) for _, seq in found)
    assert {-1, 0} <= {x for x, _ in found}
    assert not any(x in seq for x, seq in found)
    assert check(SEARCH.replace("<", "<=").replace("x <= 0", "x < 0"), course=tmp_path).score == 2


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("exercise.assume('place', drop='seq is sortd')", "did you mean '`seq` is sorted'"),
        ("exercise.assume('place', lambda x: x)", "takes 1 positional argument"),
        ("exercise.assume('plaice', drop='x')", "no inputs are inferred for plaice"),
        ("exercise.assume('place', 'x > 1')", "give a function"),
    ],
)
def test_a_slip_in_that_line_is_named(tmp_path, line, expected):
    with pytest.raises(CourseError) as caught:
        recorded(hurried_course(tmp_path, SEARCH, EXAMPLES, line))

    assert (caught.value.line, expected in str(caught.value)) == (4, True)


def test_an_exception_that_the_author_names_is_an_answer(tmp_path):
    reference = "def f(n):\n    if n < 0:\n        raise ValueError\n    return n\n"
    checks = "exercise.agrees_with_reference('f', raises=ValueError)"
    hurried_course(tmp_path, reference, ">>> f(2)\n2", checks)

    assert check("def f(n):\n    return n\n", course=tmp_path).score == 1


def test_a_dodona_exercise_gets_inferred_inputs_only_where_it_asks(tmp_path):
    tests = "- {tab: Double, testcases: [{expression: 'double([2, 5])', return: 14}]}"
    files = {
        "dirconfig.json": '{"evaluation": {"handler": "tested", "test_suite": "t.yaml"}}',
        "one/config.json": "{}",
        "one/description/description.en.md": "Double the sum.",
        "one/evaluation/t.yaml": tests,
        "one/solution/solution.py": "def double(xs):\n    return 2 * sum(xs)\n",
        "mine.py": "def double(xs):\n    return 2 * sum(xs[:2])\n",
    }
    write_files(tmp_path, files)
    assert run(tmp_path, "check", tmp_path / "one", tmp_path / "mine.py")[0] == 0

    checks = "import grader\nexercise = grader.Exercise()\nexercise.agrees_with_reference('double')"
    write_files(tmp_path, {"one/checks.py": checks})

    assert run(tmp_path, "check", tmp_path / "one", tmp_path / "mine.py")[0] == 1
    assert "`xs` is sorted" in run(tmp_path, "verify")[1]


def test_a_function_in_another_file_gets_drawn_cases(tmp_path):
    files = {"solutions/01_task/money.py": DOUBLES, "oefeningen/01_task/money.py": ""}
    hurried_course(tmp_path, "import money\n", ">>> import money\n>>> money.g(2)\n6", files=files)
    wrong = {"task.py": "import money\n", "money.py": DOUBLES.replace("3 * n", "4 + n")}

    assert check(wrong, course=tmp_path).score == 1


def test_a_declared_check_that_cannot_use_its_examples_stops_the_build(tmp_path):
    reference = "def f(n: int):\n    print('twice', n, 'is', 2 * n)\n"
    examples = ">>> f(200)  # doctest: +ELLIPSIS\ntwice ... 400\n"
    hurried_course(tmp_path, reference, examples, 'exercise.agrees_with_reference("f")')

    status, said = run(tmp_path, "build")

    assert (status, "checks.py:4: no inputs can be inferred for f" in said) == (2, True)
