import pytest
from batch.classroom import HALVES, RIGHT, WORTHLESS, brightspace, moodle

DEADLINE = ("--deadline", "2026-10-05 23:59")
WEEK = """
    [sets.week]
    exercises = [1]
    deadline = "2026-10-05 23:59"
    late = { percent_per_day = 10, max_days = 3, grace_minutes = 5 }
"""


def test_the_last_attempt_before_the_deadline_counts_unless_there_is_an_extension(run):
    files = {
        brightspace("Ada", 1, "Oct 5, 2026 907 PM"): WORTHLESS,
        brightspace("Ada", 1, "Nov 20, 2026 907 PM"): RIGHT,
        brightspace("Bas", 2, "Oct 5, 2026 907 PM"): WORTHLESS,
        brightspace("Bas", 2, "Oct 7, 2026 907 PM"): RIGHT,
        brightspace("Cleo", 3, "6 okt. 2026 0110"): RIGHT,
    }
    done = run(files, *DEADLINE, adjust="student,deadline\nBas,2026-10-08 23:59\n")
    assert done.scores == {"Ada": "0", "Bas": "2", "Cleo": "0"}
    assert done.column("late") == {"Ada": "", "Bas": "", "Cleo": "1h 11m"}
    assert done.under("Too late") == ["Cleo, 01_task: 1h 11m late; the code earns 2"]
    assert done.under("after the deadline") == ["Ada, 01_task: 2026-11-20 21:07"]
    assert "came after the deadline" in done.feedback("Ada")
    assert "Extension until 2026-10-08 23:59." in done.feedback("Bas")
    assert "1h 11m late, so it earns no points" in done.page("Cleo")


def test_a_late_rule_takes_its_share_for_each_day_begun(run, course_with):
    times = {
        "a": "05-23-59-59",
        "b": "06-00-04-00",
        "c": "06-00-05-00",
        "d": "06-23-59-30",
        "e": "07-00-00-00",
        "f": "09-00-00-00",
    }
    files = {f"R_{name}_attempt_2026-10-{time}_task.py": RIGHT for name, time in times.items()}
    course = course_with(WEEK)
    assert list(run(files, "--set", "week", on=course).scores.values()) == [
        "2",
        "2",
        "1.8",
        "1.8",
        "1.6",
        "0",
    ]
    later = run(files, "--set", "week", "--deadline", "2026-10-08", on=course)
    assert (set(later.scores.values()), "0 files graded" in later.stdout) == ({"2"}, True)


def test_a_late_attempt_never_costs_what_an_earlier_one_earned(run, course_with):
    files = {
        brightspace(name, number, f"Oct {day}, 2026 907 PM"): code + f"# {day}"
        for number, (name, codes) in enumerate(
            {"Ada": (RIGHT, RIGHT), "Bas": (WORTHLESS, RIGHT)}.items(), 1
        )
        for day, code in zip((5, 6), codes, strict=True)
    }
    done = run(files, "--set", "week", on=course_with(WEEK))
    assert done.scores == {"Ada": "2", "Bas": "1.8"}
    assert done.column("late") == {"Ada": "", "Bas": "21h 8m"}


def test_an_extension_may_be_for_one_exercise(run):
    files = {
        brightspace("Ada", 1, "Oct 7, 2026 907 PM", name): code
        for name, code in (("task.py", RIGHT), ("halve.py", HALVES))
    }
    assert run(files, *DEADLINE, adjust="student,exercise,deadline\nAda,2,8/10/2026\n").scores == {
        "Ada": "1.33"
    }


