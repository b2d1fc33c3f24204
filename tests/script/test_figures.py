"""Which ways of drawing say the same."""

import pandas
import pytest
from matplotlib.figure import Figure

from grader.script import wire
from grader.script.values import ValueComparison, difference


def drawn(code):
    figure = Figure()
    exec(code, {"a": figure.subplots(), "pandas": pandas})
    return wire.loads(wire.write_value(figure))


@pytest.mark.parametrize(
    ("first", "other", "same"),
    [
        ("a.scatter([1, 2], [3, 4])", "a.plot([2, 1], [4, 3], 'o')", True),
        ("a.bar(['x', 'y'], [1, 2])", "pandas.Series([1, 2], ['x', 'y']).plot.bar(ax=a)", True),
        ("a.bar([2020, 2021], [1, 2])", "a.bar(['2020', '2021'], [1.0, 2.0])", True),
        (
            "a.plot([1], label='p'); a.plot([2], label='q'); a.legend()",
            "a.plot([2]); a.plot([1]); a.legend(['q', 'p'])",
            True,
        ),
        (
            "a.plot([1], label='p'); a.plot([2], label='q'); a.legend()",
            "a.plot([1]); a.plot([2]); a.legend(['q', 'p'])",
            False,
        ),
        ("a.plot([1, 2])", "a.scatter([0, 1], [1, 2])", False),
        ("a.bar([1], [2])", "a.barh([1], [2])", False),
        ("a.hist([1, 2, 2, 5], bins=2)", "a.hist([1, 2, 2, 5], bins=3)", False),
        ("a.plot([1]); a.set_title('T')", "a.plot([1])", False),
        ("a.semilogy([1])", "a.plot([1])", False),
        ("a.imshow([[1, 2]])", "a.imshow([[2, 1]])", False),
        ("a.fill_between([0, 1], [1, 2])", "a.fill_between([0, 1], [1, 3])", False),
    ],
)
def test_kind_data_and_labels_count(first, other, same):
    assert (difference(drawn(first), drawn(other), ValueComparison()) is None) == same
