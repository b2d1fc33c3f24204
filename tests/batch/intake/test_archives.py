import io
import os
import stat
import sys
import unicodedata
import zipfile

import pytest
from batch.classroom import FULL_HOUSE, STRAIGHT, STRAIGHT_CODE, read, write_zip, zipped
from harness import write_files

from grader.batch.intake.download import MAX_NESTING
from grader.course.errors import UserError

GOOD = {"Ada/oef2.py": STRAIGHT_CODE}
WORK = {"oef2.py": STRAIGHT_CODE}


@pytest.fixture
def few_files(monkeypatch):
    monkeypatch.setattr("grader.batch.intake.download.MAX_FILES", 100)


def nested(depth):
    return zipped({"more.zip": nested(depth - 1)} if depth > 1 else WORK)


def with_directory_field(data, offset, value):
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


def link():
    info = zipfile.ZipInfo("oef2.py")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({info: "../Ada/oef2.py"})


@pytest.mark.parametrize("encoding", ["utf-8", "decomposed", "cp437", "cp1252"])
def test_an_accented_name_is_one_student_with_and_without_the_utf8_flag(tmp_path, encoding):
    raw = unicodedata.normalize("NFD", "Zoë").encode()
    raw = raw if encoding == "decomposed" else "Zoë".encode(encoding)
    stand_in = "Q" * len(raw)
    data = zipped(
        {f"{stand_in} Maes/oef2.py": "", "Zoë Maes/oef3.py": "", "Zoe\u0308 Maes/1.py": ""}
    )
    (tmp_path / "a.zip").write_bytes(data.replace(stand_in.encode(), raw))
    assert {name: len(own) for name, own in read(tmp_path / "a.zip").picked.items()} == {
        "Zoë Maes": 3
    }


def test_backslashes_part_folders(tmp_path):
    files = {"Ada\\oef2.py": STRAIGHT_CODE, "Bas\\oef2.py": STRAIGHT_CODE}
    assert list(read(write_zip(tmp_path, files)).picked) == ["Ada", "Bas"]


def test_zips_are_opened_up_to_the_limit_of_nesting(tmp_path):
    download = write_zip(tmp_path, {**GOOD, "Bas/a.zip": nested(MAX_NESTING)})
    assert STRAIGHT in read(download).picked["Bas"]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: nested(MAX_NESTING + 1), "limit of nesting"),
        (lambda: with_directory_field(nested(2), 24, b"\0\0\0\x7f"), "limit of size"),
        (lambda: zipped(dict.fromkeys(map(str, range(101)), ""), 0), "number of files"),
        (lambda: with_directory_field(zipped(WORK), 8, b"\1"), "password"),
        (lambda: with_directory_field(zipped(WORK), 16, b"\1\2\3\4"), "damaged"),
        (lambda: zipped(WORK)[:40], "damaged"),
        (lambda: zipped(WORK, zipfile.ZIP_BZIP2), "ordinary zip"),
        (lambda: zipped({"../oef2.py": STRAIGHT_CODE}), "outside"),
        (link, "link"),
    ],
)
@pytest.mark.usefixtures("few_files")
def test_a_refused_archive_is_listed_and_costs_nobody_else_a_grade(tmp_path, make, reason):
    found = read(write_zip(tmp_path, {**GOOD, "Bas/a.zip": make()}))
    assert found.picked == {"Ada": {STRAIGHT: "Ada/oef2.py"}, "Bas": {}}
    assert [reason in text for text in found.skipped.values()] == [True]


@pytest.mark.parametrize(
    ("home", "mark", "count"),
    [
        (".venv", "pyvenv.cfg", 200),
        ("env", "pyvenv.cfg", 3),
        ("ml", "conda-meta/history", 3),
        ("venv", "bin/pip", 3),
        (".", "pyvenv.cfg", 3),
    ],
)
@pytest.mark.usefixtures("few_files")
def test_an_environment_is_skipped_whatever_its_name_and_size(tmp_path, home, mark, count):
    inside = [mark, "bin/activate_this.py", *(f"lib/python3.11/m{n}.py" for n in range(count))]
    files = {"main.py": "print(1)", **{f"{home}/{name}": "x = 1" for name in inside}}
    found = read(write_zip(tmp_path, {**GOOD, "Bas/a.zip": zipped(files, 0)}))
    assert found.picked["Bas"] == {STRAIGHT: "Bas/a.zip/main.py"}
    assert len(found.skipped) <= 3 and all(file.routine for file in found.hand_ins["Bas"].skipped)


