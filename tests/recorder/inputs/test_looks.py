"""Drawn cases compare as much of an answer as the examples together show to count."""

import pytest
from harness import check
from inferring import hurried_course, recorded, run

REFERENCE = """
def f(n):
    return [k for k in range(n, 1, -1) if n % k == 0]
def third(n):
    return n / 3
"""
RISING = REFERENCE.replace("range(n, 1, -1)", "range(2, n + 1)")
PART, ORDER = "only a part", "another leaves it open"
ANSWERS = {"f(1)": "[]", "f(7)": "[7]", "f(6)": "[6, 3, 2]"}
SORTED, LENGTH, FIRST = "sorted(f(4)) -> [2, 4]", "len(f(30)) -> 7", "f(30)[0] -> 30"


def doctest(*examples):
    """Each is a line, with what it shows after an arrow."""
    lines = (f"{one} -> {ANSWERS[one]}" if one in ANSWERS else one for one in examples)
    return "\n".join(">>> " + one.replace(" -> ", "\n") for one in lines)


def course(root, *examples, reference=REFERENCE, cases=40):
    target = "third" if "third" in examples[0] else "f"
    checks = f"exercise.agrees_with_reference({target!r}, cases={cases})"
    return hurried_course(root, reference, doctest(*examples), checks)


@pytest.mark.parametrize(
    ("examples", "compared"),
    [
        (["f(6)", LENGTH, FIRST, "5 in f(30) -> True", "f(30)[:2] -> [30, 15]"], []),
        (["f(6)", "list(f(4)) -> [4, 2]", "all(k > 1 for k in f(9)) -> True"], []),
        (["[4, 2] == f(4) -> True", "print('n:', len(f(30))) -> n: 7"], []),
        (["a, b = f(4)", "a, b -> (4, 2)"], []),
        (["r = f(4)", "for k in r: print(k) -> 4\n2", LENGTH], []),
        (["f(1)", "list(f(7)) -> [7]", SORTED, LENGTH], ["sorted(f(...))"]),
        (["r: list = f(4)", "sorted(r) -> [2, 4]"], ["sorted(f(...))"]),
        (["r = f(4)", "r.sort()", "r -> [2, 4]"], ["sorted(f(...))"]),
        (["f(1)", "{k for k in f(4)} -> {2, 4}"], ["{k for k in f(...)}"]),
        (["third(3) -> 1.0", "round(third(1), 2) -> 0.33"], ["round(third(...), 2)"]),
        (["print(f'{third(1):.1f} kg') -> 0.3 kg"], ["format(third(...), '.1f')"]),
        (["third(2) -> 0.6666666666666666", "round(third(1), 2) -> 0.33"], []),
    ],
)
def test_what_is_compared(tmp_path, examples, compared):
    (account,) = recorded(course(tmp_path, *examples, cases=5)).accounts

    assert (account.obstacle, account.compared) == (None, compared)


@pytest.mark.parametrize(
    ("examples", "expected"),
    [
        (["f(1)", "f(7)", LENGTH, FIRST], PART),
        (["f(1)", "5 in f(30) -> True"], PART),
        (["f(6)", SORTED], ORDER),
        ([FIRST, SORTED], ORDER),
        (["abs(third(1) - 0.33) < 0.01 -> True"], "by heart"),
        (["third(3) in (1, -1) -> True"], "by heart"),
        (["print('got', f(6))  # doctest: +ELLIPSIS -> got ..."], "by heart"),
    ],
)
def test_examples_that_leave_open_what_counts_stop_the_build(tmp_path, examples, expected):
    status, said = run(hurried_course(tmp_path, REFERENCE, doctest(*examples)), "build")

    assert (status, expected in said) == (2, True)


def test_one_line_accepts_that_only_the_examples_count(tmp_path):
    examples = doctest("abs(third(1) - 0.33) < 0.01 -> True")
    hurried_course(tmp_path, REFERENCE, examples, "exercise.examples('third')")

    assert check(REFERENCE, course=tmp_path).max_score == 1


@pytest.mark.parametrize(
    "look", ["abs(third(1) - 0.3333333) < 1e-6", "math.isclose(third(1), 1 / 3, abs_tol=1e-6)"]
)
def test_a_margin_for_float_noise_holds_of_each_drawn_case(tmp_path, look):
    hurried_course(tmp_path, REFERENCE, doctest("import math", f"{look} -> True"))
    bodies = ("round(n / 3, 7)", "1 / 3")

    assert [check(f"def third(n): return {body}", course=tmp_path).score for body in bodies] == [
        2,
        1,
    ]


def test_a_wrong_array_fails_though_the_longest_example_shows_only_its_sum(tmp_path):
    reference = "import numpy\ndef f(n):\n    return numpy.arange(n)\n"
    course(tmp_path, "f(3) -> array([0, 1, 2])", "int(f(40).sum()) -> 780", reference=reference)
    wrong = reference.replace("(n)\n", "(n)[:: 1 if n < 4 else -1]\n")

    assert [check(text, course=tmp_path).score for text in (reference, wrong)] == [2, 1]


def test_an_order_that_is_left_open_is_not_graded_and_the_items_are(tmp_path):
    course(tmp_path, "f(1)", "f(7)", SORTED)
    wrong = RISING.replace("== 0]", "== 0][:3]")

    assert [check(text, course=tmp_path).score for text in (RISING, wrong)] == [2, 1]


def test_an_answer_that_an_example_only_measures_is_not_recorded_in_full(tmp_path):
    reference = "def f(n):\n    return 'ab' * n\n"
    course(tmp_path, "f(2) -> 'abab'", "len(f(90000)) -> 180000", reference=reference)

    drawn = recorded(tmp_path).suite.checks[-1].cases

    assert 100 < max(len(case.answers) for case in drawn) < 21_000


def test_keeps_arguments_is_not_ignored_in_silence(tmp_path):
    checks = "exercise.agrees_with_reference('f', keeps_arguments=True)"

    status, said = run(hurried_course(tmp_path, REFERENCE, doctest(SORTED), checks), "build")

    assert (status, "keeps_arguments needs plain calls of f" in said) == (2, True)


@pytest.mark.parametrize(
    "sorting", ["sorted(b.items()) -> [2, 5]", "for one in sorted(b.items()): print(one) -> 2\n5"]
)
def test_a_method_whose_answer_one_example_sorts_is_sorted_in_each_case(tmp_path, sorting):
    reference = """
        class Bag:
            def __init__(self):
                self._items = []
            def add(self, item):
                self._items.append(item)
            def items(self):
                return self._items[:]
        """
    lines = ("b = Bag()", "b.items() -> []", "b.add(5)", "b.add(2)", sorting)
    hurried_course(tmp_path, reference, doctest(*lines))

    assert check(reference.replace("[:]", "[::-1]"), course=tmp_path).score == 2
    assert check(reference.replace("[:]", "[:2]"), course=tmp_path).score == 1
