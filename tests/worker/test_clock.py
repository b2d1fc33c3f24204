"""What a program takes from the clock as it starts stays behind as days pass."""

from harness import check, diagnoses, make_course

LOAN = """
    from dataclasses import dataclass, field
    from datetime import date
    @dataclass
    class Loan:
        title: str
        _start: date = {}
        def fine(self): return min(500, 20 * max(0, (date.today() - self._start).days - 21))
""".format
STATEMENT = """After 21 days, the fine is 20 for each day, but never over 500.
```pycon today=2026-03-01
>>> loan = Loan('a')
>>> loan.fine()
0
```
```pycon today=2026-03-25
>>> loan.fine()
60
```
"""


def test_drawn_cases_show_a_default_that_was_read_from_the_clock_once(tmp_path):
    make_course(tmp_path, LOAN("field(default_factory=date.today)"), STATEMENT)
    defaults = "field(default_factory=lambda: date.today())", "date.today()"
    found = [diagnoses(check(LOAN(default), course=tmp_path)) for default in defaults]
    assert found == [[], ["wrong-value"]]
