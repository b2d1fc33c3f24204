import json

import pytest
from harness import diagnoses

from grader.course import locate
from grader.course.dodona.suite import read_suite
from grader.course.errors import UserError


@pytest.fixture
def suite(exercise):
    def make(testcases, files=None, key="testcases"):
        text = f"- tab: Tests\n  {key}: {testcases}\n"
        return exercise({"evaluation/suite.yaml": text, **(files or {})}, handler="TESTed")

    return make


SUM = '[{stdin: "3\\n4", stdout: "7 pears"}]'
ADDS = "print(int(input('a? ')) + int(input('b? ')), 'pears'{})"
GUARD = "if __name__ == '__main__':\n    "


@pytest.mark.parametrize(
    ("testcases", "right", "wrong"),
    [
        (SUM, ADDS.format(""), ADDS.format(", end=''")),
        (SUM, GUARD + ADDS.format(""), GUARD + ADDS.format(", ''")),
        (SUM, ADDS.format("") + f"\n{GUARD}print('self-test')", "print('7 pears'); 1 / 0"),
        ("[{stdout: {data: Hi, config: {ignoreWhitespace: true, caseInsensitive: true}}}]", "print('hI  ')", "print(' Hi')"),
        ("[{stdout: {data: 1.234, config: {tryFloatingPoint: true, applyRounding: true, roundTo: 1}}}]", "print(1.19)", "print(1.3)"),
        ("[{arguments: [a, '2'], stderr: a2, exit_code: 3}]", "import sys; print(''.join(sys.argv[1:]), file=sys.stderr); exit(3)", "import sys; print('a2', file=sys.stderr)"),
        ("[{stdout: x}]", "print('x'); exit(1)", "import sys; print('x'); sys.stderr.write('!')"),
        ("[{expression: 'f()', return: [1, [2]]}]", "def f(): return (1, (2,))", "def f(): return [1.0, [2]]"),
        ("[{expression: 'f()', return: !list [1]}]", "def f(): return [1]", "def f(): return (1,)"),
        ("[{expression: 'f()', return: !expression 'set([1, 2])'}]", "def f(): return {2, 1}", "def f(): return [1, 2]"),
        ("[{expression: 'f()', return: {a: 0.3, b: true}}]", "def f(): return {'b': True, 'a': 0.1 * 3}", "def f(): return {'b': 1, 'a': 0.3}"),
        ("[{expression: 'f()', return: 0.0}]", "def f(): return 0.0", "def f(): return 1e-12"),
        ("[{expression: 'f()'}]", "def f(): x = 1", "def f(): return 1"),
        ("[{statement: 'f()'}]", "def f(): return 1", "def f(): print(1)"),
        ("[{expression: 'f()', return: 1}]", "def f(): return 1", "def f(): return 1\nprint()"),
        ("[{expression: 'sum([1, 2])', return: 3}]", "def sum(xs): return 3", "x = 1"),
        ("[{expression: 'f(tuple([1]), n=int32(2))', return: true}]", "def f(a, n): return a == (1,) and n == 2", "def f(a): return True"),
        ("[{expression: 'f()', exception: {message: no, types: {python: ValueError}}}]".replace(": no,", ": 'no',"), "def f(): raise ValueError('no')", "def f(): raise TypeError('no')"),
        ("[{input_files: [{path: in.txt, content: abc}], output_files: [{path: out.txt, content: ABC}]}]", "open('out.txt', 'w').write(open('in.txt').read().upper())", "open('out.txt', 'w').write('ABC')"),
    ],
)  # fmt: skip
def test_the_formats_own_rules_decide(suite, testcases, right, wrong):
    grade = suite(testcases)
    assert (grade(right).status, grade(wrong).status) == ("passed", "failed")
    assert diagnoses(grade("pass")) == ["not-started"]


