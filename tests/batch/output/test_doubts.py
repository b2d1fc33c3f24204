"""What stands under "Before you upload"."""

import html
import re

from batch.classroom import HALVES, RIGHT, WORTHLESS, moodle
from harness import write_files

from grader.batch.marked.journal import Journal
from grader.batch.marked.records import MARK, Assessment
from grader.batch.review.shelf import Shelf


def test_every_zero_that_is_not_for_the_code_is_listed_with_its_student(run):
    files = {
        moodle(name, n, "halve.py"): HALVES for n, name in enumerate(["Ada", "Bas", "Cleo"], 1)
    }
    files |= {
        moodle("Ada", 1, "task.pdf"): "%PDF-1.7",
        moodle("Cleo", 3): "",
        moodle("Daan", 4, "work.rar"): "",
    }
    done = run(files, "--exercise", 1, "--exercise", 2)
    assert done.under("no readable Python") == ["Ada, 01_task: task.pdf"]
    assert done.under("No file for an exercise") == ["Bas: 01_task"]
    assert done.under("untouched") == ["Cleo, 01_task: task.py"]
    assert done.under("Nothing that can be graded") == ["Daan"]
    attention = (
        (done.out / "report.html")
        .read_text("utf-8")
        .partition('id="attention"')[2]
        .partition("</section>")[0]
    )
    assert all(
        html.escape(line) in re.sub("<.*?>", "", attention)
        for line in ("Ada, 01_task: task.pdf", "Bas: 01_task", "Daan")
    )


def test_a_grade_that_is_there_is_replaced_only_when_asked_and_a_locked_one_never(run):
    roster = """
        Identifier,Full name,Grade,Maximum grade,Grade can be changed
        Participant 1,Ada,"20,00",20.00,Yes
        Participant 2,Bas,17.00,20.00,Yes
        Participant 3,Cleo,12.00,20.00,No
    """
    files = {moodle("Ada", 1): RIGHT, moodle("Bas", 2): WORTHLESS, moodle("Cleo", 3): WORTHLESS}
    done = run(files, "--old-grades", "replace", roster=roster)
    assert done.under("replaces another grade") == ["Bas, Grade: 17.00 becomes 0"]
    assert done.under("locked") == ["Cleo, Grade: stays 12.00, and would be 0"]
    assert [row["Grade"] for row in done.table("gradebook.csv")] == ["20", "0", "12.00"]

    done = run(files, roster=roster)
    assert done.under("add --old-grades replace") == ["Bas, Grade: 17.00 becomes 0"]
    assert done.status == 1
    assert not any((done.out / name).exists() for name in ("gradebook.csv", "feedback.zip"))

    done = run(files, "--old-grades", "keep", roster=roster)
    assert [row["Grade"] for row in done.table("gradebook.csv")] == ["20", "17.00", "12.00"]
    assert done.under("as you asked") == ["Bas, Grade: stays 17.00, and would be 0"]
    assert "Grade: 0" not in done.feedback("Bas")

    done = run(files, roster=roster, adjust="student,score\nBas,1.7\n")
    assert (done.status, done.table("gradebook.csv")[1]["Grade"]) == (0, "17")


def test_what_lateness_takes_from_a_mark_is_listed(run):
    files, late = {"Ada/task.py": WORTHLESS}, "student,days late\nAda,1\n"
    journal = Journal(out := run(files).out)
    (piece,) = Shelf(out).pieces
    journal.record([journal.change((MARK, "01_task", "Ada"), Assessment(piece.digest, 0, 2, 1.5))])
    done = run(files, adjust=late)
    assert done.scores == {"Ada": "0"}
    assert done.under("Too late") == ["Ada, 01_task: 1d late; the code earns 1.5"]


def test_a_class_without_doubts_has_no_such_heading(run):
    assert "BEFORE" not in run({"Ada/task.py": RIGHT, "Bas/task.py": WORTHLESS}).stdout


def test_an_exercise_in_the_wrong_place_is_listed(run, own_course):
    write_files(own_course, {"oefeningen/week2/03_lost/checks.py": ""})
    (line,) = run({"Ada/task.py": RIGHT}, on=own_course).under("Looks like an exercise")
    assert line.endswith("03_lost")
