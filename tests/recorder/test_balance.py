"""A program that always gives one answer cannot earn full marks."""

import pytest
from harness import check, make_course

from grader.course.errors import CourseError

REFERENCE = "def mirrored(text):\n    return text == text[::-1]\n"
STATEMENT = "```pycon\n>>> mirrored('kayak')\nTrue\n>>> mirrored('boat')\nFalse\n```"
BY_HEART = "def mirrored(text):\n    return text == 'kayak'\n"
OTHER_WORDS = "st.sampled_from(['kayak', 'ab', 'abc', 'abcd'])"


def course_with(root, *arguments):
    lines = [f"exercise.agrees_with_reference('mirrored', {own})" for own in arguments]
    return make_course(root, REFERENCE, STATEMENT, "\n".join(["exercise = Exercise()", *lines]))


def test_build_stops_where_only_an_example_has_another_answer(tmp_path):
    with pytest.raises(CourseError, match=r"has the answer False, .* `always="):
        check(BY_HEART, course=course_with(tmp_path, OTHER_WORDS))


@pytest.mark.parametrize(
    "arguments", [[f"{OTHER_WORDS}, always=[('aa',)]"], [OTHER_WORDS, "st.just('aa')"]]
)
def test_one_other_answer_in_any_check_settles_it(tmp_path, arguments):
    result = check(BY_HEART, course=course_with(tmp_path, *arguments))

    assert result.score == result.max_score - 1


def test_build_stops_where_no_inferred_input_has_another_answer(tmp_path):
    course = make_course(
        tmp_path, "def known(n): return n in []", "```pycon\n>>> known(4)\nFalse\n```"
    )

    with pytest.raises(CourseError, match="add an example with another answer"):
        check("def known(n): return False", course=course)


@pytest.mark.parametrize(
    "checks",
    [None, "exercise = Exercise()\nexercise.agrees_with_reference('main', st.integers(0, 9))"],
)
def test_a_fixed_text_may_be_all_that_is_asked(tmp_path, checks):
    reference = "int(input('Number: '))\nprint('Thanks')\n"
    course = make_course(tmp_path, reference, "```console\nNumber: 4\nThanks\n```", checks)

    assert check(reference, course=course).status == "passed"