def test_a_context_shares_its_state_and_the_next_starts_afresh(suite):
    context = "{testcases: [{stdin: '5'}, {statement: 'n: integer = bump()'}, {expression: submission.total, return: 6}]}"
    grade = suite(f"[{context}, {context}]", key="contexts")
    bump = "def bump():\n    global total\n    total += {}\ntotal = int(input())"
    assert (grade(bump.format(1)).status, grade(bump.format(2)).status) == ("passed", "failed")


def test_failures_get_our_diagnoses(suite):
    grade = suite("[{expression: 'double(4)', return: 8}]")
    assert diagnoses(grade("def double(n): print(2 * n)")) == ["prints-instead-of-returns"]
    assert "Did you mean double?" in grade("def dubble(n): return 8").causes[0].message
    assert "imported" in grade("def double(n): return 8\ninput()").causes[0].summary


def test_the_workdir_is_in_place_and_a_written_file_is_compared(suite):
    files = {"workdir/data/in.txt": "abc\n", "evaluation/want.txt": "cba\n"}
    grade = suite("[{statement: 'go()', file: {content: want.txt, location: out.txt}}]", files)
    go = "def go(): print(open('data/in.txt').read(3)[::{}], file=open('out.txt', 'w'))"
    assert (grade(go.format(-1)).status, grade(go.format(1)).status) == ("passed", "failed")


CHECK = """
    from evaluation_utils import EvaluationResult, Message

    def near(context, margin):
        source = open("../submission/source").read()
        notes = [Message("No loop, please."), Message("secret", permission="staff")]
        close = abs(context.expected - context.actual) <= margin
        return EvaluationResult(close and "while" not in source, messages=notes)
"""
ORACLE = "[{expression: 'f()', return: !oracle {oracle: custom_check, value: 6, file: c.py, name: near, arguments: [2]}}]"


def test_a_custom_check_decides_and_can_read_the_submission(suite):
    grade = suite(ORACLE, {"evaluation/c.py": CHECK})
    assert grade("def f(): return 7").status == "passed"
    message = grade("def f():\n    while True: return 6").causes[0].message
    assert "No loop, please." in message and "secret" not in message
    assert diagnoses(grade("def f(): x = 6")) == ["returns-none"]


def test_a_custom_check_that_raises_is_an_error_unless_the_answer_made_it(suite):
    result = suite(ORACLE, {"evaluation/c.py": "def near(*_): 1 / 0"})("def f(): return 6")
    assert (result.status, result.score, "ZeroDivision" in result.message) == ("error", 0, True)
    grade = suite(ORACLE, {"evaluation/c.py": CHECK})
    assert diagnoses(grade("def f(): return 'six'")) == ["wrong-type"]


def test_student_code_that_a_custom_check_runs_is_confined_too(suite, tmp_path):
    runs = "def near(context, _): exec(open('../submission/source').read(), {'__name__': 'x'})"
    target = tmp_path / "written"
    source = f"def f(): return 6\nif __name__ == 'x': open({str(target)!r}, 'w')"
    assert suite(ORACLE, {"evaluation/c.py": runs})(source).status == "error"
    assert not target.exists()


@pytest.mark.parametrize(
    ("testcases", "words"),
    [
        ("[{stdin: a, sdtout: b}]", "the key `sdtout`"),
        ("[{expression: 'f()', return: !matrix [1]}]", "the tag `!matrix`"),
        ("[{stdout: {data: a, config: {fuzzy: true}}}]", "the option `fuzzy`"),
        ("[{expression: {java: 'f()'}}]", "no Python form"),
        ("[{stdin: [}]", "suite.yaml:2: not valid YAML"),
        ("[]", "holds no test"),
    ],
)
def test_what_is_not_supported_is_named(suite, testcases, words):
    with pytest.raises(UserError) as refusal:
        suite(testcases)("print('b')")
    assert words in str(refusal.value)


