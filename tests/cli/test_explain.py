"""`grader explain`, and the commands and keys that lead to it."""

import contextlib
import json
import os
import select
import shlex
import subprocess
import sys

import pytest
from harness import COMMAND, make_course, run_grader, write_files

from grader.cli import main
from grader.execution.workers import Workers

REFERENCE = """\
def gaps(values, least):
    found = []
    for at in range(1, len(values)):
        gap = values[at] - values[at - 1]
        if gap >= least:
            found.append(gap)
    found.sort()
    return found
"""
CHECKS = """
    exercise = Exercise()
    exercise.agrees_with_reference("gaps", st.lists(st.integers(0, 9), max_size=7), st.integers(0, 4), cases=80)
"""
STUB = os.path.join("oefeningen", "01_task", "task.py")


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    """It has no reference."""
    root = tmp_path_factory.mktemp("course")
    make_course(root, REFERENCE, "```pycon\n>>> gaps([1, 5, 6], 2)\n[4]\n```", CHECKS)
    assert main(["build", "--course", str(root)]) == 0
    (root / "solutions/01_task/task.py").unlink()
    return root


@pytest.fixture
def grader(handout, capsys, monkeypatch):
    monkeypatch.chdir(handout)

    def run(source, *arguments):
        write_files(handout, {STUB: source})
        capsys.readouterr()
        return main(list(arguments)), capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        (">=", ">", 5),
        ("range(1,", "range(2,", 3),
        ("len(values))", "len(values) - 1)", 3),
        ("values[at] - values[at - 1]", "values[at - 1] - values[at]", 4),
        ("append(gap)", "append(at)", 6),
        ("    found.sort()", "    pass", 7),
        (
            "    found = []\n    for at in range(1, len(values)):",
            "    for at in range(1, len(values)):\n        found = []",
            3,
        ),
        (
            "    found = []\n    for at in range(1,",
            "    sorted(values)\n    found = []\n    for at in range(2,",
            4,
        ),
        ("    found.sort()\n    return found", "        found.sort()\n    return found[:-1]", 8),
        ("        if gap >= least:\n            found", "    if gap >= least:\n        found", 5),
    ],
)
def test_it_names_the_line_that_one_edit_mends(grader, old, new, line):
    status, out = grader(REFERENCE.replace(old, new), "explain", "1", "--format", "json")
    found = json.loads(out)
    assert (status, found["file"], found["line"], found["mendable"]) == (1, STUB, line, True)
    assert "throws it away" not in found["message"]


@pytest.mark.parametrize(
    "body",
    [
        "return [len(values) * 2" + " + 0" * 400 + "]",
        "return [f'{least" + " + 0" * 400 + "}']",
        "return [" + "0 if least == 99 else " * 400 + "7]",
        "for _ in 'a':\n        if least == 99: return []" + "\n        elif least == 99: return []" * 400 + "\n        else: return [7]",
    ],
    ids=["sum", "f-string", "conditions", "elif"],
)  # fmt: skip
def test_a_very_long_expression_or_chain_does_not_break_it(grader, body):
    status, out = grader(f"def gaps(values, least):\n    {body}\n", "explain", "1")
    assert (status, "This is how your code ran" in out) == (1, True)


def test_it_shows_the_line_and_not_the_edit(grader):
    _, out = grader(REFERENCE.replace(">=", ">"), "explain", "1")
    assert "One small change to this line is enough" in out and "if gap > least:" in out
    assert ">=" not in out


def test_it_names_no_line_where_two_faults_weigh_alike(grader):
    source = REFERENCE.replace(">=", ">").replace("append(gap)", "append(at)")
    found = json.loads(grader(source, "explain", "1", "--format", "json")[1])
    assert found["line"] is None and found["trace"]


def test_it_names_the_pass_that_stands_for_a_return_and_no_idle_one(grader):
    def line_named(source):
        return json.loads(grader(source, "explain", "1", "--format", "json")[1])["line"]

    twice_wrong = REFERENCE.replace(">=", ">").replace("append(gap)", "append(at)")
    assert line_named(twice_wrong.replace("return found", "pass")) == 8
    assert line_named(twice_wrong.replace("    return", "    pass\n    return")) != 8


def test_the_program_gets_its_whole_time_and_an_edit_of_it_less(grader, monkeypatch):
    lend, wrong, seconds = Workers.lend, REFERENCE.replace(">=", ">"), []

    def noting(workers, job):
        seconds.append((job.seconds, wrong in job.sources.values()))
        return lend(workers, job)

    monkeypatch.setattr(Workers, "lend", noting)
    grader(wrong, "explain", "1")
    assert seconds[0] == (2, True)
    assert {limit for limit, is_own in seconds if not is_own} == {0.25}


def test_the_table_has_each_line_with_what_it_changes_and_folds_a_long_loop(grader):
    source = "def gaps(values, least):\n    n = 0\n    for i in range(50):\n        n += i\n    return [n]\n"
    rows = json.loads(grader(source, "explain", "1", "--format", "json")[1])["trace"]
    assert [(row["line"], row["values"], row["note"]) for row in rows[1:]] == [
        (2, {"n": "0"}, ""),
        (3, {"i": "0"}, ""), (4, {}, ""), (3, {"i": "1"}, ""), (4, {"n": "1"}, ""),
        (None, {}, "(46 more rounds)"),
        (3, {"i": "48"}, ""), (4, {"n": "1176"}, ""), (3, {"i": "49"}, ""), (4, {"n": "1225"}, ""),
        (3, {}, ""),
        (5, {}, "returns [1225]"),
    ]  # fmt: skip


