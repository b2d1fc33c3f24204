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
        "cash-machine",
        "chess-square-colour",
        "clear-full-rows",
        "dutch-number-words",
        "ean-check-digit",
        "eleven-test",
        "file-extension",
        "group-by-first-letter",
        "guest-list-duplicates",
        "hockey-team",
        "knitting-pattern-row",
        "letter-grade",
        "magic-square",
        "meeting-overlap",
        "newer-version",
        "one-club-only",
        "playlist-file",
        "point-quadrant",
        "random-two-teams",
        "record-jumps",
        "remove-duplicates",
        "reorder-stock",
        "robot-walk",
        "robot-walk-2",
        "rotate-list-right",
        "school-mail-address",
        "shipping-costs",
        "shopping-list-commands",
        "snake-to-camel",
        "speeding-fine",
        "step-counter-file",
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


def test_a_question_about_a_class_shows_the_statement_that_breaks_the_guess(tmp_path):
    sections = EVERYDAY["sections_of"](BENCHMARK / "everyday" / "workshop-waiting-list-class.txt")

    with Workers() as workers:
        (account,) = build_with(EVERYDAY["exercise_in"](tmp_path, sections), {}, workers).accounts

    (question,) = (own for own in account.questions if own.guess == "schrijf_in.naam.distinct")
    enrolled = [step for step in question.check.cases[0].steps if "schrijf_in" in step.source]
    assert len(set(enrolled)) < len(enrolled)
