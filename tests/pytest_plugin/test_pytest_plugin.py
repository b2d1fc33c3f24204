"""A real pytest, run on a course."""

import os
import subprocess
import sys

import pytest
from harness import make_course, write_files

REFERENCE = "def f():\n    return 1\n\n\ndef g():\n    return 2\n"
STUB = "oefeningen/01_task/task.py"


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path, REFERENCE, "```pycon\n>>> f()\n1\n>>> g()\n2\n```")


def run_pytest(root, *arguments, autoload=False):
    plugins = [] if autoload else ["-p", "grader.pytest_plugin"]
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *plugins, *arguments],
        cwd=root,
        env=os.environ | ({} if autoload else {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}),
        capture_output=True,
        text=True,
        errors="replace",
    )


def test_each_check_is_a_test_with_the_feedback_as_its_failure(course):
    write_files(course, {STUB: REFERENCE.replace("2", "3")})

    run = run_pytest(course, "oefeningen", autoload=True)

    assert "1 failed, 1 passed" in run.stdout
    assert f"FAILED {STUB}::g.examples" in run.stdout
    assert "expected: 2" in run.stdout
    assert "nodes.py" not in run.stdout


def test_one_test_can_be_named_and_the_students_file_is_never_imported(course):
    write_files(course, {STUB: REFERENCE + "open('imported', 'w')\n"})

    run = run_pytest(course, f"{STUB}::f.examples", "--doctest-modules")

    assert (run.returncode, "1 passed" in run.stdout) == (0, True)
    assert not (course / "imported").exists()


def test_a_missing_file_fails(course):
    assert "1 failed, 1 skipped" in run_pytest(course).stdout
    (course / STUB).unlink()

    run = run_pytest(course)

    assert ("2 failed" in run.stdout, "does not exist" in run.stdout) == (True, True)


@pytest.mark.parametrize("name", ["01_task/checks.py", "course.toml"])
def test_a_broken_course_is_an_error_without_a_traceback(course, name):
    write_files(course / "oefeningen", {name: "1 / 0"})

    run = run_pytest(course)

    assert (run.returncode, f"{name.rpartition('/')[2]}:1: " in run.stdout) == (2, True)
    assert "nodes.py" not in run.stdout
    assert "warning" not in run.stdout


def test_other_runs_import_nothing_more(tmp_path):
    test = """
        import sys

        def test_modules():
            loaded = {name for name in sys.modules if name.startswith("grader")}
            assert loaded == {"grader", "grader.pytest_plugin"}
        """
    write_files(tmp_path, {"test_a/test_a.py": test})

    assert run_pytest(tmp_path).returncode == 0


@pytest.mark.parametrize("conftest", [False, True])
def test_an_authors_test_files_are_collected_once_and_as_checks(course, conftest):
    test = "from task import f\nopen('imported', 'w')\ndef test_one():\n    assert f() == 1\n"
    files = {
        "oefeningen/course.toml": "version = 2\n",
        "oefeningen/01_task/README.md": "# Task",
        "oefeningen/01_task/test_task.py": test,
        "solutions/01_task/test_more.py": test,
        STUB: REFERENCE,
    }
    write_files(
        course,
        files | ({"oefeningen/01_task/conftest.py": "open('imported', 'w')"} if conftest else {}),
    )

    run = run_pytest(course, "-v", "-v")

    assert (f"{STUB}::f.test_one PASSED" in run.stdout, " 1 passed in" in run.stdout) == (
        True,
        True,
    )
    assert not (course / "imported").exists()