def test_work_that_a_beginner_saved_inside_the_environment_is_found(tmp_path):
    files = {"Bas/venv/oef2.py": STRAIGHT_CODE, "Bas/venv/Scripts/x.py": "", "venv/bin/x.py": ""}
    assert read(write_files(tmp_path, GOOD | files)).picked == {
        "Ada": {STRAIGHT: "Ada/oef2.py"},
        "Bas": {STRAIGHT: "Bas/venv/oef2.py"},
    }


def test_an_archive_that_stays_shut_is_no_zero_for_what_it_may_hold(tmp_path):
    files = {**GOOD, "Ada/oef3.rar": "Rar!", "Bas/oef3.py": ""}
    hand_in = read(write_zip(tmp_path, files), STRAIGHT, FULL_HOUSE).hand_ins["Ada"]
    assert (list(hand_in.attempts), list(hand_in.held)) == ([STRAIGHT], [FULL_HOUSE])


def test_a_file_that_is_larger_than_it_claims_is_not_unpacked(tmp_path):
    liar = with_directory_field(zipped({"oef2.py": bytes(20 << 20)}), 24, b"\x10\0\0\0")
    found = read(write_zip(tmp_path, {**GOOD, "Bas/a.zip": liar}))
    assert "damaged" in found.hand_ins["Bas"].held[STRAIGHT]


@pytest.mark.parametrize("name", ["../x.py", "/x.py", "Bas/../../x.py", "C:\\x.py", "..\\x.py"])
def test_an_entry_that_points_outside_is_nobodys(tmp_path, name):
    found = read(write_zip(tmp_path, {**GOOD, name: STRAIGHT_CODE}))
    assert list(found.picked) == ["Ada"]
    assert len(found.strays) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="links and pipes need rights there")
def test_links_and_pipes_in_a_folder_are_never_opened(tmp_path):
    write_files(tmp_path, GOOD)
    (tmp_path / "Bas.py").symlink_to(tmp_path / "Ada" / "oef2.py")
    (tmp_path / "Cleo").symlink_to(tmp_path / "Ada")
    os.mkfifo(tmp_path / "Daan.py")
    found = read(tmp_path)
    assert found.picked == {"Ada": {STRAIGHT: "Ada/oef2.py"}, "Bas": {}, "Cleo": {}, "Daan": {}}
    assert list(found.skipped) == ["Bas.py", "Cleo/", "Daan.py"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(GOOD)[:-30], "damaged or incomplete"),
        (b"", "damaged or incomplete"),
        (with_directory_field(zipped(GOOD), 8, b"\1"), "password"),
    ],
    ids=["cut short", "empty", "locked"],
)
def test_a_download_that_cannot_be_opened_is_refused_with_its_cause(tmp_path, data, cause):
    (tmp_path / "a.zip").write_bytes(data)
    with pytest.raises(UserError, match=cause):
        read(tmp_path / "a.zip")


def test_no_damage_to_a_students_zip_stops_the_reading(tmp_path):
    sound = zipped(WORK)
    files = {
        f"s{at}/a.zip": sound[:at] + bytes([sound[at] ^ 0xFF]) + sound[at + 1 :]
        for at in range(len(sound))
    }
    found = read(write_zip(tmp_path, GOOD | files))
    assert len(found.picked) == len(sound) + 1
    assert STRAIGHT in found.picked["Ada"]


def test_the_unicode_path_field_is_preferred(tmp_path):
    info, name = zipfile.ZipInfo("Zo_/oef2.py"), "Zoë/oef2.py".encode()
    info.extra = b"up" + (5 + len(name)).to_bytes(2, "little") + b"\1\0\0\0\0" + name
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(info, STRAIGHT_CODE)
    (tmp_path / "a.zip").write_bytes(buffer.getvalue())
    assert list(read(tmp_path / "a.zip").picked) == ["Zoë"]
