"""The names that users and their scripts rely on. One may be added here, and none taken away."""

import inspect
import json
import re

import pytest
from batch.classroom import WRONG, grade, small_course
from harness import PROJECT, write_files

import grader
from grader.cli import main
from grader.course import locate
from grader.course.diagnosis import Diagnosis
from grader.course.model import Kind
from grader.judge.verdict import Status

SHARED_OPTIONS = "--help --course --lang"
OPTIONS = {
    "list": "",
    "show": "",
    "check": "--solution --fuzz --format --started",
    "hint": "",
    "explain": "--format",
    "watch": "",
    "grade": "--out --set --exercise --deadline --adjust --roster --groups --column --out-of --scale --pattern --seed --jobs --cluster --unconfined",
    "init": "--empty --install-from",
    "new": "",
    "build": "",
    "verify": "",
    "calibrate": "--exercise --write --pattern --unconfined",
    "handout": "--set --install-from",
    "gradescope": "",
}
FORMATS = {"check": "text json junit github gradescope", "explain": "text json"}
DIAGNOSES = """
    unreadable-file not-started syntax-error forbidden-action missing-name wrong-signature
    no-main-program inplace-returns-none prints-instead-of-returns returns-none input-exhausted
    exited exception wrong-random-use out-of-memory too-much-output timeout wrong-type wrong-prompt
    wrong-order wrong-value wrong-output missing-call missing-construct forbidden-construct
"""
STATUSES = "passed failed skipped missing error"
KINDS = "example seeded transcript property rule test"

RESULT = "student exercise status score max_score checks file remarks message"
CHECK = "name kind target title status score max_score diagnosis summary message case line explained_by hidden file cell trace"
TRACE_ROW = "code values note depth line file cell"
EXPLANATION = "version language exercise status check message file cell line mendable trace"
GRADED_RESULT = f"{RESULT} version student_id path final_score late"
OUTPUT = ".grader-store.sqlite report.html gradebook.csv feedback.zip pages feedback grades.csv grades.xlsx similar.csv not-graded.csv results.jsonl"
COLUMNS = {
    "grades.csv": "student student_id 01_task score max_score status late",
    "similar.csv": "exercise student other similarity",
    "not-graded.csv": "file student reason",
}
SETTINGS = """
    version = 2
    title = { nl = "Cursus", en = "Course" }
    language = "en"
    timezone = "Europe/Brussels"
    limits = { seconds = 1, memory_mb = 256, output_kb = 64 }
    late = { percent_per_day = 10, max_days = 3, grace_minutes = 5 }
    [sets.week1]
    title = "Loops"
    exercises = [1]
    weights = { 1 = 2 }
    deadline = "2026-10-05 23:59"
    late = { max_days = 1 }
"""
ADJUSTMENTS = "student,exercise,score,extra,deadline,comment\nAda,1,1,0.5,2026-10-08,Seen\n"
AUTHORING = {
    "__init__": "tolerance ordered files given stub_points free",
    "agrees_with_reference": "target strategies arguments always files raises keeps_arguments cases points tolerance ordered title",
    "assume": "target condition drop",
    "examples": "target text points tolerance ordered title",
    "forbids": "names target points title",
    "hint": "words",
    "known_mistake": "target hint diagnosis example",
    "property": "strategies target files cases points title",
    "requires": "names target points title",
    "requires_call": "target function points title",
    "scenario": "strategies target files cases points tolerance ordered title",
}


def names(*texts):
    return {name for text in texts for name in text.split()}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = small_course(tmp_path_factory.mktemp("surface"))
    return write_files(root, {"class/Ada/task.py": WRONG})


def printed(capsys, *arguments):
    try:
        main(list(map(str, arguments)))
    except SystemExit as stop:
        assert stop.code == 0
    return capsys.readouterr().out


def test_the_commands(capsys):
    overview = printed(capsys, "--help", "--lang", "en").partition("examples:")[0]
    assert set(re.findall(r"(?m)^  (\w+)", overview)) >= OPTIONS.keys()


@pytest.mark.parametrize("command", OPTIONS)
def test_the_options_of_a_command(capsys, command):
    listed = printed(capsys, command, "--help", "--lang", "en").partition("\noptions:")[2]
    found = re.findall(r"(?m)^  (?:-h, )?(--[\w-]+)", listed)
    assert set(found) >= names(SHARED_OPTIONS, OPTIONS[command])
    if command in FORMATS:
        assert set(re.search(r"--format {(.*?)}", listed)[1].split(",")) >= names(FORMATS[command])


def test_the_diagnoses_statuses_and_kinds():
    assert list(Diagnosis) == DIAGNOSES.split()
    assert (set(Status), set(Kind)) == (names(STATUSES), names(KINDS))


def test_the_json_of_check_and_explain(course, capsys):
    work = (1, course / "class/Ada/task.py", "--course", course, "--format", "json")
    report = json.loads(printed(capsys, "check", *work))
    explanation = json.loads(printed(capsys, "explain", *work))

    assert (report.keys(), report["version"]) == (names("version language results"), 1)
    (result,) = report["results"]
    assert result.keys() >= names(RESULT) and result["checks"][-1].keys() >= names(CHECK)
    assert explanation.keys() >= names(EXPLANATION) and explanation["version"] == 1
    for trace in (result["checks"][-1]["trace"], explanation["trace"]):
        assert trace[0].keys() == names(TRACE_ROW)


def test_what_grade_reads_and_writes(course, tmp_path):
    write_files(tmp_path, {"roster.csv": "Name\nAda\n", "adjust.csv": ADJUSTMENTS})
    tables = ("--roster", tmp_path / "roster.csv", "--adjust", tmp_path / "adjust.csv")
    run = grade(course, course / "class", tmp_path / "out", *tables)

    assert {path.name for path in run.out.iterdir()} >= names(OUTPUT)
    for name, columns in COLUMNS.items():
        assert (run.out / name).read_text().splitlines()[0].split(",") == columns.split()
    (result,) = run.results
    assert result.keys() >= names(GRADED_RESULT) and result["version"] == 1
    assert (result["final_score"], "Seen" in run.feedback("Ada")) == (1.5, True)


def test_the_keys_of_course_toml(tmp_path):
    course = locate.find_course(write_files(tmp_path, {"exercises/course.toml": SETTINGS}))

    (week,) = course.term.sets
    assert (course.titles["nl"], course.limits) == ("Cursus", (1, 256, 64))
    assert (str(course.term.timezone), course.term.late) == ("Europe/Brussels", (10, 3, 5))
    assert (week.title, week.weights, week.late) == ("Loops", {"1": 2}, (10, 1, 5))
    assert str(week.deadline) == "2026-10-05 23:59:00"


def test_the_authoring_api():
    methods = inspect.getmembers(grader.Exercise, inspect.isfunction)
    found = {
        name: " ".join(list(inspect.signature(method).parameters)[1:])
        for name, method in methods
        if name == "__init__" or not name.startswith("_")
    }
    assert (grader.__all__, found) == (["Exercise"], AUTHORING)


def test_the_reference_page_has_each_name():
    page = (PROJECT / "docs" / "reference.md").read_text("utf-8")
    written = set(re.findall(r"[\w.-]+", " ".join(re.findall(r"`([^`]+)`", page))))
    promised = names(
        *(*OPTIONS, *OPTIONS.values(), SHARED_OPTIONS, *FORMATS.values()),
        *(DIAGNOSES, STATUSES, KINDS, CHECK, GRADED_RESULT, OUTPUT, *COLUMNS.values()),
    )
    assert promised - written == {"01_task"}
