"""No grade hangs on what a right program may do in another way, on another day or Python."""

import pytest
from harness import check, make_course

from grader.course import locate
from grader.course.errors import CourseError
from grader.course.work.submission import Submission
from grader.execution.workers import Workers
from grader.judge.engine import judge
from grader.recorder.private import with_hidden_checks
from grader.recorder.suite import build


def built(root, reference, statement="", checks="", **more):
    make_course(
        root, reference, statement, "exercise = Exercise(tolerance=1e-6)\n" + checks, **more
    )
    with Workers() as workers:
        return build(locate.find_exercise(locate.find_course(root), "1"), workers)


def statuses(course, *sources):
    return [check(source, course=course).status for source in sources]


def drawn(strategy, cases=10):
    return f"exercise.agrees_with_reference('f', {strategy}, cases={cases})"


def test_a_rounding_tie_is_left_out(tmp_path):
    program = "price, tip = float(input()), int(input())\nprint(f'{{{}:.2f}}')".format
    prices = "(st.just(1958) | st.integers(1, 20000)).map(lambda c: f'{c / 100:.2f}')"
    tips = "st.sampled_from(['10', '15', '25'])"
    checks = f"exercise.agrees_with_reference('main', {prices}, {tips}, cases=40)"
    recorded = built(tmp_path, program("price + price * tip / 100"), checks=checks)
    assert "float noise" in str(recorded.notes[0])
    right, wrong = program("price * (100 + tip) / 100"), program("int(price * (100 + tip)) / 100")
    assert statuses(tmp_path, right, wrong) == ["passed", "failed"]


def test_a_comparison_at_a_threshold_is_left_out(tmp_path):
    built(tmp_path, "def f(n): return n * 0.1 > 0.3", checks=drawn("st.integers(0, 9)"))
    right, wrong = "def f(n): return n / 10 > 0.3", "def f(n): return n > 4"
    assert statuses(tmp_path, right, wrong) == ["passed", "failed"]


@pytest.mark.parametrize(
    "share", ["n / 10 {} 0.5", "100 * n / 10 {} 50", "sum([n, 10]) / 2 {} 7.5"]
)
def test_a_threshold_with_no_rounding_before_it_is_kept(tmp_path, share):
    program = f"def f(n): return {share}".format
    built(tmp_path, program(">="), checks=drawn("st.integers(0, 9)"))
    assert statuses(tmp_path, "def f(n): return n >= 5", program(">")) == ["passed", "failed"]


def test_an_exact_rounding_tie_is_still_left_out(tmp_path):
    built(tmp_path, "def f(n): return round(n / 2)", checks=drawn("st.integers(0, 9)"))
    assert statuses(tmp_path, "def f(n): return int(n / 2 + 0.5)") == ["passed"]


def test_an_example_takes_either_side_of_a_rounding_tie(tmp_path):
    program = "def f(price, tip): return f'{{{}:.2f}}'".format
    answer = f"{19.58 + 19.58 * 25 / 100:.2f}"
    statement = f"```pycon\n>>> f(19.58, 25)\n{answer!r}\n```"
    built(tmp_path, program("price + price * tip / 100"), statement, "exercise.examples('f')")
    sources = map(program, ("24.47", "24.48", "24.49"))
    assert statuses(tmp_path, *sources) == ["passed", "passed", "failed"]


def test_an_example_at_a_threshold_says_on_which_side_it_lies(tmp_path):
    program = "def f(n): return n / 10 {} 0.6".format
    built(tmp_path, program(">="), "```pycon\n>>> f(6)\nTrue\n```", "exercise.examples('f')")
    assert statuses(tmp_path, program(">")) == ["failed"]


def test_a_case_in_always_that_hangs_on_noise_is_refused(tmp_path):
    checks = "exercise.agrees_with_reference('f', always=[(1,), (3,)])"
    with pytest.raises(CourseError, match=r"float noise.* on f\(3\); .*choose other input"):
        built(tmp_path, "def f(n): return n * 0.1 > 0.3", checks=checks)


def test_a_decimals_places_count_where_the_reference_keeps_them_fixed(tmp_path):
    program = "from decimal import Decimal\ndef f(n): return {}".format
    fixed, free = program("(Decimal(n) / 4).quantize(Decimal('0.01'))"), program("Decimal(n) / 4")
    built(tmp_path / "fixed", fixed, checks=drawn("st.integers(0, 9)"))
    built(tmp_path / "free", free, checks=drawn("st.integers(0, 9)"))
    assert statuses(tmp_path / "fixed", free) + statuses(tmp_path / "free", fixed) == [
        "failed",
        "passed",
    ]


