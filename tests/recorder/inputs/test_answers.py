"""The questions of `build`, and the file that keeps their answers."""

import os
import select
import subprocess
import sys
import tomllib
import zipfile

import pytest
from harness import COMMAND, check, write_files
from inferring import exercise_of, hurried_course, run

from grader.course import recording

PLACE = "def place(x, seq):\n    return sum(value < x for value in seq)\n"
EXAMPLES = ">>> place(4, [2, 6, 9])\n1\n>>> place(12, [3, 8])\n2"
NEEDS_ORDER = "import bisect\ndef place(x, seq):\n    return bisect.bisect_left(seq, x)\n"
ANSWERS = "solutions/01_task/calibration.toml"


@pytest.fixture
def course(tmp_path):
    return hurried_course(tmp_path / "course", PLACE, EXAMPLES)


def stored(course):
    return tomllib.loads((course / ANSWERS).read_text("utf-8"))


def on_a_terminal(course, keys, *options):
    import pty

    ours, theirs = pty.openpty()
    command = [*COMMAND, "build", "--course", str(course), *options]
    said, keys, answered = "", list(keys), 0
    with subprocess.Popen(command, stdin=theirs, stdout=theirs) as process:
        while process.poll() is None:
            if select.select([ours], [], [], 0.2)[0]:
                said += os.read(ours, 4096).decode(errors="replace")
            elif said.endswith(("questions ", "vragen ")) and len(said) > answered:
                answered = len(said)
                os.write(ours, keys.pop(0).encode())
    os.close(ours), os.close(theirs)
    return said


def test_unanswered_the_guess_holds_and_verify_lists_five_questions(course):
    run(course, "build")

    status, said = run(course, "verify")

    assert check(NEEDS_ORDER, course=course).status == "passed"
    assert (status, said.count("occur?"), "no problems" in said) == (0, 5, False)


def test_a_yes_widens_the_inputs_and_changes_no_example(course):
    run(course, "build")

    said = run(course, "build", "--yes", "place:seq.sorted")[1]

    assert list(stored(course)["target"]["place"]["yes"]) == ["seq.sorted"]
    assert ("changed: place.reference" in said, "changed: place.examples" in said) == (True, False)
    assert (said.count("occur?"), check(NEEDS_ORDER, course=course).score) == (4, 1)


def test_a_name_that_is_no_guess_stores_nothing(course):
    status, said = run(course, "build", "--yes", "place:seq.sortd")

    assert (status, "place:seq.sorted" in said, (course / ANSWERS).exists()) == (2, True, False)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("language", "keys", "question", "counts"),
    [("en", "ynnnn", "May place(", (1, 4)), ("nl", "n\ns", "Mag place(", (0, 1))],
)
def test_a_terminal_takes_one_key_for_each_question(course, language, keys, question, counts):
    said = on_a_terminal(course, keys, "--lang", language)

    answers = stored(course)["target"]["place"]
    assert said.count(f"01_task: {question}") == len(keys)
    assert (len(answers.get("yes", ())), len(answers["no"])) == counts


def test_answers_of_version_1_count_and_stay_with_the_reference(course, tmp_path):
    run(course, "build")
    text = 'version = 1\n[target.place.dropped]\n"seq is sorted" = ""\n"long gone" = ""\n'
    write_files(course, {ANSWERS: text})
    assert "is older than calibration.toml" in run(course, "verify")[1]

    assert "`seq` is sorted (your answer)" in run(course, "build", "--no", "place:x.not-zero")[1]
    assert run(course, "handout", tmp_path / "students")[0] == 0
    assert run(course, "gradescope", tmp_path / "autograder.zip")[0] == 0

    assert list(stored(course)["target"]["place"]["yes"]) == ["long gone", "seq is sorted"]
    assert not list((tmp_path / "students").rglob("calibration.toml"))
    assert check(NEEDS_ORDER, course=tmp_path / "students").score == 1
    assert f"course/{ANSWERS}" in zipfile.ZipFile(tmp_path / "autograder.zip").namelist()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("version = 3", "newer grader"),
        ("[target.place.yes]", "must begin with `version = 2`"),
        ("version = 2\n[target.place.yes]\nseq is sorted", ":3: not valid TOML"),
        ("version = 2\n[place.yes]", "and no more"),
        ("version = 2\n[target.place.ja]", "and no more"),
        ("version = 2\n[target.place]\nyes = {'`a`' = ''}\nno = {a = ''}", "under both"),
    ],
)
def test_a_damaged_file_is_refused(course, text, expected):
    write_files(course, {ANSWERS: text})

    status, said = run(course, "build")

    assert (status, expected in said) == (2, True)


def test_a_yes_may_make_its_own_guess_needless(tmp_path):
    hurried_course(tmp_path, "def f(year):\n    return year + 1\n", ">>> f(1999)\n2000")

    assert run(tmp_path, "build", "--yes", "f:year.at-least")[0] == 0
    assert check("def f(year):\n    return max(year, 1000) + 1\n", course=tmp_path).score == 1


def test_what_was_read_into_the_reference_is_asked_too_and_a_no_takes_it_back(tmp_path):
    reference = "def f(n):\n    return abs(n) * 2\n"
    course = hurried_course(tmp_path, reference, ">>> f(3)\n6\n>>> f(7)\n14")
    doubling = reference.replace("abs(n)", "n")

    said = run(course, "build")[1]
    assert "--no NAME` (or --yes):\n    f:n.not-negative: May f(-" in said
    assert check(doubling, course=course).status == "failed"

    run(course, "build", "--no", "f:n.not-negative")
    assert check(doubling, course=course).status == "passed"


def test_a_yes_never_brings_back_a_guess_that_the_reference_had_dropped(tmp_path):
    reference = "def is_right(a, b, c):\n    a, b, c = sorted([a, b, c])\n    return a * a + b * b == c * c\n"
    examples = (
        ">>> is_right(3, 4, 5)\nTrue\n>>> is_right(4, 5, 6)\nFalse\n>>> is_right(5, 12, 13)\nTrue"
    )
    course = hurried_course(
        tmp_path,
        reference,
        f"Has it a right angle? The sides come in any order.\n```pycon\n{examples}\n```",
    )

    def dropped():
        return set(recording.read(exercise_of(course)).checks[-1].settled)

    run(course, "build")
    unanswered = dropped()
    run(course, "build", "--yes", "is_right:a.not-above.c", "--yes", "is_right:a.not-above.b")

    assert "b.not-above.c" in unanswered
    assert unanswered | {"a.not-above.b", "a.not-above.c"} <= dropped()
