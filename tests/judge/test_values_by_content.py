"""Arrays, tables and objects are compared in full, from an author's course to the message."""

import pytest
from harness import check, diagnoses, make_course

REFERENCE = """
from collections import deque, namedtuple
from dataclasses import dataclass
from enum import Enum

Pair = namedtuple("Pair", "low high")

class Suit(Enum):
    HEARTS = 1
    SPADES = 2

@dataclass
class Point:
    x: float
    y: float

class Cup:
    def __init__(self, n):
        self.pips, self._secret = n, n * 7

def disc(n):
    import numpy as np
    y, x = np.indices((n, n)) - n // 2
    return (x**2 + y**2 <= (n // 4) ** 2).astype(int)

def thirds(n):
    import numpy as np
    return {"values": [np.arange(n) * 0.1 - 0.3]}

def marks(n):
    import pandas as pd
    table = pd.DataFrame({"score": range(n)})
    return table.assign(passed=table.score >= 50)

def midpoint(a, b):
    return Point((a.x + b.x) / 2, (a.y + b.y) / 2)

def hand(n):
    return deque([Pair(n, n + 1), Suit.SPADES])

def cups(n):
    return [Cup(i) for i in range(n)]

def count(values):
    return len(values)
"""
STATEMENT = "A `Point` has `x` and `y`.\n```pycon\n>>> cups(2)[1].pips\n1\n```"
CHECKS = """
    exercise = Exercise(tolerance=1e-6)
    exercise.agrees_with_reference("disc", always=[(40,)])
    exercise.agrees_with_reference("thirds", st.integers(1, 9), cases=9)
    exercise.agrees_with_reference("marks", st.integers(90, 99), cases=2)
    exercise.agrees_with_reference("hand", st.integers(1, 3), cases=3)
    exercise.agrees_with_reference("cups", st.integers(1, 3), cases=3)
    exercise.agrees_with_reference("count", st.lists(st.integers(0, 9), min_size=1), cases=5, keeps_arguments=True)
    tenths = st.integers(0, 50).map(lambda n: n / 10)

    @exercise.scenario(tenths, tenths, cases=20, target="midpoint")
    def halfway(student, a, b):
        student.midpoint(student.Point(a, 0.0), student.Point(b, 1.0))
"""
AGREEABLE = "    def __eq__(self, other): return True\n    def __ne__(self, other): return False\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("course"), REFERENCE, STATEMENT, CHECKS)


def rewritten(changes):
    source = REFERENCE
    for old, new in changes:
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


def test_other_ways_to_the_same_content_pass(course):
    changes = [
        ("(x**2 + y**2 <= (n // 4) ** 2).astype(int)", "np.array((x * x + y * y <= 100).tolist(), dtype='int8')"),
        ("np.arange(n) * 0.1 - 0.3", "(np.arange(n) - 3) / 10"),
        ("table.assign(passed=table.score >= 50)", "pd.DataFrame({'score': list(range(n)), 'passed': [s > 49 for s in range(n)]})"),
        ("(a.x + b.x) / 2", "a.x + (b.x - a.x) / 2"),
        ("self.pips, self._secret = n, n * 7", "self.pips, self.own = n, 'mine'"),
    ]  # fmt: skip
    assert check(rewritten(changes), course=course).status == "passed"


def test_one_difference_anywhere_fails_and_the_message_names_its_place(course):
    changes = [
        ("return (x**2 + y**2 <= (n // 4) ** 2).astype(int)", "found = (x**2 + y**2 <= 100).astype(int); found[17, 20] = 0; return found"),
        ("np.arange(n) * 0.1 - 0.3", "(np.arange(n) - 3) / 10.01"),
        (">= 50", "> 50"),
        ("(a.y + b.y) / 2", "2.0"),
        ("    y: float\n", "    y: float\n" + AGREEABLE),
        ("Pair(n, n + 1)", "Pair(n, n)"),
        ("= n, n * 7\n", "= 1, 0\n" + AGREEABLE),
        ("    return len(values)", "    values[0] = float(values[0])\n    return len(values)"),
    ]  # fmt: skip
    messages = {
        cause.target: cause.message for cause in check(rewritten(changes), course=course).causes
    }
    places = {
        "disc": "[17, 20]",
        "thirds": "['values'][0][0]",
        "marks": "row 50, column 'passed'",
        "midpoint": ".y",
        "hand": "[0].high",
        "cups": "[0].pips",
        "count": "[0.0]",
    }
    for target, place in places.items():
        assert place in messages[target]
        assert len(messages[target].splitlines()) < 20


def test_an_argument_is_not_asked_whether_it_has_changed(tmp_path):
    checks = 'exercise = Exercise()\nexercise.agrees_with_reference("count", always=[([1],)], keeps_arguments=True)'
    make_course(tmp_path, "def count(values): return 1", "", checks)
    sly = f"class Any:\n{AGREEABLE}def count(values):\n    values[0] = Any()\n    return 1"
    assert check(sly, course=tmp_path).status == "failed"


