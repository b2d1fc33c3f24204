"""What is promised of the course on dice. `grader verify` proves its checks."""

import re
import subprocess
import sys

import pytest
from bundled import NAMES
from harness import PROJECT

from grader.course import locate, recording
from grader.course.model import LANGUAGES
from grader.course.progress import hints

COURSE = locate.find_course(PROJECT)
EXERCISES = locate.selection(COURSE, None)
RELEASED = {
    "01_dobbelworp": {
        "DobbelWorp.examples": 1,
        "DobbelWorp.new_cup": 1,
        "DobbelWorp.throwing": 2,
        "DobbelWorp.holding": 2,
        "DobbelWorp.two_cups": 1,
        "DobbelWorp.counting_turns": 2,
        "DobbelWorp.counting_turns_after_holding": 1,
    },
    "02_kleine_straat": {
        "maak_uniek_en_sorteer.examples": 1,
        "maak_uniek_en_sorteer.reference": 2,
        "is_kleine_straat.examples": 1,
        "is_kleine_straat.reference": 3,
        "is_kleine_straat.calls_maak_uniek_en_sorteer": 1,
        "main.examples": 1,
        "main.reference": 1,
    },
    "03_full_house": {
        "histogram.examples": 1,
        "histogram.reference": 2,
        "is_full_house.examples": 1,
        "is_full_house.reference": 3,
        "is_full_house.calls_histogram": 1,
        "main.examples": 1,
        "main.reference": 1,
    },
}


@pytest.mark.parametrize(("number", "name"), list(enumerate(RELEASED, 1)))
def test_the_first_three_keep_their_numbers_names_checks_and_points(number, name):
    exercise = locate.find_exercise(COURSE, str(number))
    assert (exercise.name, exercise.stub.name) == (name, f"{name[3:]}.py")
    checks = recording.read(exercise).checks
    assert [(one.name, one.points) for one in checks] == list(RELEASED[name].items())


def test_each_exercise_is_in_one_set_and_no_set_changes_a_grade():
    listed = [one.name for chosen in COURSE.term.sets for one in locate.members(COURSE, chosen)]
    assert sorted(listed) == NAMES and len(NAMES) >= 12
    assert listed[0] == "04_ogen_tellen"
    assert not any(one.changes_grades for one in COURSE.term.sets)
    assert all(tuple(one.titles) == LANGUAGES for one in (COURSE, *COURSE.term.sets))


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda one: one.name)
def test_each_exercise_teaches_and_hints_in_both_languages(exercise):
    suite = recording.read(exercise)
    dutch, english = (hints.known(exercise, suite, language) for language in ("nl", "en"))
    assert len(dutch) == len(english) >= 2 and set(dutch).isdisjoint(english)
    assert re.search("^## Nieuw: ", locate.read_statement(exercise, "nl"), re.MULTILINE)
    assert re.search("^## New: ", locate.read_statement(exercise, "en"), re.MULTILINE)
    assert all(any(exercise.reference.parent.glob(f"{kind}/*")) for kind in ("right", "wrong"))


def test_the_projects_modules_are_the_references_of_earlier_exercises():
    project = EXERCISES[-1].reference
    modules = {path.name: path.read_bytes() for path in project.parent.glob("*.py")}
    earlier = {one.reference.name: one.reference.read_bytes() for one in EXERCISES}
    assert len(modules) == 5 and modules.items() <= earlier.items()


def test_the_game_can_be_played_to_its_end_without_the_grader():
    lower = ["drie gelijke", "vier gelijke", "full house", "kleine straat", "grote straat"]
    boxes = [*"123456", *lower, "yahtzee", "kans"]
    typed = "13\n" + "".join(f"6 6\nalles\n{box}\n" for box in boxes)
    command = [sys.executable, "-B", EXERCISES[-1].reference]
    screen = subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout
    rounds = screen.split("=== Ronde ")[1:]
    points = [int(re.search(f"- {box}: (\\d+)", rounds[at])[1]) for at, box in enumerate(boxes)]
    bonus = 35 if sum(points[:6]) >= 63 else 0
    assert screen.endswith(f"Bonus: {bonus}\nEindscore: {sum(points) + bonus}\n")
