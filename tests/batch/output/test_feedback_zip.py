import io
import json
import zipfile

import pytest
from batch.classroom import HALVES, RIGHT, WRONG, brightspace, moodle, zipped
from harness import notebook


@pytest.mark.parametrize(
    ("path", "returned"),
    [
        (moodle("Ada Appel", 11), "Ada Appel_11_assignsubmission_file_feedback.html"),
        (
            "klas/Ada Appel_11_assignsubmission_file_task.py",
            "Ada Appel_11_assignsubmission_file_feedback.html",
        ),
        (
            brightspace("Ada", 5, "Oct 5, 2026 907 PM"),
            "5-9 - Ada - Oct 5, 2026 907 PM/feedback.html",
        ),
        (
            "5-9 - Ada - Oct 5, 2026 907 PM - task.py",
            "5-9 - Ada - Oct 5, 2026 907 PM - feedback.html",
        ),
        (
            "R_r1_attempt_2026-10-05-21-07-33_task.py",
            "R_r1_attempt_2026-10-05-21-07-33_feedback.html",
        ),
        ("Ada/task.py", "Ada/feedback.html"),
        ("ada.py", "ada_feedback.html"),
    ],
)
def test_the_page_goes_back_under_the_downloads_own_name(run, path, returned):
    done = run({path: WRONG})
    (page,) = (done.out / "pages").iterdir()
    assert done.returned() == {returned: page.read_bytes()}


def test_canvas_gets_a_file_of_the_kind_that_was_handed_in_under_its_two_numbers(run):
    files = {
        "ada_LATE_1_90_linked_task.py": WRONG,
        "ada_LATE_1_91_halve.py": HALVES,
        "bas_2_92_all.zip": zipped({"task.py": RIGHT, "halve.py": HALVES}),
    }
    returned = run(files).returned()
    assert set(returned) == {
        "ada_LATE_1_90_feedback.py",
        "ada_LATE_1_91_feedback.py",
        "bas_2_92_feedback.zip",
    }
    commented = returned["ada_LATE_1_90_feedback.py"].decode()
    assert "# ^^^ line" in commented and "double gives a wrong answer" in commented
    assert [
        line for line in commented.splitlines() if not line.startswith("#")
    ] == WRONG.splitlines()
    assert zipfile.ZipFile(io.BytesIO(returned["bas_2_92_feedback.zip"])).namelist() == [
        "feedback.html"
    ]


@pytest.mark.parametrize("name", ["task.ipynb", "task.ipynb.json"])
def test_canvas_gets_a_notebook_back_for_a_notebook(run, name):
    done = run(
        {f"ada_1_90_{name}": notebook("# md Mine", "# ```\n" + WRONG), "bas_2_91_task.pdf": "%PDF"}
    )
    ((_, returned),) = done.returned().items()
    feedback, title, code = json.loads(returned)["cells"]
    assert "double gives a wrong answer" in feedback["source"]
    assert "Your cell 2\nline 3: " in title["source"]
    assert (code["cell_type"], code["source"].strip()) == ("code", "# ```\n" + WRONG.strip())
    assert done.under("Not in feedback.zip") == ["bas"]


def test_a_groups_one_file_holds_nothing_that_is_for_one_member(run):
    roster = "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 1,Ada,G,,20\nParticipant 2,Bas,G,,20\n"
    adjust = "student,extra,comment\nG,,Nice names\nAda,-1,Did little\n"
    done = run({moodle("G", 7): RIGHT}, roster=roster, adjust=adjust)
    ((name, page),) = done.returned().items()
    assert name == "G_7_assignsubmission_file_feedback.html"
    assert b"Nice names" in page and b"Did little" not in page and b"Ada" not in page
    assert "Did little" in done.page("Ada") and "Did little" not in done.page("Bas")
    assert "older Moodle" in done.stdout


def test_a_page_has_the_scaled_grade_and_nothing_of_a_classmate(run):
    done = run(
        {"Ada/task.py": RIGHT + "# ada's", "Bas/task.py": WRONG},
        roster="Name,Score /20\nAda,\nBas,\n",
    )
    assert "Grade: 20 out of 20" in done.page("Ada") and "ada&#39;s" in done.page("Ada")
    assert "Ada" not in done.page("Bas") and "ada&#39;s" not in done.page("Bas")
