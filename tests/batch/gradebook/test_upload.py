import csv
import io

import openpyxl
import pytest
from batch.classroom import FULL_HOUSE, STRAIGHT
from harness import PROJECT

from grader.batch.gradebook import columns
from grader.batch.gradebook.identities import identify
from grader.batch.gradebook.roster import read_roster
from grader.batch.gradebook.upload import Upload
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.files import Person, Platform
from grader.batch.intake.scope import Scope
from grader.batch.intake.students import Student
from grader.batch.notices import Notices
from grader.course import locate
from grader.course.errors import UserError
from grader.course.sets import Term
from grader.judge.verdict import Status
from grader.report.cohort.model import Cohort, Grade
from grader.words import Words

ZOE = Person("Zoë Van Meloen")
# `?` stands for the grade: 7.5 of 10, scaled to the column.
ROSTERS = {
    "moodle": (
        Person("Participant", Platform.MOODLE, "4711"),
        "15",
        """Identifier,Full name,Grade,Maximum Grade,Last modified (grade)
        Participant 4711,Zoë Van Meloen,?,20.00,-
        Participant 4712,Vic Vijg,3,20.00,-""",
    ),
    "dutch moodle": (
        Person("Deelnemer", Platform.MOODLE, "4711"),
        "75",
        """Identificatie,Volledige naam,Cijfer,Maximaal cijfer,Laatst gewijzigd (beoordeling)
        Deelnemer4711,Zoë Van Meloen,?,"100,00",-""",
    ),
    "canvas": (
        Person("vanmeloenzo", Platform.CANVAS, "47"),
        "3.75",
        """Student,ID,SIS Login ID,Section,Reeks 2 (321)
        ,,,,Manual Posting
        Points Possible,,,,5.00
        "Van Meloen, Zoë",47,zvm,A,?
        "Van Meloen, Zoë",48,zvm2,A,""",
    ),
    "brightspace": (
        Person("Zoë Van Meloen", Platform.BRIGHTSPACE, "51234"),
        "7.5",
        """Username,Last Name,First Name,R2 Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator
        #zvm,Van Meloen,Zoë,?,#
        #vv,Vijg,Vic,,#""",
    ),
    "blackboard": (
        Person("r01", Platform.BLACKBOARD, "r01", ("r01",)),
        "15",
        """Last Name,First Name,Username,R2 [Total Pts: 20 Score] |2
        Van Meloen,Zoë,R01,?""",
    ),
    "class list": (ZOE, "7.5", "Naam,Voornaam,Punten\nVan Meloen,Zoë,?\nVijg,Vic,"),
}


def rows_of(text):
    return list(csv.reader(line.strip() for line in text.splitlines()))


def saved(rows, delimiter=",", encoding="utf-8", title=""):
    if encoding == "xlsx":
        book = openpyxl.Workbook()
        for row in [["Punten"], []] + rows:
            book.active.append(row)
        book.save(file := io.BytesIO())
        return file.getvalue()
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return (title + text.getvalue()).encode(encoding)


def filled(tmp_path, data, scores, column=None, **wishes):
    """`scores` gives each owner's points, of 10, for exercise 2 and perhaps 3."""
    (tmp_path / "roster.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    roster = read_roster(tmp_path / "roster.csv")
    graded = [STRAIGHT, FULL_HOUSE][: len(next(iter(scores.values())))]
    exercises = Exercises(locate.exercises(locate.find_course(PROJECT)))
    students = [Student(str(number), (owner,)) for number, owner in enumerate(scores)]
    notices, cohort = Notices(Words("en")), Cohort("", "en", dict.fromkeys(graded, 10))
    scope = Scope(exercises, dict.fromkeys(graded, 1), Term())
    chosen = columns.choose(roster, scope, columns.Wishes(column, **wishes), notices)
    upload = Upload(roster, chosen, None, notices)
    for student in identify(students, roster, None, notices):
        if student.row is not None and (own := scores.get(student.people[0])):
            total = None if None in own else sum(own)
            upload.enter(student.row, Grade(student.label, "", own, Status.FAILED, total), cohort)
    upload.write(path := tmp_path / f"gradebook{upload.suffix}")
    if path.suffix == ".xls":
        return list(csv.reader(path.read_text(encoding="utf-16").splitlines(), delimiter="\t"))
    return list(csv.reader(io.StringIO(path.read_text(encoding="utf-8"))))


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"encoding": "utf-8-sig"},
        {"encoding": "xlsx"},
        {"delimiter": ";", "encoding": "cp1252"},
        {"delimiter": ";", "title": "Punten, reeks 2;;;\r\n;;;\r\n"},
        {"delimiter": ";", "title": "sep=;\r\n"},
        {"delimiter": "\t", "encoding": "utf-16"},
    ],
    ids=str,
)
@pytest.mark.parametrize("platform", ROSTERS)
def test_a_gradebook_comes_back_with_only_the_grade_changed(tmp_path, platform, form):
    owner, points, text = ROSTERS[platform]
    data = saved(rows_of(text.replace("?", "")), **form)
    assert filled(tmp_path, data, {owner: (7.5,)}) == rows_of(text.replace("?", points))


