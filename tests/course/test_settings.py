from datetime import datetime

import pytest
from harness import write_files

from grader.course.errors import CourseError
from grader.course.native.settings import read_course
from grader.course.sets import LateRule

SET = "[sets.a]\nexercises = [1]\n[sets.b]\nexercises = [1, 2]\n"


def term_of(tmp_path, text):
    return read_course(write_files(tmp_path, {"course.toml": text}) / "course.toml").term


@pytest.mark.parametrize(
    "written", ['"2026-10-05 23:59"', "2026-10-05T23:59:00", "2026-10-05", '"2026-10-05"']
)
def test_a_deadline_may_be_written_in_several_ways(tmp_path, written):
    assert term_of(tmp_path, f"{SET}deadline = {written}").sets[1].deadline == datetime(
        2026, 10, 5, 23, 59
    )


def test_a_set_takes_from_the_courses_late_rule_what_it_does_not_say_itself(tmp_path):
    term = term_of(
        tmp_path, f"[late]\npercent_per_day = 10\n{SET}late.max_days = 2\nweights.2 = 0.5"
    )
    assert [chosen.late for chosen in term.sets] == [LateRule(10), LateRule(10, 2)]
    assert term.find("B").weights == {"1": 1, "2": 0.5}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (SET + 'deadline = "05/10/2026"', ":5: write the deadline as"),
        (SET + "deadline = 2026-10-05 23:59", "with the quotes"),
        (SET + 'deadline = "2026-02-30 12:00"', ":5: write the deadline as"),
        (SET + "dealine = 1", ":5: unknown key 'dealine'"),
        (SET + "weights = { 3 = 1 }", ":5: unknown key '3'; known here: 1, 2"),
        (SET + "weights = [1, 2]", ":5: weights must be a table"),
        (SET + "weights = { 1 = -1 }", "from 0 to"),
        (SET + "weights = { 1 = 0, 2 = 0 }", "every weight is 0"),
        (SET + "late = { percent_per_day = 0.1 }", "write 10 for a tenth"),
        (SET + "late = { max_days = 2 }", "what a day late costs"),
        (SET.replace("1, 2", ""), ":4: the set b needs a list"),
        (SET.replace("1, 2", "1, 1"), "twice"),
        (SET + 'title = { fr = "Un" }', ":5: unknown key 'fr'; known here: nl, en"),
        (SET + "title.nl = 1", ":5: nl must be text in quotes"),
        ("[[sets]]\nname = 'a'", "sets must be a table"),
        ('timezone = "Brussel"', ":1: timezone must be a name"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, fault):
    with pytest.raises(CourseError) as caught:
        term_of(tmp_path, text)
    assert fault in str(caught.value)


def test_a_course_of_version_1_is_read_as_any_other(tmp_path):
    def read(version):
        (tmp_path / "course.toml").write_text(f"version = {version}")
        return read_course(tmp_path / "course.toml")

    assert read(1) == read(2)


@pytest.mark.parametrize(("written", "language"), [('"en"', "en"), ('"fr"', None), ("[]", None)])
def test_a_mistake_has_the_language_that_the_file_names(tmp_path, written, language):
    path = tmp_path / "course.toml"
    path.write_text(f"language = {written}\ncolour = 1\n")

    with pytest.raises(CourseError) as refusal:
        read_course(path)

    assert refusal.value.language == language
