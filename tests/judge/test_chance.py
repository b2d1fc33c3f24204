"""Where no example has a seed, any way of drawing passes that gives the reference's odds."""

import math

import pytest
from harness import check, diagnoses, examples_only, make_course

from grader.course import locate
from grader.course.errors import CourseError
from grader.execution.workers import Workers
from grader.judge.chance.odds import _tail
from grader.recorder.suite import build

LOTTO = "import random\ndef lotto():\n    {}".format
DICE = "import random\na, b = {}\nprint(f'You threw {{a}} and {{b}}: {{{}}}')".format
TWO = "random.randint(1, 6), random.randint(1, 6)"


def pycon(text):
    return f"```pycon\n{text}\n```"


def statuses(course, *sources):
    return [check(source, course=course).status for source in sources]


@pytest.fixture(scope="module")
def lotto(tmp_path_factory):
    reference = LOTTO("return sorted(random.sample(range(1, 46), 6))")
    return make_course(
        tmp_path_factory.mktemp("lotto"),
        reference,
        pycon(">>> lotto()\n[3, 8, 15, 21, 33, 45]"),
        examples_only("lotto"),
    )


def test_another_way_of_drawing_passes(lotto):
    loop = "found = set()\n    while len(found) < 6: found.add(random.randint(1, 45))\n    return sorted(found)"
    assert statuses(lotto, LOTTO(loop)) == ["passed"]


@pytest.mark.parametrize(
    ("body", "language", "words"),
    [
        ("return sorted(random.sample(range(45), 6))", "en", "sometimes gives 0,"),
        ("return sorted(random.sample(range(1, 45), 6))", "nl", "geeft nooit 45"),
        ("return sorted(random.choices(range(1, 46), k=6))", "en", "the same thing twice"),
        ("return random.sample(range(1, 46), 6)", "en", "from small to large"),
        ("return sorted(random.sample(range(1, 46), 5))", "en", "should not occur"),
    ],
)
def test_other_odds_fail_with_what_differs(lotto, body, language, words):
    result = check(LOTTO(body), course=lotto, language=language)
    assert diagnoses(result) == ["wrong-random-use"] and words in result.causes[0].summary


@pytest.mark.parametrize(
    ("body", "diagnosis"),
    [
        ("print(sorted(random.sample(range(1, 46), 6)))", "prints-instead-of-returns"),
        ("return set(random.sample(range(1, 46), 6))", "wrong-type"),
        ("return sorted(random.sample(range(1, 46), 6 + 0 // random.randrange(99)))", "exception"),
    ],
)
def test_a_fault_that_is_not_about_chance_is_told_as_usual(lotto, body, diagnosis):
    assert diagnoses(check(LOTTO(body), course=lotto)) == [diagnosis]


def test_what_the_examples_assert_must_hold_under_every_seed(tmp_path):
    program = "import random\ndef pair(): return {}".format
    examples = pycon(">>> a, b = pair()\n>>> a != b\nTrue")
    checks = "exercise = Exercise()\nexercise.examples('pair')"
    make_course(tmp_path, program("random.sample(range(20), 2)"), examples, checks)
    right, wrong = program("random.randrange(9), 9"), program("random.choices(range(20), k=2)")
    assert statuses(tmp_path, right, wrong) == ["passed", "failed"]


def test_one_answer_in_a_hundred_too_many_or_too_few_is_caught(tmp_path):
    program = "import random\ndef pick(): return random.{}".format
    make_course(
        tmp_path, program("randint(1, 100)"), pycon(">>> pick()\n42"), examples_only("pick")
    )
    sources = map(program, ("randrange(100, 0, -1)", "randrange(1, 100)", "randint(0, 100)"))
    assert statuses(tmp_path, *sources) == ["passed", "failed", "failed"]


