import pytest
from batch.classroom import RIGHT, WORTHLESS, grade_quickly, moodle
from harness import write_files

WORKSHEET = """
    Identifier,Full name,Status,Group,Grade,Maximum grade
    Participant 11,Ada Appel,Submitted for grading,Groep A,,10.00
    Participant 12,Bas Banaan,Submitted for grading,Groep B,,10.00
    Participant 13,Cleo Citroen,Submitted for grading,Groep A,,10.00
"""
LIST = "Name,Username,Team\nAda Appel,r1001,Groep A\nBas Banaan,r1002,Groep B\nCleo Citroen,r1003,Groep A\n"
CANVAS = """
    Student,ID,Section,Reeks (5)
    Points Possible,,,10
    "Appel, Ada",1,A,
    "Banaan, Bas",2,A,
    "Citroen, Cleo",3,A,
"""
METADATA = """
submission_111:
  :submitters:
  - :name: Ada Appel
    :sid: '007'
    :email: ada@example.org
  - :name: Cleo Citroen
    :email: cleo@example.org
  :created_at: 2026-10-05 14:30:00.861687000 -07:00
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    score: 2.0
submission_112:
  :submitters:
  - :name: Bas Banaan
    :sid: '008'
  :created_at: 2026-10-05 15:30:00.000000000 -07:00
"""


def entered(run, title):
    return [row[title] for row in run.table("gradebook.csv")]


def test_a_moodle_groups_grade_reaches_each_member_and_nobody_with_its_number(run):
    done = run({moodle("Groep A", 12): RIGHT, moodle("Groep B", 13): WORTHLESS}, roster=WORKSHEET)
    assert entered(done, "Grade") == ["10", "0", "10"]
    assert done.column("student_id") == {
        "Ada Appel": "11",
        "Bas Banaan": "12",
        "Cleo Citroen": "13",
    }
    assert "2 files graded" in done.stdout
    assert "Group work of Groep A." in done.feedback("Cleo Citroen")


def test_a_group_that_the_worksheet_lacks_gives_its_grade_to_nobody(run):
    files = {moodle("Groep Bas", 12): RIGHT, "Default group_assignsubmission_file/task.py": RIGHT}
    done = run(files, roster=WORKSHEET.replace("Groep A", "Default group"))
    assert entered(done, "Grade") == ["10", "", "10"]
    assert done.under("Not on the roster") == ["Groep Bas"]
    assert done.under("Not in feedback.zip") == ["Ada Appel", "Cleo Citroen"]
    assert list(done.returned()) == ["Groep Bas_12_assignsubmission_file_feedback.html"]


def test_of_two_works_for_one_row_neither_is_entered(run):
    done = run({"r1001/task.py": WORTHLESS, "Ada Appel/task.py": RIGHT}, roster=LIST)
    assert (entered(done, "01_task"), len(done.under("under two names"))) == (["", "", ""], 2)


def test_without_a_group_column_a_groups_number_is_still_no_participants(run):
    roster = "Identifier,Full name,Grade,Maximum grade\nParticipant 12,Bas Banaan,,10\n"
    assert entered(run({moodle("Groep A", 12): RIGHT}, roster=roster), "Grade") == [""]


@pytest.mark.parametrize(
    "path",
    [
        "Groep A/task.py",
        "groep_a.py",
        "reeks-2-groep-a/task.py",
        "Ada Appel & Cleo Citroen/task.py",
        "Appel, Ada en Citroen, Cleo/task.py",
        "r1001_r1003.py",
        "77-9 - Groep A - Ada Appel - Oct 5, 2026 907 PM/task.py",
        "Reeks 2_Groep A_attempt_2026-10-05-21-07-33_task.py",
    ],
)
def test_group_work_reaches_each_member_in_any_layout(run, path):
    assert entered(run({path: RIGHT}, roster=LIST), "01_task") == ["2", "", "2"]


