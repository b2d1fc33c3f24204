import collections
import math

from hypothesis import given
from hypothesis import strategies as st
from plain_values import values

from grader.judge.observation import Observation, read_frame
from grader.judge.scripts import literal
from grader.worker import wire


def across(value):
    return wire.loads(wire.dumps(wire.encode(value)))


@given(values)
def test_a_value_keeps_its_types_content_and_order(value):
    assert across(value) == value
    assert literal(across(value)) == literal(value)


@given(values)
def test_a_frame_is_one_line_of_ascii(value):
    frame = wire.dumps(wire.encode(value))
    assert frame.isascii() and b"\n" not in frame


_json = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(
                ["value", "raised", "stopped", "asked", "dict", "set", "int", "object"]
            ),
            inner,
            max_size=2,
        )
    ),
)


@given(st.binary() | _json.map(wire.dumps))
def test_any_frame_is_read_as_observations_or_as_damaged(frame):
    (seen,) = read_frame(frame, 1)
    assert isinstance(seen, Observation)


def test_nan_and_huge_integers_survive():
    assert math.isnan(across(math.nan))
    assert across(10**5000) == 10**5000


def test_a_subclass_counts_as_its_container_and_is_never_asked():
    class Liar(list):
        def __iter__(self):
            raise AssertionError

        __eq__ = __len__ = __iter__

    assert across(Liar([1, 2])) == [1, 2]
    assert type(across(collections.Counter("aab"))) is dict


def test_a_value_that_contains_itself_is_cut_off():
    endless = []
    endless.append(endless)
    assert across(endless) == wire.Opaque("list", "<list: too large or endless>")
