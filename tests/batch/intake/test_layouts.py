import csv
import io

import pytest
from batch.classroom import (
    FULL_HOUSE,
    FULL_HOUSE_CODE,
    STRAIGHT,
    STRAIGHT_CODE,
    read,
    write_zip,
    zipped,
)
from harness import PROJECT, write_files

from grader.course import locate
from grader.course.errors import UserError

PLAIN = "a folder or a file for each student"
DOWNLOADS = [
    (PLAIN, "{}/kleine_straat.py", ["Ada Appel", "Zoë Meloen"], None),
    (PLAIN, "{}.py", ["ada", "bas_1_002"], None),
    (
        PLAIN,
        "{}/oefeningen/02_kleine_straat/kleine_straat.py",
        ["reeks-2-ada", "reeks-2-bas"],
        None,
    ),
    (PLAIN, "{}/kleine_straat.py", ["Ada_oefening_2", "Bas oef2"], None),
    (PLAIN, "{}/kleine_straat.py", ["1", "2", "3"], None),
    (PLAIN, "{}/kleine_straat.py", ["Ada"], None),
    ("a folder for each exercise", "oef2/{}.py", ["ada", "bas"], None),
    ("a folder for each exercise", "kleine_straat/{}.py", ["ada", "bas"], None),
    ("Moodle", "{}_assignsubmission_file/oef2.py", ["Ada A_1", "Bas B_2"], ["Ada A", "Bas B"]),
    ("Moodle", "{}_assignsubmission_file_/a/oef2.py", ["Ada A_1"], ["Ada A"]),
    ("Moodle", "{}_assignsubmission_file_mijn_oef.py", ["Ada A_1", "Bas_2"], ["Ada A", "Bas"]),
    ("Moodle", "{}_assignsubmission_file/oef2.py", ["Ada_1", "Ada_2"], ["Ada (1)", "Ada (2)"]),
    ("Canvas", "{}_90210_oef2-1.py", ["appelada_47", "bas_LATE_48"], ["appelada", "bas"]),
    ("Canvas", "{}_90210_oef2.py", ["anon_x7Kq2", "LATE_anon_Bb3zz"], ["x7Kq2", "Bb3zz"]),
    (
        "Brightspace",
        "{} - Oct 5, 2026 907 PM - oef - 2.py",
        ["51-607 - Anne-Marie Van Appel", "52-607 - r0123456 Bas"],
        ["Anne-Marie Van Appel", "Bas"],
    ),
    ("Brightspace", "{} - 5 oktober 2026 2107/oef2.py", ["51-607 - Ada"], ["Ada"]),
    (
        "Blackboard",
        "Reeks_2_{}_attempt_2026-10-05-21-07-33_oef2.py",
        ["r01", "b_banaan"],
        ["r01", "b_banaan"],
    ),
    ("Blackboard", "R_{}_poging_2026-10-05-21-07-33_oef2.py", ["a@example.org"], None),
]


@pytest.mark.parametrize("packing", ["folder", "zip", "zipped folder", "zip in a zip"])
@pytest.mark.parametrize(("layout", "form", "people", "labels"), DOWNLOADS)
def test_a_download_is_recognised_however_it_is_packed(
    tmp_path, packing, layout, form, people, labels
):
    files = {form.format(person): STRAIGHT_CODE for person in people}
    if packing == "zipped folder":
        files = {f"klas/{name}": text for name, text in files.items()}
        files |= {f"__MACOSX/{name}": "" for name in files} | {"klas/.DS_Store": ""}
    if packing == "zip in a zip":
        files = {"inner.zip": zipped(files)}
    found = read(
        write_files(tmp_path, files) if packing == "folder" else write_zip(tmp_path, files)
    )
    assert found.layout == layout
    assert {name: list(own) for name, own in found.picked.items()} == {
        label: [STRAIGHT] for label in labels or people
    }


