"""The cases that only `grade` has, and what it does with a course's recording."""

import json

from batch.classroom import RIGHT, WRONG
from harness import check, write_files

from grader.recorder import private

KEPT = "solutions/01_task/.grader/private-cases.json"
RECORDING = "oefeningen/01_task/cases.jsonl"


def test_they_are_drawn_once_for_each_seed_and_reference(run, own_course, monkeypatch):
    (own_course / KEPT).unlink(missing_ok=True)
    draw, draws = private._drawn, []
    monkeypatch.setattr(private, "_drawn", lambda *given: draws.append(1) or draw(*given))

    def after(*options):
        done = run({"Ada/task.py": RIGHT}, *options, on=own_course)
        return len(draws), "1 file graded" in done.stdout

    assert [after(), after(), after("--seed", 5)] == [(1, True), (1, False), (2, True)]
    assert json.loads((own_course / KEPT).read_text())["version"] == 1
    write_files(own_course, {KEPT: '{"version": 1, "sour'})
    assert after("--seed", 5) == (3, False)
    write_files(own_course, {"solutions/01_task/task.py": "def double(n):\n    return 2 * n\n"})
    assert after("--seed", 5)[0] == 4


def test_the_feedback_shows_the_input_and_message_that_check_showed(run, course):
    source = WRONG.replace("n * n", "n + n if n < 3 else 0")
    (checked,) = check(source, course=course).causes
    (result,) = run({"Ada/task.py": source}).results
    (graded,) = (own for own in result["checks"] if own["status"] == "failed")
    assert (graded["case"], graded["message"]) == (checked.case, checked.message)


def test_a_stale_recording_is_named_and_left_for_build(run, own_course):
    before = (own_course / RECORDING).read_bytes()
    write_files(own_course, {"oefeningen/01_task/README.md": "```pycon\n>>> double(3)\n6\n```\n"})
    done = run({"Ada/task.py": WRONG}, on=own_course)
    assert (done.scores, (own_course / RECORDING).read_bytes()) == ({"Ada": "0"}, before)
    assert "Run `grader build 1`" in done.under("recorded cases")[0]


def test_an_exercise_without_a_recording_gets_one(run, own_course):
    (own_course / RECORDING).unlink()
    done = run({"Ada/task.py": RIGHT}, on=own_course)
    assert (done.status, done.under("recorded cases")) == (0, [])
    assert (own_course / RECORDING).exists()
