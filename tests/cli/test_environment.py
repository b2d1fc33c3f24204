"""What the command does with its pipe and its environment variables."""

import os
import subprocess
import sys

import pytest
from harness import COMMAND, PROJECT, make_course, run_grader


@pytest.mark.skipif(sys.platform == "win32", reason="Windows tells of a closed pipe otherwise")
@pytest.mark.parametrize(
    ("line", "unbuffered"),
    [("show 2", ""), ("check 2 --solution", ""), ("check 2 --solution", "1"), ("--help", ""), ("check --help", "1")],
)  # fmt: skip
def test_a_reader_that_has_gone_gives_status_141_and_no_message(line, unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        run = subprocess.run(
            [*COMMAND, *line.split()],
            cwd=PROJECT,
            env={**os.environ, "PYTHONUNBUFFERED": unbuffered},
            stdin=subprocess.DEVNULL,
            stdout=pipe,
            stderr=subprocess.PIPE,
            timeout=120,
        )

    assert (run.returncode, run.stderr) == (141, b"")


def test_the_cache_goes_where_xdg_cache_home_says(tmp_path, monkeypatch):
    monkeypatch.delenv("HYPOTHESIS_STORAGE_DIRECTORY", raising=False)
    checks = 'exercise = Exercise()\nexercise.agrees_with_reference("f", st.text(), cases=5)'
    course = make_course(tmp_path / "course", "def f(text):\n    return len(text)\n", "", checks)

    run = run_grader("build", cwd=course, env={"XDG_CACHE_HOME": str(tmp_path / "cache")})

    assert (run.returncode, (tmp_path / "cache/oefengrader").is_dir()) == (0, True)
    assert not (course / ".hypothesis").exists()


def test_a_mistake_in_the_settings_is_told_in_the_language_that_they_name(tmp_path):
    make_course(tmp_path, "", seconds='"long"')

    def told(*arguments, system):
        return run_grader("list", *arguments, cwd=tmp_path, env={"LC_ALL": system}).stderr

    assert told(system="nl_BE") == told("--lang", "en", system="nl_BE")
    assert told(system="nl_BE") != told("--lang", "nl", system="nl_BE")
