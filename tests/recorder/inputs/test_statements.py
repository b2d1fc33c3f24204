"""What a statement's words settle. No reference is run here."""

import pytest
from inferring import space_of

from grader.recorder.inputs.mentions import confirmed, contradicted
from grader.recorder.inputs.reading.prose import Prose


def ranges(statement, examples, names, code=""):
    numbers = space_of(examples, names, code, statement).numbers_in(examples[0])
    return [(shape.low, shape.high) for shape, *_ in numbers]


def dropped(statement, examples, names):
    guesses = space_of(examples, names, statement=statement).guesses
    prose = Prose(statement, statement)
    return set(contradicted(guesses, prose, confirmed(guesses, prose)))


@pytest.mark.parametrize(
    ("statement", "names", "examples", "expected"),
    [
        (
            "Ask for a weight (30 to 200) and a height in cm (120 to 220).",
            "weight height",
            [(70, 180), (48, 170)],
            [(30, 200), (120, 220)],
        ),
        (
            "Ask for the month and the amount (1 to 5000), and print the rent.",
            "month amount",
            [(3, 40), (7, 25)],
            [(0, 12), (0, 5000)],
        ),
        ("Los de vergelijking op, met 2 decimalen.", "b", [(1,), (2,)], [(0, 10)]),
        ("Give the root, rounded to three decimal places.", "b", [(1,), (2,)], [(0, 10)]),
        ("Met `2` lever je een kluisje in, en er zijn er 3.", "n", [(1,), (2,)], [(0, 3)]),
        ("The clock goes on by some minutes (0 to 5000).", "minutes", [(20,), (30,)], [(0, 5000)]),
        ("Number the seats, and so on up to passenger 180.", "n", [(9,), (40,)], [(0, 180)]),
        ("The hall has 150 seats, for which you give the row.", "n", [(9,), (120,)], [(0, 150)]),
    ],
)
def test_a_limit_goes_to_the_number_that_it_is_about(statement, names, examples, expected):
    assert ranges(statement, examples, names) == expected


def test_a_range_that_the_reference_tests_for_is_no_limit():
    statement = "Children with an age (4 to 11) pay half of the usual price."

    assert ranges(statement, [(5,), (9,)], "age", "half = 4 <= age <= 11")[0][1] > 9
    space = space_of([(5,), (9,)], "age", "half = 4 <= age <= 11", statement)
    assert not any(guess.is_stated for guess in space.guesses)


@pytest.mark.parametrize(
    ("statement", "names", "examples", "expected"),
    [
        ("Count the mines, with a dot for an empty cell.", "field", [(["*.", ".."],)], set()),
        (
            "Give the total, which is 0 for an empty list.",
            "items",
            [([4, 2],)],
            {"items.not-empty"},
        ),
        (
            "Start with a balance (0 or more). Say when the balance drops below zero.",
            "balance",
            [(20,), (10,)],
            {"balance.not-zero"},
        ),
        (
            "Ask for the price and the rate (what you have may be 0, the others are at least 1).",
            "price rate",
            [(400, 20), (30, 70)],
            set(),
        ),
        (
            "Count a word (lower case) in the story. Capitals there do not matter.",
            "word",
            [("dog",), ("farmer",)],
            set(),
        ),
        (
            "Ask for two numbers, with first <= last, and print those between.",
            "first last",
            [(1, 3), (4, 7)],
            {"first.differs.last"},
        ),
    ],
)
def test_words_drop_only_the_guess_that_they_are_about(statement, names, examples, expected):
    assert dropped(statement, examples, names) == expected
