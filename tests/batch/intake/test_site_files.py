"""`grade` takes the zip of a site as it is."""

import json

import pytest
from batch.classroom import (
    FULL_HOUSE,
    FULL_HOUSE_CODE,
    STRAIGHT,
    STRAIGHT_CODE,
    WORTHLESS,
    brightspace,
    grade_quickly,
    moodle,
    read,
    write_zip,
    zipped,
)
from harness import write_files

from grader.course import locate

MANIFEST = ".grader-hand-in.json"


def manifest(student="Lotte Maes", hour=9):
    saved = f"2026-10-05T{hour:02}:00:00.000Z"
    return json.dumps({"course": "Dobbelen met Python", "student": student, "saved": saved})


WORK = {
    f"{STRAIGHT}/kleine_straat.py": STRAIGHT_CODE,
    f"{FULL_HOUSE}/full_house.py": FULL_HOUSE_CODE,
    MANIFEST: manifest(),
}
NAME = "Dobbelen met Python - Lotte Maes.zip"


def exercises_of(reading):
    return {student: sorted(picked) for student, picked in reading.picked.items()}


@pytest.mark.parametrize(
    "path, student",
    [
        (moodle("Lotte Maes", 1, NAME), "Lotte Maes"),
        (f"Lotte Maes_1_assignsubmission_file_{NAME}", "Lotte Maes"),
        (f"maeslotte_4711_90210_{NAME}", "maeslotte"),
        (brightspace("Lotte Maes", 1, "Oct 5, 2026 907 PM", NAME), "Lotte Maes"),
        (f"Reeks 2_r0123456_attempt_2026-10-05-21-07-33_{NAME}", "r0123456"),
        (NAME, "Lotte Maes"),
        ("Dobbelen_met_Python_-_Lotte_Maes-2.zip", "Lotte Maes"),
        ("Dobbelen met Python - Lotte Maes-Peeters.zip", "Lotte Maes-Peeters"),
        ("Dobbelen met Python - Lotte Maes 0123456.zip", "Lotte Maes 0123456"),
        ("Dobbelen met Python - Bas.zip", "Bas"),
        ("Maes - Lotte.zip", "Maes - Lotte"),
    ],
)
def test_it_is_found_in_any_download(tmp_path, path, student):
    reading = read(write_zip(tmp_path, {path: zipped(WORK)}))

    assert exercises_of(reading) == {student: [STRAIGHT, FULL_HOUSE]}


@pytest.mark.parametrize("is_unpacked", [False, True])
def test_one_on_its_own_is_one_student(tmp_path, is_unpacked):
    path = tmp_path / (NAME.removesuffix(".zip") if is_unpacked else NAME)
    write_files(*((path, WORK) if is_unpacked else (tmp_path, {NAME: zipped(WORK)})))

    assert exercises_of(read(path)) == {"Lotte Maes": [STRAIGHT, FULL_HOUSE]}


@pytest.mark.parametrize("folder", ["", moodle("Lotte Maes", 1, "")])
@pytest.mark.parametrize("copy", [" (1)", "(2)", "-2", " 2", "[1]", " copy", " - kopie (2)"])
@pytest.mark.parametrize("copy_is_later", [True, False])
def test_of_two_by_one_student_the_later_counts(tmp_path, folder, copy, copy_is_later):
    names = [NAME, NAME.replace(".zip", f"{copy}.zip")][:: 1 if copy_is_later else -1]
    first = {**WORK, MANIFEST: manifest(hour=9)}
    second = {
        f"{STRAIGHT}/kleine_straat.py": f"{STRAIGHT_CODE}#",
        MANIFEST: manifest(hour=10),
    }
    files = {folder + name: zipped(work) for name, work in zip(names, (first, second), strict=True)}
    reading = read(write_zip(tmp_path, files))

    assert reading.picked == {
        "Lotte Maes": {
            STRAIGHT: f"{folder}{names[1]}/{STRAIGHT}/kleine_straat.py",
            FULL_HOUSE: f"{folder}{names[0]}/{FULL_HOUSE}/full_house.py",
        }
    }
    assert list(reading.skipped.values()) == ["a later attempt counts"]


def test_a_number_that_was_typed_is_no_copy_also_in_the_folders_that_safari_unpacks(tmp_path):
    typed = {"PC-1": "PC-1", "PC-1-2": "PC-1", "PC-12": "PC-12", "PC 2": "PC 2", "PC": "PC"}
    files = {
        f"Dobbelen met Python - {name}/{path}": text
        for name, student in typed.items()
        for path, text in {**WORK, MANIFEST: manifest(student)}.items()
    }

    assert exercises_of(read(write_files(tmp_path, files))) == {
        student: [STRAIGHT, FULL_HOUSE] for student in typed.values()
    }


def test_two_under_one_name_are_listed_as_they_may_be_from_two_people(course, tmp_path):
    work = zipped({"01_task/task.py": WORTHLESS, MANIFEST: manifest("Emma")})
    files = {f"Dobbelen met Python - Emma{copy}.zip": work for copy in ("", "-2")}
    done = grade_quickly(course, write_files(tmp_path / "in", files), tmp_path / "out")

    assert (list(done.scores), done.under("if they are two people")) == (
        ["Emma"],
        ["Emma: 2 times"],
    )


def test_a_module_of_ones_own_is_no_answer_to_another_exercise(tmp_path):
    work = {**WORK, f"{STRAIGHT}/mexen.py": "print(21)\n"}
    reading = read(write_zip(tmp_path, {NAME: zipped(work)}), STRAIGHT, "05_mexen")

    assert exercises_of(reading) == {"Lotte Maes": [STRAIGHT]}


def test_dodona_exercises_with_one_name_stay_apart(tmp_path):
    names = ["week 1/01 Som", "week 2/01 Som"]
    course = {
        f"{name}/{file}": "{}" for name in names for file in ("config.json", "evaluation/0.in")
    }
    exercises = locate.exercises(locate.find_course(write_files(tmp_path / "course", course)))
    work = {MANIFEST: "{}", **{f"{name}/som.py": f"print({name!r})\n" for name in names}}
    reading = read(
        write_zip(tmp_path, {moodle("Ada", 1, "work.zip"): zipped(work)}), exercises=exercises
    )

    assert {
        name: path.partition("work.zip/")[2] for name, path in reading.picked["Ada"].items()
    } == {name: f"{name}/som.py" for name in names}


def test_the_points_that_it_claims_do_not_count(course, tmp_path):
    claim = {
        "version": 1,
        "student": "Bob",
        "exercises": [{"name": "01_task", "points": {"score": 2, "most": 2}}],
    }
    work = zipped({"01_task/task.py": WORTHLESS, MANIFEST: json.dumps(claim)})
    download = write_zip(tmp_path, {moodle("Ada", 1, "work.zip"): work})

    assert grade_quickly(course, download, tmp_path / "out").scores == {"Ada": "0"}
