"""`grader site`: what goes in, what stays out, and what an update leaves alone."""

import contextlib
import gzip
import io
import json
import re
import shlex
import shutil
import subprocess
import urllib.request
import zipfile
from typing import NamedTuple

import pytest
import yaml
from harness import COMMAND, make_course, write_files

from grader.cli import main
from grader.supplies import scripts
from grader.supplies.cache import SupplyError
from grader.words import Phrase

SECRET, HINT, CASE = "PRIVATE-4471", "HINT-5582", "669366"
TASK = "oefeningen/01_task"
STATEMENT = f"""
# Double <i>it</i>

![own](<a picture.png>) ![far](https://example.org/far.png) <iframe src="//example.org/film"></iframe>
[next](../02_later/README.md) [data](data.txt) <!-- NOTE-TO-SELF -->

```pycon
>>> double(3)
6
```
<details><summary>Hint</summary>Try **{HINT}**</details>
"""
FILES = {
    "oefeningen/course.toml": f'title = "Old"\nlanguage = "en"\n[sets.one]\nexercises = [1]\n[sets.later]  # {SECRET}\nexercises = [2]\n',
    f"{TASK}/a picture.png": "picture",
    f"{TASK}/data.txt": "data",
    "solutions/01_task/hidden.py": f"from grader import Exercise\nexercise = Exercise()\nexercise.agrees_with_reference('double', always=[(9,)], title='{SECRET}')\n",
    "oefeningen/02_later/README.md": f"# {SECRET}\n```pycon\n>>> triple(3)\n9\n```\n",
    "oefeningen/02_later/later.py": "",
    "oefeningen/02_later/checks.py": "from grader import Exercise\nexercise = Exercise()\nexercise.examples('triple')\n",
    "solutions/02_later/later.py": "def triple(n):\n    return 3 * n\n",
}


class Run(NamedTuple):
    status: int
    text: str


def grader(*arguments):
    with contextlib.redirect_stdout(said := io.StringIO()), contextlib.redirect_stderr(said):
        return Run(main(list(map(str, arguments))), said.getvalue())


def contents(root):
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in root.rglob("*")
        if path.is_file()
    }


def holds(files, text):
    """Python itself is large, and the same for every course."""
    small = (content for content in files.values() if len(content) < 100_000)
    return any(
        text.encode() in (gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content)
        for content in small
    )


def index_of(root):
    return json.loads((root / "course.json").read_bytes())


def details_of(root):
    return json.loads((root / index_of(root)["exercises"][0]["details"]["url"]).read_bytes())


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    checks = f"exercise = Exercise()\nexercise.agrees_with_reference('double', always=[({CASE},)])\nexercise.hint('See `a` in __init__')\n"
    root = make_course(
        tmp_path_factory.mktemp("built"),
        f"def double(n):  # {SECRET}\n    return 2 * n\n",
        STATEMENT,
        checks,
        files=FILES,
    )
    run = grader(
        "site", root / "site", "--set", "one", "--scorm", root / "site.zip", "--course", root
    )
    assert run.status == 0, run.text
    return root


@pytest.fixture
def course(built, tmp_path, monkeypatch):
    """A copy to change."""
    monkeypatch.chdir(root := shutil.copytree(built, tmp_path / "course"))
    return root


def test_nothing_private_goes_in(built):
    with zipfile.ZipFile(built / "site.zip") as package:
        packed = {name: package.read(name) for name in package.namelist()}

    for files in (contents(built / "site"), packed):
        assert holds(files, CASE) and holds(files, HINT)
        assert not any(
            holds(files, text) for text in (SECRET, "NOTE-TO-SELF", str(built), "triple")
        )


def test_a_statement_needs_no_other_address(built):
    site = built / "site"
    details = details_of(site)
    statement = details["statement"]["en"]
    (picture,) = re.findall(r'src="(.*?)"', statement)
    (data,) = re.findall(r'download="data.txt" href="(.*?)"', statement)

    assert index_of(site)["exercises"][0]["title"]["nl"] == "Double it"
    assert ((site / picture).read_text(), (site / data).read_text()) == ("picture", "data")
    assert (
        '<a href="https://example.org/far.png">far</a>' in statement and "02_later" not in statement
    )
    assert details["hints"]["en"] == [
        "<p>See <code>a</code> in __init__</p>\n",
        f"<p>Try <strong>{HINT}</strong></p>\n",
    ]


