"""An author's mistake is one line, with the file and line to mend."""

import pytest
from harness import check, examples_only, make_course, results_of, run_grader

from grader.course.errors import CourseError

REFERENCE = "def f(x):\n    return x + 1\n"
STATEMENT = "```pycon\n>>> f(1)\n2\n```\n"


def mistake(root, reference=REFERENCE, statement=STATEMENT, checks=None, files=None):
    make_course(root, reference, statement, checks, seconds=0.2, files=files)
    with pytest.raises(CourseError) as caught:
        check("", course=root)
    assert "\n" not in str(caught.value.problem)
    return f"{caught.value.path.name}:{caught.value.line}: {caught.value.problem}"


@pytest.mark.parametrize(
    ("addition", "expected"),
    [
        ("```pycon\n>> f(1)\n2\n```", "6: an example starts with `>>> `"),
        ("```pycon\n>>> f(1)\n2\n>> f(2)\n3\n```", "8: an example starts with `>>> `"),
        ("```python\n>> [f(1)]\n[2]\n```", "6: an example starts with `>>> `"),
        ("```\n» f(1)\n2\n```", "6: an example starts with `>>> `"),
        ("```pycon\n>>>f(1)\n2\n```", "6: an example starts with `>>> `"),
        ("    >> f(1)\n    2", "5: this example is not checked outside"),
        ("```consol\nHello\n```", "5: write ```console"),
        ("```console seed=x\nHello\n```", "5: write a seed as"),
        ("```pycon\n>>> f(1)\n2", "5: this code block is never closed"),
        ("```pycon\n>>> f(2)\n4\n```", "6: the example shows 4, but the reference gives 3"),
        ("```pycon\n>>> f(2\n3\n```", "6: SyntaxError"),
        ("```pycon\n>>> g(2)\n3\n```", "6: these examples use nothing of the reference; it has: f"),
        ("```pycon\n>>> f('')\nValueError: no\n```", "6: the example shows ValueError: no, but"),
        ("```console\nHello\n```", "6: here the reference shows nothing"),
    ],
)
def test_in_a_statement(tmp_path, addition, expected):
    assert mistake(tmp_path, statement=STATEMENT + addition).startswith(f"README.md:{expected}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 / 0", "4: ZeroDivisionError"),
        ("exit()", "4: SystemExit"),
        ("def (", "4: SyntaxError"),
        ("exercise.examples('f', point=1)", "4: TypeError"),
        ("exercise.examples('g')", "4: the reference defines no g"),
        ("exercise.examples('f', points=-1)", "4: ValueError: points must be"),
        ("exercise = Exercise(files=['a.txt'])", "4: there is no file a.txt"),
        ("exercise.examples(\n'f',\n'''\n>>> f(1)\n2\n>>> f(2)\n4\n''')", "9: the example shows 4"),
        ("exercise.examples(\n'main',\n'''\nHello\n''')", "7: here the reference shows nothing"),
        ("exercise.agrees_with_reference('f', files=st.just({}))", "4: give f a strategy"),
        ("exercise.agrees_with_reference('f', st.integers(2, 1))", "4: InvalidArgument"),
        ("exercise.agrees_with_reference('f', st.none(), st.none())", "4: the drawn arguments"),
        ("exercise.agrees_with_reference('f', st.none(), files=st.text())", "4: `files` must draw"),
        ("exercise.requires_call('f', 'abs')", "4: the reference's f never calls abs"),
        ("exercise.requires_call('main', 'f')", "4: this rule needs a check that runs main"),
        ("@exercise.property()\ndef law(s):\n    assert s.f(1) == 1", "6: AssertionError"),
        ("@exercise.property()\ndef law(s):\n    return s.f(1) == 2", "4: TypeError: a property"),
        ("@exercise.property()\ndef law(s):\n    yield s.f(1)", "4: TypeError: law must be"),
        ("@exercise.property()\ndef law(s):\n    assert s.g(1)", "4: the reference cannot do g(1)"),
        ("@exercise.scenario()\ndef steps(s):\n    exit()", "4: RuntimeError"),
    ],
)
def test_in_checks_py(tmp_path, text, expected):
    found = mistake(tmp_path, checks=f"exercise = Exercise()\n{text}")

    assert found.startswith(f"checks.py:{expected}")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return 2 // x", "2: the reference raises ZeroDivisionError"),
        ("while x != 1:\n        pass\n    return 2", "2: the reference does not finish in time"),
        (
            "import os\n    return 2 if x else os.urandom(9)",
            "1: the reference is not deterministic",
        ),
        ("return 2 if x else exit()", "2: the reference exits on f(0)"),
        ("return (", "2: SyntaxError"),
        ("return nope.two\nimport nope", "3: the reference imports nope, which is not"),
    ],
)
def test_in_the_reference(tmp_path, body, expected):
    checks = "exercise = Exercise()\nexercise.agrees_with_reference('f', st.integers(0, 3))"

    found = mistake(tmp_path, f"def f(x: int):\n    {body}\n", checks=checks)

    assert found.startswith(f"task.py:{expected}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#\ntitel = 'x'", "2: unknown key 'titel'"),
        ("[limits]\nsecs = 1", "2: unknown key 'secs'"),
        ("[limits]\nseconds = '2'", "2: seconds must be a number"),
        ("#\nlanguage = nl", "2: not valid TOML"),
        ("version = 3", "1: this grader reads version 1 to 2"),
    ],
)
def test_in_course_toml(tmp_path, text, expected):
    found = mistake(tmp_path, files={"oefeningen/course.toml": text})

    assert found.startswith(f"course.toml:{expected}")


