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
