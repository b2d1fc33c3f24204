"""`grader handout`."""

import io
import shlex
import shutil
import sys
import zipfile

import pytest
import yaml
from harness import PROJECT, write_files

from grader.authoring.files import TEMPLATES

EXERCISE = "oefeningen/01_task"
REFERENCE = "def adult(age):\n    return age >= 18\n"


def names(root):
    return {path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file()}


def add(root, folder):
    """Another exercise, which is quickly recorded."""
    files = {"README.md": "```pycon\n>>> f()\n1\n```", f"{folder[3:]}.py": ""}
    write_files(root / "oefeningen" / folder, files)
    write_files(root / "solutions" / folder, {f"{folder[3:]}.py": "def f():\n    return 1\n"})


def commands(root):
    """Those of each CI file's first job, after the one that installs."""
    job, *_ = yaml.safe_load((root / ".github/workflows/grader.yml").read_text())["jobs"].values()
    gitlab, *_ = yaml.safe_load((root / ".gitlab-ci.yml").read_text()).values()
    github = [step["run"] for step in job["steps"] if "run" in step]
    return [shlex.split(line.partition(" > ")[0])[1:] for line in github[1:] + gitlab["script"][1:]]


def test_students_can_work_and_get_no_solution(grader, dice, tmp_path, monkeypatch):
    assert grader("handout", "out", "--all", "--course", dice).status == 0
    out = tmp_path / "out"
    monkeypatch.chdir(out)

    for command in (["list"], ["show", 2], ["hint", 2]):
        assert grader(*command).status == 0
    run = grader("check", 2, dice / "solutions/02_kleine_straat/wrong/trusts_set_order.py")
    assert (run.status, "maak_uniek_en_sorteer([" in run.out) == (1, True)
    assert grader("check", 3, dice / "solutions/03_full_house/full_house.py").status == 0

    texts = [(out / name).read_bytes() for name in names(out)]
    wheel = zipfile.ZipFile(io.BytesIO(next(out.glob("tools/*.whl")).read_bytes()))
    texts += map(wheel.read, wheel.namelist())
    assert not any(
        b"sorted(set(stenen_list))" in text or b"# diagnosis: w" in text for text in texts
    )


def test_the_students_ci_is_red_only_for_an_exercise_that_is_started(grader, adult, monkeypatch):
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    grader("handout", "out")
    monkeypatch.chdir(out := adult / "out")

    for source, status in ((None, 0), (REFERENCE.replace("18", "21"), 1), (REFERENCE, 0)):
        write_files(out, {f"{EXERCISE}/task.py": source} if source else {})
        assert [grader(*command).status for command in commands(out)] == [status] * 3


def test_the_instructors_ci_verifies(grader, tmp_path):
    grader("init", ".", "--empty")

    assert commands(tmp_path) == [["verify"], ["verify"]]
    workflow = yaml.load((tmp_path / ".github/workflows/grader.yml").read_text(), yaml.BaseLoader)
    assert workflow["on"] == {"push": {"branches": ["**"]}}


def test_only_files_that_the_exercise_names_are_handed_out(grader, adult):
    statement = (adult / EXERCISE / "README.md").read_text()
    links = '![](<my pic.png>) <img src="../logo.png"> [no](../../solutions/01_task/task.py)\n\n'
    checks = "from grader import Exercise\nexercise = Exercise(files=['d/a.txt'], given='g.py')"
    files = {"README.md": links + statement, "checks.py": checks, "attempt.py": REFERENCE}
    files |= {"README.solution.md": "Compare with 18."}
    files |= dict.fromkeys(["my pic.png", "../logo.png", "d/a.txt", "g.py", ".task.py.swp"], "#")
    write_files(adult / EXERCISE, files)

    run = grader("handout", "out")

    assert names(adult / "out" / EXERCISE) == {
        *("README.md", "task.py", "checks.py", "cases.jsonl", "my pic.png", "d/a.txt", "g.py")
    }
    assert (adult / "out/oefeningen/logo.png").exists()
    assert f"Left out {EXERCISE}/attempt.py" in run.out
    assert not (adult / "out/solutions").exists()