@pytest.mark.parametrize(
    "name",
    [
        "Zoë Van Meloen",
        "van_meloen_zoe",
        "vanmeloenzo",
        "zvm",
        "reeks-2-zvm",
        "z.meloen",
        "Z 00123456",
    ],
)
def test_a_student_is_found_by_name_login_or_number(tmp_path, name):
    roster = """Name,Username,Email,Student ID,Grade
    "Van Meloen, Zoë",zvm,z.meloen@example.org,123456,
    Vic Vijg,vv,vic@example.org,7,"""
    rows = filled(tmp_path, saved(rows_of(roster)), {Person(name): (8,)})
    assert [row[-1] for row in rows] == ["Grade", "8", ""]


def test_what_a_spreadsheet_adds_changes_no_grade_and_is_no_student(tmp_path):
    roster = ",ID,Student,Section,A (1),\n,,Points Possible,,2.0E+01,\n,47.0,Z,A,,\n,,Average,,3,"
    rows = filled(tmp_path, roster, {Person("z", Platform.CANVAS, "47"): (5,)})
    assert rows[2] == ["47.0", "Z", "A", "10"]
    assert list(read_roster(tmp_path / "roster.csv").people) == [1]


def test_namesakes_are_never_guessed(tmp_path):
    twice = "Name,Grade\nZoë Van Meloen,\nZoë Van Meloen,"
    assert filled(tmp_path, twice, {ZOE: (8,)}) == rows_of(twice)
    once = "Name,Grade\nZoë Van Meloen,"
    assert filled(tmp_path, once, {ZOE: (8,), Person("van meloen zoe"): (2,)}) == rows_of(once)


def test_an_error_or_nothing_handed_in_is_never_a_zero(tmp_path):
    roster = "Name,Grade\nZoë Van Meloen,"
    assert filled(tmp_path, roster, {ZOE: (None,)}) == rows_of(roster)


CANVAS = 'Student,ID,Section,{} (1),{} (2)\nPoints Possible,,,10,10\n"Van Meloen, Zoë",47,A,{},'


def test_columns_named_after_the_exercises_each_get_their_own(tmp_path):
    rows = filled(tmp_path, CANVAS.format("Full House", "Oefening 2", ""), {ZOE: (2, 3)})
    assert rows[2][3:] == ["3", "2"]


def test_of_several_columns_the_instructor_names_one(tmp_path):
    roster = CANVAS.format("Quiz", "Reeks A", "")
    for wrong in (None, "Reeks B"):
        with pytest.raises(UserError, match="Quiz, Reeks A"):
            filled(tmp_path, roster, {ZOE: (2, 3)}, wrong)
    assert filled(tmp_path, roster, {ZOE: (2, 3)}, "reeks a")[2][3:] == ["2.5"]


def test_a_column_of_another_exercise_is_not_filled_in_unasked(tmp_path):
    with pytest.raises(UserError, match="--column"):
        filled(tmp_path, "Student,ID,Full House (3)\nZoë Van Meloen,47,", {ZOE: (2,)})


def test_an_excused_student_stays_excused(tmp_path):
    assert filled(tmp_path, CANVAS.format("A", "B", "EX"), {ZOE: (2,)}, "A")[2][3] == "EX"


def test_brightspace_gets_a_new_column_before_its_last(tmp_path):
    roster = "Username,End-of-Line Indicator\n#zvm,#"
    assert filled(tmp_path, roster, {Person("zvm"): (2,)}, "Reeks 2") == [
        ["Username", "Reeks 2 Points Grade", "End-of-Line Indicator"],
        ["#zvm", "2", "#"],
    ]


def test_a_formula_on_the_roster_stays_text(tmp_path):
    assert filled(tmp_path, "Name,Grade\n=1+1,", {Person("=1+1"): (2,)})[1] == ["'=1+1", "2"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no header"),
        (b"a,b\n1,2", "no header"),
        (b"Name,Grade\n", "no students"),
        (b"PK\x03\x04", "save it as CSV"),
        (b"Name,Grade\nMeloen, Zoe,3", "more cells"),
        (b'Name,Grade\n"Zoe,\nVic,\n', "never closed"),
        (b"Identifier,Full name\nParticipant 1,Zoe", "no column for grades"),
    ],
)
def test_a_roster_that_cannot_be_used_is_refused_with_its_cause(tmp_path, data, cause):
    with pytest.raises(UserError, match=cause):
        filled(tmp_path, data, {ZOE: (2,)})


MOODLE_ZOE = Person("Zoë Van Meloen", Platform.MOODLE, "1")
WORKSHEET = "Identifier,Full name,Grade,{}\nParticipant 1,Zoë Van Meloen,,{}\nParticipant 2,Vic,,{}"


