from hypothesis import strategies as st

from grader import Exercise

exercise = Exercise(given="given.py")
lists = st.lists(st.integers(-4, 4) | st.integers(-100, 100), min_size=1, max_size=9)
calls = lists.flatmap(lambda values: st.tuples(st.just(values), st.integers(0, len(values))))

exercise.agrees_with_reference("top_k", arguments=calls)