@pytest.mark.parametrize(
    "roster",
    [
        """
        Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)
        Participant 1,Ada,Submitted for grading,,10,"Monday, 5 October 2026, 11:59 PM"
        Participant 2,Bas,Submitted for grading - 1 min late,,10,"Tuesday, 6 October 2026, 12:00 AM"
        Participant 3,Cleo,"Submitted for grading - Extension granted until: Thursday, 8 October 2026, 9:00 AM",,10,"Wednesday, 7 October 2026, 9:07 PM"
        Participant 4,Daan,Submitted for grading,,10,-
        """,
        """
        Identificatie,Volledige naam,Status,Cijfer,Maximaal cijfer,Laatst gewijzigd (inzending)
        Deelnemer1,Ada,Ingestuurd,,"10,00","maandag, 5 oktober 2026, 23:59"
        Deelnemer2,Bas,Ingestuurd,,"10,00","dinsdag, 6 oktober 2026, 00:00"
        Deelnemer3,Cleo,"Ingestuurd - Extra tijd gegeven tot: donderdag, 8 oktober 2026, 09:00",,"10,00","woensdag, 7 oktober 2026, 21:07"
        Deelnemer4,Daan,Ingestuurd,,"10,00",-
        """,
    ],
    ids=["en", "nl"],
)
def test_moodles_times_and_extensions_come_from_its_worksheet(run, roster):
    files = {
        moodle(name, number): RIGHT for number, name in enumerate(["Ada", "Bas", "Cleo", "Daan"], 1)
    }
    assert "when work came (Daan)" in run(files, *DEADLINE, roster=roster).stderr
    done = run(files, *DEADLINE, "--days-late", 0, roster=roster)
    assert done.scores == {"Ada": "2", "Bas": "0", "Cleo": "2", "Daan": "2"}


def worksheet(*rows):
    """Each row has the days in October on which the work was due and came, and its status."""
    lines = ["Identifier,Full name,Status,Due date,Grade,Maximum grade,Last modified (submission)"]
    for number, (due, came, status) in enumerate(rows, 1):
        due = f"{due} October 2026, 11:59 PM" if due else ""
        lines.append(
            f'Participant {number},S{number},"{status}","{due}",,2,"{came} October 2026, 9:07 PM"'
        )
    files = {moodle(f"S{number}", number): RIGHT for number in range(1, len(rows) + 1)}
    return files, "\n".join(lines)


EXTENDED = (
    "Submitted for grading - Graded - Extension granted until: {} October 2026, 11:59\u202fPM -  - "
)


def test_an_extension_wins_over_an_override_and_that_over_the_deadline(run):
    rows = [
        ((5, 5, "Submitted for grading -  - "), "2"),
        ((5, 6, ""), "0"),
        ((5, 7, EXTENDED.format(7)), "2"),
        ((8, 7, ""), "2"),
        ((8, 9, ""), "0"),
        ((8, 9, EXTENDED.format(9)), "2"),
        ((2, 4, ""), "0"),
        ((2, 3, EXTENDED.format(3)), "2"),
        ((2, 4, EXTENDED.format(3)), "0"),
        ((5, 5, ""), "2"),
        ((None, 6, ""), "0"),
    ]
    files, roster = worksheet(*(row for row, _ in rows))
    assert list(run(files, *DEADLINE, roster=roster).scores.values()) == [
        score for _, score in rows
    ]


def test_a_deadline_that_is_milder_than_moodles_holds_for_all(run):
    files, roster = worksheet((3, 4, ""), (3, 5, ""), (5, 5, ""), (8, 7, ""))
    assert set(run(files, *DEADLINE, roster=roster).scores.values()) == {"2"}


def test_a_deadline_before_every_due_date_is_questioned_where_it_costs(run):
    files, roster = worksheet((6, 6, ""), (8, 7, ""))
    done = run(files, *DEADLINE, roster=roster)
    assert (done.status, '--deadline "2026-10-06 23:59"' in done.stderr) == (2, True)
    files, roster = worksheet((6, 5, ""), (8, 7, ""))
    assert set(run(files, *DEADLINE, roster=roster).scores.values()) == {"2"}


@pytest.mark.parametrize(
    ("path", "advice"),
    [
        (moodle("Ada", 1), "--roster"),
        ("ada_LATE_1_9_task.py", "Canvas"),
        ("Ada/task.py", "--adjust"),
    ],
)
def test_under_a_late_rule_work_that_may_be_late_stops_the_run(run, course_with, path, advice):
    strict = course_with("[late]\npercent_per_day = 100\n")
    done = run({path: RIGHT}, "--deadline", "2001-01-01", on=strict)
    assert (done.status, done.out.exists(), advice in done.stderr) == (2, False, True)
    done = run({path: RIGHT}, "--deadline", "2001-01-01", "--days-late", 0, on=strict)
    assert list(done.scores.values()) == ["2"]
    assert "2001" not in done.stdout


