import re
from datetime import datetime

import openpyxl
import pytest
from batch.classroom import HALVES, RIGHT, WORTHLESS, brightspace, moodle

CLASS = {moodle("Ada Appel", 11): RIGHT, moodle("Bas Banaan", 12): WORTHLESS}
HEADER = "student,exercise,score,extra,deadline,comment\n"


def test_corrections_hold_through_a_regrade_and_reach_the_student(run):
    adjust = (
        HEADER + "Bas Banaan,1,1.5,,,Explained at the <desk>\nAda Appel,1,,-1,,Names say nothing\n"
    )
    for seed in (1, 2):
        done = run(CLASS, "--seed", seed, adjust=adjust)
        assert done.scores == {"Ada Appel": "1", "Bas Banaan": "1.5"}
    for text in (done.feedback("Bas Banaan"), done.page("Bas Banaan")):
        assert "Automatic score: 0." in text and "Score given by your teacher: 1.5." in text
    assert "Explained at the &lt;desk&gt;" in done.page("Bas Banaan")
    assert [(result["score"], result["final_score"]) for result in done.results] == [
        (2, 1),
        (0, 1.5),
    ]


def test_a_rubrics_rows_add_up_and_no_score_falls_below_zero(run):
    adjust = """
        Naam;Oefening;Extra;Opmerking;# for myself
        appel, ada;task;-0,5;Names;x
        11;Oefening 1;-0,25;Comments;
        Ada Appel;;0,5;;
        Bas Banaan;01_task;-1;;
    """
    done = run(CLASS, adjust=adjust)
    assert done.column("01_task") == {"Ada Appel": "1.25", "Bas Banaan": "0"}
    assert done.scores["Ada Appel"] == "1.75"


def test_a_score_settles_what_is_missing_or_undecided_and_extra_points_do_not(run):
    files = {
        f"{name}/{file}": text
        for name in ("Ada", "Bas")
        for file, text in (("a.py", RIGHT), ("b.py", WORTHLESS))
    }
    adjust = "student,exercise,score,extra\nAda,1,2,\nBas,1,,1\nVic,,1,\n"
    done = run(files, adjust=adjust, roster="Name\nAda\nBas\nVic\n")
    assert (done.status, done.column("01_task", "gradebook.csv")) == (
        1,
        {"Ada": "2", "Bas": "", "Vic": "1"},
    )
    assert [line[:3] for line in done.under("Not checked")] == ["Bas"]
    assert run(files, adjust="student,score\nAda,2\nBas,0\n").status == 0


def test_a_bonus_is_cut_off_in_the_gradebook_and_said(run):
    roster = "Identifier,Full name,Grade,Maximum grade\nParticipant 11,Ada Appel,,20\n"
    done = run(CLASS, adjust="student,extra\nAda Appel,1\n", roster=roster)
    assert (done.scores["Ada Appel"], done.table("gradebook.csv")[0]["Grade"]) == ("3", "20")
    assert done.under("Above the maximum") == ["Ada Appel, Grade: 30 becomes 20"]


def test_a_workbook_gives_scores_and_extensions(run, tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ("Student", "Exercise", "Extra", "Deadline"),
        ("Ada", 1, -0.5, datetime(2026, 10, 8, 12)),
    ):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    files = {brightspace("Ada", 1, "Oct 8, 2026 1130 AM"): RIGHT}
    assert run(files, "--deadline", "2026-10-05", "--adjust", tmp_path / "a.xlsx").scores == {
        "Ada": "1.5"
    }


def test_one_file_can_serve_the_whole_term(run, course_with):
    course = course_with("[sets.week1]\nexercises = [1]\n[sets.week2]\nexercises = [2]\n")
    adjust = "student,exercise,extra\nAda Appel,week1,-1\nAda Appel,week2,-0.5\nGone,2,1\n"
    done = run(CLASS, "--set", "week1", on=course, adjust=adjust)
    assert done.scores["Ada Appel"] == "1"
    assert done.under("other exercises")[0].endswith("rows: 3, 4")
    assert not done.under("in every run")


@pytest.mark.parametrize("row", [",1,,,", ",,0.5,,", ",,,2099-01-01,"])
def test_in_a_course_with_sets_a_row_that_changes_a_grade_says_what_for(run, course_with, row):
    course = course_with("[sets.week1]\nexercises = [1]\n[sets.week2]\nexercises = [2]\n")
    done = run(CLASS, "--set", "week1", on=course, adjust=f"{HEADER}Ada Appel,{row}")
    assert (done.status, "row 2: it names no exercise or set" in done.stderr) == (2, True)
    for name in ("week1", "Total"):
        done = run(CLASS, "--set", "week1", on=course, adjust=f"{HEADER}Ada Appel,{name}{row}")
        assert done.status == 0
    done = run(CLASS, "--set", "week1", on=course, adjust=f"{HEADER}Ada Appel,,,,,Well done")
    assert done.under("in every run") == ["Ada Appel, in row 2"]


def test_a_status_follows_the_points_that_count(run):
    done = run(CLASS, adjust="student,exercise,extra\nAda Appel,1,-1\nBas Banaan,1,2\n")
    assert done.column("status") == {"Ada Appel": "failed", "Bas Banaan": "passed"}


