from hypothesis import strategies as st

from grader import Exercise

exercise = Exercise()
numbers = st.integers(-4, 4) | st.integers(-100, 100)
rising = st.lists(numbers, max_size=8).map(sorted)

exercise.agrees_with_reference("search", numbers, rising | rising.map(tuple))
