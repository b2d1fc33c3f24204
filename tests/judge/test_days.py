"""The clock is an input: an example states its day, and drawn cases vary it."""

import datetime

import pytest
from harness import check, diagnoses, examples_only, make_course

from grader.course.errors import CourseError
from grader.course.native.days import with_days

CLUB = """
    import calendar, datetime, time
    from datetime import date
    {top}
    def leeftijd(born):
        now = {now}
        return now.year - born.year - ((now.month, now.day) {sign} (born.month, born.day))
    def dagen_tot_toernooi():
        now = {now}
        return {length} - now.day
"""


def club(
    now="date.today()", top="", sign="<", length="calendar.monthrange(now.year, now.month)[1]"
):
    return check(CLUB.format(now=now, top=top, sign=sign, length=length), 18)


def fence(info, text):
    return f"```{info}\n{text}\n```\n"


@pytest.mark.parametrize(
    ("top", "now"),
    [
        ("NOW = datetime.datetime.now()", "NOW"),
        ("from time import localtime as clock", "date(*clock()[:3])"),
        ("", "date.fromtimestamp(time.time())"),
        ("", "date.fromisoformat(time.strftime('%Y-%m-%d'))"),
        ("", "datetime.datetime.now(datetime.UTC).astimezone()"),
        ("", "datetime.datetime.fromtimestamp(time.mktime(time.gmtime()))"),
    ],
)
def test_each_way_to_read_the_clock_agrees_in_any_time_zone(top, now, monkeypatch):
    monkeypatch.setenv("TZ", "LINT-14")
    assert club(now, top).status == "passed"


@pytest.mark.parametrize(
    "fault",
    [
        {"now": "date.today().replace(year=2026) if date.today().day < 29 else date.today()"},
        {"sign": "< (0, 0) or (now.year > 2026) * (now.month, now.day) == (born.month, born.day) or (now.month, now.day) <"},
        {"length": "calendar.monthrange(2026, now.month)[1]"},
    ],
    ids=["a typed year", "the birthday itself", "leap years"],
)  # fmt: skip
def test_drawn_days_show_what_the_examples_do_not(fault):
    causes = club(**fault).causes  # A typed year is wrong in both functions.
    assert {cause.name.partition(".")[2] for cause in causes} == {"reference"}
    assert all("In this test, today is " in cause.message for cause in causes)


def test_a_stated_time_is_varied_too(tmp_path):
    program = "import time\nprint('early' if time.localtime().tm_hour {} 12 else 'late')".format
    make_course(
        tmp_path, program("<"), "Or `late`.\n" + fence("console today=2026-09-01T08:30", "early")
    )
    assert check(program("+ 1 <="), course=tmp_path).status == "passed"
    assert diagnoses(check(program("<="), course=tmp_path)) == ["wrong-output"]


def test_a_day_that_the_statement_names_is_tried(tmp_path):
    program = """
        from datetime import date
        now = date.today()
        print((date(now.year + (date(now.year, 12, 6) {} now), 12, 6) - now).days)
    """.format
    statement = "The nights until 6 December.\n" + fence("console today=2026-12-01", "5")
    make_course(tmp_path, program("<"), statement)
    assert diagnoses(check(program("<="), course=tmp_path)) == ["wrong-output"]


def test_days_pass_in_drawn_cases_as_they_do_in_an_example(tmp_path):
    program = """
        from datetime import date
        class Loan:
            def __init__(self): self._start = date.today()
            def fine(self): return min({}, 20 * max(0, (date.today() - self._start).days - 21))
    """.format
    statement = "After 21 days, the fine is 20 for each day, but never over 500.\n"
    statement += fence("pycon today=2026-03-01", ">>> loan = Loan()\n>>> loan.fine()\n0")
    statement += fence("pycon today=2026-03-25", ">>> loan.fine()\n60")
    make_course(tmp_path, program(500), statement)
    assert diagnoses(check(program(9999), course=tmp_path)) == ["wrong-value"]


def test_hours_pass_too_and_the_clock_stands_still_in_between(tmp_path):
    program = """
        import datetime, math, time
        class Ticket:
            def __init__(self): self._start = {0}
            def hours(self): return math.ceil(({0} - self._start){1} / 3600)
    """.format
    statement = fence("pycon today=2026-03-10T08:30", ">>> t = Ticket()\n>>> t.hours()\n0")
    statement += fence("pycon today=2026-03-10T10:45", ">>> t.hours()\n3")
    now = "datetime.datetime.now()"
    make_course(tmp_path, program(now, ".total_seconds()"), statement)
    sources = program("time.time()", ""), program(now, ".seconds")
    assert [diagnoses(check(own, course=tmp_path)) for own in sources] == [[], ["wrong-value"]]


