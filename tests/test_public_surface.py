"""The names that users and their scripts rely on. One may be added here, and none taken away."""

import inspect
import json
import re
import typing

import pytest
from batch.classroom import WRONG, grade, small_course
from harness import PROJECT, write_files

import grader
from grader.cli import main
from grader.course import locate
from grader.course.diagnosis import Diagnosis
from grader.course.model import Kind
from grader.feedback import blocks
from grader.judge.verdict import Status

PAGE = (PROJECT / "docs" / "reference.md").read_text("utf-8")
SHARED_OPTIONS = "--help --course --lang"
OPTIONS = {
    "list": "",
    "show": "",
    "check": "--solution --fuzz --format --started",
    "hint": "",
    "explain": "--format",
    "watch": "",
    "grade": "--out --set --exercise --deadline --days-late --adjust --roster --groups --column --out-of --scale --pattern --seed --jobs --cluster --show-hidden --keep-guesses --forget-options --old-grades --sandbox --unconfined",
    "mark": "--as --exercise --part --merge --port --no-browser --sandbox --unconfined",
    "init": "--empty --install-from",
    "new": "",
    "build": "--yes --no",
    "verify": "",
    "calibrate": "--exercise --write --pattern --sandbox --unconfined",
    "handout": "--set --all --exam --install-from",
    "site": "--set --all --exam --serve --scorm",
    "gradescope": "--set --all --show-hidden --sandbox",
    "classroom50": "--set --all",
}
FORMATS = {"check": "text json junit github gradescope classroom50", "explain": "text json"}
DIAGNOSES = """
    unreadable-file not-started syntax-error forbidden-action missing-name wrong-signature
    no-main-program inplace-returns-none prints-instead-of-returns returns-none input-exhausted
    exited exception wrong-random-use out-of-memory too-much-output timeout wrong-type wrong-prompt
    wrong-order wrong-value wrong-output wrong-test missed-fault grows-too-fast missing-call
    missing-construct forbidden-construct
"""
STATUSES = "passed failed skipped missing error"
KINDS = "example seeded transcript property rule test growth faults"