def test_a_course_with_sets_publishes_none_unasked(course):
    run = grader("site", "other")

    assert (run.status, "--set" in run.text, (course / "other").exists()) == (2, True, False)


def test_an_update_adds_and_leaves_the_teachers_files(course):
    site = write_files(course / "site", {"CNAME": "x", "assets/logo.png": "x"})
    before = contents(site)
    assert grader("site", "site").status == 0
    assert contents(site) == before

    earlier = index_of(site)
    write_files(
        course, {"oefeningen/course.toml": FILES["oefeningen/course.toml"].replace("Old", "New")}
    )
    assert grader("site", "site", "--set", "later").status == 0

    assert [own["name"] for own in index_of(site)["exercises"]] == ["01_task", "02_later"]
    assert 'href="#/02_later"' in details_of(site)["statement"]["en"]
    assert index_of(site)["id"] == earlier["id"]
    assert not (site / earlier["exercises"][0]["details"]["url"]).exists()
    assert {"CNAME", "assets/logo.png"} <= contents(site).keys()


def test_an_exercise_keeps_its_gist_under_another_name_and_in_other_words(course):
    for folder in ("oefeningen", "solutions"):
        (course / folder / "01_task").rename(course / folder / "01_twice")
    write_files(course, {"oefeningen/01_twice/README.md": STATEMENT.replace("Double", "Twice")})
    assert grader("site", "other", "--all").status == 0

    (before,), (same, other) = (index_of(course / own)["exercises"] for own in ("site", "other"))
    assert before["gist"] == same["gist"] != other["gist"]


def test_nothing_of_the_teachers_is_overwritten(course):
    write_files(course, {"www/index.html": "mine", "mine.zip": "mine"})
    grader("handout", "handout", "--set", "one")
    before = contents(course)

    for arguments in (
        ["site", "www"],
        ["site", "handout"],
        ["handout", "site"],
        ["site", "site", "--scorm", "mine.zip"],
    ):
        assert grader(*arguments, "--set", "one").status == 2
    assert contents(course) == before


def test_a_failed_download_leaves_the_site_whole(course, monkeypatch):
    def refuse(*_):
        raise SupplyError(Phrase("supplies.fetch.failed", subject="pyodide", problem="offline"))

    before = contents(course / "site")
    monkeypatch.setenv("GRADER_CACHE", str(course / "empty"))
    monkeypatch.setattr(scripts, "_deno", refuse)
    run = grader("site", "site", "--set", "later")

    assert (run.status, "pyodide" in run.text, contents(course / "site") == before) == (
        2,
        True,
        True,
    )


def test_an_exam_holds_the_examples_alone_and_stays_one(course):
    for flags in (["--set", "one", "--exam"], []):
        assert grader("site", "exam", *flags).status == 0
        files = contents(course / "exam")

        assert index_of(course / "exam")["exam"] and holds(files, "double(3)")
        assert not any(holds(files, text) for text in (CASE, HINT, "in __init__"))


def test_serve_shows_it_on_loopback(course):
    with subprocess.Popen(
        [*COMMAND, "site", "site", "--serve"], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            address = next(
                filter(
                    None, (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in process.stdout)
                )
            )[0]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(f"{address}course.json") as response:
                assert json.load(response) == index_of(course / "site")
        finally:
            process.terminate()


def test_a_new_courses_ci_publishes_only_the_sets_that_it_came_with(tmp_path):
    def published(root):
        github = yaml.safe_load((root / ".github/workflows/grader.yml").read_text())["jobs"]["site"]
        gitlab = yaml.safe_load((root / ".gitlab-ci.yml").read_text())["pages"]
        assert github["env"] == gitlab["variables"]
        return shlex.split(github["env"]["PUBLISHED"])

    grader("init", tmp_path / "example")
    grader("init", tmp_path / "empty", "--empty")

    assert published(tmp_path / "example")[:4] == ["--set", "basics", "--set", "lists"]
    assert published(tmp_path / "empty") == []