def test_strategies_get_days_and_a_later_block_may_be_later(tmp_path):
    program = """
        from datetime import date
        def start(): return date.today()
        def since(day): return (date.today() - day).days
        def age(year): return {} - year
    """.format
    statement = fence("pycon today=2026-09-01", ">>> age(2010)\n16\n>>> day = start()")
    statement += fence("pycon today=2026-9-4", ">>> since(day)\n3")
    checks = """
        exercise = Exercise()
        exercise.examples("start")
        exercise.examples("since")
        exercise.agrees_with_reference("age", st.integers(1990, 2020), cases=20)
    """
    make_course(tmp_path, program("date.today().year"), statement, checks)
    assert check(program("start().year"), course=tmp_path).status == "passed"
    assert diagnoses(check(program(2026), course=tmp_path, shrink=True)) == ["wrong-value"]


def test_a_later_day_passes_while_the_program_runs(tmp_path):
    program = """
        from dataclasses import dataclass, field
        from datetime import date
        @dataclass
        class Loan:
            start: date = {}
        print(Loan().start)
    """.format
    statement = fence("pycon today=2026-03-01", ">>> old = Loan()")
    statement += fence("pycon today=2026-03-25", ">>> (Loan().start - old.start).days\n24")
    statement += fence("pycon", ">>> type(old) is Loan\nTrue")
    make_course(
        tmp_path, program("field(default_factory=date.today)"), statement, examples_only("Loan")
    )
    assert diagnoses(check(program("date.today()"), course=tmp_path)) == ["wrong-value"]


def test_a_property_and_a_test_file_go_by_the_stated_day(tmp_path):
    program = "import time\ndef age(year): return {} - year".format
    checks = """
        import time
        from datetime import date
        exercise = Exercise()
        @exercise.property(st.integers(1950, 2000), cases=20)
        def counts_years(student, year):
            assert abs(student.age(year)) == date.today().year - year == time.gmtime()[0] - year
    """
    tests = "import datetime, task\nYEAR = datetime.date.today().year\n"
    tests += "def test_age(): assert abs(task.age(2000)) == YEAR - 2000 == 11"
    statement = fence("pycon today=2011-09-01", ">>> age(2001)\n10")
    files = {"oefeningen/01_task/test_age.py": tests}
    make_course(tmp_path, program("time.gmtime()[0]"), statement, checks, files=files)

    def failed(source):
        return [own.kind for own in check(source, course=tmp_path).checks if not own.score]

    assert (
        failed(program("(time.gmtime()[0] if year > 2000 else 2 * year - time.gmtime()[0])")) == []
    )
    assert failed(program(2011)) == ["property"]
    assert datetime.date.today().year > 2020


@pytest.mark.parametrize(
    ("info", "text", "advice"),
    [
        ("console", "2026 late", r"README.md:2: .*needs its day.* ```console today=\d{4}-"),
        ("pycon", ">>> now()\n'?'", "needs its day.* ```pycon today="),
        ("console today=2026-09-01", "2026 late", "needs its time.*today=2026-09-01T08:30"),
        (
            "console today=2027-03-04T10:00",
            "2026 late",
            "that is on Thursday 4 March 2027 at 10:00",
        ),
        ("console today=01-09-2026", "?", "README.md:1: write the day as"),
        ("console today=2026-02-30", "?", "write the day as"),
        ("console date=2026-09-01", "?", "write the day as"),
    ],
)
def test_an_example_that_lacks_its_moment_is_told_what_to_add(tmp_path, info, text, advice):
    reference = """
        from datetime import datetime
        def now(): return f"{datetime.now().year} {'late' if datetime.now().hour > 9 else 'early'}"
        print(now())
    """
    make_course(tmp_path, reference, fence(info, text))
    with pytest.raises(CourseError, match=advice):
        check("", course=tmp_path)


def test_a_reader_is_shown_the_day():
    shown = with_days("Text\n" + fence("console today=2026-09-01", "x") + fence("pycon", "y"), "nl")
    assert shown.startswith("Text\n\nAls het vandaag dinsdag 1 september 2026 is:\n```console")
    assert shown.count("vandaag") == 1
