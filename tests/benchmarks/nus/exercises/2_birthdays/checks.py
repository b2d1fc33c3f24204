from hypothesis import strategies as st

from grader import Exercise

exercise = Exercise(given="given.py")
months = st.sampled_from(["January", "February", "May", "June"])
# Days that begin alike catch code that compares characters.
days = st.sampled_from(["1", "2", "10", "12", "21"])
birthdays = st.lists(st.tuples(months, days), min_size=1, max_size=7, unique=True).map(tuple)

exercise.agrees_with_reference("unique_day", days, birthdays)
exercise.agrees_with_reference("unique_month", months, birthdays)
exercise.agrees_with_reference("contains_unique_day", months, birthdays)