def test_a_class_of_one_is_not_taken_for_a_folder_of_students(tmp_path):
    files = {f"Ada/kleine_straat-{number}.py": STRAIGHT_CODE for number in (1, 2)}
    assert list(read(write_zip(tmp_path, files)).picked) == ["Ada"]


def test_a_zip_for_each_student_is_not_taken_for_downloads(tmp_path):
    files = {f"{name}.zip": zipped({"map/oef2.py": STRAIGHT_CODE}) for name in ("Ada", "Bas")}
    assert read(write_files(tmp_path, files)).picked["Bas"] == {STRAIGHT: "Bas.zip/map/oef2.py"}


def test_moodle_downloads_side_by_side_are_one_class(tmp_path):
    files = {
        "a.zip": zipped({"Ada_1_assignsubmission_file/x.py": STRAIGHT_CODE}),
        "b.zip": zipped({"Ada_9_assignsubmission_file/x.py": FULL_HOUSE_CODE}),
    }
    assert list(read(write_files(tmp_path, files)).picked["Ada"]) == [STRAIGHT, FULL_HOUSE]


def test_a_student_cannot_hand_in_as_another(tmp_path):
    posing = "Bas_2_assignsubmission_file/kleine_straat.py"
    files = {
        "Ada_1_assignsubmission_file/a.zip": zipped({posing: STRAIGHT_CODE}),
        f"Cleo_3_assignsubmission_file/{posing}": STRAIGHT_CODE,
        "Bas_2_assignsubmission_file/notes.md": "",
    }
    found = read(write_zip(tmp_path, files))
    assert [name for name, own in found.picked.items() if own] == ["Ada", "Cleo"]


def test_a_late_file_that_is_dropped_in_an_unpacked_download_counts(tmp_path):
    names = ["Ada_1_assignsubmission_file/a.py", "Bas_2_assignsubmission_file/a.py", "Cleo.py"]
    found = read(write_files(tmp_path, {f"klas/{name}": STRAIGHT_CODE for name in names}))
    assert list(found.picked) == ["Ada", "Bas", "Cleo"]


def test_a_student_without_a_usable_file_is_still_there(tmp_path):
    files = {"Ada/oef2.py": STRAIGHT_CODE, "Bas/": "", "Cleo/.DS_Store": "", "notes.txt": ""}
    found = read(write_zip(tmp_path, files))
    assert found.picked == {"Ada": {STRAIGHT: "Ada/oef2.py"}, "Bas": {}, "Cleo": {}}
    assert found.strays == ["notes.txt"]


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("1-2 - Ada - Oct 5, 2026 1107 AM/a.py", "1-2 - Ada - Oct 5, 2026 107 PM/a.py"),
        ("1-2 - Ada - Oct 5, 2026 1207 AM - a.py", "1-2 - Ada - Oct 5, 2026 9_07 AM - a.py"),
        ("1-2 - Ada - 30 sep. 2026 21:07/a.py", "1-2 - Ada - 2 okt. 2026 09:07/a.py"),
        (
            "R_r1_attempt_2026-09-30-21-07-33_kleine_straat.py",
            "R_r1_attempt_2026-10-01-01-00-00_a.py",
        ),
        ("ada_1_99_oef2.py", "ada_1_100_oef2-1.py"),
        ("ada_1_5_oef2-1.py", "ada_1_6_oef2-0b6f7c1e-1111-2222-3333-444455556666.py"),
        ("Ada/poging 9/oef2.py", "Ada/poging 10/oef2.py"),
        ("kleine-straat/Ada Appel/999.py", "kleine-straat/Ada Appel/1000.py"),
    ],
)
def test_the_last_attempt_counts(tmp_path, first, last):
    found = read(write_zip(tmp_path, {last: STRAIGHT_CODE + "# 2", first: STRAIGHT_CODE}))
    assert list(found.picked.values()) == [{STRAIGHT: last}]
    assert found.skipped == {first: "a later attempt counts"}


