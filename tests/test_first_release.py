"""A course and a handout that the first release made give the results that it gave."""

import json
import shutil

import pytest
from batch.classroom import grade
from harness import PROJECT, check, run_grader, write_files

from grader.course import locate, recording

STABLE = ("name", "kind", "target", "status", "score", "max_score", "diagnosis")


@pytest.fixture
def made(tmp_path):
    shutil.unpack_archive(PROJECT / "tests" / "first_release" / "course.zip", tmp_path)
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_each_file_gets_the_result_that_it_got_in_the_handout(made):
    before = contents(made / "handout")
    for name, old in json.loads((made / "results.json").read_text()).items():
        new = check((made / name).read_bytes(), old["exercise"], made / "handout")
        assert (name, new.status, new.score) == (name, old["status"], old["score"])
        assert [[getattr(found, field) for field in STABLE] for found in new.checks] == [
            [found[field] for field in STABLE] for found in old["checks"]
        ]
    assert contents(made / "handout") == before


def test_the_json_has_every_field_that_it_had(made):
    old = json.loads((made / "results.json").read_text())["files/01_1.py"]
    run = run_grader(
        "check", 1, "files/01_1.py", "--course", "handout", "--format", "json", cwd=made
    )
    (new,) = json.loads(run.stdout)["results"]
    assert run.returncode == 1
    assert new.keys() >= old.keys() and new["checks"][0].keys() >= old["checks"][0].keys()


def test_the_hints_go_on_where_they_were(made):
    assert "Second hint." in run_grader("hint", 4, cwd=made / "handout").stdout


def test_the_course_keeps_its_cases_until_it_is_built(made):
    exercise = locate.find_exercise(locate.find_course(made / "course"), "2")
    before = contents(made / "course")
    assert check((made / "files/02_0.py").read_bytes(), 2, made / "course").status == "passed"
    assert recording.is_old(exercise) and contents(made / "course") == before
    assert run_grader("build", 2, cwd=made / "course").returncode == 0
    assert not recording.is_old(exercise)


def test_inputs_that_were_drawn_from_annotations_count_as_inferred(made):
    suite = recording.read(locate.find_exercise(locate.find_course(made / "course"), "1"))
    assert {found.settled for found in suite.checks if found.drawn} == {()}


def test_objects_that_are_known_by_their_repr_alone_are_recorded_anew_in_the_course(made):
    with pytest.raises(recording.StaleError):
        recording.read(locate.find_exercise(locate.find_course(made / "course"), "4"))


@pytest.fixture
def second(tmp_path):
    shutil.unpack_archive(PROJECT / "tests" / "first_release" / "second_course.zip", tmp_path)
    return tmp_path


def test_a_recording_of_version_2_keeps_its_cases_and_loses_its_sentences(second):
    suite = recording.read(locate.find_exercise(locate.find_course(second), "1"))
    stored = (second / "exercises/01_greet/cases.jsonl").read_bytes().count(b'{"run":')
    assert sum(len(found.cases) for found in suite.checks) == stored
    assert [found.settled for found in suite.checks] == [None, ()]
    assert check("print('Hello', input('Who? '))", course=second).score == 1


def test_a_recording_with_a_warning_is_stale_in_the_course_and_works_in_a_handout(second):
    exercise = locate.find_exercise(locate.find_course(second), "2")
    with pytest.raises(recording.StaleError):
        recording.read(exercise)
    shutil.rmtree(second / "solutions")
    assert check("def first(xs): return xs", 2, second).status == "passed"


def test_a_class_is_graded_on_the_recorded_cases_of_what_build_now_stops_at(tmp_path):
    course = tmp_path / "course"
    shutil.unpack_archive(PROJECT / "tests" / "first_release" / "unclear_course.zip", course)
    programs = {
        "Ada": "[*range(a)] if b is None else a + b + c",
        "Bas": "[*range(min(a, 5))] if b is None else min(a + b + c, 21)",
    }
    work = {
        f"{student}/{name}/row.py": f"def row(a, b=None, c=None):\n    return {answer}\n"
        for name in ("01_part", "02_order", "03_drop")
        for student, answer in programs.items()
    }

    done = grade(course, write_files(tmp_path / "class", work), tmp_path / "out")

    assert (done.status, done.scores) == (0, {"Ada": "6", "Bas": "3"})
    for number in "123":
        assert (
            run_grader(
                "explain", number, tmp_path / "class/Bas/01_part/row.py", cwd=course
            ).returncode
            == 1
        )
        assert run_grader("build", number, cwd=course).returncode == 2