def test_a_class_group_shares_no_work_unless_the_instructor_says_so(run):
    files = {"Ada Appel/task.py": RIGHT}
    assert entered(run(files, roster=LIST), "01_task") == ["2", "", ""]
    assert run(files, groups=LIST).scores == {
        "Ada Appel": "2",
        "Bas Banaan": "",
        "Cleo Citroen": "2",
    }


def test_of_two_members_who_hand_in_neither_is_chosen_for_the_third(run):
    files = {"Ada Appel/task.py": RIGHT, "Bas Banaan/task.py": WORTHLESS}
    done = run(files, groups=LIST.replace("Groep B", "Groep A"))
    assert list(done.scores.values()) == ["2", "0", ""]
    assert done.under("Several members") == ["Groep A: no work for Cleo Citroen (r1003)"]


def test_canvas_names_one_member_so_the_others_come_from_its_list_of_groups(run):
    files = {"groepa_3_900_task.py": RIGHT, "banaanbas_2_901_task.py": WORTHLESS}
    alone = run(files, roster=CANVAS)
    assert alone.under("--groups") == ["groepa: graded for Citroen, Cleo"]
    groups = 'name,canvas_user_id,login_id,group_name\n"Appel, Ada",1,a,Groep A\n"Citroen, Cleo",3,c,Groep A\n'
    done = run(files, roster=CANVAS, groups=groups)
    assert entered(done, "Reeks (5)")[1:] == ["10", "0", "10"]
    assert "BEFORE" not in done.stdout


def test_gradescopes_export_has_a_named_row_for_each_member_and_its_times(run):
    files = {
        "submission_111/task.py": RIGHT,
        "submission_112/task.py": RIGHT,
        "submission_metadata.yml": METADATA,
    }
    files = {f"assignment_5_export/{name}": text for name, text in files.items()}
    done = run(files, "--deadline", "2026-10-05 23:59+02:00")
    assert "(Gradescope)" in done.stdout
    assert done.scores == {"Ada Appel": "2", "Bas Banaan": "0", "Cleo Citroen": "2"}
    assert done.column("student_id")["Ada Appel"] == "007"
    assert done.column("late")["Bas Banaan"] == "31m"


def test_a_name_that_fits_two_people_is_said_once_and_a_user_name_settles_it(run):
    roster = "Name,Username\nJan Peeters,r1001\nJan Peeters,r1002\n"
    done = run({"Jan Peeters/task.py": RIGHT}, roster=roster)
    (line,) = done.under("Not clear who")
    assert "this name fits two people" in line and "r1001" in line and "r1002" in line
    assert "Not on the roster" not in done.stdout and "nothing handed in" not in done.stdout
    assert entered(done, "01_task") == ["", ""]
    assert entered(run({"Jan Peeters r1002/task.py": RIGHT}, roster=roster), "01_task") == ["", "2"]


def test_another_assignments_worksheet_gets_no_grades_unless_its_column_is_named(run):
    files = {moodle("Ada Appel", 91): RIGHT}
    done = run(files, roster=WORKSHEET)
    assert (done.status, done.out.exists(), "another assignment" in done.stderr) == (2, False, True)
    done = run(files, "--column", "Grade", roster=WORKSHEET)
    assert done.under("same assignment") == ["Ada Appel: 91 in the download, 11 on the worksheet"]


def test_a_stray_file_in_a_moodle_zip_is_listed_and_is_no_student(run):
    done = run({moodle("Ada Appel", 11): RIGHT, "stray.py": RIGHT})
    assert list(done.scores) == ["Ada Appel"]
    assert done.under("Files to look at") == ["stray.py: its name does not say whose it is"]


def test_a_file_that_the_instructor_adds_counts_and_is_listed(course, tmp_path):
    files = {
        moodle("Ada", 1): RIGHT,
        moodle("Bas", 2): RIGHT,
        moodle("Daan", 3): RIGHT,
        "Cleo.py": RIGHT,
        "task.py": RIGHT,
    }
    done = grade_quickly(course, write_files(tmp_path / "in", files), tmp_path / "out")
    assert list(done.scores) == ["Ada", "Bas", "Cleo", "Daan"]
    assert done.under("Not named by the platform") == ["Cleo.py: graded for Cleo"]