@pytest.mark.parametrize(
    "roster",
    [
        WORKSHEET.format("Note maximale", "20", "20"),
        WORKSHEET.format("Maximum grade", "", ""),
        WORKSHEET.format("Maximum grade", "1.000", "1.000"),
        WORKSHEET.format("Maximum grade", '"1,000"', '"1,000"'),
        WORKSHEET.format("Maximum grade", "20", "10"),
        WORKSHEET.format("Maximum grade", "0", "0"),
        WORKSHEET.format("Maximum grade", "20-jan", "20-jan"),
        "Student,ID,Section,Reeks (1)\nZoë Van Meloen,1,A,",
        "Username,Last Name,First Name,R Points Grade\nz,Van Meloen,Zoë,",
        "Username,Last Name,First Name,R |5\nz,Van Meloen,Zoë,",
        'Username,Last Name,First Name,"R [Total Pts: 1,000 Score] |5"\nz,Van Meloen,Zoë,',
    ],
)
def test_a_maximum_in_doubt_stops_the_run_until_the_option_settles_it(tmp_path, roster):
    with pytest.raises(UserError, match="--out-of"):
        filled(tmp_path, roster, {MOODLE_ZOE: (5,)})
    assert "20" in filled(tmp_path, roster, {MOODLE_ZOE: (5,)}, out_of=40)[1]


@pytest.mark.parametrize(
    ("maximum", "grade"), [('"1.000,00"', "500"), ('"1,000.00"', "500"), ('"12,5"', "6.25")]
)
def test_a_maximum_with_one_reading_is_read(tmp_path, maximum, grade):
    roster = WORKSHEET.format("Maximum grade", maximum, maximum)
    assert filled(tmp_path, roster, {MOODLE_ZOE: (5,)})[1][2] == grade


@pytest.mark.parametrize("title", ["Punten (op 20)", "Score /20", "Grade (out of 20)"])
def test_a_class_list_may_state_its_maximum_in_the_header(tmp_path, title):
    assert filled(tmp_path, f"Naam,{title}\nZoë Van Meloen,", {ZOE: (5,)})[1] == [ZOE.name, "10"]


SCALE = WORKSHEET.format("Scale", *['"Onvoldoende\n Goed\n Zeer goed"'] * 2)


@pytest.mark.parametrize(
    ("score", "label"), [(4.99, "Onvoldoende"), (5, "Goed"), (10, "Zeer goed")]
)
def test_a_scale_gets_its_own_labels_without_the_spaces_that_moodles_import_drops(
    tmp_path, score, label
):
    scale = "onvoldoende=0, Goed=50,Zeer goed=85%"
    assert filled(tmp_path, SCALE, {MOODLE_ZOE: (score,)}, scale=scale)[1][2] == label


@pytest.mark.parametrize(
    "scale", [None, "Goed=50", "Onvoldoende=0,Prima=50", "Onvoldoende=0,Goed=0", "50"]
)
def test_a_scale_is_never_guessed(tmp_path, scale):
    with pytest.raises(UserError, match=r"--scale.*Onvoldoende=0,Goed=33,Zeer goed=66"):
        filled(tmp_path, SCALE, {MOODLE_ZOE: (5,)}, scale=scale)


@pytest.mark.parametrize(
    ("roster", "header"),
    [
        (
            "LastName,FirstName,ID,SIS Login ID,Section,Notes,Essay (4),R (5),Current Score\n"
            "    Points Possible,,,,,,10.00,20.00,(read only)\nVan Meloen,Zoë,1,z,A,ill,7.00,,7",
            ["LastName", "FirstName", "ID", "SIS Login ID", "Section", "R (5)"],
        ),
        (
            "Username,Name,E Points Grade <MaxPoints:5>,R Points Grade <MaxPoints:20>,"
            "Adjusted Final Grade Numerator,End-of-Line Indicator\n#z,Zoë Van Meloen,3,,3,#",
            ["Username", "Name", "R Points Grade <MaxPoints:20>", "End-of-Line Indicator"],
        ),
        (
            "Name,Username,Total [Total Pts: up to 9] |1,E [Total Pts: 5] |2,R [Total Pts: 20] |3\n"
            "Zoë Van Meloen,z,3,3,",
            ["Name", "Username", "R [Total Pts: 20] |3"],
        ),
    ],
)
def test_other_assignments_stay_out_of_the_upload(tmp_path, roster, header):
    rows = filled(tmp_path, roster, {ZOE: (5,)}, "R")
    assert rows[0] == header
    assert "10" in rows[-1]


@pytest.mark.parametrize("comment", ["- nice work", "=> see me", " two\nlines ", "e\u0301", "@zoë"])
def test_a_platforms_own_cells_come_back_unchanged(tmp_path, comment):
    roster = f'Identifier,Full name,Grade,Maximum grade,Feedback comments\nParticipant 1,Zoë Van Meloen,,10,"{comment}"'
    assert filled(tmp_path, roster, {MOODLE_ZOE: (5,)})[1][2:] == ["5", "10", comment]


def test_a_column_named_after_one_exercise_does_not_get_the_total_of_two(tmp_path):
    with pytest.raises(UserError, match="--column"):
        filled(
            tmp_path,
            "Student,ID,Full House (3)\nPoints Possible,,5\nZoë Van Meloen,47,",
            {ZOE: (2, 3)},
        )
