"""Examples in a stub's docstrings, and doctest's directives."""

import pytest
from harness import check, make_course, write_files

from grader.course.errors import CourseError

VERSION_2 = {"oefeningen/course.toml": 'version = 2\nlanguage = "en"\n'}
STUB = '''
def upto(n):
    """The numbers below n.

    >>> upto(30)  # doctest: +ELLIPSIS
    [0, 1, ..., 29]

    Prose may follow.

    >>> upto(-1)  # doctest: +IGNORE_EXCEPTION_DETAIL
    Traceback (most recent call last):
    ValueError: any words
    >>> upto(10**99)  # doctest: +SKIP
    too long to wait for
    """

class Table:
    def show(self):
        """
        >>> Table()  # doctest: +ELLIPSIS
        <__main__.Table object at 0x...>
        >>> Table().show()  # doctest: +NORMALIZE_WHITESPACE, +ELLIPSIS
        a b ... end
        """
'''
REFERENCE = """
def upto(n):
    if n < 0:
        raise ValueError("negative")
    return list(range(n))

class Table:
    def show(self):
        print("a\\tb\\n1\\t2\\nend")
"""


def examples(result):
    return {
        outcome.target: outcome.status for outcome in result.checks if outcome.kind == "example"
    }


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = VERSION_2 | {"oefeningen/01_task/task.py": STUB}
    return make_course(tmp_path_factory.mktemp("documented"), REFERENCE, files=files)


def test_what_a_directive_leaves_open_is_free(course):
    source = REFERENCE.replace("negative", "below 0").replace(r"a\tb\n1\t2", "a  b 3")

    result = check(source, course=course)

    assert (result.status, examples(result).keys()) == ("passed", {"upto", "Table"})


@pytest.mark.parametrize(
    ("old", "new", "target", "words"),
    [
        ("range(n)", "range(n + 1)", "upto", "[0, 1, ..., 30]"),
        ("list(range", "tuple(range", "upto", "tuple in place of list"),
        ("ValueError", "KeyError", "upto", "KeyError"),
        ("end", "stop", "Table", "a b ... end"),
    ],
)
def test_the_rest_counts(course, old, new, target, words):
    result = check(REFERENCE.replace(old, new), course=course)

    (failure,) = (
        outcome
        for outcome in result.checks
        if outcome.kind == "example" and outcome.status == "failed"
    )
    assert (failure.target, words in failure.message) == (target, True)


def test_the_authors_edit_counts_and_a_students_does_not(tmp_path):
    stub = 'def upto(n):\n    """\n    >>> upto(1)\n    [0]\n    """\n'
    course = make_course(
        tmp_path, REFERENCE, files=VERSION_2 | {"oefeningen/01_task/task.py": stub}
    )
    assert examples(check(REFERENCE, course=course)) == {"upto": "passed"}

    write_files(
        course,
        {
            "oefeningen/01_task/task.py": "def upto(n):\n    return 1\n",
            "oefeningen/01_task/README.md": "# New",
        },
    )
    assert examples(check(REFERENCE, course=course)) == {"upto": "passed"}

    write_files(course, {"oefeningen/01_task/task.py": stub.replace("[0]", "[1]")})
    with pytest.raises(CourseError, match=r"task.py:3: the example shows \[1\]"):
        check(REFERENCE, course=course)
