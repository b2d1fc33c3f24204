from hypothesis import strategies as st

from grader import Exercise

exercise = Exercise(given="given.py")
values = st.lists(st.integers(0, 3), max_size=10) | st.lists(st.integers(-20, 20), max_size=10)

exercise.agrees_with_reference("remove_extras", values)
