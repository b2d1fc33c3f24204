"""A right answer fails `scales_like_reference` only if its steps grow clearly faster."""

import textwrap

import pytest
from harness import check, diagnoses, make_course

from grader.course.errors import CourseError

SLOW = ["grows-too-fast"]


def course(root, reference, examples, words="", inputs="", target="f", files=None):
    fence = "pycon" if examples.startswith(">>>") else "console"
    checks = f"""
        exercise = Exercise()
        exercise.agrees_with_reference({target!r}, cases=30)
        exercise.scales_like_reference({target!r}, {inputs})
    """
    return make_course(
        root, reference, f"{words}\n```{fence}\n{examples}\n```", checks, files=files
    )


@pytest.fixture(scope="module")
def unique(tmp_path_factory):
    reference = "def f(items): return list(dict.fromkeys(items))"
    return course(tmp_path_factory.mktemp("unique"), reference, ">>> f([8, 3, 8, 15])\n[8, 3, 15]")


def keeping(statement, test="x not in seen"):
    return textwrap.dedent(f"""\
        import bisect, operator
        def f(items):
            seen, kept, rest, text = set(), [], list(items), ""
            for i, x in enumerate(items):
                if {test}:
                    seen.add(x); kept.append(x)
                    {statement}
            return kept
    """)


@pytest.mark.parametrize(
    "statement",
    [
        "rest.pop(0)",
        "del rest[0]",
        "rest[:0] = [x]",
        "_, *rest = rest",
        "rest = rest + [x]",
        "text = 'ab' + text",
        "text = f'{text}ab'",
        "items[i:]",
        "items.count(x)",
        "x in items",
        "rest == items",
        "rest[-1] = None; rest != items",
        "sorted(kept)",
        "operator.add(kept, [x])",
        "seen | {x}",
        "sum(range(i))",
        "bisect.insort(rest, x)",
        "max([x], key=items.count)",
        "any(map(operator.not_, range(1, i // 4)))",
        "eval('items[:]')",
    ],
)
def test_work_inside_a_built_in_is_seen_on_its_line(unique, statement):
    (cause,) = check(keeping(statement), course=unique).causes
    assert (cause.diagnosis, cause.line) == ("grows-too-fast", 7)


def test_what_is_cheap_in_python_is_cheap_here(unique):
    cheap = (
        "rest.pop(); rest += [x]; text += 'a'; text = text + 'b'; seen |= {x}; items[i : i + 2]; "
        "text.find('a', len(text) - 2); items.index(x, i); bisect.bisect(rest, x); "
        "max(rest, [], key=len); next(iter(items)); len(items) in range(9); any(kept[-1:] + [1]); "
        "kept == rest; x != i"
    )
    assert check(keeping(cheap), course=unique).status == "passed"


@pytest.mark.parametrize(
    "statement",
    ["for _ in range(10): pass", "for _ in range(len(items).bit_length()): pass"],
    ids=["ten times slower", "n log n"],
)
def test_a_constant_and_a_logarithm_are_free(unique, statement):
    assert check(keeping(statement), course=unique).status == "passed"


def test_a_large_constant_neither_fails_nor_hides_growth(unique):
    padded = keeping("pass", "{}").replace("    for i, x", "    sum([0] * 10**6)\n    for i, x")
    sources = (padded.format(test) for test in ("x not in seen", "x not in kept"))
    assert [diagnoses(check(source, course=unique)) for source in sources] == [[], SLOW]


def test_the_message_has_both_counts_and_is_the_same_each_time(unique):
    source = keeping("pass", "x not in kept")
    first, second = (check(source, course=unique, language="nl").causes[0] for _ in range(2))
    assert first.message == second.message and first.line == 5
    head, *rows = first.blocks[-1].lines
    assert head.split() == ["grootte", "snelle", "oplossing", "jouw", "code"] and len(rows) == 4