def test_a_main_program_shows_one_run_that_can_occur(tmp_path):
    make_course(
        tmp_path, DICE(TWO, "a + b"), "```console\nYou threw 2 and 5: 7\n```", examples_only("main")
    )
    right = DICE("random.choices(range(1, 7), k=2)", "b + a")
    same_twice = DICE("[random.randint(1, 6)] * 2", "a + b")
    assert statuses(tmp_path, right, same_twice, DICE(TWO, "a * b")) == [
        "passed",
        "failed",
        "failed",
    ]
    assert diagnoses(check(right.replace("threw", "throw"), course=tmp_path)) == ["wrong-output"]


@pytest.mark.parametrize("shown", ["You threw 2 and 5: 8", "Thrown 2 and 5: 7"])
def test_a_run_that_cannot_occur_is_refused(tmp_path, shown):
    make_course(tmp_path, DICE(TWO, "a + b"), f"```console\n{shown}\n```")
    with pytest.raises(CourseError, match="show a run that can occur"):
        check("", course=tmp_path)


def test_a_game_is_played_against_every_secret(tmp_path):
    game = """
        import random
        secret = {}
        while (guess := int(input("Guess: "))) != secret:
            print("Higher" if secret {} guess else "Lower")
        print("Right")
    """.format
    statement = "```console\nGuess: 5\nLower\nGuess: 2\nHigher\nGuess: 3\nRight\n```"
    checks = "exercise = Exercise()\nexercise.examples('main')"
    make_course(tmp_path, game("random.randint(1, 9)", ">"), statement, checks)
    sources = (
        game("random.choice(range(9, 0, -1))", ">"),
        game("random.randint(1, 9)", "<"),
        game(3, ">"),
    )
    assert statuses(tmp_path, *sources) == ["passed", "failed", "failed"]


def test_drawn_arguments_and_objects_are_left_to_chance_too(tmp_path):
    program = """
        import random
        class Die:
            def __init__(self, sides): self.sides = sides
            def roll(self):
                self.eyes = {}
                return {}
    """.format
    checks = """
        exercise = Exercise()
        @exercise.scenario(st.integers(1, 8), cases=8)
        def rolling(student, sides):
            die = student.Die(sides)
            die.roll(), die.eyes
    """
    fair = "random.randint(1, self.sides)"
    make_course(tmp_path, program(fair, "self.eyes"), "", checks)
    right = program("int(random.random() * self.sides) + 1", "self.eyes")
    sources = right, program("random.randint(1, 6)", "self.eyes"), program(fair, fair)
    assert statuses(tmp_path, *sources) == ["passed", "failed", "failed"]


def test_a_seed_in_an_example_asks_for_the_same_draws(tmp_path):
    program = "import random\ndef roll(): return {}".format
    make_course(
        tmp_path, program("random.randint(1, 6)"), pycon(">>> random.seed(1)\n>>> roll()\n2")
    )
    assert statuses(tmp_path, program("7 - random.randint(1, 6)")) == ["failed"]


def test_a_seed_that_the_statement_has_the_user_type_asks_for_the_same_draws(tmp_path):
    program = "import random\nrandom.seed(int(input('Start: ')))\nprint({})".format
    statement = "Give a number to `random.seed`.\n```console\nStart: 1\n2\n```"
    make_course(tmp_path, program("random.randint(1, 6)"), statement)
    assert statuses(tmp_path, program("random.randint(1, 6)")) == ["passed"]
    assert '"sample"' not in (tmp_path / "oefeningen/01_task/cases.jsonl").read_text()


@pytest.mark.parametrize(("first", "second"), [(0, 9), (12, 3), (7, 7), (30, 11)])
def test_the_tail_is_that_of_fishers_exact_test(first, second):
    total, far = first + second, max(first, second)
    ways = sum(
        math.comb(30, count) * math.comb(30, total - count) for count in range(far, total + 1)
    )
    assert _tail(first, second, 30, 30) == pytest.approx(ways / math.comb(60, total))


