import pytest
from batch.classroom import HALVES, RIGHT, WORTHLESS, brightspace, moodle
from harness import write_files

SETS = """
    [sets.week1]
    title = "Eerste week"
    exercises = ["halve", 1]
    weights = { halve = 3 }
    [sets.week2]
    exercises = [2]
"""
BOTH = {
    "Ada/task.py": RIGHT,
    "Ada/halve.py": HALVES,
    "Bas/task.py": WORTHLESS,
    "Bas/halve.py": HALVES,
}


@pytest.mark.parametrize(("size", "tables"), [(8, {}), (4, {}), (2, {"roster": "Name\nS0\nS1\n"})])
def test_one_students_file_for_next_week_changes_nobodys_maximum(run, size, tables):
    files = {moodle(f"S{n}", n + 1): RIGHT for n in range(size)} | {
        moodle("S0", 1, "halve.py"): HALVES
    }
    done = run(files, **tables)
    assert (done.status, done.out.exists()) == (2, False)
    assert done.stderr.endswith("--exercise 1") and f"01_task: {size}, 02_halve: 1" in done.stderr
    assert set(run(files, "--exercise", 1, **tables).column("max_score").values()) == {"2"}


def test_an_exercise_of_a_third_of_the_class_stops_the_run_without_a_gradebook_too(run):
    done = run(
        {"Ada/halve.py": HALVES} | {f"{name}/task.py": RIGHT for name in ("Ada", "Bas", "Cleo")}
    )
    assert (done.status, done.out.exists(), done.stderr[-12:]) == (2, False, "--exercise 1")


def test_a_stub_that_nobody_touched_is_not_handed_in(run):
    files = {
        f"S{n}/{name}": code
        for n in range(4)
        for name, code in (("task.py", RIGHT), ("halve.py", ""))
    }
    assert "02_halve: 1" in run(files | {"S0/halve.py": HALVES}).stderr


def test_a_set_gives_the_exercises_their_order_and_their_weights(run, course_with):
    done = run(BOTH, "--set", "eerste week", "--out-of", 20, on=course_with(SETS))
    assert list(done.table("grades.csv")[0]) == [
        "student",
        "student_id",
        "02_halve",
        "01_task",
        "score",
        "max_score",
        "status",
        "late",
    ]
    assert done.scores == {"Ada": "5.99", "Bas": "3.99"}
    assert "this exercise has weight 3." in done.feedback("Bas")
    assert "Grade: 13.32 out of 20" in done.feedback("Bas")


def test_a_sets_own_column_is_filled_in_and_never_another_sets(run, course_with):
    roster = "Student,ID,Section,{}\nPoints Possible,,,10,10\nAda,1,A,,\n"
    course = course_with(SETS)
    done = run(
        BOTH, "--set", "week2", on=course, roster=roster.format("Eerste week (1),Week 2 (2)")
    )
    assert done.table("gradebook.csv")[1] == {
        "Student": "Ada",
        "ID": "1",
        "Section": "A",
        "Week 2 (2)": "10",
    }
    for columns in ("Eerste week (1),Current Score", "Opdracht 1 (1),Opdracht 2 (2)"):
        assert (
            "--column"
            in run(BOTH, "--set", "week2", on=course, roster=roster.format(columns)).stderr
        )


def test_weights_and_deadlines_do_not_go_unused_in_silence(run, course_with):
    course = course_with(SETS)
    assert "choose --set week1, or" in run(BOTH, on=course).stderr
    assert run(BOTH, "--exercise", 1, on=course).under("were not used") == [
        "Add --set week1 to use them."
    ]


def test_naming_an_exercise_does_not_let_late_work_pass_its_sets_deadline(run, course_with):
    course = course_with('[sets.week1]\nexercises = [1]\ndeadline = "2026-10-05 23:59"\n')
    files = {brightspace("Ada", 1, "Oct 5, 2026 907 PM"): RIGHT}
    assert run(files, "--exercise", 1, on=course).status == 0
    files |= {brightspace("Bas", 2, "Oct 7, 2026 907 PM"): RIGHT}
    done = run(files, "--exercise", 1, on=course)
    assert (done.status, "Bas came after the deadline of the set week1" in done.stderr) == (2, True)
    done = run(files, "--exercise", 1, "--deadline", "2026-10-08", on=course)
    assert done.scores == {"Ada": "2", "Bas": "2"}


def test_sets_that_only_order_a_course_ask_for_nothing(run, course_with):
    assert run(BOTH, on=course_with("[sets.a]\nexercises = [2, 1]\n")).status == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--set", "week3"], "has: week1, week2"),
        (["--set", "week2", "--exercise", 1], "01_task is not in the set week2"),
        (["--set", "week3", "--lang", "nl"], "heeft geen reeks"),
    ],
)
def test_a_wrong_set_is_named(run, course_with, options, cause):
    done = run(BOTH, *options, on=course_with(SETS))
    assert (done.status, cause in done.stderr) == (2, True)


def test_another_weeks_download_is_refused(run, course_with):
    done = run({"Ada/task.py": RIGHT, "Bas/task.py": RIGHT}, "--set", "week2", on=course_with(SETS))
    assert (done.status, done.out.exists()) == (2, False)
    assert "no work for the set week2, only for other exercises, such as Ada/task.py" in done.stderr


@pytest.fixture
def three_exercises(course_with):
    course = course_with("[sets.week1]\nexercises = [1, 2]\n")
    files = {"oefeningen/03_greet/README.md": "", "oefeningen/03_greet/greet.py": ""}
    return write_files(course, files)


@pytest.mark.parametrize("options", [("--set", "week1"), ("--exercise", 1, "--exercise", 2)])
@pytest.mark.parametrize("stubs", [{}, {"halve.py": ""}])
def test_an_exercise_that_nobody_handed_in_is_one_notice(run, three_exercises, options, stubs):
    own = {"task.py": RIGHT, "greet.py": "print('Hello')", **stubs}
    files = {f"{student}/{name}": code for student in ("Ada", "Bas") for name, code in own.items()}
    done = run(files, *options, on=three_exercises)
    assert (done.status, done.scores) == (0, {"Ada": "2", "Bas": "2"})
    assert done.under("the right set and download") == [
        "02_halve: no work from anyone. Left out: 2 files for other exercises, such as Ada/greet.py"
    ]
    assert "Bas" not in done.stdout


def test_it_is_one_notice_also_where_no_file_is_left_out(run, three_exercises):
    files = {"Ada/task.py": RIGHT, "Bas/task.py": RIGHT}
    done = run(files, "--set", "week1", on=three_exercises)
    assert (done.under("Nobody handed in"), done.under("No file for")) == (["02_halve"], [])
    done = run(files | {"Ada/halve.py": HALVES}, "--set", "week1", on=three_exercises)
    assert (done.under("Nobody handed in"), done.under("No file for")) == ([], ["Bas: 02_halve"])


def test_a_sets_exercise_that_a_whole_class_lacks_lowers_no_upload_unasked(run, three_exercises):
    files = {f"S{number}/task.py": RIGHT for number in range(3)}
    options = {"on": three_exercises, "roster": "Name\nS0\nS1\nS2\n"}
    done = run(files, "--set", "week1", **options)
    assert (done.status, "add --exercise 1 to leave" in done.stderr) == (2, True)
    assert run(files, "--set", "week1", "--exercise", 1, "--exercise", 2, **options).status == 0