@pytest.mark.parametrize(
    ("large", "diagnosis"),
    [("return items[:1]", "wrong-value"), ("raise RecursionError", "exception")],
)
def test_giving_up_on_large_inputs_fails(unique, large, diagnosis):
    source = f"def f(items):\n    if len(items) > 1000: {large}\n    return [*dict.fromkeys(items)]"
    assert diagnoses(check(source, course=unique)) == [diagnosis]


def test_a_wrong_answer_is_told_so_and_earns_nothing_for_speed(unique):
    result = check("def f(items): return items", course=unique)
    assert diagnoses(result) == ["wrong-value"] and result.checks[-1].status == "skipped"


@pytest.mark.parametrize(
    ("words", "examples", "reference", "right", "slow"),
    [
        pytest.param(
            "Say whether the sorted list holds x.",
            ">>> f([1, 3, 8, 12], 8)\nTrue\n>>> f([2, 5, 9], 4)\nFalse",
            "import bisect\ndef f(r, x): return bisect.bisect(r, x) > bisect.bisect_left(r, x)",
            "def f(r, x, a=0, b=None):\n    b = len(r) if b is None else b; m = (a + b) // 2\n"
            "    return a < b and (r[m] == x or (f(r, x, m + 1, b) if r[m] < x else f(r, x, a, m)))",
            "def f(r, x): return x in r",
            id="n against log n, on sorted lists only",
        ),
        pytest.param(
            "Say whether n is prime.",
            ">>> f(7)\nTrue\n>>> f(12)\nFalse",
            "def f(n): return n > 1 and all(n % d for d in range(2, int(n**0.5) + 1))",
            "def f(n): return n > 1 and [d for d in range(1, int(n**0.5) + 1) if n % d == 0] == [1]",
            "def f(n): return n > 1 and 0 not in [n % d for d in list(range(2, n))[: int(n**0.5)]]",
            id="n against its root, on primes",
        ),
        pytest.param(
            "Sort the throws of a die, which are from 1 to 6.",
            ">>> f([3, 6, 1, 3])\n[1, 3, 3, 6]",
            "def f(throws): return sorted(throws)",
            "def f(r): return [x for x in range(1, 7) for _ in range(r.count(x))]",
            "def f(r): return [r.pop(r.index(min(r))) for _ in r[:]]",
            id="a stated range is kept",
        ),
        pytest.param(
            "Count the numbers that lie in the span (low, high) and occur only once.",
            ">>> f([3, 9, 3, 4], (2, 8))\n1\n>>> f([5, 1], (1, 7))\n2",
            "import collections\ndef f(r, span):\n"
            "    return sum(n == 1 and span[0] <= x <= span[1] for x, n in collections.Counter(r).items())",
            "def f(r, span):\n    (low, high), r = span, [None, *sorted(r), None]\n"
            "    return sum(a != b != c and low <= b <= high for a, b, c in zip(r, r[1:], r[2:]))",
            "def f(r, span): return sum(r.count(x) == 1 and span[0] <= x <= span[1] for x in r)",
            id="a pair stays a pair",
        ),
        pytest.param(
            "Count how often each word occurs in the sentence.",
            ">>> f('to be or to go')\n{'to': 2, 'be': 1, 'or': 1, 'go': 1}",
            "import collections\ndef f(text): return dict(collections.Counter(text.split()))",
            "def f(t):\n    d = {}\n    for w in t.split(): d[w] = d.get(w, 0) + 1\n    return d",
            "def f(t):\n    words = t.split()\n    return {w: words.count(w) for w in set(words)}",
            id="a text of words that all differ",
        ),
        pytest.param(
            "Say whether any two meetings (start, end) overlap.",
            ">>> f([(1, 3), (8, 12), (2, 5)])\nTrue\n>>> f([(4, 6), (1, 4)])\nFalse",
            "def f(m):\n    m = sorted(m)\n    return any(b[0] < a[1] for a, b in zip(m, m[1:]))",
            "def f(m):\n    m.sort()\n    return any(m[i][1] > m[i + 1][0] for i in range(len(m) - 1))",
            "def f(m): return any(a[0] < b[1] and b[0] < a[1] for i, a in enumerate(m) for b in m[:i])",
            id="records, and the answer that takes longest",
        ),
    ],
)  # fmt: skip
def test_large_inputs_are_like_the_small_ones(tmp_path, words, examples, reference, right, slow):
    course(tmp_path, reference, examples, words)
    assert [diagnoses(check(own, course=tmp_path)) for own in (right, slow)] == [[], SLOW]


