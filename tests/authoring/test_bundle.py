"""`grader gradescope` and `grader classroom50`, and their scripts as each platform runs them."""

import contextlib
import io
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
from harness import make_course, write_files

from grader.authoring.shipping import autograder
from grader.cli import main
from grader.hosts.wasm.runtime import runtime
from grader.supplies.cache import Cache
from grader.supplies.wheels import pinned, pip_install

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="both platforms run on Linux")

RIGHT = "def limit_of(land):\n    return 18\ndef adult(age):\n    return age >= limit_of('BE')\n"
WRONG_HELPER = RIGHT.replace("18", "81")
FILES = {
    "oefeningen/course.toml": """
        language = "en"
        [sets.week1]
        exercises = [1]
        weights = { 1 = 1.5 }
        deadline = 2001-01-01
        [sets.exam]
        exercises = [2]
        deadline = 2099-01-01
    """,
    "oefeningen/02_secret/README.md": "",
    "solutions/01_task/hidden.py": """
        from grader import Exercise
        exercise = Exercise()
        exercise.examples("limit_of", ">>> limit_of('Atlantis')\\n18", points=3)
    """,
}


def said(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
        return main(list(map(str, arguments))), out.getvalue()


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    checks = 'exercise = Exercise()\nexercise.examples("adult")'
    statement = "```pycon\n>>> adult(30)\nTrue\n```\n"
    root = make_course(tmp_path_factory.mktemp("course"), RIGHT, statement, checks, files=FILES)
    status, out = said("gradescope", root / "week1.zip", "--set", "week1", "--course", root)
    assert (status, out.endswith("points to 6.\n")) == (0, True)
    return root


@pytest.fixture
def unpacked(course, tmp_path):
    """As on Gradescope, with this Python in place of the one that `setup.sh` would install."""
    zipfile.ZipFile(course / "week1.zip").extractall(tmp_path / "source")
    shutil.copy(tmp_path / "source/run_autograder", tmp_path)
    write_files(tmp_path, {"source/venv/bin/python": f'#!/bin/sh\nexec "{sys.executable}" "$@"\n'})
    os.chmod(tmp_path / "source/venv/bin/python", 0o755)
    return tmp_path


@pytest.fixture
def offline(tmp_path):
    """Variables with which pip installs the grader alone, and its libraries are lent to it."""
    pytest.importorskip("ensurepip")
    (lent := tmp_path / "lent-packages").mkdir()
    for library in Path(sysconfig.get_path("purelib")).iterdir():
        if "grader" not in library.name:
            (lent / library.name).symlink_to(library)
    return {
        "PYTHONPATH": str(lent),
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]),
        **dict.fromkeys(["PIP_NO_INDEX", "PIP_NO_DEPS", "PIP_DISABLE_PIP_VERSION_CHECK"], "1"),
    }


def results(root, files):
    write_files(root / "submission", files)
    subprocess.run(["bash", "run_autograder"], cwd=root, check=True, capture_output=True)
    return json.loads((root / "results/results.json").read_bytes())


def test_setup_installs_the_grader_from_the_bundle(unpacked, offline):
    runtime(cache := Cache())
    pip_install(cache, pinned("deno"), "programs", [])  # Linux gets it when it needs it.
    (unpacked / "source/cache").symlink_to(cache.folder)
    run = subprocess.run(["bash", unpacked / "source/setup.sh"], env=offline, capture_output=True)

    assert (run.returncode, b"All correct" in run.stdout) == (0, True)
    assert list(unpacked.glob("source/venv/lib/*/site-packages/grader/cli"))
    assert b"1 file graded" in run.stderr  # The reference, in WebAssembly.


def test_a_submission_is_graded_with_the_hidden_checks_and_the_sets_weights(unpacked):
    report = results(unpacked, {"repo/oefeningen/01_task/task.py": RIGHT})

    assert report["score"] == sum(test["score"] for test in report["tests"]) == 6
    assert [test["visibility"] for test in report["tests"]] == ["visible", "after_published"]


