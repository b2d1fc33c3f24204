"""Inferred checks in a course: which targets get one, what the author is told, what stays true."""

import ast
import zipfile
from binascii import crc32

import pytest
from harness import check, run_grader, write_files
from inferring import arguments_in, drawn_cases, exercise_of, hurried_course, recorded, run

from grader import pipeline
from grader.course.errors import CourseError
from grader.execution.workers import Workers
from grader.recorder.private import with_fresh_cases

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
    return [(one.name, one.points) for one in recorded(root).suite.checks if one.drawn]


@pytest.mark.parametrize(
    ("version", "checks", "expected"),
    [
        (1, None, [("f.reference", 1)]),
        (1, "exercise.forbids('while')", []),
        (2, None, [("f.reference", 1), ("g.reference", 1)]),
        (2, "exercise.forbids('while')", [("f.reference", 1), ("g.reference", 1)]),
        (2, "exercise.examples('f', points=5)", [("g.reference", 1)]),
        (1, "exercise.agrees_with_reference('g', points=8)", [("g.reference", 8)]),
    ],
)
def test_which_targets_get_drawn_cases(tmp_path, version, checks, expected):
    assert names(hurried_course(tmp_path, DOUBLES, OF_DOUBLES, checks, version)) == expected


def test_an_annotated_function_of_version_1_keeps_its_point_where_nothing_is_fair(tmp_path):
    reference = "def f(n: int):\n    assert n == 2\n    return 4\n"

    suite = recorded(hurried_course(tmp_path, reference, ">>> f(2)\n4", version=1)).suite

    assert [one.name for one in suite.checks] == ["f.examples", "f.reference"]


def test_verify_says_what_version_2_adds_and_the_recording_follows_the_version(tmp_path):
    hurried_course(tmp_path, DOUBLES, OF_DOUBLES, version=1)
    run(tmp_path, "build")
    assert "g.reference: 31 cases, 1 point" in run(tmp_path, "verify")[1]

    hurried_course(tmp_path, DOUBLES, OF_DOUBLES, version=2)
    assert check(DOUBLES, course=tmp_path).max_score == 4


@pytest.mark.parametrize("command", ["build", "verify"])
def test_the_author_is_told_what_is_assumed(course, command):
    said = run(course, command)[1]

    assert "`seq` is not empty and is sorted" in said
    assert "the items of `seq` are distinct" in said
    assert "such as:   place(" in said
    assert "unreached: task.py:3: return -1" in said


def test_the_cases_are_the_same_in_every_process_and_python(course):
    recording = course / "oefeningen/01_task/cases.jsonl"
    before = recording.read_bytes()

    run_grader("build", cwd=course, env={"PYTHONHASHSEED": "7"})

    assert recording.read_bytes() == before
    scripts = b"".join(case.script for case in drawn_cases(recorded(course).suite))
    assert crc32(scripts) == 837567890  # It changes only when inference does.


def test_private_and_fresh_cases_keep_the_assumptions(course):
    exercise = exercise_of(course)
    with Workers() as workers:
        public = pipeline.suite_for(exercise, workers)
        suites = (
            pipeline.private_suite(exercise, workers),
            with_fresh_cases(public, exercise, workers),
        )

    for found in map(arguments_in, suites):
        assert len(found) >= len(arguments_in(public)) + 100
        assert all(x > 0 and seq and seq == sorted(set(seq)) for x, seq in found)


def test_shrinking_keeps_the_assumptions(course):
    wrong = SEARCH.replace("in seq", "in seq[:3]")

    (cause,) = check(wrong, course=course, shrink=True).causes

    # How far it gets depends on the machine's speed. With repeats, [1, 1, 1, 1] would do.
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

    assert (caught.value.line, expected in caught.value.problem) == (4, True)


def test_an_exception_that_the_author_names_is_an_answer(tmp_path):
    reference = "def f(n):\n    if n < 0:\n        raise ValueError\n    return n\n"
    checks = "exercise.agrees_with_reference('f', raises=ValueError)"
    hurried_course(tmp_path, reference, ">>> f(2)\n2", checks, version=1)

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

    assert "double([1, 2, 3])" in run(tmp_path, "check", tmp_path / "one", tmp_path / "mine.py")[1]
    assert "`xs` is not empty and is sorted" in run(tmp_path, "verify")[1]


def test_a_function_in_another_file_gets_drawn_cases(tmp_path):
    files = {"solutions/01_task/money.py": DOUBLES, "oefeningen/01_task/money.py": ""}
    hurried_course(tmp_path, "import money\n", ">>> import money\n>>> money.g(2)\n6", files=files)
    wrong = {"task.py": "import money\n", "money.py": DOUBLES.replace("3 * n", "4 + n")}

    assert check(wrong, course=tmp_path).score == 1


def test_a_calibration_counts_for_the_recording_and_stays_with_the_reference(tmp_path):
    root = hurried_course(tmp_path / "course", SEARCH, EXAMPLES)
    run(root, "build")
    text = 'version = 1\n[target.place.dropped]\n"seq is sorted" = ""\n"long gone" = ""\n'
    write_files(root, {"solutions/01_task/calibration.toml": text})
    assert "is older than calibration.toml" in run(root, "verify")[1]

    assert "dropped:   `seq` is sorted" in run(root, "build")[1]
    assert run(root, "handout", tmp_path / "students")[0] == 0
    assert run(root, "gradescope", tmp_path / "autograder.zip")[0] == 0

    assert not list((tmp_path / "students").rglob("calibration.toml"))
    leaning = "import bisect\ndef place(x, seq):\n    return bisect.bisect_left(seq, x)\n"
    assert check(leaning, course=tmp_path / "students").score == 1
    bundled = zipfile.ZipFile(tmp_path / "autograder.zip").namelist()
    assert "course/solutions/01_task/calibration.toml" in bundled


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("version = 2", "newer grader"),
        ("[target.place.dropped]", "must begin with `version = 1`"),
        ("version = 1\n[target.place.dropped]\nseq is sorted", ":3: not valid TOML"),
        ("version = 1\n[place.dropped]", "unknown key 'place'"),
        ("version = 1\n[target.place.droped]", "and no more"),
        ("version = 1\n[target.place]\ndropped = {'`a`' = ''}\nkept = {a = ''}", "under both"),
    ],
)
def test_a_damaged_calibration_is_refused(tmp_path, text, expected):
    files = {"solutions/01_task/calibration.toml": text}

    status, said = run(hurried_course(tmp_path, SEARCH, EXAMPLES, files=files), "build")

    assert (status, expected in said) == (2, True)


@pytest.mark.parametrize("version", [1, 2])
def test_a_declared_check_that_cannot_use_its_examples_warns_the_author(tmp_path, version):
    reference = "def f(n: int):\n    print('twice', n, 'is', 2 * n)\ndef g(n: int):\n    return n\n"
    examples = ">>> f(200)  # doctest: +ELLIPSIS\ntwice ... 400\n"
    checks = (
        'exercise.agrees_with_reference("f", cases=5)\nexercise.agrees_with_reference("g", cases=5)'
    )
    hurried_course(tmp_path, reference, examples, checks, version)

    for command in ("build", "verify"):
        said = " ".join(run(tmp_path, command)[1].split())
        assert "f: no inputs are inferred, since a doctest directive" in said
        assert "f: its inputs come from its annotations alone" in said
        assert "g: its inputs" not in said
