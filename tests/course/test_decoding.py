import pytest

from grader.course.decoding import decode


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("head", ["#" * 70 + "\n", ("# Name: An" + " " * 600 + "\n") * 9], ids=len)
@pytest.mark.parametrize("end", ["", "\n"])
def test_a_banner_does_not_change_how_a_file_is_read(encoding, head, end):
    text = f'{head}print("café"){end}'

    assert decode(text.encode(encoding))[0] == text