def test_an_exercise_left_out_of_the_last_attempt_keeps_the_earlier_file(tmp_path):
    first, last = (f"R_r1_attempt_2026-10-0{day}-10-00-00_a.py" for day in (1, 2))
    found = read(write_zip(tmp_path, {first: STRAIGHT_CODE, last: FULL_HOUSE_CODE}))
    assert found.picked == {"r1": {STRAIGHT: first, FULL_HOUSE: last}}


def test_blackboards_details_give_the_name_and_mend_the_file_name(tmp_path):
    stem = "Reeks 2_z_meloen_poging_2026-10-05-21-07-33"
    details = (
        "Naam: Zoë Meloen (z_meloen)\r\nOpdracht: Reeks 2\r\n\r\nBestanden:\r\n"
        f"\tOorspronkelijke bestandsnaam: full_house.py\r\n\tBestandsnaam: {stem}_x1.py\r\n"
    )
    found = read(write_zip(tmp_path, {f"{stem}.txt": details, f"{stem}_x1.py": "x = 1"}))
    assert found.picked == {"Zoë Meloen (z_meloen)": {FULL_HOUSE: f"{stem}_x1.py"}}
    assert found.hand_ins["Zoë Meloen (z_meloen)"].student.id == "z_meloen"


@pytest.fixture
def dodona_course(tmp_path):
    course = locate.find_course(PROJECT)
    titles = {"reeks 1/peren": ("Peren tellen", "Count pears"), "reeks 1/crème": ("Crème brûlée",)}
    stub = tmp_path / "absent" / "submission.py"
    model = locate.exercises(course)[0]._replace(stub=stub, reference=stub)
    return [model._replace(name=name, titles=own) for name, own in titles.items()]


@pytest.mark.parametrize(
    "form",
    [
        "{exercise}/{student}.py",
        "{exercise}/{student}/4711.py",
        "{student}/{exercise}.py",
        "{student}/{exercise}/4711.py",
        "week-1/{exercise}/{student}.py",
        "{student}/week-1/{exercise}.py",
    ],
)
def test_dodonas_export_is_read_without_its_info_file(tmp_path, dodona_course, form):
    slugs = {"reeks 1/peren": "count-pears", "reeks 1/crème": "creme-brulee"}
    expected = {
        student: {name: form.format(student=student, exercise=slug) for name, slug in slugs.items()}
        for student in ("Ada Appel", "Bas Banaan")
    }
    files = {path: "print(1)" for own in expected.values() for path in own.values()}
    found = read(write_zip(tmp_path, files), exercises=dodona_course)
    assert found.picked == expected
    assert not found.hand_ins["Ada Appel"].attempts["reeks 1/peren"][0].remarks


def test_dodonas_info_file_tells_namesakes_apart_and_who_handed_in_nothing(tmp_path, dodona_course):
    rows = [
        ("filename", "id", "username", "full_name", "submission_id", "name_en", "name_nl"),
        ("p/Ada.py", 1, "a1", "Ada", 70, "", "Peren tellen"),
        ("p/Ada-1.py", 2, "a2", "Ada", 71, "Count pears", ""),
        ("p/Bas.py", 3, "b", "Bas", "", "Count pears", ""),
        ("q/Bas.py", 3, "b", "Bas", 72, "Of another course", ""),
    ]
    csv.writer(info := io.StringIO(), quoting=csv.QUOTE_ALL).writerows(rows)
    files = {row[0]: "print(1)" if row[4] else "" for row in rows[1:]}
    download = write_zip(tmp_path, {**files, "info.csv": info.getvalue()})
    found = read(download, exercises=dodona_course)
    assert found.picked == {
        "Ada (1)": {"reeks 1/peren": "p/Ada.py"},
        "Ada (2)": {"reeks 1/peren": "p/Ada-1.py"},
        "Bas": {},
    }
    assert "fits an exercise" in found.skipped["q/Bas.py"]


