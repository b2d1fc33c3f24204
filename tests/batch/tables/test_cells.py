from datetime import UTC, datetime

import pytest

from grader.batch.errors import StopError
from grader.batch.tables.cells import read_number, read_time

EVENING = datetime(2026, 10, 5, 21, 7)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("7,5", 7.5),
        ("7.5", 7.5),
        ("−1", -1),
        ("- 1", -1),
        ("+2", 2),
        (",5", 0.5),
        ("0,125", 0.125),
        ("1 000", 1000),
        ("1.234,5", 1234.5),
        ("2.0E+01", 20),
    ],
)
def test_a_number_is_read_with_either_mark(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize(
    "text", ["1.234", "1,234", "6/10", "60%", "7-mei", "nan", "inf", "1,2,3", "1_0", "-"]
)
def test_what_has_no_single_value_is_refused_by_name(text):
    with pytest.raises(StopError, match=text):
        read_number(text)


@pytest.mark.parametrize(
    "text",
    [
        "2026-10-05 21:07",
        "2026-10-05T21:07:00",
        "2026/10/05 21:07",
        "Monday, 5 October 2026, 9:07 PM",
        "maandag, 5 oktober 2026, 21:07",
        "Oct 5, 2026 9:07\u202fPM",
        "ma 5 okt. 2026 om 21.07 uur",
        "5 okt 2026 21u07",
    ],
)
def test_a_time_is_read_in_dutch_and_english(text):
    assert read_time(text) == EVENING


@pytest.mark.parametrize(
    "text", ["2026-10-25", "25/10/2026", "10/25/2026", "25.10.2026", "25-10-26", "25 okt 2026"]
)
def test_a_bare_day_stands_for_its_last_minute(text):
    assert read_time(text) == datetime(2026, 10, 25, 23, 59)


@pytest.mark.parametrize(
    "text",
    ["2026-10-05 23:07:00 +0200", "2026-10-05 21:07:00.000000000 Z", "2026-10-05 23:07 GMT+2"],
)
def test_an_offset_is_kept(text):
    assert read_time(text) == EVENING.replace(tzinfo=UTC)


def test_day_and_month_are_never_guessed():
    with pytest.raises(StopError, match="2026-10-08 23:59 or 2026-08-10 23:59"):
        read_time("8/10/2026 23:59")
    assert read_time("8/10/2026 23:59", not_before=EVENING) == datetime(2026, 10, 8, 23, 59)
    with pytest.raises(StopError, match="two ways"):
        read_time("11/12/2026", not_before=EVENING)


@pytest.mark.parametrize(
    "text",
    [
        "8 okt",
        "23:59",
        "46303",
        "friday",
        "2026-13-01",
        "2026-02-30",
        "2026-10-05 21:07 XYZ",
        "1" * 500,
        "",
    ],
)
def test_what_is_no_whole_date_is_refused(text):
    with pytest.raises(StopError, match="no date"):
        read_time(text)
