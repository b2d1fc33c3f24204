"""A data file is varied in the form that it has."""

import pytest
from harness import check
from inferring import hurried_course, run

from grader.recorder.inputs.forms.files import data_files


@pytest.mark.parametrize(
    ("text", "value", "other", "written"),
    [
        ("tea;1.20\nsoup;2.25\n", [("tea", 1.2), ("soup", 2.25)], [("tea", 3.0)], "tea;3.00\n"),
        (
            "name;mark\nAn;7,2\nBo;8\n",
            [("An", 7.2), ("Bo", 8)],
            [("An", 5.5)],
            "name;mark\nAn;5,5\n",
        ),
        (
            "An;7\n\nBo;8\n\n",
            [("An", 7), ("Bo", 8)],
            [("Bo", 1), ("An", 2), ("An", 3)],
            "Bo;1\n\nAn;2\nAn;3\n\n",
        ),
        (
            "# Marks\nname;mark\nAn;7\nBo;8\n",
            [("An", 7), ("Bo", 8)],
            [("Bo", 1)],
            "# Marks\nname;mark\nBo;1\n",
        ),
        ("Marks;\nname;mark\nAn;7\n", [("An", 7)], [("Bo", 1)], "Marks;\nname;mark\nBo;1\n"),
        ("07;Bo\n12;An\n", [("07", "Bo"), ("12", "An")], [("03", "Bo")], "03;Bo\n"),
        (
            "07:15 Airport\n13:45 North Beach\n",
            [("07:15", "Airport"), ("13:45", "North Beach")],
            [("01:00", "Airport")],
            "01:00 Airport\n",
        ),
        ("An 80 64 11\nBo 9", [("An", [80, 64, 11]), ("Bo", [9])], [("Bo", [1, 2])], "Bo 1 2"),
        ("\ufeffname,age\nAn,7\n", [("An", 7)], [("Bo", 1)], "\ufeffname,age\nBo,1\n"),
        (
            '"Smet, An",7\nBo,9\n',
            [("Smet, An", 7), ("Bo", 9)],
            [("Bo", 1), ("a, b", 2)],
            'Bo,1\n"a, b",2\n',
        ),
        ('"An";"7"\n"Bo";"9"\n', [("An", 7), ("Bo", 9)], [("Cas", 1)], '"Cas";"1"\n'),
        ("name,age\nAn,7\n", [("An", 7)], [], "name,age\n"),
        ("The cat sat.\nIt ran off, fast.\n", ["The cat sat.", "It ran off, fast."], ["a"], "a\n"),
    ],
)
def test_other_values_are_written_as_the_file_writes_its_own(text, value, other, written):
    (file,) = data_files([("data.txt", text.encode())])

    assert (file.value, file.written(value), file.written(other)) == (value, text, written)


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe", b'"a";1\n"c";2\n', b"\xe9;1\r\nb;2\n", b"1\n" * 301]
)
def test_a_file_that_is_large_or_no_plain_text_stays_as_it_is(content):
    assert list(data_files([("data.txt", content)])) == []


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_that_a_spreadsheet_saved_is_varied_in_its_own_encoding(tmp_path, encoding):
    reference = f"""
        import csv
        def total(name):
            with open(name, encoding="{encoding}", newline="") as file:
                return sum(int(row[1]) for row in csv.reader(file, delimiter=";"))
    """
    content = 'Zoë;12\r\n"Aïda; jr.";7\r\nBo;9\r\n'.encode(encoding)
    files = {"oefeningen/01_task/marks.csv": content}
    hurried_course(tmp_path, reference, '>>> total("marks.csv")\n28', files=files)
    assert run(tmp_path, "build")[0] == 0

    assert check(reference, course=tmp_path).status == "passed"
    (cause,) = check("def total(name):\n    return 28\n", course=tmp_path).causes
    assert cause.diagnosis == "wrong-value" and "udc" not in cause.message


def test_a_table_whose_rows_cannot_be_told_apart_stays_as_it_is():
    assert list(data_files([("marks.csv", b'name;mark\nAn;7\n"Bo\nSmet";8;late\nCas;9\n')])) == []