def test_nothing_of_a_hidden_check_is_visible(unpacked):
    report = results(unpacked, {"task.py": WRONG_HELPER})

    visible, _ = report["tests"]
    assert "adult(30)" in visible["output"] and "limit_of" not in visible["name"]
    assert "Atlantis" not in json.dumps(report) and "hidden" not in json.dumps(visible)


def test_the_instructor_may_have_a_hidden_check_explained_after_the_grades(unpacked):
    submission = write_files(unpacked / "submission", {"task.py": WRONG_HELPER})

    (result,) = autograder.results_of(unpacked / "source/course", submission, "en", True)

    assert ["Atlantis" in check.message for check in result.checks] == [False, True]


def test_an_upload_without_code_scores_nothing_of_the_whole(unpacked):
    report = results(unpacked, {"notes.txt": "hello"})

    assert (report["score"], sum(test["max_score"] for test in report["tests"])) == (0, 6)


@pytest.mark.parametrize("damaged", ["venv/bin/python", "course/solutions/01_task/hidden.py"])
def test_a_breakdown_leaves_valid_results_that_do_not_blame_the_student(unpacked, damaged):
    write_files(unpacked, {f"source/{damaged}": "Atlantis"})

    report = results(unpacked, {"task.py": RIGHT})

    assert (report["score"], "Atlantis" in json.dumps(report)) == (0, False)
    assert "not to blame" in report["output"] or "not your code" in report["output"]


def test_the_scripts_are_executable_at_the_root_and_only_chosen_exercises_are_in(course):
    archive = zipfile.ZipFile(course / "week1.zip")

    for script in ("setup.sh", "run_autograder"):
        assert archive.getinfo(script).external_attr >> 16 & 0o111
        assert archive.read(script).startswith(b"#!/usr/bin/env bash\n")
    assert not any("secret" in name for name in archive.namelist())
    assert said("gradescope", course / "week1.zip", 1, "--course", course)[0] == 2


@pytest.mark.parametrize("command", ["gradescope", "classroom50"])
def test_a_course_with_sets_needs_to_be_told_which(course, tmp_path, command):
    status, out = said(command, tmp_path / "a.zip", "--course", course)

    assert (status, "--set" in out, list(tmp_path.iterdir())) == (2, True, [])


def test_classroom_50s_autograder_is_public_and_trusts_nothing_in_the_checkout(
    course, tmp_path, offline
):
    folder = tmp_path / "week-1"
    assert said("classroom50", folder, "--set", "week1", "--course", course)[0] == 0
    texts = [str(path).encode() + path.read_bytes() for path in folder.glob("course/**/*.*")]
    assert not any(word in text for text in texts for word in (b"limit_of", b"secret", b"exam]"))
    checkout = shutil.copytree(folder / "course", tmp_path / "checkout")
    files = {"oefeningen/01_task/task.py": WRONG_HELPER, "oefeningen/01_task/cases.jsonl": ""}
    write_files(checkout, files | {"venv.py": "1 / 0", "grader/__init__.py": "1 / 0"})
    runner = {**offline, "CLASSROOM": "cs1", "SUBMISSION_TAG": "submit/1"}

    subprocess.run([sys.executable, folder / "autograder.py"], cwd=checkout, env=runner, check=True)

    result = json.loads((checkout / "result.json").read_bytes())
    assert [result[key] for key in ("classroom", "score", "max-score")] == ["cs1", 0, 15]
    assert "adult(30)" in (checkout / "release-body.md").read_text("utf-8")


def test_classroom_50s_folder_is_kept_apart_from_a_handout(course, tmp_path):
    options = (tmp_path, "--set", "week1", "--course", course)
    assert said("handout", *options)[0] == 0

    assert "is a handout" in said("classroom50", *options)[1]
    options = (tmp_path / "other", *options[1:])
    assert said("classroom50", *options)[0] == 0
    assert "is an autograder" in said("handout", *options)[1]
