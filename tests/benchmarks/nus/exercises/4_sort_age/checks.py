from hypothesis import strategies as st

from grader import Exercise

exercise = Exercise()
person = st.tuples(st.sampled_from("MF"), st.integers(1, 99))
people = st.lists(person, max_size=8, unique_by=lambda one: one[1])

exercise.agrees_with_reference("sort_age", people)
