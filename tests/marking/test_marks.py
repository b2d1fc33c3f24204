"""From a marker's steps to the gradebook, the students' pages and the course."""

import shutil

import pytest
from batch.classroom import moodle, write_zip
from harness import write_files
from marking.sitting import ABSENT, BAS, CLEO, DAAN, ELS, NO_U, RIGHT, WORK, uploaded

from grader.cli import main
from grader.course.errors import UserError
from grader.marking.pile import Share


def is_held(done):
    files = [done.out / name for name in ("gradebook.csv", "feedback.zip")]
    return done.status == 1 and not any(file.exists() for file in files)


def test_marks_reach_the_gradebook_and_each_page_and_survive_other_cases(exam):
    ann = exam.sit()
    item = ann.item(4, "Only the <u> is forgotten", BAS, CLEO, DAAN)
    ann.do("comment", BAS, CLEO, DAAN, text="And the u?", line=5)
    ann.do("score", ELS, target="", points=20)
    ann.item(-1, "A colon is missing", ELS)
    ann.do("score", "Femke Framboos", target="vowels", points=10)
    ann.item(-3, "No more than the function has", "Femke Framboos", target="initials")
    ann.do("score", ABSENT, target="", points=12.5)
    ann.item(5, "Only the <u> is forgotten", name=item)
    assert not (exam.out / "gradebook.csv").exists()

    done = exam.grade("--seed", 7)
    grades = uploaded(done)
    assert [grades[name] for name in (BAS, CLEO, DAAN, ELS)] == ["19"] * 4
    assert (grades["Femke Framboos"], grades[ABSENT], grades["Ada Appel"]) == ("10", "12.5", "20")
    assert "Only the &lt;u&gt; is forgotten" in done.page(CLEO)
    for student, line in ((BAS, 5), (CLEO, 4), (DAAN, 6)):
        assert f"Line {line}: And the u?" in done.feedback(student)
    assert done.under("nobody has marked") == ["01_task: 2 files"]


def test_a_mark_stays_within_the_points_and_decides_the_status(exam):
    ann = exam.sit()
    ann.item(15, "Generous", BAS)
    ann.item(-0.5, "Names say nothing", "Ada Appel")
    ann.item(-50, "Harsh", CLEO)
    done = exam.grade()
    assert [done.scores[name] for name in (BAS, "Ada Appel", CLEO)] == ["20", "19.5", "0"]
    assert [done.column("status")[name] for name in (BAS, "Ada Appel")] == ["passed", "failed"]
    with pytest.raises(UserError, match="from 0 to 10"):
        ann.do("score", BAS, target="vowels", points=11)


def test_work_that_was_not_checked_needs_a_score_before_any_item(exam):
    write_zip(exam.home, {moodle(BAS, 12, "a.py"): RIGHT, moodle(BAS, 12, "b.py"): NO_U})
    assert exam.grade("--exercise", 1).status == 1
    ann = exam.sit()
    with pytest.raises(UserError, match="give it a score first"):
        ann.item(-1, "Two files", BAS)
    ann.do("score", BAS, target="", points=20)
    ann.item(-1, "Two files", BAS)
    done = exam.grade("--exercise", 1)
    assert (done.status, uploaded(done)[BAS]) == (0, "19")


def test_lateness_comes_off_a_mark_and_adjustments_come_last(exam):
    exam.sit().do("score", BAS, CLEO, DAAN, target="", points=18)
    settings = 'language = "en"\n[limits]\nseconds = 0.5\n[late]\npercent_per_day = 10\n'
    rows = f"student,exercise,days late,extra,score\n{BAS},1,1,,\n{CLEO},1,,1,\n{DAAN},1,,,7\n"
    write_files(exam.home, {"course/oefeningen/course.toml": settings, "adjust.csv": rows})
    done = exam.grade("--adjust", exam.home / "adjust.csv")
    assert [uploaded(done)[name] for name in (BAS, CLEO, DAAN)] == ["16.2", "19", "7"]
    assert done.under("takes the place of your marks") == [f"{DAAN}, 01_task"]


def test_a_mark_on_work_that_has_changed_holds_the_upload_until_it_is_kept_or_dropped(exam):
    ann = exam.sit()
    ann.item(4, "Nearly", BAS, CLEO, DAAN)
    ann.do("comment", BAS, text="Here", line=5)
    exam.hand_in(WORK | {BAS: "\n\n" + NO_U, CLEO: RIGHT})
    done = exam.grade()
    assert is_held(done)
    assert done.under("you must settle") == [
        f"{name}, 01_task: the work has changed since it was marked" for name in (BAS, CLEO)
    ]
    assert [done.scores[name] for name in (BAS, CLEO, DAAN)] == ["", "", "18"]
    ann.desk.catch_up()
    with pytest.raises(UserError, match="First settle"):
        ann.do("accept", BAS)
    ann.do("keep", BAS)
    ann.do("clear", CLEO)
    done = exam.grade()
    assert [uploaded(done)[name] for name in (BAS, CLEO, DAAN)] == ["18", "20", "18"]
    assert "Here" in done.feedback(BAS) and ": Here" not in done.feedback(BAS)


