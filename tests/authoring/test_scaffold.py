"""`grader init` and `grader new`."""

import re
import tomllib

import pytest
from bundled import NAMES
from harness import write_files

from grader.authoring.files import write_new


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_init_unpacks_a_course_whose_references_pass(grader):
    assert grader("init", "dice", "--lang", "en").status == 0

    run = grader("check", "--solution", "--course", "dice")

    assert run.status == 0
    assert f"{len(NAMES)} of {len(NAMES)} exercises correct" in run.out


def test_init_leaves_a_course_alone(grader, adult):
    before = contents(adult)

    run = grader("init", ".", "--lang", "en")

    assert (run.status, contents(adult)) == (2, before)
    assert "holds a course already" in run.err


def test_init_keeps_the_readme_of_a_repository(grader, tmp_path):
    write_files(tmp_path, {"README.md": "mine"})

    run = grader("init", ".", "--empty", "--lang", "en")

    assert (run.status, (tmp_path / "README.md").read_text()) == (0, "mine")
    assert "Made a course in this folder. Next:\n  grader new NAME" in run.out
    assert "Kept your own README.md" in run.out


@pytest.mark.parametrize(
    "obstacle", ["new", "new/solutions", "new/solutions/03_full_house/full_house.py"]
)
def test_init_writes_nothing_when_a_file_is_in_the_way(grader, tmp_path, obstacle):
    before = contents(write_files(tmp_path, {obstacle: "mine"}))

    run = grader("init", "new", "--lang", "en")

    assert (run.status, contents(tmp_path)) == (2, before)
    assert run.err == f"grader: {obstacle} exists already; nothing was written\n"


def test_a_write_that_fails_halfway_leaves_nothing(tmp_path):
    with pytest.raises(OSError):
        write_new(tmp_path / "new", {"a/b": b"", "a/b/c": b""})

    assert not any(tmp_path.iterdir())


def test_the_folders_name_is_the_title(grader, tmp_path):
    grader("init", "Zoë's #1 {{ course }}", "--empty")

    (settings,) = tmp_path.glob("*/oefeningen/course.toml")
    assert tomllib.loads(settings.read_text("utf-8"))["title"] == "Zoë's #1 {{ course }}"


@pytest.mark.parametrize("language", ["nl", "en"])
def test_a_new_exercise_verifies_as_it_is(grader, tmp_path, language):
    grader("init", ".", "--empty", "--lang", language)

    assert grader("new", "Word count").status == 0

    assert grader("verify", "word_count").status == 0
    assert grader("check", "1").status == 1


def test_a_dutch_course_is_started_in_dutch(grader, tmp_path):
    assert "In deze map staat nu een cursus" in grader("init", ".", "--empty").out
    assert "01_tellen is gemaakt" in grader("new", "tellen").out
    assert "bestaat al" in grader("new", "tellen").err
    assert "bevat 1 oefening voor" in grader("handout", "uit").out
    assert "modeloplossingen" in (tmp_path / "README.md").read_text("utf-8")


def test_the_checks_that_a_new_exercise_suggests_work(grader, tmp_path):
    grader("init", ".", "--empty")
    grader("new", "tellen")
    checks = tmp_path / "oefeningen/01_tellen/checks.py"
    checks.write_text(re.sub(r"(?m)^# (?=from|exercise\.)", "", checks.read_text()))

    assert "10 points" in grader("build", "--lang", "en").out


def test_a_new_exercise_gets_the_next_number_unless_it_has_one(grader, adult):
    assert "Made 07_één." in grader("new", "7-één.py").out
    assert "Made 08_next." in grader("new", "next").out


@pytest.mark.parametrize(
    "name", ["task", "TASK", "01_other", "../up", "", "12", "random", "checks", "class", "nul"]
)
def test_new_refuses_a_name_that_is_taken_or_unusable(grader, adult, name):
    before = contents(adult)

    run = grader("new", name)

    assert (run.status, run.err.count("\n"), contents(adult)) == (2, 1, before)


def test_new_leaves_a_reference_without_an_exercise_alone(grader, adult):
    before = contents(write_files(adult, {"solutions/02_draft/draft.py": "mine"}))

    assert (grader("new", "draft").status, contents(adult)) == (2, before)
