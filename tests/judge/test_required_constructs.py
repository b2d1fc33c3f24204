"""`requires`, and a function that must call itself."""

import pytest
from harness import check, diagnoses, make_course, run_grader

from grader.course.errors import CourseError

STATEMENT = "```pycon\n>>> total([1, 2, 3])\n6\n```\n"
WAYS = {
    "recursion": "def total(xs):\n    return xs[0] + total(xs[1:]) if xs else 0\n",
    "loop": "def total(xs):\n    t = 0\n    for x in xs:\n        t += x\n    return t\n",
    "comprehension": "def total(xs):\n    return sum(\n        [x\n         for x in xs])\n",
    "sorted": "def total(xs):\n    return sum(sorted(xs))\n",
}
PLAIN = "def total(xs):\n    return sum(xs)\n"


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    rules = {way: f'requires("{way}", target="total")' for way in WAYS}
    rules["itself"] = 'requires_call("total", "total")'
    return {
        way: make_course(
            tmp_path_factory.mktemp(way),
            WAYS.get(way, WAYS["recursion"]),
            STATEMENT,
            f"exercise = Exercise()\nexercise.{rule}\n",
        )
        for way, rule in rules.items()
    }


@pytest.mark.parametrize("required", WAYS)
def test_only_the_required_way_passes(courses, required):
    for way, source in WAYS.items():
        expected = [] if way == required else ["missing-construct"]
        assert diagnoses(check(source, course=courses[required])) == expected


@pytest.mark.parametrize("required", WAYS)
def test_a_helper_counts_only_where_it_runs(courses, required):
    helper = WAYS[required].replace("total", "helper")
    used = helper + "def total(xs):\n    return helper(xs)\n"
    dead = helper + "def total(xs):\n    return sum(xs) if True else helper(xs)\n"

    assert check(used, course=courses[required]).status == "passed"
    for source in (dead, helper + PLAIN):
        assert diagnoses(check(source, course=courses[required])) == ["missing-construct"]


def test_the_graders_own_call_is_no_recursion(courses):
    wrapped = "def logged(f):\n    return lambda xs: f(xs)\n@logged\n" + PLAIN

    assert check(WAYS["recursion"], course=courses["itself"]).status == "passed"
    for source in (PLAIN, wrapped):
        assert diagnoses(check(source, course=courses["itself"])) == ["missing-call"]


def test_a_construct_earns_nothing_in_wrong_code(courses):
    assert check(WAYS["loop"].replace("+=", "-="), course=courses["loop"]).score == 0


def test_a_missing_function_gets_one_message(courses):
    assert diagnoses(check("x = 1", course=courses["loop"])) == ["missing-name"]


def test_it_is_named_in_the_students_language(courses):
    (cause,) = check(PLAIN, course=courses["recursion"], language="nl").causes

    assert (cause.title, "vraagt recursie in total" in cause.summary) == ("met recursie", True)


def test_in_a_main_program_it_must_run_too(tmp_path):
    reference = "for n in input().split():\n    print(n)"
    course = make_course(
        tmp_path,
        reference,
        "```console\na\na\n```",
        'exercise = Exercise()\nexercise.requires("loop")',
    )

    assert diagnoses(check("print(input())\nif False:\n    for n in []: pass", course=course)) == [
        "missing-construct"
    ]


def test_the_reference_must_meet_it(tmp_path):
    course = make_course(
        tmp_path, PLAIN, STATEMENT, 'exercise = Exercise()\nexercise.requires("while")'
    )

    with pytest.raises(CourseError, match="never runs any while"):
        check(PLAIN, course=course)


def test_a_harmless_slip_is_not_blamed_for_a_missing_construct(courses):
    source = "def total(xs):\n    sorted(xs)\n    return sum(xs)\n"

    (cause,) = check(source, course=courses["recursion"]).causes

    assert (cause.diagnosis, cause.line) == ("missing-construct", None)
    assert [row.line for row in cause.trace] == [1, 2, 3]


@pytest.mark.parametrize("form", ["text", "junit", "gradescope", "github"])
def test_a_rule_on_the_whole_file_speaks_of_no_main_program_where_there_is_none(tmp_path, form):
    checks = 'exercise = Exercise()\nexercise.requires("loop")'
    make_course(tmp_path, WAYS["loop"], STATEMENT, checks, files={"mine.py": PLAIN})

    said = run_grader("check", 1, "mine.py", "--format", form, cwd=tmp_path).stdout

    assert "whole file" in said and "a loop in your code" in said
    assert "main program" not in said