def test_points_that_made_up_for_a_check_do_not_count_twice_once_it_is_mended(exam):
    ann = exam.sit()
    ann.item(3, "The u was not in the statement", BAS)
    ann.item(-1, "Names say nothing", CLEO)
    ann.do("score", DAAN, target="", points=17)
    ann.do("score", ELS, target="", points=19)
    write_files(exam.course, {"solutions/01_task/task.py": NO_U})
    done = exam.grade()
    assert is_held(done)
    assert [line.partition(",")[0] for line in done.under("you must settle")] == [BAS, DAAN]
    assert (done.scores[CLEO], done.scores[ELS]) == ("19", "19")


def test_a_mark_for_a_name_that_is_gone_waits_and_can_follow_its_file(exam):
    ann = exam.sit()
    ann.do("score", BAS, CLEO, target="", points=18)
    others = {name: code for name, code in WORK.items() if name not in (BAS, CLEO)}
    exam.hand_in(others | {"Sebastiaan Banaan": WORK[BAS]})
    done = exam.grade()
    assert is_held(done) and len(done.under("you must settle")) == 2
    ann.do("settle_strays", move=True)
    assert [stray.student for stray in ann.desk.strays()] == [CLEO]
    with pytest.raises(UserError, match="Nobody"):
        ann.do("settle_strays", move=True)
    ann.do("settle_strays", move=False)
    assert uploaded(exam.grade())["Sebastiaan Banaan"] == "18"


def test_marks_that_have_gone_missing_stop_the_run(exam):
    exam.sit().do("score", BAS, target="", points=18)
    exam.grade()
    shutil.rmtree(exam.out / "marks")
    done = exam.grade()
    assert (done.status, "no longer in" in done.stderr) == (2, True)
    assert main(["mark", str(exam.out)]) == 2
    assert uploaded(exam.grade("--forget-options"))[BAS] == "14"


def test_markers_merge_and_a_conflict_is_named_and_takes_no_side(exam, tmp_path):
    ann, bo = exam.sit(), exam.sit("Bo", exam.laptop(tmp_path / "laptop"))
    for marker, points in ((ann, 15), (bo, 18)):
        marker.do("score", BAS, target="", points=points)
        marker.item(4, "Nearly", CLEO)
        marker.do("comment", CLEO, text=f"Seen for {points}")
    bo.do("score", ELS, target="", points=19)
    ann.do("undo", action=ann.do("score", ELS, target="", points=2))
    assert ann.merge(bo) == "other: 4 new actions, by Bo."
    assert "here already" in ann.merge(bo)

    done = exam.grade()
    assert is_held(done)
    assert done.under("you must settle") == [
        f"{BAS}, 01_task: the markers disagree (Ann gives 15, Bo gives 18)"
    ]
    assert [done.scores[name] for name in (BAS, CLEO, ELS)] == ["", "18", "19"]
    assert all(f"Seen for {points}" in done.feedback(CLEO) for points in (15, 18))

    ann.do("undo", action=ann.do("choose", BAS, side=0))
    assert [by for by, _ in ann.desk.opinions(ann.desk.pile.by_name["01_task", BAS])] == [
        "Ann",
        "Bo",
    ]
    ann.do("choose", BAS, side=1)
    bo.merge(ann)
    assert not any(map(bo.desk.doubt, bo.desk.pile.shelf.pieces))
    assert uploaded(exam.grade())[BAS] == "18"


def test_an_item_that_two_markers_changed_holds_all_who_have_it(exam, tmp_path):
    ann = exam.sit()
    item = ann.item(4, "Nearly", BAS)
    bo = exam.sit("Bo", exam.laptop(tmp_path / "laptop"))
    ann.item(5, "Nearly", name=item)
    bo.item(3, "Nearly", name=item)
    ann.merge(bo)
    done = exam.grade()
    assert is_held(done) and "item 'Nearly' in different ways" in done.stdout
    ann.item(3, "Nearly", name=item)
    assert uploaded(exam.grade())[BAS] == "17"


def test_an_item_that_one_marker_removes_still_counts_where_another_gave_it(exam, tmp_path):
    ann = exam.sit()
    item = ann.item(4, "Nearly", BAS)
    bo = exam.sit("Bo", exam.laptop(tmp_path / "laptop"))
    ann.do("remove", item=item)
    bo.do("apply", CLEO, item=item, on=True)
    ann.merge(bo)
    assert [uploaded(done := exam.grade())[BAS], uploaded(done)[CLEO]] == ["14", "18"]


