"""A data file is varied in the form that it has."""

import pytest

from grader.recorder.inputs.forms.files import data_files


@pytest.mark.parametrize(
    ("text", "value", "other", "written"),
    [
        ("tea;1.20\nsoup;2.25\n", [("tea", 1.2), ("soup", 2.25)], [("tea", 3.0)], "tea;3.00\n"),
        ("07;Bo\n12;An\n", [("07", "Bo"), ("12", "An")], [("03", "Bo")], "03;Bo\n"),
        (
            "07:15 Airport\n13:45 North Beach\n",
            [("07:15", "Airport"), ("13:45", "North Beach")],
            [("01:00", "Airport")],
            "01:00 Airport\n",
        ),
        ("An 80 64 11\nBo 9", [("An", [80, 64, 11]), ("Bo", [9])], [("Bo", [1, 2])], "Bo 1 2"),
        ("\ufeffname,age\nAn,7\n", [("An", 7)], [("Bo", 1)], "\ufeffname,age\nBo,1\n"),
        ("name,age\nAn,7\n", [("An", 7)], [], "name,age\n"),
        ("The cat sat.\nIt ran off, fast.\n", ["The cat sat.", "It ran off, fast."], ["a"], "a\n"),
    ],
)
def test_other_values_are_written_as_the_file_writes_its_own(text, value, other, written):
    (file,) = data_files([("data.txt", text.encode())])

    assert (file.value, file.written(value), file.written(other)) == (value, text, written)


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b'"a;b";1\n"c;d";2\n', b"1\n" * 301])
def test_a_file_that_is_large_or_no_plain_text_stays_as_it_is(content):
    assert list(data_files([("data.txt", content)])) == []