@pytest.mark.parametrize(
    ("path", "advice"), [(moodle("Ada", 1), "--roster"), ("Ada/task.py", "--adjust")]
)
def test_a_deadline_without_a_late_rule_needs_the_times_too(run, course_with, path, advice):
    course = course_with('[sets.week]\nexercises = [1]\ndeadline = "2001-01-01"\n')
    done = run({path: RIGHT}, "--set", "week", on=course)
    assert (done.status, done.out.exists(), advice in done.stderr) == (2, False, True)
    done = run({path: RIGHT}, "--set", "week", "--days-late", 0, on=course)
    assert (done.status, done.scores) == (0, {"Ada": "2"})


def test_work_that_canvas_marks_late_stops_the_run_without_a_late_rule_too(run):
    assert run({"ada_LATE_1_9_task.py": RIGHT}, "--deadline", "2001-01-01").status == 2


def test_nothing_is_asked_where_lateness_cannot_cost(run, course_with):
    files = {"Ada/task.py": RIGHT}
    assert run(files, "--deadline", "2199-01-01").status == 0
    free = course_with("[late]\npercent_per_day = 0\n")
    assert run(files, "--deadline", "2001-01-01", on=free).status == 0


def test_canvass_late_work_costs_the_days_that_the_instructor_gives(run, course_with):
    names = ("ada_1_9", "bas_LATE_2_10", "cleo_LATE_3_11", "daan_LATE_4_12", "eva_LATE_5_13")
    files = {f"{name}_task.py": RIGHT for name in names}
    adjust = "student,days late,deadline,score\ncleo,2.5,,\ndaan,,2026-10-09,\neva,,,1\n"
    options = {"on": course_with(WEEK), "adjust": adjust}
    assert "how late (bas);" in run(files, "--set", "week", **options).stderr
    done = run(files, "--set", "week", "--days-late", 1, **options)
    assert done.scores == {"ada": "2", "bas": "1.8", "cleo": "1.4", "daan": "2", "eva": "1"}


def test_last_weeks_extension_makes_nobody_late(run):
    files = {brightspace("Ada", 1, "Oct 5, 2026 907 PM"): RIGHT}
    done = run(files, *DEADLINE, adjust="student,deadline\nAda,2026-09-30 23:59\n")
    assert done.scores == {"Ada": "2"}
    assert done.under("ends before the deadline") == ["Ada, in row 2: 2026-09-30 23:59"]
    assert "Extension" not in done.feedback("Ada")
    done = run(files, *DEADLINE, adjust="student,exercise,deadline\nAda,1,2025-10-08\n")
    assert (done.status, "row 2: the extension 2025-10-08" in done.stderr) == (2, True)


def test_canvass_mark_is_only_shown_where_there_is_no_deadline(run):
    done = run({"ada_LATE_1_9_task.py": RIGHT, "bas_2_10_task.py": RIGHT})
    assert (done.column("late"), done.scores["ada"]) == ({"ada": "yes", "bas": ""}, "2")
    assert done.under("Late by the platform") == ["ada"]


def test_a_time_with_an_offset_is_read_in_the_courses_zone(run, course_with):
    info = "filename,id,full_name,submission_id,name_en,name_nl,created_at\ntask/Ada.py,1,Ada,7,task,,2026-10-05 22:30:00 +0000\n"
    files = {"task/Ada.py": RIGHT, "info.csv": info}
    assert 'timezone = "Europe/Brussels"' in run(files, *DEADLINE).stderr
    assert run(files, "--deadline", "2026-10-07").scores == {"Ada": "2"}
    known = run(files, *DEADLINE, on=course_with("", top='timezone = "Europe/Brussels"'))
    assert known.column("late") == {"Ada": "31m"}
