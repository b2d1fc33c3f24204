"""A failure names the line at fault, or none."""

import pytest
from checker import checker_for
from harness import check, make_course

REFERENCE = """\
def total(dice):
    points = 0
    for die in dice:
        points += die
    return points


def is_pair(dice):
    return len(dice) == 2 and dice[0] == dice[1]


class Cup:
    def __init__(self):
        self.dice = [1, 2]

    def turn(self):
        for at in range(len(self.dice)):
            self.dice[at] = 7 - self.dice[at]

    def best(self):
        self.turn()
        return max(self.dice)


line = input("Dice: ")
dice = [int(word) for word in line.split()]
print(f"{total(dice)} from {dice}")
"""
STATEMENT = """
    ```pycon
    >>> total([4, 3])
    7
    >>> is_pair([2, 2]), is_pair([1, 2]), is_pair([3])
    (True, False, False)
    >>> cup = Cup()
    >>> cup.best()
    6
    ```
    ```console
    Dice: 12 3
    15 from [12, 3]
    ```
"""
CHECKS = """
    exercise = Exercise()
    exercise.agrees_with_reference("total", st.lists(st.integers(1, 6), max_size=4), cases=10)
    exercise.agrees_with_reference("is_pair", always=[([2, 2],), ([1, 2],), ([3],)])
"""
ADD, PAIR = "points += die", "return len(dice) == 2 and dice[0] == dice[1]"
SPLIT, PRINT = "[int(word) for word in line.split()]", 'print(f"{total(dice)} from {dice}")'


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    root = make_course(tmp_path_factory.mktemp("course"), REFERENCE, STATEMENT, CHECKS, 0.3)
    with checker_for(root) as checker:
        yield checker


def cause_of(checked, old, new):
    assert REFERENCE.count(old) == 1
    return checked(REFERENCE.replace(old, new)).causes[0]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        (ADD, "points =+ die", 4, "=+ is not +="),
        (ADD, "points == points + die", 4, "== only compares"),
        (ADD, "points + die", 4, "throws it away"),
        (ADD, "pionts = points + die", 4, "Did you mean points?"),
        (ADD, "++points", 4, "no ++"),
        (ADD, "if die == die:\n            points += 1", 4, "with itself"),
        (ADD, "if (die > 0, die < 7):\n            points += 1", 4, "is a tuple"),
        (ADD, "points > die", 4, "throws it away"),
        (ADD, "die = points", 4, "should that be points"),
        (ADD, "ValueError('no die')", 4, "Put raise in front"),
        (ADD, ADD + "\n        del dice[0]", 5, "skips an item"),
        ("def total(dice):\n    points = 0", "def total(dice):\n    sum = 0\n    points = sum([])", 2, "hides Python's own sum()"),
        ("(dice):\n    points = 0\n    for die in dice:", "(dice, seen=[]):\n    points = 0\n    seen += dice\n    for die in seen:", 1, "every call shares it"),
        (PRINT, "total = 0\n" + PRINT, 27, "takes the place of your function total"),
        ("def total(dice):\n    points = 0", "def total(dice):\n    len = len(dice)\n    points = 0", 2, "hides Python's own len()"),
        (ADD, "all points = die", 4, "cannot hold a space"),
        (ADD, "points = (points + die) : 2", 4, "You divide with /"),
        (PRINT, "print(total(dice) : 2)", 27, "You divide with /"),
        (PRINT, "!pip install numpy", 27, "for a notebook"),
        (ADD, "pass", 4, "has yet to be written"),
        (ADD, ADD + "\n        dice.remove(die)", 5, "skips an item"),
        ("    return points", "        return points", 5, "first round"),
        ("    points = 0\n", "    points = 0\n    dice = dice.sort()\n", 3, "becomes None"),
        (PAIR, "return dice[0] == 2 or 3", 9, "3 stands on its own"),
        (PAIR, "return dice == [2, 2] or [3, 3]", 9, "[3, 3] stands on its own"),
        (PAIR, "return is_pair(dice[:1])", 9, "is_pair([3]), is_pair([3])"),
        (PAIR, "same = len(dice) == 2\n    return same", 9, "got its value here"),
        (ADD, ADD + "\n        if die:\n            return points", 6, "came from here"),
        ("__init__", "__int__", 13, "Did you mean __init__?"),
        (f"dice = {SPLIT}", "dice = line.split()\nfor die in dice:\n    die = int(die)", 28, "not the list"),
        (PRINT, "print(total(dice), 'from ', end='')\nfor sign in str(dice):\n    print(sign)", 29, "printed here"),
        (PAIR, "return len(dice) == 2 and dice is [2, 2]", 9, "very same object"),
        (PAIR, "return dice[0] == dice[1]", 9, "The index is 1, and dice has length 1"),
        (PAIR, "if len(dice) == 2:\n        return True\n    return False", 10, "came from here"),
        (PAIR, "if len(dice) == 2:\n        return dice[0] == dice[1]", 9, "last line to run"),
        (PAIR, PAIR + "\n\ndef is_pair(dice):\n    pass", 11, "defined twice"),
        ("self.dice = [1, 2]", "dice = [1, 2]", 14, "write self.dice"),
        ("self.dice = [1, 2]", "self.dice, self.best = [1, 2], 0", 14, "hides your method best"),
        ("self.turn()", "self.turn", 21, "not called"),
        ("self.turn()", "turn()", 21, "Write self.turn"),
        ("at in range(len(self.dice)):\n            self.dice[at] = 7 - self.dice[at]", "die in self.dice:\n            die = 7 - die", 18, "not the list"),
        ("for at in range(len(self.dice)):\n            self.dice[at] = 7 - self.dice[at]", "pass", 16, "not started on turn"),
        ('print(f"', 'print("', 27, "put an f"),
        (" from ", " form ", 27, "printed here"),
        ("Dice: ", "Your dice: ", 25, "asked here"),
        (PRINT, "print('\\033[1m', end=''); " + PRINT, 27, "colour codes"),
        (PRINT, PRINT + "\ninput('Press Enter')", 28, "Remove that question"),
        (SPLIT, "line.split()", 26, "list[str] in place of list[int]"),
        (SPLIT, "[int(sign) for sign in line if sign != ' ']", 26, "]): the typed line was taken apart"),
        ("line = input(", "int = line = input(", 25, "hides Python's own int()"),
        (f"dice = {SPLIT}", f"try:\n    dice = {SPLIT.replace('split', 'spilt')}\nexcept:\n    dice = []", 27, "except on line 28 hid: AttributeError"),
        ("    return points", "    print(points)\n    return points", 5, "This print in total"),
        ("    points = 0\n", "    points = 0\n    dice.sort()\n", 3, "changes the caller's own list"),
        ("for die in dice:\n        points += die", "at = 0\n    while at < len(dice):\n        points += dice[at]", 4, "no longer change: at = 0, dice = ["),
        (PAIR, "if dice: return 1\n    else if dice:\n        return 2", 10, "write elif"),
        (PRINT, 'print("a "b" c")', 27, "other kind of quote"),
        (PRINT, "print('it's')", 27, "other kind of quote"),
    ],
)  # fmt: skip
def test_the_message_names_the_line_and_what_is_wrong_there(checked, old, new, line, words):
    cause = cause_of(checked, old, new)
    assert words in " ".join(cause.message.split())
    assert cause.line == line


