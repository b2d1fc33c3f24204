import pytest
from harness import check, make_course, run_grader

RIGHT = """a = int(input("Stone: "))
b = int(input("Stone: "))
print("Sum:", a + b)
print(f"Product: {a * b}.")
print("Done")
"""
STATEMENT = "Stone: 2\n\n```console\nStone: 2\nStone: 13\nSum: 15\nProduct: 26.\nDone\n```\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    checks = 'exercise = Exercise()\nexercise.examples("main")'
    root = make_course(tmp_path_factory.mktemp("stones"), RIGHT, STATEMENT, checks)
    assert check(RIGHT, course=root).status == "passed"
    return root


def said(course, right, wrong):
    (cause,) = check(RIGHT.replace(right, wrong, 1), course=course).causes
    return cause.line, " ".join(cause.message.split())


@pytest.mark.parametrize(
    ("right", "wrong", "line", "advice"),
    [
        ('"Sum:",', '"Sum: ",', 3, "leave out"),
        ('f"Product: {a * b}."', '"Product:", a * b, "."', 4, "with +"),
        ('"Sum:",', '"Sum :",', 3, ""),
        ('"Sum:", a + b', '"Sum:", a + b, sep="  "', 3, ""),
    ],
)
def test_a_space_too_many_is_put_down_to_the_comma_that_adds_it(course, right, wrong, line, advice):
    at, message = said(course, right, wrong)
    assert (at, "The comma in print" in message) == (line, bool(advice))
    assert advice in message


def test_what_the_user_types_is_no_part_of_the_question(course):
    line, message = said(course, '"Stone: "', '"Stone: 2"')
    assert line == 1 and "2 is what the user types" in message


def test_it_says_how_many_printed_lines_are_right(course):
    assert "Already right here: 2 of the 3 lines" in said(course, "a * b", "a ** b")[1]


def test_show_marks_what_the_user_types_in_a_transcript_and_nowhere_else(course):
    lines = [
        " ".join(line.split()) for line in run_grader("show", 1, cwd=course).stdout.split("\n")
    ]
    assert [line for line in lines if "Stone" in line] == [
        "Stone: 2",
        "Stone: 2 ← the user types 2",
        "Stone: 13 ← the user types 13",
    ]
