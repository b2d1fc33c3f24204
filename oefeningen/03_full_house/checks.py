from itertools import product

from hypothesis import strategies as st

from grader import Exercise

exercise = Exercise(ordered=True)
pips = st.integers(1, 6)
any_roll = st.lists(pips, min_size=5, max_size=5)
# Only 300 of the 7,776 rolls are a Full House; among rolls of two values they are common.
two_values = st.tuples(pips, pips).flatmap(
    lambda pair: st.lists(st.sampled_from(pair), min_size=5, max_size=5)
)
rolls = any_roll | two_values
every_roll = [(list(roll),) for roll in product(range(1, 7), repeat=5)]

exercise.examples("histogram", points=1)
exercise.agrees_with_reference("histogram", rolls, points=2)

exercise.examples("is_full_house", points=1)
exercise.agrees_with_reference(
    "is_full_house",
    always=every_roll,
    points=3,
    title={"nl": "alle 7776 worpen", "en": "all 7,776 rolls"},
)
exercise.requires_call("is_full_house", "histogram")

exercise.examples("main", points=1)
exercise.agrees_with_reference("main", rolls.map(lambda roll: " ".join(map(str, roll))), cases=60)

exercise.hint(
    {
        "nl": "Een dictionary onthoudt in welke volgorde je de sleutels toevoegt.",
        "en": "A dictionary remembers the order in which you add its keys.",
    }
)
exercise.hint(
    {
        "nl": "Voor een Full House tellen alleen de aantallen in het histogram, niet de ogen.",
        "en": "For a Full House only the counts in the histogram matter, not the pips.",
    }
)
exercise.known_mistake(
    "is_full_house",
    {
        "nl": "Vijf gelijke stenen zijn geen Full House: het paar moet een andere waarde hebben.",
        "en": "Five equal dice are no Full House: the pair must have another value.",
    },
    example="""
    >>> is_full_house([1, 1, 1, 1, 1])
    True
    >>> is_full_house([1, 2, 3, 4, 6])
    False
    """,
)
