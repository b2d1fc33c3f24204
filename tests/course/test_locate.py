import pytest
from harness import make_course, run_grader, write_files

from grader.course import locate
from grader.course.errors import CourseError


@pytest.fixture
def root(tmp_path):
    return make_course(tmp_path, "def f():\n    return 1\n", "```pycon\n>>> f()\n1\n```\n")


@pytest.mark.parametrize(
    ("files", "place"),
    [
        (
            [
                "oefeningen/week2/02_lost/README.md",
                "oefeningen/week2/02_lost/lost.py",
                "solutions/02_lost/lost.py",
            ],
            "oefeningen/week2/02_lost",
        ),
        (["oefeningen/01_task/02_lost/checks.py"], "oefeningen/01_task/02_lost"),
        (["oefeningen/02_lost/lost.py"], "oefeningen/02_lost"),
        (["oefeningen/02_lost/README.md.txt"], "oefeningen/02_lost"),
        (["02_lost/checks.py"], "02_lost"),
        (["solutions/02_lost/lost.py"], "solutions/02_lost"),
    ],
)
def test_an_exercise_in_the_wrong_place_is_reported(root, files, place):
    course = locate.find_course(write_files(root, dict.fromkeys(files, "")))
    assert [fault.path for fault in locate.misplaced(course)] == [course.root / place]
    with pytest.raises(CourseError, match="02_lost"):
        locate.find_exercise(course, "2")


def test_pictures_documents_and_what_is_put_aside_are_not(root):
    files = [
        "oefeningen/img/a.png",
        "oefeningen/_03_later/checks.py",
        "solutions/03_later/later.py",
        "docs/README.md",
    ]
    assert not list(
        locate.misplaced(locate.find_course(write_files(root, dict.fromkeys(files, ""))))
    )


def test_list_shows_the_sets_and_says_what_it_could_not_find(root):
    sets = """
        [sets.een]
        title = "Eerste week"
        exercises = [1]
        weights.1 = 2
        deadline = 2026-10-05
        late = { percent_per_day = 12.5, max_days = 1 }
        [sets.twee]
        exercises = [7]
    """
    run = run_grader(
        "list", cwd=write_files(root, {"oefeningen/course.toml": sets, "02_lost/checks.py": ""})
    )
    assert (
        "Eerste week (een), deadline 2026-10-05 23:59\nLaat werk verliest 12,5% per dag."
        in run.stdout
    )
    assert "01_task      0/1  nog niet begonnen (gewicht 2)" in run.stdout
    assert (
        run.returncode,
        "course.toml:7: in de reeks twee: er is geen oefening '7'" in run.stderr,
    ) == (2, True)
    assert "02_lost: wordt niet verbeterd" in run.stderr


def test_all_exercises_come_in_the_order_of_the_sets_and_then_by_number(root):
    sets = """
        [sets.a]
        exercises = [4, 2]
        [sets.broken]
        exercises = [9]
        [sets.b]
        exercises = [2, "five"]
    """
    files = {f"oefeningen/{name}/README.md": "" for name in ("02_b", "03_c", "04_d", "05_five")}
    course = locate.find_course(write_files(root, {"oefeningen/course.toml": sets, **files}))
    assert [found.number for found in locate.selection(course, None)] == [4, 2, 5, 1, 3]


def test_titles_are_shown_in_the_language_asked_for(root):
    settings = """
        title = { en = "Dice", nl = "Dobbelen" }
        [sets.a]
        title = { en = "First steps", nl = "Eerste stappen" }
        exercises = [1]
    """
    write_files(root, {"oefeningen/course.toml": settings})
    assert run_grader("list", cwd=root).stdout.startswith("Dobbelen\n\nEerste stappen (a)\n")
    assert run_grader("list", "--lang", "en", cwd=root).stdout.startswith("Dice\n\nFirst steps")
    term = locate.find_course(root).term
    assert term.find("first steps").title == "Eerste stappen"
