import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from harness import COMMAND, PROJECT, SUBMISSIONS, make_course, results_of, run_grader

from grader.cli import main

RIGHT, WRONG = SUBMISSIONS / "2/guarded.py", SUBMISSIONS / "2/counts_every_step.py"
STUB = "oefeningen/02_kleine_straat/kleine_straat.py"


def test_the_json_follows_the_contract():
    run = run_grader("check", 3, SUBMISSIONS / "3/unsorted_keys.py", "--format", "json")
    (result,) = results_of(run)
    failed = [check for check in result["checks"] if check["status"] == "failed"]
    assert run.returncode == 1
    assert (
        result.items()
        >= {
            "student": None,
            "exercise": "03_full_house",
            "status": "failed",
            "score": 7,
            "max_score": 10,
        }.items()
    )
    assert (
        failed[1].items()
        >= {
            "kind": "property",
            "target": "histogram",
            "score": 0,
            "max_score": 2,
            "diagnosis": "wrong-order",
        }.items()
    )
    assert {check["kind"] for check in result["checks"]} == {
        "example",
        "property",
        "rule",
        "transcript",
    }


@pytest.mark.parametrize(
    "name", ["2", "02", "kleine_straat", "Kleine Straat", "oefeningen/02_kleine_straat/"]
)
def test_an_exercise_is_a_number_a_name_or_a_folder(name, monkeypatch, capsys):
    monkeypatch.chdir(PROJECT)
    assert main(["check", name, "--solution"]) == 0
    assert capsys.readouterr().out.startswith("02_kleine_straat\n")


def test_alone_it_checks_all_exercises_or_the_one_whose_folder_this_is(handout):
    everything = run_grader("check", "--format", "json", cwd=handout)
    here = run_grader("check", "--format", "json", cwd=(handout / STUB).parent)
    assert len(results_of(everything)) == 3
    assert [result["exercise"] for result in results_of(here)] == ["02_kleine_straat"]


def test_a_stub_is_not_started_and_says_where_to_begin(handout):
    run = run_grader("check", 2, "--lang", "en", cwd=handout)
    assert run.returncode == 1
    assert "grader show 2" in run.stdout and str(Path(STUB)) in run.stdout
    assert len(run.stdout.splitlines()) <= 6
    assert run_grader("check", "--started", cwd=handout).returncode == 0


def test_a_handout_and_grade_show_the_input_and_message_that_the_course_shows(tmp_path, capsys):
    reference = "def longest(words): return max(map(len, words))"
    checks = """
        exercise = Exercise()
        words = st.lists(st.text("ab", max_size=4), min_size=1, max_size=4)
        exercise.agrees_with_reference("longest", words, cases=30)
    """
    wrong = "def longest(words): return len(max(words))"
    make_course(tmp_path, reference, "", checks, files={"class/ada/task.py": wrong})
    course = ["--course", str(tmp_path)]

    def checked():
        capsys.readouterr()
        main(["check", "1", str(tmp_path / "class/ada/task.py"), "--format", "json", *course])
        return json.loads(capsys.readouterr().out)["results"][0]

    main(["build", *course])
    main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "out"), "--jobs", "1", "--unconfined", *course])  # fmt: skip
    results = [json.loads((tmp_path / "out/results.jsonl").read_text("utf-8")), checked()]
    (tmp_path / "solutions/01_task/task.py").unlink()
    first, *others = (result["checks"][0] for result in (*results, checked()))
    assert first["case"].startswith("longest([")
    for other in others:
        assert (other["case"], other["blocks"][-1]) == (first["case"], first["blocks"][-1])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "9"], "01_dobbelworp, 02"),
        (["check", "2", "nowhere.py"], "nowhere.py"),
        (["check", "2", "oefeningen"], "oefeningen"),
        (["check", "2", "--course", "nowhere"], "nowhere"),
        (["check", "2", "--solution"], "modeloplossing"),
        (["show"], "grader show 1"),
    ],
)
def test_wrong_use_gets_one_line_and_status_two(handout, arguments, words, monkeypatch, capsys):
    monkeypatch.chdir(handout)
    status, (out, err) = main(arguments), capsys.readouterr()
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_a_broken_course_leaves_a_valid_result_that_says_whose_fault_it_is(tmp_path):
    make_course(tmp_path, "def f(): pass", checks="1 / 0")
    run = run_grader("check", 1, "--format", "json", cwd=tmp_path)
    (result,) = results_of(run)
    assert (run.returncode, result["status"]) == (2, "error")
    assert "not your code" in result["message"] and "checks.py:3" in result["message"]


