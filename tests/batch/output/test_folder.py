import hashlib
import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from batch.classroom import HALVES, Run, arguments, grade_quickly, moodle
from harness import PROJECT, run_grader, write_files

from grader.batch.intake.download import STORE
from grader.batch.output.folder import Output

CLASS = {"in/Ada/halve.py": HALVES, "in/Bas/halve.py": HALVES}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("out", ["in", "in/Ada", "old", "old/grades.csv"])
def test_a_folder_where_something_would_be_lost_is_refused(course, tmp_path, out):
    before = contents(write_files(tmp_path, {**CLASS, "old/grades.csv": "last year"}))
    run = grade_quickly(course, tmp_path / "in", tmp_path / out)
    assert run.status == 2
    assert "name a" in run.stderr
    assert contents(tmp_path) == before


def test_results_inside_the_submissions_are_no_student(course, tmp_path):
    folder = write_files(tmp_path, CLASS) / "in"
    for _ in range(2):
        run = grade_quickly(course, folder, folder / "results")
        assert list(run.statuses) == ["Ada", "Bas"]
        assert run.table("not-graded.csv") == []
    assert list(grade_quickly(course, folder, folder / "again").statuses) == ["Ada", "Bas"]


def test_a_second_run_keeps_what_the_instructor_added_or_changed(course, tmp_path):
    write_files(tmp_path, {**CLASS, "in/Cleo/halve.py": HALVES, "out/notes.txt": "mine"})
    out = grade_quickly(course, tmp_path / "in", tmp_path / "out").out
    write_files(out, {"grades.csv": "by hand", "feedback/Bas.txt": "Well done"})
    for name in ("Bas", "Cleo"):
        (tmp_path / "in" / name).rename(tmp_path / "in" / f"{name} B")
    run = grade_quickly(course, tmp_path / "in", out)
    assert "grades.edited-1.csv" in run.stdout
    assert (out / "grades.edited-1.csv").read_text() == "by hand"
    assert (out / "notes.txt").read_text() == "mine"
    assert len(run.table("grades.csv")) == 3
    assert run.feedback("Bas") == "Well done"
    names = sorted(path.stem for path in (out / "feedback").iterdir())
    assert names == ["Ada", "Bas", "Bas B", "Cleo B"]


def test_a_folder_of_the_first_release_is_carried_on_with_every_column_and_field(course, tmp_path):
    shutil.unpack_archive(PROJECT / "tests" / "first_release" / "results.zip", tmp_path)
    earlier = Run(0, "", "", shutil.copytree(tmp_path / "results", tmp_path / "earlier"))
    write_files(earlier.out.with_name("results"), {"feedback/Bas Banaan.txt": "Well done"})
    run = grade_quickly(
        course, tmp_path / "class", tmp_path / "results", "--roster", tmp_path / "roster.csv"
    )
    assert run.status == 0
    assert [path.name for path in run.out.rglob("*.edited-*")] == ["Bas Banaan.edited-1.txt"]
    assert run.table("gradebook.csv") == earlier.table("gradebook.csv")
    assert run.table("grades.csv") == [row | {"late": ""} for row in earlier.table("grades.csv")]
    for new, old in zip(run.results, earlier.results, strict=True):
        assert new.keys() >= old.keys() and new["checks"][0].keys() >= old["checks"][0].keys()
        assert (new["student"], new["score"]) == (old["student"], old["score"])


def test_an_accented_name_is_written_in_an_ascii_locale(course, tmp_path):
    folder = write_files(tmp_path / "in", {moodle("Zoë Maes", 11, "halve.py"): HALVES})
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for _ in range(2):
        assert run_grader(*arguments(course, folder, tmp_path / "out"), env=plain).returncode == 0
    assert [path.name for path in (tmp_path / "out" / "pages").iterdir()] == ["Zoë Maes.html"]


def test_an_interrupted_run_leaves_no_page_under_another_name(course, tmp_path, monkeypatch):
    folder, out = write_files(tmp_path, CLASS) / "in", tmp_path / "out"
    write = Output.feedback

    def interrupted(*given):
        write(*given)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Output, "feedback", interrupted)
        assert grade_quickly(course, folder, out, "--lang", "nl").status == 130
    write_files(out, {"pages/.part": "as a killed run leaves it", ".gradebook.csv.part": ""})
    assert "1.33 of 1.33 points" in grade_quickly(course, folder, out).page("Ada")
    assert sorted(path.name for path in (out / "pages").iterdir()) == ["Ada.html", "Bas.html"]
    assert not [*out.rglob("*.part"), *out.rglob("*.edited-*")]


@pytest.mark.parametrize("locked", [".", "out", "out/pages", f"out/{STORE}"])
def test_a_folder_that_is_read_only_is_named_as_that(course, tmp_path, monkeypatch, locked):
    folder, home = write_files(tmp_path, CLASS) / "in", tmp_path / "home"
    home.mkdir()
    if locked != ".":
        grade_quickly(course, folder, home / "out")
    (home / locked).chmod(0o555)
    try:
        if os.access(home / locked, os.W_OK):  # This user may write anywhere.
            monkeypatch.setattr(os, "access", lambda path, _: os.stat(path).st_mode & 0o200)
        run = grade_quickly(course, folder, home / "out")
    finally:
        (home / locked).chmod(0o755)
    assert run.status == 2
    assert f"{home / locked} is read-only" in run.stderr


def test_an_option_of_the_last_run_is_not_dropped_unasked(run):
    files = {"Ada/halve.py": HALVES}
    assert run(files, adjust="student,extra\nAda,1\n").scores == {"Ada": "2.33"}
    done = run(files)
    assert (done.status, done.scores) == (2, {"Ada": "2.33"})
    assert "was graded with --adjust" in done.stderr
    assert run(files, "--forget-options").scores == {"Ada": "1.33"}
    assert run(files).status == 0


def test_a_store_of_version_1_keeps_its_options_and_knows_its_files(course, tmp_path):
    out = write_files(tmp_path, {**CLASS, "out/grades.csv": "old"}) / "out"
    with closing(sqlite3.connect(out / STORE)) as store:
        store.executescript(f"""
            CREATE TABLE answers (key BLOB PRIMARY KEY, fault TEXT, result TEXT);
            CREATE TABLE written (name TEXT, digest BLOB, PRIMARY KEY (name, digest));
            CREATE TABLE options (flag TEXT PRIMARY KEY, value TEXT);
            INSERT INTO written VALUES ('grades.csv', x'{hashlib.sha256(b"old").hexdigest()}');
            INSERT INTO options VALUES ('--out-of', '20');
            PRAGMA user_version = 1;
        """)
    assert "was graded with --out-of 20" in grade_quickly(course, tmp_path / "in", out).stderr
    assert grade_quickly(course, tmp_path / "in", out, "--out-of", 20).scores["Ada"] == "1.33"
    assert not list(out.glob("*.edited-*"))