def test_the_author_says_whether_a_changed_argument_counts(tmp_path):
    reference, copying = "def f(xs): return xs.pop()", "def f(xs): return xs[-1]"
    checks = "exercise.agrees_with_reference('f', always=[([1, 2],)], keeps_arguments={})".format
    with pytest.raises(CourseError, match="keeps_arguments=False if"):
        built(tmp_path, reference, checks=checks(None))
    for keeps, status in ((True, "failed"), (False, "passed")):
        built(tmp_path, reference, checks=checks(keeps))
        assert statuses(tmp_path, copying) == [status]


def test_a_sum_may_be_added_as_a_later_python_does(tmp_path):
    """From 3.12 on, `sum` makes up for its rounding errors."""
    program = "import functools, math, operator\ndef f(xs): return f'{{{}:.2f}}'".format
    amounts = "st.lists(st.integers(1, 999).map(lambda n: n * 5 / 1000), min_size=3, max_size=9)"
    built(tmp_path, program("sum(xs)"), checks=drawn(amounts, 50))
    sums = program("math.fsum(xs)"), program("functools.reduce(operator.add, xs)")
    assert statuses(tmp_path, *sums, program("sum(xs[1:])")) == ["passed", "passed", "failed"]


def test_a_recording_has_the_same_sums_and_exceptions_on_every_python(tmp_path):
    checks = (
        "exercise.agrees_with_reference('f', always=[([0.1] * 10,), ([],)], raises=ArithmeticError)"
    )
    (recorded,) = built(tmp_path, "def f(xs): return sum(xs) / len(xs)", checks=checks).suite.checks
    (empty,), (tenths,) = (case.shown for case in recorded.cases)
    assert (empty.raised.message, tenths.value) == ("", 0.9999999999999999 / 10)


def test_a_float_that_is_printed_in_full_has_the_tolerance(tmp_path):
    program = "price, count = float(input()), int(input())\nprint('Total:', {})".format
    inputs = "st.integers(1, 999).map(lambda c: str(c / 100)), st.integers(1, 9).map(str)"
    checks = f"exercise.agrees_with_reference('main', {inputs}, cases=40)"
    built(tmp_path, program("price * count * 1.25"), checks=checks)
    right, wrong = program("1.25 * price * count"), program("round(1.25 * price * count, 2)")
    assert statuses(tmp_path, right, wrong) == ["passed", "failed"]


def test_zero_may_be_printed_with_a_minus(tmp_path):
    built(tmp_path, "print('Left: 0.00')", "```console\nLeft: 0.00\n```")
    program = "print(f'Left: {{{}:.2f}}')".format
    assert statuses(tmp_path, program("-1e-17"), program("-0.01")) == ["passed", "failed"]


def test_the_words_of_a_built_in_exception_are_left_open(tmp_path):
    program = "def f(n):\n    try: return str(6 // n)\n    except ZeroDivisionError as error: return {}".format
    built(tmp_path, program("f'Oops: {error}.'"), checks=drawn("st.integers(0, 3)"))
    right, wrong = program("'Oops: division by zero.'"), program("'Oops: 6.'")
    assert statuses(tmp_path, right, wrong) == ["passed", "failed"]


@pytest.mark.parametrize("body", ["return list({})", "print(*{}, sep='\\n')"])
def test_items_and_lines_in_a_sets_order_may_come_in_any(tmp_path, body):
    program = f"def f(xs): {body}".format
    built(tmp_path, program("set(xs)"), checks=drawn("st.lists(st.integers(0, 20), min_size=3)"))
    assert statuses(tmp_path, program("dict.fromkeys(xs)"), program("xs")) == ["passed", "failed"]


@pytest.mark.parametrize(
    ("program", "example"),
    [
        ("def f(): return list({})", "```pycon\n>>> f()\n[3, 1, 2]\n```"),
        ("print('All:', *{}, sep='\\n')", "```console\nAll:\n3\n1\n2\n```"),
    ],
)
def test_an_example_may_show_another_order_than_the_set_has(tmp_path, program, example):
    built(tmp_path, program.format("{1, 2, 3}"), example)
    sources = map(program.format, ("[3, 1, 2]", "[2, 1, 3]", "[1, 2]"))
    assert statuses(tmp_path, *sources) == ["passed", "passed", "failed"]