@pytest.mark.parametrize("rebuilt", [False, True])
@pytest.mark.parametrize("stub", [REFERENCE, REFERENCE.replace("18", "21")])
def test_a_stub_with_work_in_it_is_never_handed_out(grader, adult, stub, rebuilt):
    write_files(adult, {f"{EXERCISE}/task.py": stub})
    if rebuilt:
        grader("build")

    run = grader("handout", "out")

    assert (run.status, "task.py: the stub " in run.err) == (2, True)
    assert not (adult / "out").exists()


@pytest.mark.parametrize("linked", [False, True])
def test_a_reference_under_another_name_is_refused(grader, adult, linked):
    if linked and sys.platform == "win32":
        pytest.skip("links need a privilege")
    write_files(adult / EXERCISE, {"README.nl.md": "[tip](tip.py)"})
    if linked:
        (adult / EXERCISE / "tip.py").symlink_to(adult / "solutions/01_task/task.py")
    else:
        write_files(adult / EXERCISE, {"tip.py": REFERENCE})

    run = grader("handout", "out")

    assert (run.status, "students would get it" in run.err) == (2, True)


def test_a_second_handout_adds_exercises_and_overwrites_no_work(grader, adult):
    grader("handout", "out")
    add(adult, "02_second")
    assert grader("handout", "out").status == 0
    assert (adult / "out/oefeningen/02_second/second.py").exists()

    write_files(adult / "out", {f"{EXERCISE}/task.py": "mine"})
    assert grader("handout", "out").status == 0
    assert (adult / "out" / EXERCISE / "task.py").read_text() == "mine"


def test_a_later_handout_brings_what_changed_and_leaves_the_students_work(grader, adult):
    write_files(adult, {f"{EXERCISE}/README.nl.md": "![](a.png)", f"{EXERCISE}/a.png": "a"})
    add(adult, "02_second")
    grader("handout", "out")
    own = {f"{EXERCISE}/task.py": REFERENCE, f"{EXERCISE}/notes.py": "# mine", "README.md": "Ours"}
    out = write_files(adult / "out", {**own, f"{EXERCISE}/README.md": "scribbles"})
    statement = (adult / EXERCISE / "README.md").read_text() + "\nUse no loop.\n"
    stub = "# Start here.\n"
    changed = {f"{EXERCISE}/README.md": statement, "oefeningen/02_second/second.py": stub}
    write_files(adult, {**changed, f"{EXERCISE}/README.nl.md": "", f"{EXERCISE}/task.py": stub})
    (wheel,) = out.glob("tools/*.whl")
    wheel.write_bytes(b"an older grader")
    grader("build")

    assert grader("handout", "out").status == 0

    assert {name: (out / name).read_text() for name in {**own, **changed}} == {**own, **changed}
    assert (out / ".grader/replaced/1" / EXERCISE / "README.md").read_text() == "scribbles"
    assert zipfile.is_zipfile(wheel) and not (out / EXERCISE / "a.png").exists()
    assert grader("check", 1, "--course", out).status == 0
    assert "Updated" not in grader("handout", "out").out


def test_a_students_own_file_is_not_replaced_by_a_new_one_of_that_name(grader, adult):
    grader("handout", "out")
    write_files(adult / "out", {f"{EXERCISE}/tip.py": "mine"})
    write_files(adult / EXERCISE, {"README.nl.md": "[tip](tip.py)", "tip.py": "# tip"})

    run = grader("handout", "out")

    assert (run.status, "tip.py exists already" in run.err) == (2, True)
    assert not (adult / "out" / EXERCISE / "README.nl.md").exists()


def test_a_handout_of_the_first_release_checks_as_it_is(grader, adult):
    shutil.unpack_archive(PROJECT / "tests" / "first_release" / "handout.zip", out := adult / "out")
    recorded = (out / EXERCISE / "cases.jsonl").read_bytes()
    assert grader("check", 1, "--course", out).status == 1

    write_files(out, {f"{EXERCISE}/task.py": REFERENCE})

    assert grader("check", 1, "--course", out).status == 0
    assert (out / EXERCISE / "cases.jsonl").read_bytes() == recorded


