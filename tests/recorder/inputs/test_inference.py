"""What is drawn for functions, programs and classes, with a real reference to answer."""

import re

import pytest
from harness import check
from inferring import arguments_in, drawn_cases, hurried_course, recorded

from grader.course.errors import CourseError
from grader.script.steps import source_of


def typed(root, reference, *transcripts):
    statement = "\n".join(f"```console\n{one}\n```" for one in transcripts)
    suite = recorded(hurried_course(root, reference, statement)).suite
    return [case.steps[-1].typed.splitlines() for case in drawn_cases(suite)]


@pytest.mark.parametrize(
    "refusal",
    ["1 / 0", "while True: pass", "return None", "return 'too much'", "exit()", "return f(n)"],
)
def test_an_input_that_the_reference_has_no_usual_answer_to_is_left_out(tmp_path, refusal):
    reference = f"def f(n):\n    if n % 5 == 0:\n        {refusal}\n    return n\n"

    found = arguments_in(recorded(hurried_course(tmp_path, reference, ">>> f(3)\n3")).suite)

    assert sorted(found)[:8] == [(n,) for n in range(1, 10) if n % 5]
    assert all(n % 5 for (n,) in found)


def test_a_refusal_that_an_example_shows_is_tried_on_other_inputs(tmp_path):
    reference = "def f(a, b):\n    if a <= 0 or b <= 0:\n        raise ValueError\n    return a\n"
    hurried_course(tmp_path, reference, ">>> f(3, 2)\n3\n>>> f(4, 0)\nValueError")

    assert check(reference.replace("a <= 0 or ", ""), course=tmp_path).status == "failed"
    assert check(reference.replace("a <= 0", "a < 0"), course=tmp_path).status == "failed"


def test_ties_are_left_out_until_an_example_has_one(tmp_path):
    first = "def f(text):\n    return max(text.split(), key=len)\n"
    last = first.replace("split()", "split()[::-1]")
    examples = ">>> f('a quick test')\n'quick'\n>>> f('so long')\n'long'"

    hurried_course(tmp_path, first, examples)
    assert check(last, course=tmp_path).status == "passed"

    hurried_course(tmp_path, first, examples + "\n>>> f('to be')\n'to'")
    assert check(first.replace("split()", "split()[:2]"), course=tmp_path).score < 2
    assert any(
        len(set(map(len, a.split()))) == 1 < len(set(a.split()))
        for (a,) in arguments_in(recorded(tmp_path).suite)
    )


def test_an_answer_does_not_grow_past_what_a_slow_program_can_count(tmp_path):
    reference, checks = "def f(n):\n    return 2**n\n", "exercise.assume('f', drop='n.at-most')"

    found = arguments_in(recorded(hurried_course(tmp_path, reference, ">>> f(3)\n8", checks)).suite)

    assert max(found) == (16,)


def test_a_function_that_works_in_place_is_held_to_its_argument(tmp_path):
    examples = ">>> a = [3, 1, 8]\n>>> f(a)\n>>> a\n[1, 3, 8]"
    hurried_course(tmp_path, "def f(xs):\n    xs.sort()\n", examples)

    assert check("def f(xs):\n    xs[:3] = sorted(xs[:3])\n", course=tmp_path).score == 1


def test_also_where_it_takes_more_than_plain_values(tmp_path):
    reference = "def f(xs, *, down):\n    xs.sort(reverse=down)\n"
    hurried_course(tmp_path, reference, ">>> a = [3, 1, 8]\n>>> f(a, down=True)\n>>> a\n[8, 3, 1]")

    assert check(reference, course=tmp_path).score == 2
    assert check(reference.replace("=down", "=True"), course=tmp_path).score == 1


def test_defaults_keywords_and_functions_are_passed_as_in_the_examples(tmp_path):
    reference = "def f(g, n, times=1, *, up=0):\n    return g(n) * times + up\n"
    examples = ">>> f(abs, 3)\n3\n>>> f(lambda x: +x, 2, up=4)\n6"

    suite = recorded(hurried_course(tmp_path, reference, examples)).suite
    calls = {
        source_of(case.steps[-1]).translate(dict.fromkeys(range(48, 58)))
        for case in drawn_cases(suite)
    }

    assert calls == {f"f({g}, {up})" for g in ("abs", "lambda x: +x") for up in ("", ", up=")}


def test_a_random_function_gets_seeds(tmp_path):
    reference = "import random\ndef f():\n    return random.randint(1, 6)\n"
    hurried_course(tmp_path, reference, ">>> random.seed(1)\n>>> f()\n2")

    assert check(reference.replace("1, 6", "1, 5"), course=tmp_path).score == 1


def test_a_count_is_followed_by_as_many_lines(tmp_path):
    reference = "print(sum([int(input()) for _ in range(int(input('N: ')))]))\n"

    found = typed(tmp_path, reference, "N: 3\n7\n7\n4\n18")

    assert {len(lines) - int(lines[0]) for lines in found} == {1}
    assert len({lines[0] for lines in found}) > 5


def test_a_sentinel_stays_the_one_in_the_examples(tmp_path):
    reference = "total = 0\nwhile (n := int(input())) >= 0:\n    total += n\nprint(total)\n"

    found = typed(tmp_path, reference, "4\n0\n4\n-1\n8")

    assert {lines[-1] for lines in found} == {"-1"}
    assert len(set(map(len, found))) > 5


def test_each_branch_of_a_program_gets_its_own_lines(tmp_path):
    reference = """
        if input("Shape: ") == "square":
            print(int(input("Side: ")) ** 2)
        else:
            print(float(input("Radius: ")) * 6)
        """

    found = typed(tmp_path, reference, "Shape: square\nSide: 3\n9", "Shape: o\nRadius: 0.5\n3.0")

    assert {(lines[0] == "square", "." in lines[1]) for lines in found} == {
        (True, False),
        (False, True),
    }