def test_checks_py_that_raises_gives_a_valid_result_that_blames_the_course(tmp_path):
    make_course(tmp_path, REFERENCE, STATEMENT, "raise KeyError('oops')")

    run = run_grader("check", "1", "--format", "json", cwd=tmp_path)

    (result,) = results_of(run)
    assert (run.returncode, result["status"]) == (2, "error")
    assert "not your code" in result["message"]
    assert "checks.py:3: KeyError" in result["message"]


DRAWN = "exercise = Exercise()\nexercise.agrees_with_reference('{}', st.integers())"
AS_TEST = {
    "oefeningen/course.toml": 'version = 2\nlanguage = "en"\n',
    "oefeningen/01_task/test_task.py": "from task import f\ndef test_f():\n    assert f(1) == 2\n",
}
AT_THE_TOP = "#\nimport nope\ndef f(x):\n    return nope.two\nprint(2)\n"
IN_A_FUNCTION = "def f(x):\n    from nope.deep import two\n    return two\n"


@pytest.mark.parametrize(
    ("reference", "course"),
    [
        (AT_THE_TOP, {"statement": "```console\n2\n```\n"}),
        (AT_THE_TOP, {"statement": "", "checks": DRAWN.format("main")}),
        (AT_THE_TOP, {"statement": "", "files": AS_TEST}),
        (AT_THE_TOP, {}),
        (IN_A_FUNCTION, {"statement": "", "checks": DRAWN.format("f")}),
        (IN_A_FUNCTION, {"statement": "", "files": AS_TEST}),
        (IN_A_FUNCTION, {}),
    ],
)
def test_a_missing_package_is_named_and_no_input_is_blamed(tmp_path, reference, course):
    assert mistake(tmp_path, reference, **course) == (
        "task.py:2: the reference imports nope, which is not installed; "
        "install its package, and add that to requirements.txt"
    )


@pytest.mark.parametrize("head", ["", "Traceback (most recent call last):\n"])
def test_an_example_may_show_that_a_module_is_missing(tmp_path, head):
    statement = f"```pycon\n>>> f(1)\n{head}ModuleNotFoundError: No module named 'nope'\n```\n"
    make_course(tmp_path, IN_A_FUNCTION, statement, examples_only("f"))

    assert check(IN_A_FUNCTION, course=tmp_path).status == "passed"


def course_with_two_stubs(root, example, reference, checks=None):
    stub = {"oefeningen/01_task/task.py": "def a(): pass\ndef b(): pass"}
    return make_course(root, reference, f"```pycon\n>>> {example}\n1\n```", checks, files=stub)


def test_a_stub_that_no_example_reaches_stops_the_build(tmp_path):
    reference = "def a(): return 1\ndef b(n=1): return n and b(0)"

    with pytest.raises(CourseError, match="no example calls b, so it would not be graded"):
        check(reference, course=course_with_two_stubs(tmp_path, "a()", reference))


@pytest.mark.parametrize(
    ("example", "body", "checks"),
    [("a() * b()", "1", None), ("a()", "b()", None), ("a()", "1", "exercise = Exercise()")],
)
def test_one_that_is_reached_or_left_to_checks_py_does_not(tmp_path, example, body, checks):
    reference = f"def a(): return {body}\ndef b(): return 1"
    course = course_with_two_stubs(tmp_path, example, reference, checks)

    assert check(reference, course=course).status == "passed"
