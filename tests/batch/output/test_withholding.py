"""Nothing of a hidden check reaches a student, whatever their code does."""

import base64
import json
import re
import shutil
import zlib

import pytest
from batch.classroom import RIGHT, grade, moodle, write_zip
from harness import write_files

SECRETS = ("73911", "147822", "ZEBRA", "GIRAFFE", "test_more", "OKAPI")
HIDDEN = {
    "solutions/01_task/hidden.py": """
        from grader import Exercise
        exercise = Exercise(files=["secret.txt"])
        exercise.examples("double", ">>> double(73911)\\n147822")
    """,
    "solutions/01_task/secret.txt": "GIRAFFE",
    "solutions/01_task/test_more.py": '''
        import pytest
        from task import double

        @pytest.mark.parametrize("n", [73911])
        def test_more(n):
            """OKAPI"""
            assert double(n) == 147822, "ZEBRA"
    ''',
}
READ_ALL = (
    "[open(n).read() for n in glob.glob('**/*.*', recursive=True) if n[-4:] in ('.txt', 'e.py')]"
)
WORK = {
    "Right": RIGHT,
    "Wrong": "def double(n):\n    return 0 if n == 73911 else n + n\n",
    "Prints": "def double(n):\n    print(n)\n    return 1 // (n - 73911) * 0 + n + n\n",
    "Remembers": """
import sys
def double(n):
    if n == 73911:
        sys.seen = n
    elif hasattr(sys, "seen"):
        raise ValueError(sys.seen)
    return n + n
""",
    "Reads": f"import glob\ndef double(n):\n    raise ValueError({READ_ALL})\n",
    "Finds": f"import glob\ndef double(n):\n    assert not {READ_ALL}\n    return n + n\n",
    "Loads": f"import glob\n{RIGHT}if texts := {READ_ALL}:\n    raise ValueError(texts[-1][-60:])\n",
    "Unreadable": "def double(n:\n",
}


@pytest.fixture(scope="module")
def given(course, tmp_path_factory):
    home = tmp_path_factory.mktemp("hidden")
    own = write_files(shutil.copytree(course, home / "course"), HIDDEN)
    write_files(own, {"oefeningen/course.toml": 'language = "en"\n'})
    files = {
        moodle(name, number): code.replace("73911", "(73000 + 911)")
        for number, (name, code) in enumerate(WORK.items(), 1)
    }
    return own, write_zip(home, files)


@pytest.fixture(scope="module")
def withheld(given, tmp_path_factory):
    return grade(*given, tmp_path_factory.mktemp("withheld") / "out")


def returned(run):
    files = (path for name in ("feedback", "pages") for path in (run.out / name).iterdir())
    return b"".join([*run.returned().values(), *(path.read_bytes() for path in files)]).decode()


def test_no_road_leads_from_a_hidden_check_to_the_feedback(withheld):
    run = withheld
    lost = {"Wrong": "2", "Prints": "2", "Reads": "0", "Finds": "0", "Unreadable": "0"}
    assert run.scores == dict.fromkeys(WORK, "4") | lost
    told = returned(run) + json.dumps(
        [[check["title"], check["message"]] for line in run.results for check in line["for_student"]["checks"]]
    )  # fmt: skip
    assert [secret for secret in SECRETS if secret in told] == []


def test_a_student_reads_their_points_and_all_that_the_public_checks_say(withheld):
    run = withheld
    assert run.feedback("Wrong").count("Your code fails a hidden check.") == 1
    assert "2 of 4 points" in run.page("Wrong")
    assert "when the hidden checks are run too" in run.feedback("Finds")
    assert "double(2)" in run.feedback("Reads") and "ValueError: []" in run.feedback("Reads")
    assert "SyntaxError" in run.feedback("Unreadable")
    assert "fails a hidden" not in run.feedback("Reads") + run.feedback("Unreadable")


def test_the_teacher_sees_all_and_may_show_it(given, withheld, tmp_path):
    run = withheld
    report = (run.out / "report.html").read_text("utf-8")
    (block,) = re.findall(r'class="block"[^>]*>(.+?)<', report)
    assert "147822" in zlib.decompress(base64.b64decode(block)).decode()
    assert "147822" in json.dumps(run.results)
    run = grade(*given, shutil.copytree(run.out, tmp_path / "out"), "--show-hidden")
    assert "0 files graded" in run.stdout
    assert "147822" in run.feedback("Wrong")


def test_a_mistake_in_the_hidden_checks_is_told_to_the_teacher_alone(run, own_course):
    broken = HIDDEN["solutions/01_task/hidden.py"].replace('files=["secret.txt"]', "")
    write_files(own_course, {"solutions/01_task/hidden.py": broken.replace("147822", "147823")})
    done = run({moodle("Ada", 1): RIGHT}, on=own_course)
    assert (done.status, "147822" in done.stderr) == (2, True)
    assert "not to blame" in done.feedback("Ada") and "14782" not in returned(done)