@pytest.mark.parametrize(
    ("reference", "shown", "right", "wrong"),
    [
        (
            "next(p for _ in range(999) if not (p := ''.join(choices('abcdef12', k=5))).isalpha())",
            "'ab1fe'",
            "''.join(choices('abcdef', k=4)) + choice('12')",
            ["''.join(choices('abcdef12', k=5))", "''.join(choices('abcde', k=4)) + choice('12')"],
        ),
        (
            "[a := randint(1, 6), randint(1, a)]",
            "[4, 2]",
            "sorted(choices(range(1, 7), k=2), reverse=True)",
            ["choices(range(1, 7), k=2)", "[a := randint(1, 6), randint(0, a)]"],
        ),
        (
            "[(c := choices((0, 1), k=12)).count(0), sum(c)]",
            "[5, 7]",
            "[a := randint(0, 12), 12 - a]",
            ["[a := randint(0, 12), randint(0, 12 - a)]", "[6, 6]"],
        ),
        (
            "choices(['sun', 'rain'], [7, 3])[0]",
            "'sun'",
            "choice(['sun'] * 9 + ['rain'])",
            ["choice(['sun', 'rain', 'snow'])"],
        ),
        (
            "''.join(sample('*.....', 6))",
            "'..*...'",
            "('.' * min(randrange(8), 5) + '*').ljust(6, '.')",
            ["''.join(sample('*....', 5)) + '.'"],
        ),
    ],
    ids=["a password", "a subtraction", "shares", "mostly sun", "a grid"],
)
def test_odds_that_nothing_settles_are_open(tmp_path, reference, shown, right, wrong):
    program = "from random import *\ndef pick(): return {}".format
    make_course(tmp_path, program(reference), pycon(f">>> pick()\n{shown}"), examples_only("pick"))
    assert statuses(tmp_path, *map(program, (right, *wrong))) == ["passed"] + ["failed"] * len(
        wrong
    )


@pytest.mark.parametrize(
    ("statement", "reference", "free", "status"),
    [
        ("", "[choice(EYES), 0]", (), "failed"),
        ("", "[sum(choices(EYES, k=2)) - 1, 0]", (), "failed"),
        ("Gooi twee dobbelstenen.", "choices(EYES, k=2)", (), "failed"),
        ("Geef twee getallen die kloppen.", "choices(EYES, k=2)", (), "passed"),
        ("Throw two dice.", "choices(EYES, k=2)", "odds", "passed"),
    ],
    ids=["one pick", "one number", "dice", "nothing", "freed"],
)
def test_a_loaded_die_fails_where_the_odds_are_settled(
    tmp_path, statement, reference, free, status
):
    program = f"from random import *\nEYES = {{}}\ndef roll(): return {reference}".format
    statement += "\n" + pycon(f">>> roll()\n[1, {int('0]' not in reference)}]")
    checks = f"exercise = Exercise(free={free!r})\nexercise.examples('roll')"
    make_course(tmp_path, program([1, 2, 3]), statement, checks)
    assert statuses(tmp_path, program([1, 2, 3, 3, 3])) == [status]


MIX = "import random\ndef mix(names):\n    {}".format


@pytest.fixture(scope="module")
def mixing(tmp_path_factory):
    examples = pycon(">>> mix(['An', 'Bo', 'Cem'])\n['Bo', 'An', 'Cem']")
    checks = "exercise = Exercise()\nexercise.agrees_with_reference('mix', keeps_arguments=True, cases=50)"
    reference = MIX("return random.sample(names, len(names))")
    root = make_course(tmp_path_factory.mktemp("mixing"), reference, examples, checks)
    with Workers() as workers:
        return root, build(locate.find_exercise(locate.find_course(root), "1"), workers)


def test_the_author_is_told_of_the_cases_that_are_recorded(mixing):
    _, recorded = mixing
    assert recorded.accounts[0].cases == recorded.suite.checks[-1].cases


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return names[:]", "always gives the same"),
        ("return random.choices(names, k=len(names))", "for example"),
        ("random.shuffle(names); return names", "change"),
    ],
)
def test_where_odds_are_open_a_message_says_what_is_wrong(mixing, body, words):
    (cause,) = check(MIX(body), course=mixing[0]).causes
    assert words in cause.message and "chances" not in cause.message
