import pytest
from batch.classroom import (
    FULL_HOUSE,
    FULL_HOUSE_CODE,
    STRAIGHT,
    STRAIGHT_CODE,
    read,
    write_zip,
)
from harness import PROJECT

STUB = (PROJECT / "oefeningen" / STRAIGHT / "kleine_straat.py").read_text(encoding="utf-8")


def lotte(tmp_path, files, *asked):
    """In a class where someone else handed in both exercises."""
    others = {"Ada/kleine_straat.py": STRAIGHT_CODE, "Ada/full_house.py": FULL_HOUSE_CODE}
    own = {f"Lotte/{name}": text for name, text in files.items()}
    return read(write_zip(tmp_path, others | own), *asked).hand_ins["Lotte"]


def picked(hand_in):
    return {
        name: attempt.file.path.removeprefix("Lotte/")
        for name in hand_in.attempts
        for attempt in hand_in.sure_attempts(name)
    }


@pytest.mark.parametrize(
    "name",
    [
        "Lotte oef2.py",
        "kleine_straat-1.py",
        "Kleine Straat (2).PY",
        "KleineStraat_Lotte.py",
        "kleine_straat.py.txt",
        "kleine_straat.py (1).txt",
        "oefening_02.py",
        "2.py",
        "oefening 2/main.py",
    ],
)
def test_a_renamed_file_is_found_by_its_name_and_gets_a_remark(tmp_path, name):
    hand_in = lotte(tmp_path, {name: "print(1)"})
    assert picked(hand_in) == {STRAIGHT: name}
    assert "kleine_straat.py" in hand_in.attempts[STRAIGHT][0].remarks[0]


@pytest.mark.parametrize("name", ["huiswerk.py", "oef3.py", "huiswerk.txt"])
def test_what_a_file_defines_finds_it_even_with_a_syntax_error(tmp_path, name):
    files = {name: STRAIGHT_CODE + "if", "helper.py": "x = 1"}
    assert picked(lotte(tmp_path, files)) == {STRAIGHT: name}


def test_one_file_may_hold_two_exercises(tmp_path):
    found = picked(lotte(tmp_path, {"alles.py": STRAIGHT_CODE + FULL_HOUSE_CODE}))
    assert found == {STRAIGHT: "alles.py", FULL_HOUSE: "alles.py"}


def test_two_likely_files_are_both_named_and_neither_is_graded(tmp_path):
    hand_in = lotte(tmp_path, {"a.py": STRAIGHT_CODE, "b.py": STRAIGHT_CODE + "# b"})
    assert not hand_in.attempts
    assert "a.py, b.py" in hand_in.held[STRAIGHT]


def test_doubt_is_reported_also_for_an_exercise_that_nobody_else_handed_in(tmp_path):
    files = {"Ada/oef2.py": "", "Bas/a.py": FULL_HOUSE_CODE, "Bas/b.py": FULL_HOUSE_CODE + "#"}
    assert list(read(write_zip(tmp_path, files)).hand_ins["Bas"].held) == [FULL_HOUSE]


def test_two_equal_copies_are_no_doubt(tmp_path):
    assert list(picked(lotte(tmp_path, {"a.py": STRAIGHT_CODE, "b.py": STRAIGHT_CODE}))) == [
        STRAIGHT
    ]


def test_the_asked_name_wins_unless_it_is_the_untouched_stub(tmp_path):
    copy = {"kleine_straat kopie.py": STRAIGHT_CODE + "# old"}
    found = picked(lotte(tmp_path, {"kleine_straat.py": STRAIGHT_CODE, **copy}))
    assert found == {STRAIGHT: "kleine_straat.py"}
    found = picked(lotte(tmp_path, {"kleine_straat.py": STUB, **copy}))
    assert found == {STRAIGHT: "kleine_straat kopie.py"}


@pytest.mark.parametrize(
    ("work", "code", "stub"),
    [
        ("kleine_straat (1).py", "print(1)", "kleine_straat.py"),
        ("poging 1/kleine_straat.py", STRAIGHT_CODE, "poging 2/kleine_straat.py"),
        ("poging 1/mijn.py", STRAIGHT_CODE, "poging 2/kleine_straat.py"),
    ],
)
def test_an_untouched_stub_never_goes_before_work(tmp_path, work, code, stub):
    assert picked(lotte(tmp_path, {work: code, stub: STUB})) == {STRAIGHT: work}


