"""What a class says of the guesses about an exercise's inputs, to `grade` and to `calibrate`."""

import os
import select
import shlex
import shutil
import subprocess
import sys

import pytest
from batch.classroom import arguments, grade_quickly, in_one_process  # noqa: F401
from harness import COMMAND, check, write_files
from inferring import hurried_course, run

REFERENCE = "def place(x, seq):\n    return sum(value < x for value in seq)\n"
EXAMPLES = ">>> place(4, [2, 6, 9])\n1\n>>> place(12, [3, 8])\n2"
NEEDS_ORDER = "import bisect\ndef place(x, seq):\n    return bisect.bisect_left(seq, x)\n"
BUGGY = REFERENCE.replace("in seq", "in set(seq)")
WRONG = "def place(x, seq):\n    return 1\n"
CLASS = [BUGGY, WRONG, *[NEEDS_ORDER] * 4, *[REFERENCE] * 6]
ANSWERS = "solutions/01_task/calibration.toml"
UPLOAD = ("gradebook.csv", "feedback.zip")

pytestmark = pytest.mark.usefixtures("in_one_process")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """With the cases that `grade` keeps, so that no test draws them again."""
    home = tmp_path_factory.mktemp("built")
    course = hurried_course(home / "course", REFERENCE, EXAMPLES)
    assert grade_quickly(*given(course, home, [REFERENCE])).status == 0
    return course


@pytest.fixture
def course(built, tmp_path):
    return shutil.copytree(built, tmp_path / "course")


def given(course, home, sources):
    files = {f"s{at:02}.py": source for at, source in enumerate(sources)}
    roster = write_files(home, {"r.csv": "\n".join(["Name", *(name[:3] for name in files)])})
    folder = write_files(home / "class", files)
    return course, folder, home / "out", "--exercise", 1, "--roster", roster / "r.csv"


def uploads(out):
    return [name for name in UPLOAD if (out / name).exists()]


def on_a_terminal(command, keys):
    """Presses the next key at each prompt."""
    import pty

    ours, theirs = pty.openpty()
    said, keys = "", list(keys)
    with subprocess.Popen([*COMMAND, *command], stdin=theirs, stdout=theirs) as process:
        while process.poll() is None:
            if select.select([ours], [], [], 0.2)[0]:
                said += os.read(ours, 4096).decode(errors="replace")
            elif said.endswith("Enter: later "):
                os.write(ours, (keys.pop(0) if keys else "\n").encode())
    os.close(ours), os.close(theirs)
    return process.returncode, said


def test_a_few_files_that_differ_hold_up_the_upload_and_many_do_not(course, tmp_path):
    done = grade_quickly(*given(course, tmp_path, CLASS))
    assert (done.status, uploads(done.out), done.scores["s00"]) == (1, [], "2")
    assert "All correct" in done.feedback("s00")
    (question,) = (line for line in done.stdout.splitlines() if "occur?" in line)
    assert "May place(" in question and "1 of the 11 files that pass now (s00)" in question
    assert "1 of the 11 files" in (done.out / "report.html").read_text("utf-8")


def test_one_flag_keeps_all_guesses_for_this_class_and_changes_no_course(course, tmp_path):
    options = given(course, tmp_path, CLASS)
    for flags in (["--keep-guesses"], []):
        done = grade_quickly(*options, *flags)
        assert (done.status, len(uploads(done.out)), done.scores["s00"]) == (0, 2, "2")
    assert not (course / ANSWERS).exists()


@pytest.mark.parametrize("sources", [[BUGGY, REFERENCE, REFERENCE], CLASS[1:]])
def test_nothing_is_asked_of_a_handful_nor_where_no_grade_hangs_on_it(course, tmp_path, sources):
    done = grade_quickly(*given(course, tmp_path, sources))
    assert (done.status, len(uploads(done.out))) == (0, 2)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("key", "status", "passes", "is_stored"),
    [("y", 0, False, True), ("k", 0, True, False), ("\n", 1, True, False)],
)
def test_on_a_terminal_one_key_settles_it(course, tmp_path, key, status, passes, is_stored):
    options = given(course, tmp_path, CLASS)
    assert on_a_terminal(arguments(*options), key)[0] == status
    assert len(uploads(tmp_path / "out")) == (0 if status else 2)
    assert (course / ANSWERS).exists() == is_stored
    grades = (tmp_path / "out" / "grades.csv").read_text().splitlines()
    assert ("passed" in grades[1], "passed" in grades[3]) == (passes, True)


