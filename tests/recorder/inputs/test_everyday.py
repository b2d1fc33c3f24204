"""Exercises of the everyday benchmark, one for each way in which the reference shows more."""

import runpy

import pytest
from harness import PROJECT

from grader.authoring.building import build_with
from grader.execution.workers import Workers

BENCHMARK = PROJECT / "tests" / "benchmarks"
EVERYDAY = runpy.run_path(str(BENCHMARK / "everyday.py"))


@pytest.mark.parametrize(
    "name",
    [
        "absences-file",
        "age-on-date",
        "auction-highest-bid",
        "browser-history-class",
        "chess-square-colour",
        "clear-full-rows",
        "dutch-number-words",
        "ean-check-digit",
        "file-extension",
        "group-by-first-letter",
        "guest-list-duplicates",
        "letter-grade",
        "magic-square",
        "meeting-overlap",
        "newer-version",
        "playlist-file",
        "point-quadrant",
        "random-two-teams",
        "record-jumps",
        "remove-duplicates",
        "robot-walk",
        "rotate-list-right",
        "school-mail-address",
        "shipping-costs",
        "shopping-list-commands",
        "snake-to-camel",
        "speeding-fine",
        "thermostat-menu",
        "two-sum-indices",
        "word-list-file",
        "workshop-waiting-list-class",
    ],
)
def test_with_no_question_answered_each_file_is_graded_right(tmp_path, name):
    sections = EVERYDAY["sections_of"](BENCHMARK / "everyday" / f"{name}.txt")

    with Workers() as workers:
        suite = build_with(EVERYDAY["exercise_in"](tmp_path, sections), {}, workers).suite

        assert list(EVERYDAY["faults_of"](suite, sections, workers)) == []