def test_a_file_that_only_imports_the_work_is_no_stub(tmp_path):
    files = {"kleine_straat.py": "from mijn import *", "mijn.py": "x = 1", "klad.py": "print(1)"}
    own = {f"{STRAIGHT}/{name}": code for name, code in files.items()}
    assert picked(lotte(tmp_path, own)) == {STRAIGHT: f"{STRAIGHT}/kleine_straat.py"}


def test_tests_of_the_stub_are_no_work_in_its_place(tmp_path):
    files = {"kleine_straat.py": STUB, "test_kleine_straat.py": "import kleine_straat\nassert 1"}
    assert picked(lotte(tmp_path, files)) == {STRAIGHT: "kleine_straat.py"}


def test_of_two_copies_beside_the_stub_neither_is_graded_and_nor_is_the_stub(tmp_path):
    files = {"kleine_straat.py": STUB, "a.py": STRAIGHT_CODE, "b.py": STRAIGHT_CODE + "# b"}
    assert "a.py, b.py" in lotte(tmp_path, files).held[STRAIGHT]


def test_a_students_only_file_counts_where_one_exercise_is_graded(tmp_path):
    assert picked(lotte(tmp_path, {"main.py": "print(1)"}, STRAIGHT)) == {STRAIGHT: "main.py"}
    assert picked(lotte(tmp_path, {"main.py": "print(1)"})) == {}
    download = write_zip(tmp_path, {"Ada/oef2.py": STRAIGHT_CODE, "Bas/main.py": "print(1)"})
    assert read(download).picked["Bas"] == {STRAIGHT: "Bas/main.py"}


def test_a_file_for_another_exercise_is_not_graded_as_the_asked_one(tmp_path):
    hand_in = lotte(tmp_path, {"full_house.py": FULL_HOUSE_CODE}, STRAIGHT)
    assert not hand_in.attempts
    assert "not asked for" in hand_in.skipped[0].reason


def test_a_loose_file_is_graded_as_the_asked_exercise_whatever_its_name(tmp_path):
    found = read(write_zip(tmp_path, {"full_house.py": "", "checks.py": ""}), STRAIGHT)
    assert found.picked == {name: {STRAIGHT: f"{name}.py"} for name in ("checks", "full_house")}


def test_a_document_counts_only_where_there_is_no_code(tmp_path):
    report = {"kleine_straat.pdf": "%PDF"}
    assert picked(lotte(tmp_path, report)) == {STRAIGHT: "kleine_straat.pdf"}
    assert picked(lotte(tmp_path, {**report, "a.py": STRAIGHT_CODE})) == {STRAIGHT: "a.py"}


def test_in_a_clone_only_the_students_own_file_counts_and_all_else_is_listed(tmp_path):
    own = f"oefeningen/{STRAIGHT}/kleine_straat.py"
    others = [
        f"oefeningen/{STRAIGHT}/checks.py",
        f"solutions/{STRAIGHT}/kleine_straat.py",
        "backup/kleine_straat.py",
    ]
    files = {own: STRAIGHT_CODE + "# own", ".git/a/b": "", **dict.fromkeys(others, STRAIGHT_CODE)}
    hand_in = lotte(tmp_path, files)
    assert picked(hand_in) == {STRAIGHT: own}
    assert {file.path for file in hand_in.skipped} == {
        f"Lotte/{file}" for file in (*others, ".git/")
    }


def test_a_students_own_tests_are_known_by_the_module_that_they_import(tmp_path):
    files = {"mijn_tests.py": "from tienduizend import *\n", "full_house.py": FULL_HOUSE_CODE}
    hand_in = lotte(tmp_path, files, FULL_HOUSE, "20_tienduizend")
    assert picked(hand_in) == {FULL_HOUSE: "full_house.py", "20_tienduizend": "mijn_tests.py"}
