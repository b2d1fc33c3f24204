import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.script import wire
from grader.script.observations import Asked, Exit, Observation, Place, Raised, StopReason
from grader.script.requests import Job
from grader.script.steps import Call, Evaluate, Execute, Run, Seed, Write
from grader.script.values import ValueComparison, difference, show
from grader.script.values.table import TYPES

_keys = st.sampled_from([*Observation._fields, *(entry.tag for entry in TYPES)])
_json = st.recursive(
    st.none() | st.integers(-1, 2) | st.text("a1", max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_keys, inner, max_size=1),
)


@given(st.binary() | _json.map(wire.dumps))
def test_any_frame_is_read_as_observations_or_as_damaged(frame):
    (seen,) = wire.read_reply(frame, 1)
    assert isinstance(seen, Observation)


@given(st.sampled_from([entry.tag for entry in TYPES]), _json)
def test_any_value_that_a_worker_makes_up_can_be_compared_and_shown(tag, data):
    (seen,) = wire.read_reply(wire.dumps([{"value": {tag: data}}]), 1)
    assert difference(["right"], [seen.value, 0], ValueComparison())
    assert isinstance(show(seen.value), str)


@pytest.mark.parametrize(
    "fields",
    [
        {"out": 1},
        {"asked": [["a", "b"]]},
        {"asked": "abc"},
        {"raised": [[], "m", None]},
        {"raised": [["E"], "m", None, "more"]},
        {"exit": [True, None]},
        {"stopped": ["tired", None, False]},
        {"files": [["a", "b", "c"]]},
        {"no such field": 1},
    ],
)
def test_a_field_of_another_form_is_damage(fields):
    (seen,) = wire.read_reply(wire.dumps([fields]), 1)
    assert seen.stopped.reason is StopReason.DAMAGED


def test_a_file_crosses_whatever_its_name_and_bytes():
    job = Job({"list": "x"}, "list", "", (("a", b"\xff"),), 2, 3, 4)
    again = wire.read_job(wire.write_job(job))
    assert (again.sources, dict(again.files)) == (job.sources, dict(job.files))


def test_each_kind_of_step_survives():
    steps = [
        Call("f", [1, (2.5,), {"a": None}]),
        Evaluate("f(1)"),
        Evaluate("f(1)", into="x"),
        Execute("x.g()"),
        Seed(3),
        Write("a.txt", "é"),
        Run("1\n", ["a"]),
        Run("", [], "submission", ends=False),
    ]
    again = wire.read_script(wire.write_script(steps))
    assert [(type(step), step) for step in again] == [(type(step), step) for step in steps]


def test_observations_survive_with_their_places():
    seen = (
        Observation(0, (Asked("a", "b", None),), raised=Raised(("E",), "m", Place(3, "x.py"))),
        Observation(exit=Exit(2, Place(1)), changed=[{1}], files=(("a", "b"), ("large", None))),
    )
    assert wire.read_reply(wire.write_reply(seen), 2) == seen
