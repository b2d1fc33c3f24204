"""The words of a question cost one check at most, and nothing where students are not shown them."""

import pytest
from harness import check, make_course

from grader.course.errors import CourseError

DRAWN = "exercise.agrees_with_reference('main', st.integers(0, 9).map(str), st.just('1'), cases=10)"
SUM = "a = int({})\nb = int({})\nprint('Sum:', a + b)".format
ASKING = SUM("input('First: ')", "input('Second: ')")
SHOWN = "First: 2\nSecond: 3\nSum: 5"


def course_of(root, reference, transcript, options=""):
    checks = f"exercise = Exercise({options})\n{DRAWN}"
    return make_course(root, reference, f"```console\n{transcript}\n```", checks)


def scores(course, *sources):
    return [check(source, course=course).score for source in sources]


@pytest.mark.parametrize("reference", [SUM("input()", "input()"), ASKING])
def test_where_the_examples_show_no_question_a_students_own_is_free(tmp_path, reference):
    course = course_of(tmp_path, reference, "2\n3\nSum: 5")
    own = SUM("input('Give\\na number: ')", "input('Another? ')")
    printed = SUM("print('Give a number') or input()", "print('And another') or input()")
    stray_output = SUM("input()", "print(a) or input()")
    assert scores(course, own, printed, stray_output, own.replace("+", "*")) == [2, 2, 0, 0]


def test_other_words_cost_the_examples_alone(tmp_path):
    course = course_of(tmp_path, ASKING, SHOWN)
    other, none = SUM("input('Number: ')", "input('First: ')"), SUM("input()", "input()")
    assert scores(course, other, none, other.replace("Sum", "Total")) == [1, 1, 0]


def test_a_question_that_tells_something_counts_in_every_case(tmp_path):
    program = "a = int(input('First: '))\ninput('Low: ' if a {} 5 else 'High: ')".format
    course = course_of(
        tmp_path, program("<"), "First: 2\nLow: 1\n```\n```console\nFirst: 8\nHigh: 1"
    )
    assert scores(course, program("<=")) == [1]


def test_a_question_that_students_are_never_shown_is_free(tmp_path):
    program = "a = int(input('First: '))\nprint(a > 5 and input({!r}))".format
    course = course_of(tmp_path, program("Why? "), "First: 2\nFalse")
    assert scores(course, program("How come? ")) == [2]


@pytest.mark.parametrize(
    ("free", "points"),
    [("'questions'", [2, 0, 0]), ("'case'", [1, 2, 0]), ("['case', 'spacing']", [1, 2, 2])],
)
def test_an_author_says_what_is_free(tmp_path, free, points):
    course = course_of(tmp_path, ASKING, SHOWN, f"free={free}")
    sources = ASKING.replace("First", "One"), ASKING.lower(), ASKING.replace(":", " : ")
    assert scores(course, *sources) == points


def test_free_spacing_does_not_join_numbers(tmp_path):
    program = "print(input(), input(), sep={!r})".format
    course = course_of(tmp_path, program(" "), "2\n3\n2 3", "free='spacing'")
    assert scores(course, program("\t "), program("")) == [2, 0]


def test_what_cannot_be_free_is_named(tmp_path):
    with pytest.raises(CourseError, match="choose from: questions, case, spacing"):
        check("", course=course_of(tmp_path, ASKING, SHOWN, "free='prompts'"))