def test_following_a_program_runs_none_of_its_reprs_and_shows_its_text_as_text(grader):
    source = "class A:\n    def __repr__(self): exit()\ndef gaps(values, least):\n    a = A()\n    print('\\x1b[2J')\n    return [0]"
    _, out = grader(source, "explain", "1")
    assert "a = A()" in out and "prints: \\x1b[2J" in out and "\x1b" not in out


def test_a_right_file_and_one_that_cannot_be_read_have_no_table(grader):
    assert grader(REFERENCE, "explain", "1")[0] == 0
    found = json.loads(grader("x = 1\ndef gaps(:", "explain", "1", "--format", "json")[1])
    assert (found["line"], found["trace"]) == (2, [])


def test_the_advice_under_a_failure_works_as_it_is_typed(grader, handout):
    write_files(handout, {"my try.py": REFERENCE.replace(">=", ">") + "input()"})
    _, out = grader("", "check", "1", "my try.py")
    assert "grader hint" not in out  # This exercise has none.
    advice = shlex.split(out.partition("grader ")[2])
    assert "my try.py, line 5" in " ".join(run_grader(*advice, cwd=handout).stdout.split())


def test_the_advice_keeps_the_language_and_no_hint_is_used_up_on_a_syntax_error(tmp_path, capsys):
    checks = "exercise = Exercise()\nexercise.examples('f')\nexercise.hint('Think.')\nexercise.hint('Again.')"
    make_course(tmp_path, "def f(): return 1", "```pycon\n>>> f()\n1\n```", checks)

    def printed(source, *arguments):
        write_files(tmp_path, {STUB: source})
        with contextlib.chdir(tmp_path):
            main([*arguments, "1"])
        return capsys.readouterr().out

    printed("", "build")
    assert "grader hint" not in printed("def f()\n    return 1", "check")
    assert "colon is missing" in printed("def f()\n    return 1", "hint")
    assert printed("def f():\n    return 2", "check").endswith("grader hint 1\n")
    for command in ("check", "hint"):
        out = printed("def f():\n    return 2", command, "--lang", "nl")
        assert out.endswith("grader hint 1 --lang nl\n")
    assert "Think" in out and "Again" not in out


@pytest.mark.skipif(sys.platform == "win32", reason="it takes a pseudo-terminal")
def test_an_arrow_answers_no_question():
    code = "from grader.cli.keys import read_key; exit(ord(read_key('?', 'bj')))"
    ours, theirs = os.openpty()
    with subprocess.Popen([sys.executable, "-c", code], stdin=theirs, stdout=theirs) as asker:
        os.read(ours, 1)
        os.write(ours, b"\x1b[B")
        while asker.poll() is None and not select.select([ours], [], [], 0.1)[0]:
            os.write(ours, b"j")
    os.close(ours)
    os.close(theirs)
    assert asker.returncode == ord("j")


@pytest.mark.skipif(sys.platform == "win32", reason="it takes a pseudo-terminal")
def test_watch_shows_that_it_is_busy_and_answers_single_keys(handout):
    import termios  # Windows has none.

    write_files(handout, {STUB: REFERENCE.replace(">=", ">")})
    ours, theirs = os.openpty()
    usual = termios.tcgetattr(theirs)
    watch = subprocess.Popen([*COMMAND, "watch"], cwd=handout, stdin=theirs, stdout=theirs)

    def screen_after(key):
        os.write(ours, key)
        text = b""
        while b"q: stop" not in text:
            assert select.select([ours], [], [], 60)[0]
            text += os.read(ours, 4096)
        return text.decode()

    try:
        assert "Busy with your code" in screen_after(b"").partition("wrong answer")[0]
        assert "One small change" in screen_after(b"e")
        assert "has no hints" in screen_after(b"H")
        assert "wrong answer" in screen_after(b"n")
        os.write(ours, b"q")
        assert watch.wait(60) == 0
        assert termios.tcgetattr(theirs) == usual
    finally:
        watch.kill()
        watch.wait()
        os.close(ours)
        os.close(theirs)


@pytest.mark.parametrize(
    ("program", "line", "is_mendable"),
    [
        # No small edit adds the case that this condition forgets.
        ("def wins(n):\n    if n >= 5:\n        return 'yes'\n    return 'no'\n", 2, False),
        # A change to the second line would make up for it too.
        (
            "def wins(n):\n    n = n + 0\n    return 'yes' if n - 1 in (1, *range(5, 99)) else 'no'\n",
            3,
            True,
        ),
    ],
)
def test_the_line_that_comes_nearest_to_mending_it_is_named(tmp_path, program, line, is_mendable):
    reference = "def wins(n):\n    return 'yes' if n >= 5 or n == 1 else 'no'\n"
    checks = "exercise = Exercise()\nexercise.agrees_with_reference('wins', always=[(n,) for n in range(30)])"
    make_course(tmp_path, reference, checks=checks, files={"mine.py": program})

    found = json.loads(run_grader("explain", 1, "mine.py", "--format", "json", cwd=tmp_path).stdout)

    assert (found["line"], found["mendable"]) == (line, is_mendable)