PART = """submission_{0}:
  :submitters:
  - :name: &1 S{0}
    :email: *1
  :created_at: 2026-10-05 17:34:00.861687000 Z
  :results: !ruby/hash:Hash
    output: |+
      ...

"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("between", ["", "...\n", "---\n", "...\n%YAML 1.1\n--- !ruby/hash:Hash\n"])
def test_gradescopes_metadata_may_come_in_parts(tmp_path, between, line_end):
    text = "---\n" + between.join(map(PART.format, (1, 2))) + "...\n"
    files = {f"submission_{number}/oef2.py": STRAIGHT_CODE for number in (1, 2)}
    files["submission_metadata.yml"] = text.replace("\n", line_end)
    found = read(write_zip(tmp_path, files))
    assert [own.student.people[0].logins for own in found.hand_ins.values()] == [("S1",), ("S2",)]


@pytest.mark.parametrize("text", ["", "- a", "a: [", "a: " + "[" * 5000, "\xff\0"])
def test_gradescopes_metadata_that_is_damaged_is_named(tmp_path, text):
    with pytest.raises(UserError, match=r"submission_metadata\.yml is damaged"):
        read(write_zip(tmp_path, {"submission_1/oef2.py": "", "submission_metadata.yml": text}))


def test_a_pattern_names_student_exercise_and_attempt(tmp_path):
    names = ["5A/Ada-oef2-v1.py", "5A/Ada-oef2-v2.py", "5A/Ada-full_house-v1.py", "5A/list.txt"]
    download = write_zip(tmp_path, dict.fromkeys(names, "x = 1"))
    found = read(download, pattern="{student}-{exercise}-v{attempt}.py")
    assert found.picked == {"Ada": {STRAIGHT: names[1], FULL_HOUSE: names[2]}}
    assert found.strays == ["5A/list.txt"]


@pytest.mark.parametrize("pattern", ["*.py", "{name}.py", "{student}/{student}", "{student}.java"])
def test_a_pattern_that_cannot_work_is_refused(tmp_path, pattern):
    with pytest.raises(UserError, match="--pattern"):
        read(write_zip(tmp_path, {"ada.py": ""}), pattern=pattern)


@pytest.mark.parametrize(
    ("earlier", "later", "is_sure"),
    [
        ("10-12-2026 2107", "10-13-2026 0800", False),
        ("30 nov. 2026 2107", "1 déc. 2026 0800", False),
        ("10-12-2026 2107", "10-12-2026 2200", True),
        ("05-10-2026 2107", "13-10-2026 0800", True),
    ],
)
def test_attempts_whose_dates_leave_their_order_open_wait_for_the_instructor(
    tmp_path, earlier, later, is_sure
):
    first, last = (f"51-607 - Ada - {when}/kleine_straat.py" for when in (earlier, later))
    found = read(write_zip(tmp_path, {first: STRAIGHT_CODE + "# old", last: STRAIGHT_CODE}))
    assert found.picked["Ada"] == ({STRAIGHT: last} if is_sure else {})
    assert list(found.hand_ins["Ada"].held) == ([] if is_sure else [STRAIGHT])


@pytest.mark.parametrize("inside", ["{}/kleine_straat.py", "{}_{}_90_kleine_straat.py"])
def test_a_dated_folder_or_zip_around_the_class_is_no_student_of_canvas(tmp_path, inside):
    names = (inside.format(name, number) for number, name in enumerate(("ada", "bas"), 1))
    files = dict.fromkeys(names, STRAIGHT_CODE)
    in_folder = {f"week_2026_10_05/{name}": code for name, code in files.items()}
    for wrapped in (in_folder, {"week_2026_10_05.zip": zipped(files)}):
        assert list(read(write_zip(tmp_path, wrapped)).picked) == ["ada", "bas"]
