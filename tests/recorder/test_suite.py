"""What an author writes accepts the right programs and refuses the wrong ones."""

import pytest
from harness import check, make_course, write_files


@pytest.fixture
def verdicts(tmp_path):
    """Whether the reference passes, and then each copy of it with one replacement."""

    def run(reference, examples, *edits, checks=None):
        statement = examples if "```" in examples else f"```pycon\n{examples}\n```"
        make_course(tmp_path, reference, statement, checks and f"exercise = Exercise()\n{checks}")
        sources = [reference, *(reference.replace(*edit) for edit in edits)]
        assert len(set(sources)) == len(sources)
        return [check(source, course=tmp_path).status for source in sources]

    return run


@pytest.mark.parametrize(
    ("stated", "other_words"),
    [
        ("Traceback (most recent call last):\nValueError", "passed"),
        ("Traceback (most recent call last):\n  ...\nValueError: ...", "passed"),
        ("Traceback (most recent call last):\nValueError: no", "failed"),
        ("ValueError: no", "failed"),
    ],
)
def test_an_exceptions_message_counts_only_where_it_is_shown(verdicts, stated, other_words):
    reference = "def f():\n    raise ValueError('no')\n"

    found = verdicts(reference, f">>> f()\n{stated}", ("no", "nee"), ("Value", "Key"))

    assert found == ["passed", other_words, "failed"]


def test_an_answer_may_hold_an_empty_line(verdicts):
    reference = "def f():\n    print('a\\n\\nb')\n"

    assert verdicts(reference, ">>> f()\na\n\nb\n\n>>> 1\n1", ("\\n\\n", "\\n")) == [
        "passed",
        "failed",
    ]


@pytest.mark.parametrize("printed", ["a\tb", "\tb", ">> b"])
def test_an_answer_is_read_as_it_is_written(verdicts, printed):
    reference = f"def f():\n    print({printed!r})\n"

    assert verdicts(reference, f">>> f()\n{printed}", ("b", " b")) == ["passed", "failed"]


def test_the_last_statement_of_a_line_shows_its_value(verdicts):
    found = verdicts("def f():\n    return 1\n", ">>> x = f(); x\n1", ("1", "2"))

    assert found == ["passed", "failed"]


def test_cases_are_seeded_where_only_the_given_code_draws(verdicts, tmp_path):
    given = "import random\ndef roll():\n    return random.random()\n"
    write_files(tmp_path, {"oefeningen/01_task/dice.py": given})
    checks = "exercise = Exercise(given='dice.py')\nexercise.agrees_with_reference('f', cases=5)"

    found = verdicts("def f():\n    return roll()\n", "```\n```", ("roll()", "0.5"), checks=checks)

    assert found == ["passed", "failed"]


def test_a_block_may_go_on_with_the_variables_of_an_earlier_one(verdicts):
    reference = "def f(x):\n    x.append(1)\n"
    statement = "```pycon\n>>> a = []\n```\nThen:\n```pycon\n>>> f(a)\n>>> a\n[1]\n```"

    assert verdicts(reference, statement, ("1", "2")) == ["passed", "failed"]


def test_an_example_may_import_from_the_students_file(verdicts):
    examples = "```console\n>>> from task import f\n>>> f()\n1\n```"

    assert verdicts("def f():\n    return 1\n", examples, ("1", "2")) == ["passed", "failed"]


def test_a_scenario_reaches_static_methods_and_class_attributes(verdicts):
    reference = "class A:\n    size = 3\n    @staticmethod\n    def g():\n        return 4\n"
    checks = "@exercise.scenario()\ndef steps(student):\n    student.A.g(), student.A.size"

    found = verdicts(reference, "```\n```", ("3", "5"), ("4", "5"), checks=checks)

    assert found == ["passed", "failed", "failed"]


def test_pytest_raises_decides_in_a_property(verdicts):
    checks = (
        "import pytest\n@exercise.property()\ndef law(student):\n"
        "    with pytest.raises(KeyError):\n        student.f()"
    )

    found = verdicts("def f():\n    raise KeyError\n", "```\n```", ("raise", "_ ="), checks=checks)

    assert found == ["passed", "failed"]


def test_a_transcript_checks_the_files_that_the_program_writes(verdicts):
    reference = "open('out.txt', 'w').write(input('Text: ').upper())\n"

    found = verdicts(reference, "```console\nText: a \n```", ("upper", "lower"))

    assert found == ["passed", "failed"]


def test_a_scenario_may_only_read_a_variable(verdicts):
    checks = "@exercise.scenario()\ndef value(student):\n    student.answer"

    found = verdicts("answer = 42\n", "```\n```", ("42", "41"), ("answer", "other"), checks=checks)

    assert found == ["passed", "failed", "failed"]


def test_a_property_that_fails_is_told_in_the_authors_words(tmp_path):
    checks = (
        "exercise = Exercise()\n@exercise.property()\ndef law(student):\n"
        "    assert student.f() == 1, 'It must be one.'"
    )
    (cause,) = check(
        "def f(): print(1)", course=make_course(tmp_path, "def f(): return 1", "", checks)
    ).causes

    assert cause.diagnosis == "wrong-value" and "It must be one." in cause.message
