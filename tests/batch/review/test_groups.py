import shutil

import pytest
from batch.classroom import grade_quickly
from harness import make_course, write_files

from grader.batch.review.groups import differing_lines, groups_of
from grader.batch.review.shelf import SHELF, Shelf
from grader.course.errors import UserError


@pytest.fixture(scope="module")
def groups(exam):
    return groups_of(exam[1], "01_task")


def company(groups, student):
    names = ({piece.student for piece in group.members} for group in groups)
    return next(own for own in names if student in own)


def test_the_same_mistake_is_one_group_however_it_is_written_and_the_largest_comes_first(groups):
    assert len(groups[0].members) == 3 > len(groups[2].members)
    (no_u,) = (group for group in groups[:2] if group.members[0].student == "no-u")
    assert [piece.student for piece in no_u.members] == [
        "no-u",
        "no-u-renamed",
        "no-u-compact",
    ]
    assert company(groups, "no-e") == {"no-e"}


def test_a_case_that_is_forgotten_is_one_mistake_whether_it_crashes_or_gives_nothing(groups):
    assert company(groups, "empty-crashes") == {"empty-crashes", "empty-gives-none"}


def test_a_syntax_error_joins_only_files_that_do_the_same_once_it_is_mended(groups):
    assert company(groups, "colons") == {"colons", "colons-compact", "notepad"}


def test_work_that_passes_comes_last_by_the_way_it_is_built(groups):
    passing = [[piece.student for piece in group.members] for group in groups[-2:] if group.passes]
    assert list(map(sorted, passing)) == [["renamed", "right"], ["compact"]]


def test_all_that_was_graded_is_in_one_group_with_one_score(exam, groups, pieces):
    assert sorted(piece.student for group in groups for piece in group.members) == sorted(
        pieces.keys() - {"absent"}
    )
    assert all(len({piece.scores for piece in group.members}) == 1 for group in groups)
    assert pieces["absent"].status == "missing" and not exam[1].listings(pieces["absent"])


def test_only_answers_that_repeat_the_examples_are_flagged(pieces):
    assert [student for student, piece in pieces.items() if piece.repeats_examples] == ["repeats"]


def test_members_differ_in_their_statements_and_not_in_names_or_comments(exam, pieces):
    right, renamed, no_u = (exam[1].listings(pieces[own]) for own in ("right", "renamed", "no-u"))
    assert differing_lines(renamed, right) == [set()]
    assert differing_lines(no_u, renamed) == [{4}]


def test_a_copy_of_the_folder_is_all_that_it_takes(exam, groups, pieces, tmp_path):
    copy = Shelf(shutil.copytree(exam[1].folder, tmp_path / "on a #laptop?"))
    assert groups_of(copy, "01_task") == groups
    assert copy.result(pieces["colons"]).causes[0].line == 3
    assert copy.exercises["01_task"].maxima == {"vowels": 5, "total": 5}


def test_a_folder_without_results_or_with_damaged_ones_is_named(tmp_path):
    with pytest.raises(UserError, match="holds no results"):
        Shelf(tmp_path)
    (tmp_path / SHELF).write_text("no database" * 20)
    with pytest.raises(UserError, match="is damaged"):
        Shelf(tmp_path)


def test_printing_the_one_example_is_flagged_where_the_day_is_the_only_input(tmp_path):
    reference = "from datetime import date\nprint('Day', date.today().day)\n"
    course = make_course(
        tmp_path / "course", reference, "```console today=2026-12-04\nDay 4\n```\n"
    )
    work = write_files(tmp_path / "class", {"gijs/task.py": "print('Day 4')"})
    (piece,) = Shelf(grade_quickly(course, work, tmp_path / "out", "--keep-guesses").out).pieces
    assert piece.repeats_examples
