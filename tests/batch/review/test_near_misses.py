import shutil
from contextlib import closing

import pytest
from harness import write_files

from grader.batch.grading.judging import Conditions
from grader.batch.review.near_misses import KEPT, NearMisses
from grader.batch.review.shelf import Shelf
from grader.course import locate
from grader.execution.sandboxes import Sandbox

TRIED = (
    *("colons", "colon-and-slip", "unfinished", "faulty-helper"),
    *("misspelled", "prints", "repeats", "cells", "notepad", "right", "empty-crashes"),
)


def near_misses(shelf, course):
    conditions = Conditions("en", None, (), Sandbox.NONE)
    return closing(NearMisses(shelf, course and locate.find_course(course), conditions))


@pytest.fixture(scope="module")
def found(exam, pieces):
    with near_misses(exam[1], exam[0]) as near:
        near.wait(pieces[student] for student in TRIED)
        assert (near.problem, near.left) == (None, 0)
        return {student: near.of(pieces[student]) for student in TRIED}


def brief(near):
    return (
        near.kind,
        near.score,
        [(edit.line, edit.new and edit.new.strip()) for edit in near.edits],
    )


def test_two_missing_colons_are_shown_with_the_score_that_they_cost(found):
    (near,) = found["colons"]
    assert brief(near) == ("repair", 10, [(3, "for letter in word:"), (8, "def total(words):")])
    assert near.words == "With 2 lines mended: 10 of 10 points."
    assert near.scores == {"vowels": 5, "total": 5}
    assert brief(found["notepad"][0]) == brief(near)


def test_a_slip_behind_a_syntax_error_is_a_further_step(found):
    assert [(near.score, len(near.edits)) for near in found["colon-and-slip"]] == [(5, 1), (10, 2)]
    assert found["colon-and-slip"][1].edits[1].new == "    found = 0"


def test_a_forgotten_case_is_one_added_line(found):
    (near,) = found["empty-crashes"]
    assert (near.score, near.edits) == (10, ((None, None, 9, None, "    if not words: return 0"),))


def test_an_unfinished_function_no_longer_wipes_out_the_other(found):
    (near,) = found["unfinished"]
    assert brief(near) == ("unfinished", 5, [(8, None), (9, None)])
    assert (near.target, near.scores) == ("total", {"vowels": 5})


def test_with_the_right_helper_its_caller_earns_points_and_the_helper_does_not(found):
    (near,) = found["faulty-helper"]
    assert (near.kind, near.score, near.target, near.scores) == (
        "helper",
        5,
        "vowels",
        {"total": 5},
    )


def test_a_misspelled_name_and_a_printed_answer_are_small_repairs(found):
    assert brief(found["misspelled"][0]) == ("repair", 10, [(8, "def total(words):")])
    assert brief(found["prints"][0]) == ("repair", 10, [(12, "return (found)")])


def test_repeating_the_examples_is_a_suggestion_to_give_less(found, pieces):
    assert (pieces["repeats"].automatic, brief(found["repeats"][0])) == (2, ("examples", 0, []))


def test_an_edit_in_a_notebook_has_its_cell(found):
    (near,) = found["cells"]
    assert (near.score, near.edits[0][:3], found["right"]) == (10, (None, 3, 4), ())


def test_what_was_worked_out_needs_no_course_and_survives_a_torn_line(
    exam, pieces, found, tmp_path
):
    folder = shutil.copytree(exam[1].folder, tmp_path / "copy")
    with open(folder / KEPT, "a") as kept:
        kept.write('\n{"version": 1, "ke')
    with near_misses(Shelf(folder), None) as near:
        assert {student: near.of(pieces[student]) for student in TRIED} == found
        near.wait([pieces["no-e"]])
        assert near.of(pieces["no-e"]) == ()
        assert "--course" in str(near.problem)


def test_a_course_that_has_changed_gives_no_score_for_other_checks(exam, pieces, tmp_path):
    course = shutil.copytree(exam[0], tmp_path / "course")
    checks = (course / "oefeningen/01_task/checks.py").read_text().replace("points=4", "points=9")
    write_files(course, {"oefeningen/01_task/checks.py": checks})
    with near_misses(exam[1], course) as near:
        near.wait([pieces["no-u"]])
        assert near.of(pieces["no-u"]) == ()
        assert "not as it was" in str(near.problem)
