import sys

import pytest
from harness import check, diagnoses

from grader.course.errors import UserError

QUIET = "python input without prompt: true\n"
BLOCKS = QUIET + "block count: multi\ninput block size: 2\noutput block size: 1\n"
ADD = "print(int(input('a: ')) {} int(input('b: ')), 'pears')"


@pytest.fixture
def pair(exercise):
    def make(given, expected, settings=""):
        out = f"{expected}----------\ntab name: Tests\n{settings}"
        files = {"evaluation/0.in": given, "evaluation/0.out": out}
        return exercise({name: text.replace("\n", "\r\n").encode() for name, text in files.items()})

    return make


@pytest.mark.parametrize(
    ("given", "expected", "settings", "right", "wrong"),
    [
        ("2\n3\n4\n5\n", "5 pears\n9 pears\n", BLOCKS, ADD.format("+"), "print('5 pears')"),
        ("2\n3\n4\n5\n", "5 pears\n9 pears\n", BLOCKS + "blockwise execution: false", ADD.format("+"), ADD.format("*")),
        ("2\n3\n", "a: \nb: \n5 pears\n", "", ADD.format("+"), "print('5 pears')"),
        ("", "a b\n", QUIET, "print(' a   b ')", "print('ab')"),
        ("", "a b\n", QUIET + "comparison: exact match", "print('a b')", "print('a  b')"),
        ("", "x = 1.50\n", QUIET + "ignore fp rounding: -2", "print('x =', 1.501)", "print('x =', 1.52)"),
        ("", "a\nb\n", QUIET + "line order sensitive: false\ncase sensitive: false", "print('B\\nA')", "print('b\\nb')"),
        ("", "a,b\n", QUIET + "field order sensitive: false\nfield separator: ,", "print('b,a')", "print('b;a')"),
        ("", "top\n---\nend\n", QUIET, "print('top\\n---\\nend')", "print('top')"),
        ("1\n2\n", "0\n\n0\n1\n", QUIET + "block count: multi\ninput block size: 1\noutput block size: ends with", "for i in range(int(input())): print(i)", "print(0)"),
        ("1\nx\n2\nx\ny\n", "1\n2\n", QUIET + "block count: multi\noutput block size: 1", "print(input())", "print(1)"),
        ("a\nstop\nb\nc\nstop\n", "1\n2\n", QUIET + "block count: multi\ninput block size: ends with stop\noutput block size: 1", "print(len(list(iter(input, 'stop'))))", "print(1)"),
        ("", "7\n", "<DEFINITION>\ndef customEvaluate(expected, generated):\n    return int(generated[0]) < 10\n</DEFINITION>", "print(3)", "print(30)"),
    ],
)  # fmt: skip
def test_the_output_judge(pair, given, expected, settings, right, wrong):
    grade = pair(given, expected, settings)
    assert (grade(right).status, grade(wrong).status) == ("passed", "failed")


@pytest.mark.skipif(sys.platform == "win32", reason="its paths have another form")
def test_a_program_that_prints_its_working_folder_shows_dodonas(pair):
    grade = pair("", "/home/runner/workdir/a.txt\n", QUIET)

    assert grade("import os\nprint(os.getcwd() + '/a.txt')").status == "passed"


PROCESSOR = """>>> f()
<DEFINITION>
class Varies(OutputProcessor):
    def checkReturnValue(self, expected, generated, **kwargs):
        return len({self.executeStatement() for _ in range(50)}) == self.getParameter("sides")
</DEFINITION>
<OUTPUTPROCESSOR>
Varies(sides=2)
</OUTPUTPROCESSOR>
1
"""
COPY = """>>> f('a.txt')
<FILE name="a.txt">
one
</FILE>
<FILE name="b.txt" src="memory">
ONE
</FILE>
<OUTPUTPROCESSOR>
FileContentChecker('b.txt')
</OUTPUTPROCESSOR>
"""
PRECISE = '>>> f()\n<OUTPUTPROCESSOR sticky="sticky">\nOutputProcessor(expected_type=float, precision=4)\n</OUTPUTPROCESSOR>\n0.1\n'