def test_a_row_for_a_group_is_for_each_member(run):
    groups = "Name,Group\nAda,Team 1\nBas,Team 1\n"
    assert run(
        {"Team 1/task.py": WORTHLESS}, groups=groups, adjust="student,score\nteam 1,1\n"
    ).scores == {"Ada": "1", "Bas": "1"}


def test_a_number_that_is_both_a_students_and_a_groups_is_refused(run):
    groups = "Id,Name,Group\n1,Ada,2\n2,Bas,1\n3,Cleo,2\n"
    files = {"Ada/task.py": WORTHLESS, "Bas/task.py": WORTHLESS}
    done = run(files, groups=groups, adjust="student,score\n2,1\n")
    assert (done.status, "both a group and Bas (2)" in done.stderr) == (2, True)
    done = run(files, groups=groups, adjust="student,score\n3,1\n")
    assert done.scores == {"Ada": "0", "Bas": "0", "Cleo": "1"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "Ada Appel,1,1,,,\nBas Bananen,1,1,,,", "row 3: 'Bas Bananen' fits nobody"),
        (HEADER + ",1,1,,,", "row 2: '' fits nobody"),
        (HEADER + "Jan,1,1,,,", "more than one student: Jan (21), Jan (22)"),
        (HEADER + "Ada Appel,9,1,,,", "'9' is no single exercise"),
        (HEADER + "Ada Appel,1 en 2,,1,,", "'1 en 2' is no single exercise"),
        (HEADER + "Ada Appel,oef 1 t/m 3,,1,,", "is no single exercise"),
        (HEADER + "Ada Appel,1 and halve,,1,,", "is no single exercise"),
        (HEADER + "Ada Appel,1,6/10,,,", "'6/10' is no number"),
        (HEADER + "Ada Appel,1,+1,,,", "use the column extra"),
        (HEADER + "Ada Appel,1,15,,,", "not from 0 to 2"),
        (HEADER + "Ada Appel,1,-1,,,", "not from 0 to 2"),
        (HEADER + "Ada Appel,1,,50,,", "more than the maximum"),
        (HEADER + "Ada Appel,1,1,5,,,", "more cells"),
        (HEADER + "Ada Appel,,,,8/10/2026,", "two ways"),
        (HEADER + "Ada Appel,1,1,,,\n11,task,2,,,", "row 3: row 2 gives Ada Appel another score"),
        (HEADER + "Ada Appel,1,,1,,\nAda Appel,1,,1,,", "count twice"),
        ("student,scroe\nAda Appel,1", "'scroe'"),
        ("student,score,score\nAda Appel,1,2", "twice"),
        ("Ada Appel,1,2", "needs a header"),
    ],
)
def test_a_row_in_doubt_is_an_error_that_names_it_and_nothing_is_written(run, text, cause):
    done = run(CLASS | {moodle("Jan", 21): RIGHT, moodle("Jan", 22): RIGHT}, adjust=text)
    assert (done.status, done.out.exists()) == (2, False)
    assert cause in done.stderr


def test_all_rows_in_doubt_are_named_at_once(run):
    done = run(
        CLASS, adjust=HEADER + "Nobody,1,1,,,\nAda Appel,1,1,,,\nAda Appel,9,1,,,\n11,1,x,,,"
    )
    assert re.findall(r"[Rr]ow (\d): '(\w+)'", done.stderr) == [
        ("2", "Nobody"),
        ("4", "9"),
        ("5", "x"),
    ]


def test_faults_of_every_kind_come_in_one_run_and_before_what_they_would_settle(run):
    rows = "Ada Appel,1,15,,\nNobody,1,,50,\nBas Banaan,1,x,,soon\n"
    done = run(
        CLASS, "--deadline", "2001-01-01", adjust=f"student,exercise,score,extra,days late\n{rows}"
    )
    assert re.findall(r"[Rr]ow (\d): (\S+ \S+)", done.stderr) == [
        ("2", "the score"),
        ("3", "'Nobody' fits"),
        ("3", "50 extra"),
        ("4", "'x' is"),
        ("4", "'soon' is"),
    ]


def test_a_total_that_no_column_would_get_is_refused(run):
    roster = "Student,ID,Section,task (1),halve (2)\nPoints Possible,,,5,5\nAda,1,A,,\n"
    done = run(
        {"Ada/task.py": RIGHT, "Ada/halve.py": HALVES},
        roster=roster,
        adjust="student,extra\nAda,-1\n",
    )
    assert (done.status, "none for the total" in done.stderr) == (2, True)


def test_a_column_of_notes_is_listed_unless_it_may_hold_points_or_exercises(run):
    done = run(CLASS, adjust="student,extra,comment,Remarks\nAda Appel,-1,👩\u200d🔧,checked\n")
    assert done.scores["Ada Appel"] == "1"
    assert done.under("not used")[0].endswith("'Remarks', which holds 'checked'")
    assert "Comment: 👩\u200d🔧" in done.feedback("Ada Appel")
    for cell in ("0.5", "task"):
        done = run(CLASS, adjust=f"student,extra,Remarks\nAda Appel,-1,{cell}\n")
        assert (done.status, f"'Remarks', which holds '{cell}'" in done.stderr) == (2, True)