def test_where_a_sets_order_only_breaks_ties_the_rest_must_be_in_order(tmp_path):
    program = "def f(xs): return sorted({}, key=lambda x: {})".format
    built(tmp_path, program("set(xs)", "x % 3"), checks=drawn("st.lists(st.integers(0, 5))", 40))
    sources = program("dict.fromkeys(xs)", "(x % 3, -x)"), program("set(xs)", "0")
    assert statuses(tmp_path, *sources) == ["passed", "failed"]


def test_a_tie_that_a_sets_order_breaks_is_left_out(tmp_path):
    program = "def f(xs): return max({}, key=xs.count)".format
    built(tmp_path, program("set(xs)"), checks=drawn("st.lists(st.integers(0, 3), min_size=1)", 30))
    assert statuses(tmp_path, program("xs[::-1]"), program("xs[:1]")) == ["passed", "failed"]


def test_a_set_that_is_sorted_must_be_sorted(tmp_path):
    program = "def f(xs): return sorted(set(xs), reverse={})".format
    built(tmp_path, program(False), checks=drawn("st.lists(st.integers(0, 99))"))
    assert statuses(tmp_path, program(True)) == ["failed"]


@pytest.mark.parametrize(
    ("reference", "problem"),
    [
        ("from datetime import date\ndef f(n): return date.today().toordinal() + n", "today=2026-09-01"),
        ("import time\ndef f(n): return time.localtime().tm_year - n", "today=2026-09-01"),
        ("def f(n): return next(iter({n, 8, 9}))", "hangs on a set's order"),
        ("class Die:\n def __repr__(self): return '1'\ndef f(n): return Die()", "show that in an example"),
        ("def f(n): return (i for i in range(1500))", "with list"),
        ("class Die: pass\ndef f(n): return [Die()]", "make its class a dataclass"),
        ("def f(n): return {'a': object()}", "cannot be compared in full"),
        ("def f(n): open('out.txt', 'w').write('x' * 2**21)", "use smaller inputs"),
    ],
)  # fmt: skip
def test_what_cannot_be_graded_is_refused_with_what_to_write(tmp_path, reference, problem):
    with pytest.raises(CourseError, match=problem):
        built(tmp_path, reference, checks=drawn("st.integers(0, 3)", 2))


def test_what_checks_py_leaves_free_is_free_in_a_hidden_check(tmp_path):
    program = "def f(n):\n    print({!r})\n    return n + {}".format
    hidden = "from grader import Exercise\nexercise = Exercise()\n"
    hidden += "exercise.agrees_with_reference('f', always=[(2,)])"
    checks = "exercise = Exercise(free='case', tolerance=0.01)\nexercise.examples('f')"
    files = {"solutions/01_task/hidden.py": hidden}
    make_course(
        tmp_path, program("Hi", 0.5), "```pycon\n>>> f(1)\nHi\n1.5\n```", checks, files=files
    )
    exercise = locate.find_exercise(locate.find_course(tmp_path), "1")
    with Workers() as workers:
        suite = with_hidden_checks(build(exercise, workers).suite, exercise, workers)
        verdict = judge(suite, Submission.of("task.py", program("hi", 0.501)), workers)
    assert verdict.passes == 2


def test_a_reference_that_runs_many_lines_leaves_students_more_time(tmp_path):
    reference = "def f():\n    for _ in range(150_000):\n        pass\n    return 1"
    recorded = built(tmp_path, reference, "```pycon\n>>> f()\n1\n```", seconds=0.1)
    assert recorded.suite.limits.seconds == 0.4


def test_a_reference_that_is_slow_in_few_lines_needs_a_higher_limit(tmp_path):
    reference = "import time\ndef f():\n    end = time.process_time() + 0.12\n    while time.process_time() < end: sum(range(99999))\n    return 1"
    with pytest.raises(CourseError, match="write seconds = 1 under"):
        built(
            tmp_path, reference, "```pycon\n>>> f()\n1\n```", "exercise.examples('f')", seconds=0.2
        )


def test_empty_lines_added_to_a_data_file_make_the_recording_stale(tmp_path):
    reference = "def f(n): return len(open('names.txt').readlines()) + n"
    checks = "exercise = Exercise(files=['names.txt'])\n" + drawn("st.integers(0, 3)")
    make_course(tmp_path, reference, "", checks, files={"oefeningen/01_task/names.txt": "Ada\n"})
    assert statuses(tmp_path, reference) == ["passed"]
    (tmp_path / "oefeningen/01_task/names.txt").write_text("Ada\n\n\n")
    assert statuses(tmp_path, reference, "def f(n): return 1 + n") == ["passed", "failed"]