@pytest.mark.parametrize(("answer", "score"), [("--yes", "1"), ("--no", "2")])
def test_drawn_input_that_fails_many_is_one_question_for_the_printed_command(
    tmp_path, answer, score
):
    sorts = NEEDS_ORDER.replace("left(seq", "left(sorted(seq)")
    course = hurried_course(tmp_path / "course", sorts, EXAMPLES)
    options = given(course, tmp_path, [*[NEEDS_ORDER] * 3, sorts, sorts])
    done = grade_quickly(*options)
    assert (done.status, uploads(done.out), done.scores["s00"]) == (1, [], "1")
    assert done.stdout.count("Such input now fails 3 of the 5") == done.stdout.count("occur?") == 1
    (line,) = (line for line in done.stdout.splitlines() if answer in line)
    command = shlex.split(line.partition("grader ")[2], posix=sys.platform != "win32")
    assert run(course, *command)[0] == 0
    done = grade_quickly(*options)
    assert (done.status, len(uploads(done.out)), done.scores["s00"]) == (0, 2, score)


def test_no_guess_is_blamed_for_files_that_fail_within_it_too(course, tmp_path):
    by_heart = "def place(x, seq):\n    return {4: 1, 12: 2}.get(x, -1)\n"

    done = grade_quickly(*given(course, tmp_path, [by_heart] * 3 + [REFERENCE] * 3))

    assert done.status == 1
    assert "--yes place:examples-only" in done.stdout


def test_an_authors_strategy_that_fails_much_of_the_class_holds_up_the_upload(tmp_path):
    strategies = "st.integers(0, 3), st.lists(st.integers(0, 3), unique=True), cases=40"
    checks = f"exercise.agrees_with_reference('place', {strategies})"
    options = given(hurried_course(tmp_path / "c", REFERENCE, EXAMPLES, checks), tmp_path, CLASS)
    done = grade_quickly(*options, "--lang", "nl")
    assert (done.status, uploads(done.out)) == (1, [])
    assert "Van de 11 bestanden die voor alle voorbeelden slagen, falen er 4" in done.stdout
    assert grade_quickly(*options, "--lang", "nl", "--keep-guesses").status == 0


def test_calibrate_stores_what_the_class_relies_on_and_takes_no_file_for_a_bug(course, tmp_path):
    command = "calibrate", given(course, tmp_path, CLASS)[1], "--exercise", 1, "--unconfined"
    status, said = run(course, *command)
    assert (status, "Nothing was written" in said, (course / ANSWERS).exists()) == (0, True, False)
    assert "(4 of 11 fail without it)" in said.partition("relies on")[2].splitlines()[1]
    status, said = run(course, *command, "--write")
    assert (status, "1 of the 11 files that pass now (s00)" in said) == (0, True)
    assert "s0" not in (course / ANSWERS).read_text("utf-8")
    assert [check(source, course=course).score for source in (BUGGY, NEEDS_ORDER)] == [2, 2]
    assert "relies on" not in run(course, *command)[1]


def test_calibrate_names_a_missing_download_in_one_line(course, tmp_path):
    status, said = run(course, "calibrate", tmp_path / "none.zip", "--unconfined")
    assert (status, said.count("\n"), "none.zip" in said) == (2, 1, True)


def test_calibrate_asks_for_no_set_and_no_times(course, tmp_path):
    with (course / "oefeningen" / "course.toml").open("a") as settings:
        settings.write('\n[sets.week]\nexercises = [1]\ndeadline = "2001-01-01"\n')
    folder = write_files(tmp_path / "class", {"Ada/task.py": REFERENCE})
    assert run(course, "calibrate", folder, "--unconfined")[0] == 0


def test_a_class_that_leans_on_two_guesses_of_one_kind_is_asked_about_one_of_those(tmp_path):
    reference = (
        "a = float(input('a: '))\nb = float(input('b: '))\nprint('yes' if a > b else 'no')\n"
    )
    runs = "".join(
        f"```console\na: {a}\nb: {b}\n{answer}\n```\n"
        for a, b, answer in ((9, 4, "yes"), (2, 7, "no"))
    )
    course = hurried_course(
        tmp_path / "course", reference, "Is the first amount the larger one?\n" + runs
    )

    done = grade_quickly(
        *given(course, tmp_path, [reference, *[reference.replace("float", "int")] * 3])
    )

    assert ".whole" in done.stdout and "examples-only" not in done.stdout