def test_a_handout_of_the_first_release_is_updated(grader, adult):
    shutil.unpack_archive(PROJECT / "tests" / "first_release" / "handout.zip", out := adult / "out")
    write_files(out, {f"{EXERCISE}/task.py": REFERENCE})

    assert grader("handout", "out").status == 0

    assert (out / EXERCISE / "task.py").read_text() == REFERENCE
    assert zipfile.is_zipfile(out / (out / "requirements.txt").read_text().strip())
    assert grader("check", 1, "--course", out).status == 0


def test_the_source_of_the_grader_stays_as_it_was_given(grader, adult):
    grader("handout", "out", "--install-from", "git+https://example.org/grader")
    grader("handout", "out")

    assert "example.org" in (adult / "out/requirements.txt").read_text()


@pytest.fixture
def weeks(grader, adult):
    add(adult, "02_secret")
    sets = """
        language = "en"
        [sets.week1]
        exercises = [1]
        deadline = 2026-10-05 23:59:00
        # The secret one.
        [sets.exam]
        exercises = ["secret"]
    """
    link = "[next](../02_secret/README.md)"
    return write_files(adult, {"oefeningen/course.toml": sets, f"{EXERCISE}/README.nl.md": link})


def test_a_set_is_handed_out_and_the_next_stays_private_until_it_is_named(grader, weeks):
    for options in (["--set", "week1"], []):
        assert "Not handed out: exam" in grader("handout", "out", *options).out
        texts = [
            name + (weeks / "out" / name).read_text()
            for name in names(weeks / "out")
            if name.endswith((".toml", ".json", "README.md"))
        ]
        assert not any("secret" in text or "[sets.exam" in text for text in texts)
    assert "week1, deadline 2026-10-05 23:59" in grader("list", "--course", "out").out

    assert "holds 2 exercises" in grader("handout", "out", "--set", "exam").out
    assert "exam\n- 02_secret" in grader("list", "--course", "out").out
    assert grader("handout", "out", "--set", "week9").status == 2


def test_a_first_handout_of_a_course_with_sets_needs_to_be_told_which(grader, weeks):
    run = grader("handout", "out")

    assert (run.status, "(week1, exam)" in run.err, (weeks / "out").exists()) == (2, True, False)
    assert "holds 2 exercises" in grader("handout", "out", "--all").out
    add(weeks, "03_draft")
    assert "Not handed out: 03_draft" in grader("handout", "out").out


@pytest.mark.parametrize("lost", [".grader-handout.json", "requirements.txt"])
def test_a_handout_that_lost_its_manifest_publishes_nothing_new(grader, weeks, lost):
    add(weeks, "03_draft")
    grader("handout", "out", "--set", "week1")
    before = {name: (weeks / "out" / name).read_bytes() for name in names(weeks / "out")}
    for name in {".grader-handout.json", lost}:
        (weeks / "out" / name).unlink()

    if grader("handout", "out").status == 2:
        assert lost == "requirements.txt"
        grader("handout", "out", "--set", "week1")

    assert {name: (weeks / "out" / name).read_bytes() for name in names(weeks / "out")} == before


def test_sets_that_are_removed_publish_nothing_new(grader, weeks):
    grader("handout", "out", "--set", "week1")
    write_files(weeks, {"oefeningen/course.toml": 'language = "en"\n# [sets.exam]\n'})

    assert "Not handed out: 02_secret" in grader("handout", "out").out
    assert "exam" not in (weeks / "out/oefeningen/course.toml").read_text()


@pytest.mark.parametrize("folder", [".", "..", "oefeningen/out", "solutions"])
def test_a_handout_is_not_mixed_with_the_course(grader, adult, folder):
    run = grader("handout", folder)

    assert (run.status, "overlaps with the course" in run.err) == (2, True)


def test_each_text_for_students_is_there_in_each_language():
    assert names(TEMPLATES / "exercise/nl") == names(TEMPLATES / "exercise/en")
    assert names(TEMPLATES / "student") == {"README.nl.md.jinja", "README.en.md.jinja"}


def test_students_are_told_to_install_nothing_but_the_requirements():
    for readme in (TEMPLATES / "student").iterdir():
        text = readme.read_text("utf-8")
        assert text.count("pip install") == text.count("pip install -r requirements.txt")
