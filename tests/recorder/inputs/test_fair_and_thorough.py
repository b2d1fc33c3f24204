"""What a hurried teacher's examples ask, and what they leave open."""

import pytest
from harness import check
from inferring import arguments_in, hurried_course, recorded

TABLE = """
    def table(matches):
        goals = {}
        for home, away, scored, conceded in matches:
            goals[home] = goals.get(home, 0) + scored
            goals[away] = goals.get(away, 0) + conceded
        return goals
"""


def test_a_team_never_plays_itself(tmp_path):
    examples = """
        >>> table([("Genk", "Gent", 2, 1), ("Club", "Genk", 0, 3)])
        {'Genk': 5, 'Gent': 1, 'Club': 0}
    """
    drawn = arguments_in(recorded(hurried_course(tmp_path, TABLE, examples)).suite)

    assert len(drawn) > 100
    assert not [row for (rows,) in drawn for row in rows if row[0] == row[1]]


def test_many_inputs_have_the_right_check_digits(tmp_path):
    reference = "def is_valid(code):\n    body, end = code.split('/')\n    return 97 - int(body) % 97 == int(end)\n"
    examples = ">>> is_valid('850730033/28')\nTrue\n>>> is_valid('850730033/29')\nFalse\n>>> is_valid('930518223/61')\nTrue"
    suite = recorded(hurried_course(tmp_path, reference, examples)).suite

    assert sum(case.shown[-1].value for case in suite.checks[-1].cases) > 40


@pytest.mark.parametrize(
    ("reference", "examples", "status"),
    [
        ("return n / 2 if n > 2 else 0", ">>> fine(1)\n0\n>>> fine(8)\n4.0", "passed"),
        ("return n / 2 if n > 2 else 0", ">>> fine(1)\n0\n>>> fine(9)\n4.5", "passed"),
        (
            "return 0 if n < 3 else n / 2 if n % 2 else n // 2",
            ">>> fine(8)\n4\n>>> fine(9)\n4.5",
            "failed",
        ),
    ],
)
def test_0_point_0_counts_for_0_unless_the_reference_keeps_them_apart(
    tmp_path, reference, examples, status
):
    course = hurried_course(tmp_path, f"def fine(n):\n    {reference}\n", examples)

    assert (
        check("def fine(n):\n    return n / 2 if n > 2 else 0.0\n", course=course).status == status
    )


def test_an_answer_that_the_statement_lists_beside_the_marks_is_no_mark(tmp_path):
    reference = "def winner(row):\n    return row[0] if row[0] != '.' and len(set(row)) == 1 else 'nobody'\n"
    examples = ">>> winner(['X', 'X', 'X'])\n'X'\n>>> winner(['O', '.', 'X'])\n'nobody'\n>>> winner(['O', 'O', 'O'])\n'O'"
    statement = f"The winner of a row is `'X'`, `'O'` or `'nobody'`.\n```pycon\n{examples}\n```"
    drawn = arguments_in(recorded(hurried_course(tmp_path, reference, statement)).suite)

    assert {mark for (row,) in drawn for mark in row} == {"X", "O", "."}


def test_only_a_known_word_inside_a_full_name_is_in_lower_case(tmp_path):
    reference = "def initials(name):\n    return ''.join(word[0] for word in name.split() if word not in ('van', 'de', 'ter'))\n"
    examples = ">>> initials('Jan de Vries')\n'JV'\n>>> initials('Anne Marie van Dijk')\n'AMD'"
    names = [
        name.split()
        for (name,) in arguments_in(recorded(hurried_course(tmp_path, reference, examples)).suite)
    ]

    assert all(words[0].istitle() and words[-1].istitle() for words in names)
    assert {word for words in names for word in words if word.islower()} == {"van", "de", "ter"}


def test_a_valid_text_is_tried_with_something_after_it(tmp_path):
    reference = "import re\ndef is_code(text):\n    return bool(re.fullmatch('[1-9][0-9]{3} [A-Z]{2}', text))\n"
    examples = (
        ">>> is_code('3512 JE')\nTrue\n>>> is_code('0123 AB')\nFalse\n>>> is_code('9711 lm')\nFalse"
    )
    course = hurried_course(tmp_path, reference, examples)

    assert check(reference.replace("fullmatch", "match"), course=course).status == "failed"


def test_int_on_a_number_with_decimals_is_told_to_be_float(tmp_path):
    course = hurried_course(
        tmp_path, "print(2 * float(input('n: ')))\n", "```console\nn: 1.5\n3.0\n```"
    )

    (cause,) = check("print(2 * int(input('n: ')))\n", course=course).causes

    assert "Use `float`" in cause.message