@pytest.mark.parametrize(
    ("examples", "right", "wrong"),
    [
        ('>>> f()\n{"b": (1,), "a": set()}\n', "def f(): return {'a': set(), 'b': (1,)}", "def f(): return {'a': set(), 'b': [1]}"),
        (">>> f()\n8\n", "def f(): print('debug'); return 8", "def f(): print(8)"),
        (">>> f()\n3.14\n", "def f(): return 3.14159", "def f(): return 3.16"),
        (PRECISE, "def f(): return 0.10001", "def f(): return 0.101"),
        (">>> f()  # doctest: +STDOUT\nHi\n<BLANKLINE>\nAda\n", "def f(): print('Hi\\n\\nAda')", "def f(): return 'Hi\\n\\nAda'"),
        (">>> f() #doctest: +STDOUT, +RETURN\n5\nsaid so\n", "def f(): print('said so'); return 5", "def f(): return 5"),
        (">>> f() #doctest: +STDOUT +RETURN\nsaid so\n5\n", "def f(): print('said so'); return 5", "def f(): print('said so')"),
        (">>> P()  # doctest: +REPR\n<a point>\n", "class P:\n def __repr__(_): return '<a point>'", "class P: x = 1"),
        (">>> 1 / 0  # doctest: +NOEXEC\n>>> x = f()\n\n>>> x + 1\n2\n", "def f(): return 1", "def f(): return 2"),
        (">>> f()\nTraceback (most recent call last):\n  anything\nAssertionError: bad\n", "def f(): assert 0, 'bad'", "def f(): assert 0, 'worse'"),
        (COPY, "def f(n): open('b.txt', 'w').write(open(n).read().upper())", "def f(n): open('b.txt', 'w').write('one')"),
        (PROCESSOR, "import random\ndef f(): return random.randrange(2)", "def f(): return 1"),
    ],
)  # fmt: skip
def test_the_doctest_judge(pair, examples, right, wrong):
    grade = pair(examples, "")
    assert (grade(right).status, grade(wrong).status) == ("passed", "failed")


def test_names_and_phrases_follow_the_submissions_language(pair):
    examples = ">>> double(4)\n'8 pears'\n>>> double(0)\n<LANGUAGE code=\"nl\" />\n'geen'\n"
    words = '<LANGUAGE code="nl">\n<function from="double" to="verdubbel" />\n<fixed from="pears" to="peren" detect="false" />\n</LANGUAGE>'
    grade = pair(examples, "", words)
    assert grade("def double(n): return f'{2 * n} pears'").status == "passed"
    assert grade("def verdubbel(n): return f'{2 * n} peren' if n else 'geen'").status == "passed"
    assert "Did you mean verdubbel?" in grade("def verdubel(n): return 8").causes[0].message
    result = grade("def verdubbel(n): return f'{2 * n} peren'")
    assert (diagnoses(result), result.causes[0].case) == (["wrong-value"], "verdubbel(0)")


def test_a_file_with_no_word_of_either_language_is_asked_for_the_readers(pair, tmp_path):
    pair(
        ">>> double(4)\n8\n",
        "",
        '<LANGUAGE code="nl">\n<function from="double" to="verdubbel" />\n</LANGUAGE>',
    )

    def summary(source, language):
        return check(source, "unit/task", tmp_path, language).causes[0].summary

    assert summary("def f(n): return 8", "nl").startswith("verdubbel ")
    assert summary("def f(n): return 8", "en").startswith("double ")
    assert summary("def double(n): return 9", "nl").startswith("double ")


def test_the_names_of_files_are_translated_too(pair):
    words = '<LANGUAGE code="nl">\n<fixed from="b.txt" to="kopie.txt" />\n</LANGUAGE>'
    source = "def f(n): open('kopie.txt', 'w').write(open(n).read().upper())"
    assert pair(COPY, "", words)(source).status == "passed"


@pytest.mark.parametrize(
    ("given", "settings", "words"),
    [
        (
            '>>> f()\n<NAMESPACE>\n<FUNCTION name="f"/>\n</NAMESPACE>\n1\n',
            "",
            "the tag <NAMESPACE>",
        ),
        (">>> f() # doctest: +MAGIC\n1\n", "", "the doctest flag +MAGIC"),
        ("1\n", "comparison: by ear", "the setting `comparison: by ear`"),
        ("1\n", "colour: blue", "the setting `colour`"),
    ],
)
def test_what_is_not_supported_is_named(pair, given, settings, words):
    with pytest.raises(UserError) as refusal:
        pair(given, "", settings)("def f(): return 1")
    assert words in str(refusal.value)


def test_a_word_that_points_to_a_language_translates_nothing(pair):
    languages = (
        '<LANGUAGE code="nl">\n<detect token="Dag" />\n</LANGUAGE>\n'
        '<LANGUAGE code="en">\n<detect token="Bye" />\n<fixed from="Dag" to="Bye" detect="false" />\n</LANGUAGE>\n'
    )
    grade = pair("Ada\n", "Dag Ada\n", QUIET + "comparison: exact match\n" + languages)
    results = [grade(f"print({word!r}, input())").status for word in ("Dag", "Bye", "Ciao")]
    assert results == ["passed", "passed", "failed"]


def test_empty_lines_do_not_count_where_one_ends_a_block(pair):
    settings = "block count: multi\ninput block size: 1\noutput block size: ends with\ncomparison: exact match"
    grade = pair("3\n4\n", "n: 3\ntwice: 6\n\nn: 4\ntwice: 8\n", QUIET + settings)
    source = "n = int(input())\nprint()\nprint('n:', n)\nprint()\nprint('twice:', {} * n)"
    assert (grade(source.format(2)).status, grade(source.format("n")).status) == (
        "passed",
        "failed",
    )