def test_what_calls_share_is_named_where_it_is_made(checked):
    source = "seen = []\n" + REFERENCE.replace("in dice:", "in seen.extend(dice) or seen:")
    cause = checked(source).causes[0]
    assert (cause.line, "made only once" in cause.message) == (1, True)


def test_a_fault_that_no_line_shows_gets_none(checked):
    cause = cause_of(checked, "points = 0", "points = 1")
    assert (cause.line, "line" in cause.message) == (None, False)


def test_a_slip_that_did_not_run_or_did_no_harm_is_not_blamed(checked):
    source = REFERENCE.replace(" from ", " form ").replace(
        "    return points", "    sorted(dice)\n    return points\n\ndef unused(a):\n    a == 1"
    )
    assert "printed here" in checked(source).causes[0].message


@pytest.mark.parametrize(
    "harmless",
    [
        "for die in dice:\n        if die > 9:\n            dice.remove(die)\n            break",
        "for die in dice[:]:\n        die = die + 0\n        points += 0 * die",
        "template = '{points}'.format(points=points)",
        "max = 0",
        "dice",
        "if dice is None or -(+points):\n        points = 0",
    ],
)
def test_what_only_looks_like_a_slip_is_not_blamed(checked, harmless):
    cause = cause_of(
        checked, "    points = 0\n", f"    points = 1 - 1\n    {harmless}\n    points = 1\n"
    )
    assert cause.line is None


def test_a_file_that_passes_hears_of_no_slip(checked):
    result = checked(REFERENCE.replace(ADD, ADD + "\n        points == 3"))
    assert (result.status, result.remarks) == ("passed", ())


def test_a_changed_argument_that_costs_points_is_not_said_to_cost_none(checked):
    source = REFERENCE.replace("    points = 0\n", "    points = 0\n    dice.sort()\n")
    assert checked(source).remarks == ()


def test_a_program_that_finishes_the_short_inputs_is_too_slow_and_not_stuck(tmp_path):
    checks = "exercise = Exercise()\nexercise.agrees_with_reference('f', always=[([1],), (list(range(9000)),)])"
    make_course(tmp_path, "def f(xs): return len(set(xs))", "", checks, 0.2)
    slow = "def f(xs):\n    n = 0\n    for x in xs:\n        for y in xs:\n            n += x == y\n    return n"
    assert "finished on the shorter inputs" in check(slow, course=tmp_path).causes[0].summary


@pytest.mark.skipif("sys.version_info >= (3, 12)")
def test_an_f_string_of_a_later_python_names_the_version(checked):
    assert "needs Python 3.12" in cause_of(checked, PRINT, 'print(f"{" ".join(line)}")').summary


def test_texts_that_look_alike_are_told_apart(tmp_path):
    checks = "exercise = Exercise()\nexercise.agrees_with_reference('main', st.just('Zo\\xeb  '), cases=1)"
    make_course(tmp_path, "print(input().strip(), 'x' * 300)", "", checks)
    source = "import unicodedata\nprint(unicodedata.normalize('NFD', input().strip()), 'x' * 300)"
    message = " ".join(check(source, course=tmp_path).causes[0].message.split())
    assert "the accent is a character of its own" in message
    assert "(and 2 spaces after it)" in message
    assert "x[…]" in message and "..." not in message


def test_the_answer_to_another_exercise_is_named_as_that(tmp_path):
    other = {
        "oefeningen/02_half/README.md": "```pycon\n>>> half(2)\n1\n```",
        "oefeningen/02_half/half.py": "",
        "solutions/02_half/half.py": "def half(n): return n // 2",
    }
    make_course(
        tmp_path, "def double(n): return 2 * n", "```pycon\n>>> double(1)\n2\n```", files=other
    )
    assert check(other["solutions/02_half/half.py"], 2, tmp_path).status == "passed"
    (cause,) = check("def half(n): return n // 2", 1, tmp_path).causes
    assert "the answer to 02_half" in cause.summary
