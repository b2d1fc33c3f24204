import os
import queue
import shutil
import subprocess
import threading

from harness import COMMAND, SUBMISSIONS, make_course, run_grader

from grader import pipeline
from grader.cli import main

STUBS = {
    1: "oefeningen/01_dobbelworp/dobbelworp.py",
    2: "oefeningen/02_kleine_straat/kleine_straat.py",
    3: "oefeningen/03_full_house/full_house.py",
}


def printed(capsys, command, number, course):
    main([command, str(number), "--course", str(course)])
    return capsys.readouterr().out


def test_list_gives_status_score_and_the_next_step(handout):
    shutil.copy(SUBMISSIONS / "1/flags.py", handout / STUBS[1])
    shutil.copy(SUBMISSIONS / "2/other_prompt.py", handout / STUBS[2])
    run = run_grader("list", "--lang", "en", cwd=handout)
    assert [" ".join(line.split()) for line in run.stdout.splitlines()[2:]] == [
        "✓ 01_dobbelworp 10/10 correct",
        "✗ 02_kleine_straat 9/10 not correct yet",
        "- 03_full_house 0/10 not started yet",
        "",
        "1 of 3 exercises correct.",
        "Next step: grader check 2 --lang en",
        "To hand in, upload the files that you wrote where your teacher asks for them.",
        "The grader itself sends nothing.",
    ]


def test_list_tells_a_newcomer_where_to_begin(handout):
    assert run_grader("list", cwd=handout).stdout.endswith(
        "juist.\nBegin hier. Typ: grader show 1\n"
    )
    with (handout / "oefeningen/course.toml").open("a") as settings:
        settings.write("\n[sets.first]\nexercises = [3, 1]\n")
    *_, order, begin = run_grader("list", cwd=handout).stdout.splitlines()
    assert order.startswith("Werk van boven naar onder")
    assert begin == "Begin hier. Typ: grader show 3"


def test_show_renders_the_statement_in_the_language_asked_for(handout):
    dutch = run_grader("show", 2, cwd=handout, env={"COLUMNS": "80"}).stdout
    assert "Kleine straat\n====" in dutch and ">>> is_kleine_straat" in dutch
    assert "```" not in dutch and "**" not in dutch
    assert max(map(len, dutch.splitlines())) <= 80
    assert "Small straight" in run_grader("show", 2, "--lang", "en", cwd=handout).stdout


def test_hint_gives_one_more_each_time_for_each_exercise(handout, capsys):
    shown = [printed(capsys, "hint", number, handout) for number in (3, 3, 3, 2)]
    assert [text.count("Tip ") for text in shown] == [1, 2, 2, 1]
    assert "alle tips" in shown[2]


def test_watch_checks_on_save_and_moves_on(handout):
    shutil.copy(SUBMISSIONS / "1/flags.py", handout / STUBS[1])
    watch = subprocess.Popen(
        [*COMMAND, "watch", "--lang", "en"],
        cwd=handout,
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    lines = queue.Queue()
    threading.Thread(target=lambda: list(map(lines.put, watch.stdout)), daemon=True).start()

    def until(words):
        text = ""
        while words not in text:
            text += lines.get(timeout=60)
        return text

    def save_by_renaming(name, exercise):
        temporary = shutil.copy(SUBMISSIONS / name, handout / (STUBS[exercise] + "~"))
        os.replace(temporary, handout / STUBS[exercise])

    try:
        assert until("Ctrl-C").startswith("02_kleine_straat\n\nNot started")
        shutil.copy(SUBMISSIONS / "2/other_prompt.py", handout / STUBS[2])
        until("another question")
        save_by_renaming("2/guarded.py", 2)
        assert "All correct" in until("03_full_house\n")
        save_by_renaming("3/counter.py", 3)
        until("Well done")
        assert watch.wait(60) == 0
    finally:
        watch.kill()
        watch.wait()


def test_hints_may_be_folded_up_in_the_statement_where_show_leaves_them_out(tmp_path, capsys):
    statement = """
        ```pycon
        >>> double(2)
        4
        ```
        <details><summary>Background</summary>For all to read.</details>

        <details>
        <summary>Hint 1</summary>

        Try a sum
        of two.

        </details>
    """
    checks = "exercise = Exercise()\nexercise.hint('Think first.')"
    make_course(tmp_path, "def double(n):\n    return 2 * n\n", statement, checks)
    assert "Try a sum" not in printed(capsys, "show", 1, tmp_path)
    first, second = (printed(capsys, "hint", 1, tmp_path) for _ in range(2))
    assert "1 of 2: Think first." in first and "Try a sum" not in first
    assert "2 of 2: Try a sum of two." in second


def test_list_judges_again_only_what_has_changed(tmp_path, capsys, monkeypatch):
    make_course(tmp_path, "def f(): return 1", "```pycon\n>>> f()\n1\n```")
    assert main(["build", "--course", str(tmp_path)]) == 0
    judged, judge = [], pipeline.judge
    monkeypatch.setattr(pipeline, "judge", lambda *given: judged.append(1) or judge(*given))

    def listed():
        assert main(["list", "--course", str(tmp_path)]) == 0
        return "1 of 1" in capsys.readouterr().out, len(judged)

    assert [listed(), listed()] == [(False, 1), (False, 1)]
    (tmp_path / "oefeningen/01_task/task.py").write_text("def f(): return 1")
    assert [listed(), listed()] == [(True, 2), (True, 2)]
    (tmp_path / ".grader/standings.json").write_text('{"results": [[1')
    assert listed() == (True, 3)