def test_parts_hold_each_group_once(exam):
    whole = [group.key for group in exam.sit().desk.pile.groups]
    parts = [exam.sit(share=Share(("1",), part, 3)).desk.pile.groups for part in (1, 2, 3)]
    assert sorted(group.key for part in parts for group in part) == sorted(whole)
    assert max(map(len, parts)) < len(whole)


def test_a_second_tab_adds_to_the_first_and_overwrites_nothing_unseen(exam):
    ann = exam.sit()
    item = ann.item(1, "Tidy")
    seen = len(ann.desk.journal.actions)
    scored = ann.do("score", BAS, target="", points=17)
    ann.do("apply", BAS, item=item, on=True, seen=seen)
    for step, fields in (("score", {"target": "", "points": 3}), ("clear", {})):
        with pytest.raises(UserError, match="another tab"):
            ann.do(step, BAS, seen=seen, **fields)
    with pytest.raises(UserError, match="another tab"):
        ann.do("undo", action=scored)
    assert uploaded(exam.grade())[BAS] == "18"


def test_an_upload_that_the_teacher_edited_is_never_removed(exam):
    with open(exam.out / "gradebook.csv", "a") as file:
        file.write("mine")
    exam.sit().do("score", BAS, target="", points=18)
    assert (exam.out / "gradebook.csv").exists() and not (exam.out / "feedback.zip").exists()
    assert not list(exam.out.glob("grades.*"))


def test_the_rubric_is_kept_for_next_year_and_changes_no_earlier_grade(exam, graded_exam, tmp_path):
    ann, kept = exam.sit(), exam.course / "solutions" / "rubric.toml"
    item = ann.item(4, "Nearly there", BAS)
    ann.item(3, "Nearly there", name=item)
    ann.do("remove", item=ann.item(-1, "Second thoughts", target="vowels"))
    assert kept.read_text().endswith(
        'version = 1\n\n[[item]]\nexercise = "01_task"\npoints = 3\nwords = "Nearly there"\n'
    )

    next_year = exam.sit(folder=shutil.copytree(graded_exam.out, tmp_path / "next"))
    assert not next_year.desk.journal.actions
    last_year = exam.out.rename(tmp_path / "last")
    shutil.copytree(graded_exam.out, exam.out)
    ann = exam.sit()
    ((_, item),) = ann.desk.journal.subjects("item")
    assert (exam.out / "gradebook.csv").exists()
    ann.item(1, "Nearly there", name=item)
    assert "points = 1" in kept.read_text() and "points = 3" not in kept.read_text()
    shutil.rmtree(exam.out)
    last_year.rename(exam.out)
    exam.sit()
    assert uploaded(exam.grade())[BAS] == "17"

    assert main(["handout", str(tmp_path / "handout"), "--course", str(exam.course)]) == 0
    files = [path for path in (tmp_path / "handout").rglob("*") if path.is_file()]
    assert files and not any(b"Nearly there" in path.read_bytes() for path in files)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--part", "3/2"], "as in 2/3"),
        (["--exercise", "9"], "it has: 01_task"),
        (["--merge", "{home}/roster.csv"], "is no file of marks"),
        (["--merge", "{home}/nowhere"], "nowhere"),
        (["--merge", "{home}/other.jsonl"], "none of the marks"),
    ],
)
def test_wrong_use_is_named(exam, capsys, options, cause):
    mark = '{"work": "ab", "automatic": 1, "most": 2}'
    change = f'{{"on": ["mark", "01_task", "Zed"], "value": {mark}, "by": "Bo", "after": []}}'
    (exam.home / "other.jsonl").write_text(f'{{"id": "a", "time": "", "changes": [{change}]}}\n')
    options = [option.format(home=exam.home) for option in options]
    assert main(["mark", str(exam.out), "--course", str(exam.course), *options]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[item]]\nwords = "a"\npoints = "-1"', "item 1 needs"),
        ('[[item]]\nword = "a"\npoints = 1', "item 1 needs"),
        ('[[items]]\nwords = "a"\npoints = 1', "an \\[\\[item\\]\\] for each"),
        ("[[item]\n", "rubric.toml:1"),
        ('[[item]]\nexercise = "1"\nwords = "a"\npoints = 1', "no exercise '1'"),
        (
            '[[item]]\nexercise = "01_task"\nfunction = "Vowels"\nwords = "a"\npoints = 1',
            "'Vowels'.*vowels, initials",
        ),
        ("version = 2", "newer"),
    ],
)
def test_a_rubric_that_cannot_be_read_is_named(exam, text, cause):
    (exam.course / "solutions" / "rubric.toml").write_text(text)
    with pytest.raises(UserError, match=cause):
        exam.sit()