def test_a_class_gets_other_sequences_of_the_calls_in_its_examples(tmp_path):
    reference = """
        class Pile:
            def __init__(self):
                self.items = []
            def push(self, item):
                self.items.append(item)
            def pop(self):
                return self.items.pop() if self.items else None
            def secret(self):
                return 1
        """
    examples = ">>> p = Pile()\n>>> p.push(4)\n>>> p.pop()\n4"
    hurried_course(tmp_path, reference, examples)
    right = "class Pile(list):\n    push = list.append\n"

    assert check(right, course=tmp_path).score == 2
    assert check(reference.replace("pop() if", "pop(0) if"), course=tmp_path).score == 1


@pytest.mark.parametrize(
    ("reference", "examples", "reason"),
    [
        ("def f(z):\n    return z.real", ">>> f(3 + 4j)\n3.0", "no other input"),
        ("import os\ndef f(n):\n    return 0 if n == 3 else os.urandom(9)[0]", ">>> f(3)\n0", "in two ways"),
    ],
)  # fmt: skip
def test_where_nothing_is_surely_fair_the_build_stops(tmp_path, reference, examples, reason):
    with pytest.raises(CourseError, match=f"by heart .* {reason}.*exercise.examples"):
        recorded(hurried_course(tmp_path, reference + "\n", examples))


def test_examples_that_show_every_input_are_enough(tmp_path):
    course = hurried_course(
        tmp_path, "def f(on):\n    return 1 + on\n", ">>> f(True)\n2\n>>> f(False)\n1"
    )

    suite, _, _, (account,) = recorded(course)

    assert (suite.max_score, "each input" in str(account.headline)) == (1, True)


def test_a_count_agrees_with_the_words_on_the_next_line(tmp_path):
    reference = "input()\nprint(sum(map(int, input().split())))\n"

    found = typed(tmp_path, reference, "3\n4 9 2\n15")

    assert all(int(count) == len(line.split()) for count, line in found)
    assert len({count for count, _ in found}) > 5


def test_a_date_is_one_value_near_those_of_the_examples(tmp_path):
    reference = "def f(first, last):\n    return (last - first).days\n"
    examples = ">>> from datetime import date\n>>> f(date(2011, 5, 17), date(2012, 5, 18))\n367"

    found = recorded(hurried_course(tmp_path, reference, examples))

    calls = " ".join(source_of(case.steps[-1]) for case in drawn_cases(found.suite))
    years = set(map(int, re.findall(r"date\((\d+)", calls)))
    assert 1990 < min(years) < max(years) < 2030
    assert "month" not in found.accounts[0].worded("en")


@pytest.mark.parametrize(
    ("statement", "reference", "slip"),
    [
        ("A pupil passes with half of the points or more.\n```pycon\n>>> f(7, 10)\nTrue\n>>> f(3, 10)\nFalse\n```", "def f(score, most):\n    return score / most >= 0.5\n", (">=", ">")),
        ("A good password has at least one capital.\n```pycon\n>>> f('Secret')\nTrue\n>>> f('secret')\nFalse\n```", "def f(word):\n    return any(c.isupper() for c in word)\n", ("in word", "in word[:1]")),
    ],
)  # fmt: skip
def test_a_slip_that_the_examples_miss_is_caught(tmp_path, statement, reference, slip):
    hurried_course(tmp_path, reference, statement)

    assert check(reference.replace(*slip), course=tmp_path).score == 1


def test_an_input_is_left_out_where_more_is_left_than_in_any_example(tmp_path):
    reference = """
        def f(text):
            stack = []
            for word in text.split():
                stack.append(stack.pop() + stack.pop() if word == "+" else int(word))
            return stack[0]
        """
    hurried_course(tmp_path, reference, ">>> f('1 2 +')\n3\n>>> f('4 5 6 + +')\n15")

    assert check(reference.replace("stack[0]", "stack[-1]"), course=tmp_path).score == 2


MARKS = "name;subject;mark\nAn;maths;15\nBo;maths;8\nAn;art;9\nBo;art;14\n"
MEAN = """
def f(path, subject):
    rows = [line.strip().split(";") for line in open(path)][1:]
    marks = [int(mark) for name, own, mark in rows if own == subject]
    return sum(marks) / len(marks)
"""


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("open(path)", "open('marks.csv')", "failed"),
        ("[int(mark) for name, own, mark in rows if own == subject]",
         "{name: int(mark) for name, own, mark in rows if own == subject}.values()", "passed"),
        ("sum(marks) / len(marks)", "__import__('statistics').mean(marks)", "passed"),
    ],
)  # fmt: skip
def test_a_data_file_keeps_its_key_and_takes_another_name(tmp_path, old, new, status):
    examples = ">>> f('marks.csv', 'maths')\n11.5\n>>> f('marks.csv', 'art')\n11.5"
    hurried_course(tmp_path, MEAN, examples, files={"oefeningen/01_task/marks.csv": MARKS})

    assert check(MEAN.replace(old, new), course=tmp_path).status == status


def test_a_yes_to_an_empty_list_keeps_a_count_within_its_length(tmp_path):
    reference = "def f(items, k):\n    return sorted(items)[:k]\n"
    examples = ">>> f([5, 2, 9], 2)\n[2, 5]\n>>> f([4, 1], 2)\n[1, 4]\n>>> f([7, 3], 0)\n[]"
    hurried_course(tmp_path, reference, examples, "exercise.assume('f', drop='items.not-empty')")

    found = arguments_in(recorded(tmp_path).suite)

    assert ([], 0) in found
    assert all(k <= len(items) for items, k in found)