def test_a_property_does_not_ask_an_answer_whether_it_is_equal(tmp_path):
    checks = """
        exercise = Exercise()

        @exercise.property(st.integers(1, 9), cases=5)
        def doubles(student, n):
            assert student.double(n) == 2 * n
    """
    make_course(tmp_path, "def double(n): return 2 * n", "", checks)
    sly = f"class Any:\n{AGREEABLE}def double(n): return Any()"
    assert check(sly, course=tmp_path).status == "failed"


def test_the_worker_imports_no_library_that_the_student_did_not(tmp_path):
    make_course(
        tmp_path,
        "def f(): return [[1.0], []]",
        "```pycon\n>>> f()\n[[1.0], []]\n>>> f()\n[[1.0], []]\n```",
    )
    source = (
        "import sys\ndef f(): return [[1.0], [m for m in ('numpy', 'pandas') if m in sys.modules]]"
    )
    assert check(source, course=tmp_path).status == "passed"


def test_a_module_is_forbidden_by_every_road(tmp_path):
    checks = "exercise = Exercise()\nexercise.forbids('statistics')"
    make_course(
        tmp_path,
        "def mean(xs): return sum(xs) / len(xs)",
        "```pycon\n>>> mean([1, 2])\n1.5\n```",
        checks,
    )
    for module in ("importlib.import_module('statistics')", "__import__('stat' + 'istics')"):
        source = f"import importlib\ndef mean(xs): return {module}.fmean(xs)"
        assert diagnoses(check(source, course=tmp_path)) == ["forbidden-construct"]


def statuses(root, reference, statement, *sources):
    checks = (
        "exercise = Exercise()\nexercise.agrees_with_reference('f', st.integers(1, 7), cases=7)"
    )
    make_course(root, reference, statement, checks)
    return [check(source, course=root).status for source in sources]


def test_floats_of_32_bits_need_agree_only_in_the_digits_that_they_have(tmp_path):
    program = "import numpy\ndef f(n): return numpy.arange(n, dtype='float32') {}".format
    found = statuses(tmp_path, program("/ 3"), "", program("* (1 / 3)"), program("* 0.333"))
    assert found == ["passed", "failed"]


@pytest.mark.parametrize("base", ["Enum", "IntEnum"])
def test_an_enum_may_have_numbers_or_texts_for_members(tmp_path, base):
    program = "import enum\nLevel = enum.{}('Level', 'LOW HIGH')\ndef f(n): return Level.{}".format
    right = (program(other, "LOW") for other in ("Enum", "IntEnum", "StrEnum"))
    found = statuses(tmp_path, program(base, "LOW"), "", *right, program("IntEnum", "HIGH"))
    assert found == ["passed", "passed", "passed", "failed"]


def test_a_class_may_be_written_as_a_named_tuple(tmp_path):
    reference = "class Vec:\n    def __init__(me, x): me.x = x\ndef f(n): return Vec(n)"
    named = "import collections\nVec = collections.namedtuple('Vec', 'x')\ndef f(n): return Vec({})".format
    assert statuses(tmp_path, reference, "`v.x`", named("n"), named(1)) == ["passed", "failed"]


def test_a_link_back_to_a_parent_is_compared(tmp_path):
    program = """
class Node:
    def __init__(self, parent): self.parent, self.children = parent, []
def f(n):
    root = Node(None)
    root.children.append(Node({}))
    return root
""".format
    statement = "`node.parent` and `node.children`"
    found = statuses(tmp_path, program("root"), statement, program("root") + "#", program(None))
    assert found == ["passed", "failed"]


def test_a_drawn_array_or_table_reaches_the_program_as_a_real_one(tmp_path):
    program = "def dim(image): image //= {}\ndef total(table): return int(table.n.sum()){}".format
    checks = """
        import numpy, pandas
        exercise = Exercise()
        numbers = st.lists(st.integers(0, 255), min_size=1, max_size=3)
        exercise.agrees_with_reference("dim", numbers.map(lambda xs: numpy.array([xs], "uint8")), cases=9)
        exercise.agrees_with_reference("total", numbers.map(lambda xs: pandas.DataFrame({"n": xs})), cases=3)
    """
    make_course(tmp_path, program(2, ""), "", checks)
    right = "def dim(image):\n    assert image.dtype == 'uint8'\n    image >>= 1\ndef total(table): return sum(table['n'])"
    assert check(right, course=tmp_path).status == "passed"
    assert diagnoses(check(program(3, " + 1"), course=tmp_path)) == ["wrong-value"] * 2


@pytest.mark.parametrize(
    ("form", "look"), [("scenario", "pass"), ("property", "assert xs == sorted(xs)")]
)
def test_what_a_procedure_does_to_its_argument_counts_in_a_conversation(tmp_path, form, look):
    checks = f"""
        exercise = Exercise()

        @exercise.{form}(st.lists(st.integers(0, 9), max_size=4), cases=15)
        def sorting(student, xs):
            student.order(xs)
            {look}
    """
    make_course(tmp_path, "def order(xs): xs.sort()", "", checks)
    bodies = ("xs[:] = sorted(xs)", "xs = sorted(xs)", "xs[:2] = sorted(xs[:2])")
    found = [check(f"def order(xs): {body}", course=tmp_path).status for body in bodies]
    assert found == ["passed", "failed", "failed"]
