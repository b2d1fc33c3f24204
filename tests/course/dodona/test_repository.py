import json
import zipfile

import pytest
from harness import results_of, run_grader, write_files

from grader.course.dodona.repository import config

DOUBLE = "week 1/01 Verdubbel één"
RIGHT = "def double(n: int) -> int:\n    return n + n\n"
FILES = {
    "dirconfig.json": '{"evaluation": {"handler": "tested", "test_suite": "t.yaml", "time_limit": 9}}',
    f"{DOUBLE}/config.json": '{"evaluation": {"time_limit": 3}, "description": {"names": {"nl": "Dubbel"}}}',
    f"{DOUBLE}/description/description.nl.md": "Schrijf `double`.\n{: .lead}\n\n<div><b>Let op</b> nul.</div>",
    f"{DOUBLE}/description/boilerplate/boilerplate": "def double(n):\n    ...\n",
    f"{DOUBLE}/evaluation/t.yaml": "- {tab: Dubbel, testcases: [{expression: double(2), return: 4}]}",
    f"{DOUBLE}/solution/solution.nl.py": RIGHT,
    "week 1/reading/config.json": '{"type": "content"}',
    "week 1/reading/description/description.nl.md": "Lees dit.",
    "java/config.json": '{"programming_language": "java"}',
    "java/evaluation/t.yaml": "[]",
}


@pytest.fixture
def repository(tmp_path):
    return write_files(tmp_path / "repo", FILES)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_configuration_is_inherited_key_by_key(repository):
    merged = config(repository / DOUBLE)["evaluation"]
    assert merged == {"handler": "tested", "test_suite": "t.yaml", "time_limit": 3}


def test_an_exercise_folder_is_checked_from_anywhere(repository, tmp_path):
    (tmp_path / "mine.py").write_text(RIGHT)
    run = run_grader("check", repository / DOUBLE, tmp_path / "mine.py", "--format", "json")
    assert (run.returncode, results_of(run)[0]["exercise"]) == (0, DOUBLE)


def test_a_repository_is_a_course_of_its_python_exercises_and_is_left_as_it_was(repository):
    before = contents(repository)
    listed = run_grader("list", "--course", repository).stdout
    shown = run_grader("show", "dubbel", "--course", repository).stdout
    assert DOUBLE in listed and "reading" not in listed and "java" not in listed
    assert "Schrijf double." in shown and "Let op nul." in shown and "lead" not in shown
    assert run_grader("check", "--solution", cwd=repository).returncode == 0
    assert contents(repository) == before


def test_another_language_is_an_error_that_names_it(repository):
    run = run_grader("check", "java", "dirconfig.json", "--format", "json", cwd=repository)
    (result,) = results_of(run)
    assert (run.returncode, result["status"], "java" in result["message"]) == (2, "error", True)


def test_a_checks_file_adds_properties_and_rules(repository, tmp_path):
    (tmp_path / "mine.py").write_text("def double(n): return n ** 2")
    command = ("check", repository / DOUBLE, tmp_path / "mine.py", "--format", "json")
    assert run_grader(*command).returncode == 0
    checks = "from grader import Exercise\nexercise = Exercise()\n"
    checks += "exercise.agrees_with_reference('double', cases=20)\nexercise.forbids('while')"
    (repository / DOUBLE / "checks.py").write_text(checks)
    before = contents(repository)
    statuses = [
        (outcome["kind"], outcome["status"])
        for outcome in results_of(run_grader(*command))[0]["checks"]
    ]
    assert statuses == [("example", "passed"), ("property", "failed"), ("rule", "passed")]
    assert contents(repository) == before


def test_verify_tries_every_sample_solution(repository):
    assert run_grader("verify", cwd=repository).returncode == 0
    (repository / DOUBLE / "solution" / "other.py").write_text("def double(n): return n")
    run = run_grader("verify", cwd=repository)
    assert (run.returncode, "other.py" in run.stdout) == (1, True)


def test_a_handout_has_the_boilerplate_as_stubs_and_no_solution(repository, tmp_path):
    checks = "from grader import Exercise\nexercise = Exercise()\n"
    checks += "exercise.agrees_with_reference('double', cases=20)"
    write_files(repository / DOUBLE, {"checks.py": checks, "evaluation/generator.py": RIGHT + "#"})
    before, students = contents(repository), tmp_path / "students"
    assert run_grader("handout", students, cwd=repository).returncode == 0
    assert contents(repository) == before
    assert not any(b"n + n" in content for content in contents(students).values())

    stub = students / DOUBLE / "verdubbel_een.py"
    assert stub.read_text() == "def double(n):\n    ...\n"
    statuses = []
    for body in ("...", "return n * n", "return 2 * n"):
        stub.write_text(f"def double(n):\n    {body}\n")
        (result,) = results_of(run_grader("check", "--format", "json", cwd=students))
        statuses.append((result["status"], result["score"]))
    assert statuses == [("failed", 0), ("failed", 1), ("passed", 2)]


def test_a_dodona_export_is_graded(repository, tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as export:
        export.writestr("dubbel/Student A.py", RIGHT)
        export.writestr("dubbel/Student B.py", "def double(n): return n")
    out = tmp_path / "out"
    run = run_grader("grade", tmp_path / "export.zip", "--out", out, "--unconfined", cwd=repository)
    rows = map(json.loads, (out / "results.jsonl").read_text("utf-8").splitlines())
    assert run.returncode == 0
    assert [(row["student"], row["exercise"], row["status"]) for row in rows] == [
        ("Student A", DOUBLE, "passed"),
        ("Student B", DOUBLE, "failed"),
    ]
