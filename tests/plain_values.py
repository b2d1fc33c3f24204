"""A strategy for every kind of value that can cross the process border."""

from hypothesis import strategies as st

_atoms = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.integers(-(10**30), 10**30),
    st.floats(allow_nan=False),
    st.text(st.characters()),
    st.binary(max_size=5),
    st.dates(),
    st.fractions(),
    st.decimals(allow_nan=False),
)
_keys = st.recursive(
    _atoms, lambda inner: st.tuples(inner, inner) | st.frozensets(inner), max_leaves=3
)
values = st.recursive(
    _keys,
    lambda inner: st.one_of(
        st.lists(inner), st.lists(inner).map(tuple), st.dictionaries(_keys, inner), st.sets(_keys)
    ),
    max_leaves=6,
)