def test_json_with_a_seed_and_a_call(exercise):
    main = {
        "input": {"stdin": {"type": "text", "data": 6}},
        "output": {"stdout": {"type": "text", "data": "5\n"}},
    }
    call = {
        "input": {
            "type": "function",
            "name": "twice",
            "arguments": [{"type": "text", "data": "a"}],
        },
        "output": {
            "result": {"value": {"type": "sequence", "data": [{"type": "text", "data": "a"}] * 2}}
        },
    }
    before = {"python": {"data": "import random; random.seed(5)"}}
    plan = {"tabs": [{"name": "Die", "contexts": [{"before": before, "testcases": [main, call]}]}]}
    grade = exercise({"evaluation/plan.json": json.dumps(plan)})
    source = "import random\nprint(random.randint({}, int(input())))\ndef twice(x): return x, x"
    assert (grade(source.format(1)).status, grade(source.format(6)).status) == ("passed", "failed")


def test_a_carriage_return_before_a_newline_does_not_count(suite):
    grade = suite('[{statement: "row(1, 2)", stdout: "1,2\\n"}]')
    row = "import csv, sys\ndef row(*cells): csv.writer(sys.stdout, delimiter={!r}).writerow(cells)"
    assert (grade(row.format(",")).status, grade(row.format(";")).status) == ("passed", "failed")


def test_a_custom_check_gets_its_arguments_as_literals(suite):
    check = "from evaluation_utils import *\ndef near(context, mode): return EvaluationResult(mode is 'strict')"
    grade = suite(ORACLE.replace("[2]", "[strict]"), {"evaluation/c.py": check})
    assert grade("def f(): return 1").status == "passed"


def test_a_custom_check_on_files_gets_the_expected_contents_and_the_actual_paths(suite):
    check = """
        from evaluation_utils import EvaluationResult

        def same(context):
            (expected,), (path,) = context.expected, context.actual
            actual = open(context.execution_directory / path).read()
            return EvaluationResult(expected.lower().split() == actual.lower().split())
    """
    file = "{content: want.txt, location: out.txt, oracle: custom_check, file: c.py, name: same}"
    files = {"evaluation/c.py": check, "evaluation/want.txt": "a b\n"}
    grade = suite(f"[{{statement: 'go()', file: {file}}}]", files)
    go = "def go(): open('out.txt', 'w').write({!r})"
    assert (grade(go.format("A  B")).status, grade(go.format("b a")).status) == ("passed", "failed")


def test_a_warning_is_output_on_stderr_in_every_context(suite):
    grade = suite("[{expression: 'f(1)', return: 1}, {expression: 'f(2)', return: 2}]")
    source = "import warnings\ndef f(n):\n    if n > {}: warnings.warn('large')\n    return n"
    assert (grade(source.format(2)).status, grade(source.format(1)).status) == ("passed", "failed")


def test_the_time_limit_is_for_the_whole_submission(exercise):
    files = {"evaluation/suite.yaml": "- tab: A\n  testcases: [" + "{statement: 'f()'}, " * 6 + "]"}
    busy = "import time\ndef f():\n    end = time.process_time() + 0.4\n    while time.process_time() < end: pass"
    assert diagnoses(exercise(files, handler="TESTed", time_limit=1)(busy)) == ["timeout"]


def test_the_time_limit_is_dodonas_42_seconds(suite, tmp_path):
    suite(SUM)
    (found,) = locate.exercises(locate.find_course(tmp_path))
    job = read_suite(found).job_for({"task.py": ""}, "task.py")
    assert (job.seconds, job.total_seconds) == (42, 42)


def test_a_custom_check_gets_an_object_as_its_text(suite):
    check = "from evaluation_utils import *\ndef near(context, _): return EvaluationResult(context.actual == 'Six')"
    grade = suite(ORACLE, {"evaluation/c.py": check})
    source = "class Number:\n    def __repr__(self): return {!r}\ndef f(): return Number()".format
    assert (grade(source("Six")).status, grade(source("Ten")).status) == ("passed", "failed")