@pytest.mark.parametrize("name", [". Ravi", ".Ravi"])
def test_a_name_may_begin_with_a_dot(run, name):
    done = run({moodle(name, 11): RIGHT, moodle("Ada Appel", 12): RIGHT})
    assert done.scores[name] == "2"
    assert "Ravi_11_assignsubmission_file_feedback.html" in done.returned()


@pytest.mark.parametrize("group", ["12", "Groep 12"])
@pytest.mark.parametrize(
    "roster",
    [
        "Name,ID,Group\nAda Appel,12,3\nBas Banaan,13,{}\n",
        "Student,ID,Section,Group\nAda Appel,12,A,3\nBas Banaan,13,A,{}\n",
    ],
)
def test_a_number_that_is_a_students_and_a_groups_gives_its_grade_to_neither(run, roster, group):
    done = run({"12/task.py": RIGHT}, roster=roster.format(group))
    assert (done.status, entered(done, "01_task")[-2:]) == (1, ["", ""])
    (line,) = done.under("a student or a group")
    assert line.startswith(f"12: fits both Ada Appel (12) and the group {group}.")


@pytest.mark.parametrize("group", ["12", "Team 12"])
def test_a_clearer_name_settles_whether_it_is_the_student_or_the_group(run, group):
    roster = f"Name,ID,Group\nAda Appel,12,3\nBas Banaan,13,{group}\nCleo Citroen,14,14\n"
    files = {"Groep 12/task.py": RIGHT, "Ada Appel/task.py": WORTHLESS, "14/task.py": RIGHT}
    assert entered(run(files, roster=roster), "01_task") == ["0", "2", "2"]


def test_classroom_50s_download_needs_no_notice_and_brings_its_times(run):
    files = {"scores.csv": "username,score,max_score\n"}
    for login, day in (("r1001", 5), ("r1002", 7), ("r1003", 4)):
        own = {
            "oefeningen/01_task/task.py": RIGHT,
            "result.json": f'{{"datetime": "2026-10-0{day}T12:00:00Z"}}',
            **dict.fromkeys((".classroom50.yaml", "results.json", "LICENSE", "README.md"), ""),
        }
        files |= {f"cs1-week-2-{login}/{name}": text for name, text in own.items()}
    accepted = dict.fromkeys((".classroom50.yaml", "oefeningen/01_task/task.py"), "")
    files = {
        f"cs1-week-2_submissions_2026_10_10_T_09_30_00/{name}": text for name, text in files.items()
    }
    done = run(files, roster=LIST)
    assert ("(Classroom 50)" in done.stdout, "BEFORE" in done.stdout) == (True, False)
    files |= {
        f"cs1-week-2_submissions_2026_10_10_T_09_30_00/cs1-week-2-r1004/{name}": ""
        for name in accepted
    }
    done = run(files, "--deadline", "2026-10-05 23:59+02:00", roster=LIST + "Daan,r1004,\n")
    assert entered(done, "01_task") == ["2", "0", "2", "0"]


def test_namesakes_get_pages_that_tell_them_apart(run):
    roster = """
        Identifier,Full name,Email address,Grade,Maximum grade
        Participant 11,Lotte Maes,lotte@example.org,,10
        Participant 12,Lotte Maes,maes@example.org,,10
    """
    done = run({moodle("Lotte Maes", 11): RIGHT, moodle("Lotte Maes", 12): RIGHT}, roster=roster)
    assert ">Lotte Maes (lotte@example.org)</h1>" in done.page("Lotte Maes (11)")
    assert ">Lotte Maes (maes@example.org)</h1>" in done.page("Lotte Maes (12)")
