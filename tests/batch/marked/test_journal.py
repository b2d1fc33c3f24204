import errno
import os

import pytest

from grader.batch.marked.journal import Journal
from grader.batch.marked.records import Assessment, Comment
from grader.course.errors import UserError

ADA = ("mark", "01_task", "Zoë")


def give(journal, score):
    value = Assessment("ab", 1, 20, score, comments=(Comment("één 👍", 3),))
    return journal.record([journal.change(ADA, value)])


def scores(results):
    return [version.value.score for version in Journal(results).standing(ADA)]


@pytest.fixture
def file(tmp_path):
    journal = Journal(tmp_path, "Ann")
    give(journal, 1)
    give(journal, 2)
    (path,) = journal.folder.iterdir()
    return path


def test_the_file_is_readable_and_has_a_version(file):
    head, first, _ = file.read_text("utf-8").splitlines()
    assert head == '{"format": "grader-marks", "version": 1}'
    assert '"on": ["mark", "01_task", "Zoë"]' in first and '"text": "één 👍"' in first


def test_a_file_that_is_cut_anywhere_gives_the_actions_that_were_whole(file, tmp_path):
    data = file.read_bytes()
    _, first, second = (at for at, byte in enumerate(data) if byte == ord("\n"))
    for size in range(len(data) + 1):
        file.write_bytes(data[:size])
        assert scores(tmp_path) == ([2] if size >= second else [1] if size >= first else [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-8"])
def test_an_editor_may_have_saved_it(file, tmp_path, encoding):
    file.write_text(file.read_text("utf-8") + "\n", encoding, newline="\r\n")
    assert scores(tmp_path) == [2]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"score": 1,', '"score": "1",', "line 2, is damaged"),
        ('"score": 1,', '"score": NaN,', "line 2, is damaged"),
        ('"score": 1,', '"scroe": 1,', "line 2, is damaged"),
        ('"score": 2,', '"score": 2', "line 3, is damaged"),
        ('"version": 1', '"version": 2', "a newer grader"),
    ],
)
def test_damage_is_named_and_never_skipped(file, tmp_path, old, new, cause):
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(UserError, match=cause):
        Journal(tmp_path)


def test_an_action_that_a_full_disk_refused_spoils_no_later_one(tmp_path, monkeypatch):
    journal = Journal(tmp_path, "Ann")
    give(journal, 1)

    def cut_short(descriptor):
        os.truncate(descriptor, os.fstat(descriptor).st_size - 9)
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(os, "fsync", cut_short)
        give(journal, 2)
    assert scores(tmp_path) == [1]
    give(journal, 3)
    assert scores(tmp_path) == [3]


def test_an_earlier_copy_that_is_put_over_a_sitting_loses_nothing(tmp_path):
    journal = Journal(tmp_path, "Ann")
    give(journal, 1)
    (path,) = journal.folder.iterdir()
    earlier = path.read_bytes()
    give(journal, 2)
    path.write_bytes(earlier)
    journal.refresh()
    assert scores(tmp_path) == [2]


def test_two_sittings_in_one_folder_see_each_other(tmp_path):
    ann, bo = Journal(tmp_path, "Ann"), Journal(tmp_path, "Bo")
    give(ann, 1)
    bo.refresh()
    give(bo, 2)
    assert scores(tmp_path) == [2]
    give(ann, 3)
    assert sorted(scores(tmp_path)) == [2, 3]
