import io
import subprocess
import sys
import zipfile

import pytest
from harness import PROJECT, write_files

from grader.authoring.shipping import installation
from grader.course.errors import UserError


def test_pip_installs_the_graders_copy_of_itself(tmp_path):
    pytest.importorskip("pip")
    write_files(tmp_path, installation.for_instructor())
    pip = "pip install --isolated --no-index --no-deps --no-compile -t site -r requirements.txt"
    subprocess.run([sys.executable, "-m", *pip.split()], cwd=tmp_path, check=True)

    def from_the_copy(*arguments):
        code = "import sys; sys.path.insert(0, 'site'); from grader.cli import main; exit(main())"
        command = [sys.executable, "-c", code, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert "no example course" in from_the_copy("init", "course", "--lang", "en").stderr
    assert from_the_copy("init", "course", "--empty").returncode == 0


def test_the_copy_is_the_same_each_time():
    assert installation.for_instructor() == installation.for_instructor()


def test_a_clone_that_was_updated_is_installed_again_before_it_is_copied(monkeypatch):
    monkeypatch.setattr(installation, "VERSION", "99.0")
    with pytest.raises(UserError, match="pip install -e"):
        installation.for_instructor()


def test_a_url_takes_the_place_of_the_copy():
    files = installation.for_instructor("git+https://example.org/grader@v1")

    assert files == {"requirements.txt": b"oefengrader @ git+https://example.org/grader@v1\n"}


@pytest.mark.parametrize(
    ("given", "folder"),
    [("", ""), ("#subdirectory=tool", "tool/"), ("#subdirectory=for-students", "")],
)
def test_students_are_pointed_at_the_build_without_the_example_course(given, folder):
    url = "git+https://example.org/grader@v1"
    (text,) = installation.for_students([], url + given).values()

    assert text.decode() == f"oefengrader @ {url}#subdirectory={folder}for-students\n"


def test_that_build_is_the_whole_grader_without_the_example_course(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=PROJECT / "for-students", check=True)

    wheel = zipfile.ZipFile(next(tmp_path.glob("*.whl")))
    _, own = installation.for_instructor().values()
    names, expected = set(wheel.namelist()), zipfile.ZipFile(io.BytesIO(own)).namelist()
    assert names == set(expected) and not any("solutions/" in name for name in names)
    texts = b"".join(wheel.read(name) for name in names if ".dist-info" in name)
    assert all(part in texts for part in (b"Dist: hypothesis", b"grader.cli:run", b"[pytest11]"))


def test_a_wheel_of_unknown_content_is_not_for_students():
    with pytest.raises(UserError, match="may hold the example course's solutions"):
        installation.for_students([], "https://example.org/oefengrader-1-py3-none-any.whl")


@pytest.mark.parametrize(
    "url", ["grader", "../grader", "https://a.example\nother", "https://me:word@a.example/g.whl"]
)
def test_what_is_no_public_url_is_refused(url):
    with pytest.raises(UserError, match="--install-from"):
        installation.for_instructor(url)