RESULT = "student exercise status score max_score checks file remarks message"
CHECK = "name kind target title status score max_score diagnosis summary message blocks case line explained_by hidden file cell trace"
BLOCKS = {
    "paragraph": "text",
    "code": "heading lines mark",
    "contrast": "heading lines mark",
    "printout": "heading lines",
    "drawings": "heading pictures",
}
SOURCES = "expected actual prompt typed output error gap"
TRACE_ROW = "code values note depth line file cell"
EXPLANATION = "version language exercise status check message file cell line mendable trace"
WHEN_GRADED = "version student_id path final_score late for_student"
OUTPUT = ".grader-store.sqlite .grader-work.sqlite .grader-run.json report.html gradebook.csv feedback.zip pages feedback grades.csv grades.xlsx similar.csv not-graded.csv results.jsonl"
COLUMNS = {
    "grades.csv": "student student_id 01_task score max_score status late",
    "similar.csv": "exercise student other similarity cluster",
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
    "scales_like_reference": "target inputs points title",
    "tests_find_faults": "module points title",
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
    assert set(re.findall(r"(?m)^  (\w+)", overview)) == OPTIONS.keys()


@pytest.mark.parametrize("command", OPTIONS)
def test_the_options_of_a_command(capsys, command):
    listed = printed(capsys, command, "--help", "--lang", "en").partition("\noptions:")[2]
    found = re.findall(r"(?m)^  (?:-h, )?(--[\w-]+)", listed)
    assert set(found) == names(SHARED_OPTIONS, OPTIONS[command])
    if command in FORMATS:
        assert set(re.search(r"--format {(.*?)}", listed)[1].split(",")) == names(FORMATS[command])


def test_the_diagnoses_statuses_and_kinds():
    assert list(Diagnosis) == DIAGNOSES.split()
    assert (set(Status), set(Kind)) == (names(STATUSES), names(KINDS))


def test_the_blocks_of_a_message():
    found = {
        block._field_defaults["kind"]: set(block._fields) - {"kind"}
        for block in typing.get_args(blocks.Block)
    }
    assert found == {kind: names(fields) for kind, fields in BLOCKS.items()}
    assert set(blocks.Captioned._fields) == names("source label text")
    assert set(typing.get_args(blocks.Source)) == names(SOURCES)


def test_the_json_of_check_and_explain(course, capsys):
    work = (1, course / "class/Ada/task.py", "--course", course, "--format", "json")
    report = json.loads(printed(capsys, "check", *work))
    explanation = json.loads(printed(capsys, "explain", *work))

    assert (report.keys(), report["version"]) == (names("version language results"), 1)
    (result,) = report["results"]
    assert result.keys() == names(RESULT) and result["checks"][-1].keys() == names(CHECK)
    assert explanation.keys() == names(EXPLANATION) and explanation["version"] == 1
    for trace in (result["checks"][-1]["trace"], explanation["trace"]):
        assert trace[0].keys() == names(TRACE_ROW)


def test_what_grade_reads_and_writes(course, tmp_path):
    write_files(tmp_path, {"roster.csv": "Name\nAda\n", "adjust.csv": ADJUSTMENTS})
    tables = ("--roster", tmp_path / "roster.csv", "--adjust", tmp_path / "adjust.csv")
    run = grade(course, course / "class", tmp_path / "out", *tables)

    assert {path.name for path in run.out.iterdir()} == names(OUTPUT)
    for name, columns in COLUMNS.items():
        assert (run.out / name).read_text().splitlines()[0].split(",") == columns.split()
    (result,) = run.results
    assert result.keys() == names(RESULT, WHEN_GRADED) and result["version"] == 1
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


def table(header):
    """Of the reference page: the rest of each row, by the code in its first cell."""
    rows = PAGE.partition(f"\n| {header} |")[2].partition("\n\n")[0].splitlines()[2:]
    cells = (re.split(r"(?<!\\)\|", row, maxsplit=2)[1:] for row in rows)
    return {code: rest for first, rest in cells for code in spelled(first)}


def spelled(text):
    return re.findall(r"`([^`]+)`", text)


@pytest.mark.parametrize(
    "header, promised",
    [
        ("Command", " ".join(OPTIONS)),
        ("Option of every command", SHARED_OPTIONS),
        ("Output", OUTPUT),
        ("Further field in `results.jsonl`", WHEN_GRADED),
        ("Field of a result", RESULT),
        ("Field of a check", CHECK),
        ("Field of a trace's row", TRACE_ROW),
        ("Field of an explanation", EXPLANATION),
    ],
    ids=lambda text: text[:24],
)
def test_a_table_of_the_reference_page(header, promised):
    assert {code.split()[0].rstrip("/") for code in table(header)} == names(promised)


@pytest.mark.parametrize("command", OPTIONS)
def test_the_reference_page_has_the_options_of_a_command(command):
    (usage,) = (code for code in table("Command") if code.split()[0] == command)
    written = " ".join([usage, *table(f"Option of `{command}`")])

    assert set(re.findall(r"--[\w-]+", written)) == names(OPTIONS[command])
    if command in FORMATS:
        formats = re.search(r"--format ([\w\\|]+)", written)[1]
        assert formats.split("\\|") == FORMATS[command].split()


def test_the_reference_page_has_the_values_and_columns():
    check = table("Field of a check")
    kinds = {kind: " ".join(spelled(rest)) for kind, rest in table("A block's `kind`").items()}

    assert list(table("Diagnosis")) == DIAGNOSES.split()
    assert set(spelled(check["kind"])) == names(KINDS)
    assert {*table("Status"), *spelled(check["status"])} == names(STATUSES)
    assert kinds == BLOCKS and names(SOURCES) <= set(spelled(PAGE))
    for name, columns in COLUMNS.items():
        written = [code for code in spelled(table("Output")[name]) if code.isidentifier()]
        assert written == [column for column in columns.split() if column != "01_task"]