def test_a_changed_source_is_refused_without_a_reference_but_line_ends_are_no_change(handout):
    folder = (handout / STUB).parent
    for path in folder.glob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert run_grader("check", 2, RIGHT, cwd=handout).returncode == 0
    with (folder / "checks.py").open("a") as file:
        file.write("x = 1\n")
    run = run_grader("check", 2, RIGHT, cwd=handout)
    assert (run.returncode, "checks.py" in run.stderr) == (2, True)


def test_a_stale_recording_is_rebuilt_where_the_reference_is_at_hand(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_course(tmp_path, "def f(): return 1", "```pycon\n>>> f()\n1\n```")
    (tmp_path / "mine.py").write_text("def f(): return 2")
    assert main(["check", "1", "mine.py"]) == 1
    make_course(tmp_path, "def f(): return 2", "```pycon\n>>> f()\n2\n```")
    assert main(["check", "1", "mine.py"]) == 0


def test_fuzz_finds_what_the_recorded_cases_miss(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    checks = "exercise = Exercise()\nexercise.agrees_with_reference('f', st.integers(), cases=1)"
    make_course(tmp_path, "def f(n): return n", "", checks)
    (tmp_path / "mine.py").write_text("def f(n): return 0")
    assert main(["check", "1", "mine.py"]) == 0
    assert main(["check", "1", "mine.py", "--fuzz"]) == 1


def test_a_students_own_random_py_breaks_nothing(handout):
    folder = handout / "oefeningen/01_dobbelworp"
    shutil.copy(SUBMISSIONS / "1/flags.py", folder / "dobbelworp.py")
    for name in ("random", "json", "typing"):
        (folder / f"{name}.py").write_text("raise SystemExit('mine')")
    assert run_grader("check", cwd=folder).returncode == 0


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_no_output_encoding_makes_it_raise(encoding):
    for command in (["check", 2, WRONG], ["show", 1]):
        run = run_grader(*command, env={"PYTHONIOENCODING": encoding})
        assert run.stderr == "" and run.stdout
        assert "\\u" not in run.stdout or encoding == "ascii"


def test_a_check_loads_neither_hypothesis_nor_rich_nor_checks_py():
    program = (
        "import sys; before = set(sys.modules); from grader.cli import main\n"
        "assert main(['check', '2', '--solution']) == 0\n"
        f"assert main(['check', '2', {str(WRONG)!r}]) == 1\n"
        "new = {name.partition('.')[0] for name in set(sys.modules) - before}\n"
        "print(sorted(new & {'hypothesis', 'jinja2', 'rich', 'yaml'}), file=sys.stderr)\n"
        "assert 'grader.course.declarations' not in sys.modules"
    )
    run = subprocess.run([sys.executable, "-c", program], cwd=PROJECT, capture_output=True)
    assert run.stderr.strip() == b"[]"


def test_version_and_help():
    assert re.fullmatch(r"grader \d+\.\d+\.\d+\n", run_grader("--version").stdout)
    assert "grader check 2" in run_grader().stdout


def on_a_terminal(*arguments, **env):
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **env}
    subprocess.run([*COMMAND, *arguments], cwd=PROJECT, stdout=theirs, env=environment)
    os.set_blocking(ours, False)
    try:
        return os.read(ours, 4096)
    finally:
        os.close(ours)
        os.close(theirs)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_colour_is_for_a_terminal_that_wants_it():
    assert b"\x1b[32m" in on_a_terminal("check", "2", "--solution")
    assert b"\x1b" not in on_a_terminal("check", "2", "--solution", NO_COLOR="1")
    assert "\x1b" not in run_grader("check", "2", "--solution").stdout


def processes_in(folder):
    """Workers are known by their scratch folder."""
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            found += [link] * os.readlink(link).startswith(str(folder))
        except OSError:
            continue
    return found


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("worker", ["fork", "spawn"])
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_no_process_is_left_behind(tmp_path, worker, ending):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    make_course(tmp_path, "def f(): return 1", "```pycon\n>>> f()\n1\n```", seconds=60)
    assert main(["build", "--course", str(tmp_path)]) == 0
    (tmp_path / "mine.py").write_text("def f():\n open('begun', 'w').close()\n while True: pass")
    judge = subprocess.Popen(
        [*COMMAND, "check", "1", "mine.py"],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(scratch), "GRADER_WORKER": worker},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert eventually(lambda: list(scratch.glob("*/begun")))
    judge.send_signal(getattr(signal, ending))
    assert judge.communicate()[1] == b""
    assert judge.returncode == (130 if ending == "SIGINT" else -9)
    assert eventually(lambda: not processes_in(scratch))
