"""The files that the author's tutorial and reference spell out make a sound course."""

import inspect
import re

import pytest
from harness import PROJECT, write_files

from grader import Exercise

GUIDE = "".join(
    (PROJECT / "docs" / "authors" / name).read_text("utf-8")
    for name in ("tutorial.md", "checks.md")
)
FILES = {
    name: text
    for name, _, text in re.findall(r"(?ms)^`([\w./]+)`:\n\n(`{3,})\w*\n(.*?)^\2$", GUIDE)
}


@pytest.fixture
def course(grader, tmp_path):
    grader("init", ".", "--empty", "--lang", "en")
    return write_files(tmp_path, FILES)


@pytest.mark.parametrize(
    "name, ending",
    [
        ("01_bmi", "5 open questions"),
        ("02_account", "no problems"),
        ("03_receipt", "5 open questions"),
        ("04_mean", "3 open questions"),
        ("05_votes", None),  # Each of its mutants would import matplotlib.
        ("06_guess", "no problems"),
    ],
)
def test_an_exercise_is_verified_handed_out_and_solved(grader, course, name, ending):
    for other in set((course / "exercises").glob("0*")) - {course / "exercises" / name}:
        other.rename(other.with_name(f"_{other.name}"))

    assert grader("build").status == 0
    if ending:
        verified = grader("verify")
        assert (verified.status, verified.out.splitlines()[-1]) == (0, f"1 exercise: {ending}.")
    assert grader("handout", "out").status == 0
    assert grader("check", "--course", "out").status == 1
    assert grader("check", name, f"solutions/{name}/{name[3:]}.py", "--course", "out").status == 0


def test_the_exercise_to_start_from_needs_no_answer_to_catch_a_lost_repeat(grader, tmp_path):
    grader("init", ".", "--empty", "--lang", "en")
    grader("new", "bmi")
    loses_repeats = "def count_positive(numbers): return len({n for n in numbers if n > 0})"
    write_files(tmp_path, {"loses_repeats.py": loses_repeats})

    assert grader("build").status == 0
    assert "0 of 2 points" in grader("check", 1, "loses_repeats.py").out


def test_the_question_that_it_shows_is_asked_and_answered(grader, course):
    question = re.search(r"(?m)^May .*", GUIDE)[0]
    answer = re.search(r"(?m)^grader (build 1 --yes .*)", GUIDE)[1]
    forgets_zero = FILES["solutions/01_bmi/bmi.py"].replace('return f"', 'return index and f"')
    write_files(course, {"forgets_zero.py": forgets_zero})

    built = grader("build", 1).out
    assert question in built and ", 4 points" in built
    assert grader("check", 1, "forgets_zero.py").status == 0

    assert question not in grader(*answer.split()).out
    assert "describe(0.0)" in grader("check", 1, "forgets_zero.py").out


def test_the_survivor_that_it_shows_is_real(grader, course):
    checks = course / "exercises/02_account/checks.py"
    checks.write_text(re.sub(r"@exercise.scenario.*\n", "", checks.read_text()))
    diff = re.search(r"(?s)```text\n(@@.*?)```", GUIDE)[1]

    assert diff in re.sub(r"(?m)^ +", "", grader("verify", 2).out)


def test_it_names_the_whole_api():
    for name, method in inspect.getmembers(Exercise, inspect.isfunction):
        if name == "__init__" or not name.startswith("_"):
            words = {name, *inspect.signature(method).parameters} - {"self", "__init__"}
            assert words <= set(re.findall(r"\w+", GUIDE))