def test_exponential_fails_and_deep_recursion_passes(tmp_path):
    reference = (
        "def f(n):\n    a, b = 0, 1\n    for _ in range(n): a, b = b, (a + b) % 99\n    return a"
    )
    checks = "exercise = Exercise()\nexercise.examples('f')\nexercise.scales_like_reference('f')"
    make_course(tmp_path, reference, "```pycon\n>>> f(10)\n55\n```", checks)
    recursive = "def f(n): return n if n < 2 else (f(n - 1) + f(n - 2)) % 99"
    assert diagnoses(check(recursive, course=tmp_path)) == SLOW
    assert (
        check(f"import functools\n@functools.cache\n{recursive}", course=tmp_path).status
        == "passed"
    )


def test_a_main_program_gets_as_many_lines_as_it_is_told(tmp_path):
    program = "n = int(input())\nrows = [int(input()) for _ in range(n)]\nprint({})".format
    course(tmp_path, program("len(set(rows))"), "3\n4\n19\n4\n2", target="main")
    slow = program("sum(x not in rows[:i] for i, x in enumerate(rows))")
    assert diagnoses(check(slow, course=tmp_path)) == SLOW


def test_an_authors_function_gives_the_inputs_and_a_given_module_is_counted(tmp_path):
    files = {"oefeningen/01_task/tools.py": "def top(r):\n    return [x for x in sorted(r)][-1]"}
    reference = (
        "from tools import top\ndef f(r, k):\n    best = top(r)\n    return [best + k for x in r]"
    )
    course(
        tmp_path,
        reference,
        ">>> f([1, 5], 2)\n[7, 7]",
        inputs="lambda n: (range(n), 3)",
        files=files,
    )
    slow = "from tools import top\ndef f(r, k): return [top(r) + k for x in r]"
    assert diagnoses(check(slow, course=tmp_path)) == SLOW


def test_a_class_is_tried_in_a_scenario(tmp_path):
    program = """
        import collections
        class Queue:
            def __init__(self): self._items = {}
            def put(self, item): self._items.insert(0, item)
    """.format
    checks = """
        exercise = Exercise()
        exercise.examples("Queue", ">>> Queue().put(1)")
        def fill(student, n):
            queue = student.Queue()
            for item in range(n // 4): queue.put(item)
        exercise.scales_like_reference("Queue", fill)
    """
    make_course(tmp_path, program("collections.deque()"), "", checks)
    assert diagnoses(check(program("[]"), course=tmp_path)) == SLOW


@pytest.mark.parametrize(
    ("reference", "inputs", "problem"),
    [
        ("def f(r): return r[0]", "lambda n: range(10**n)", "size 16 for f is over 64 kB"),
        ("def f(r): return r[0]", "[1, 2]", "give a function of the size"),
        ("def f(r): return r[0]", "lambda n: []", "IndexError"),
        ("def f(r):\n    for x in r:\n        if x != 77: return x", "", "done at once"),
    ],
)
def test_inputs_that_cannot_be_used_are_refused(tmp_path, reference, inputs, problem):
    course(tmp_path, reference, ">>> f([4, 9])\n4", inputs=inputs)
    with pytest.raises(CourseError, match=problem):
        check("", course=tmp_path)
