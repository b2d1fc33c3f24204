from hypothesis import strategies as st

from grader import Exercise

exercise = Exercise()


@st.composite
def near_straights(draw):
    """Random dice are almost never a straight, so begin with a run and spoil up to two dice."""
    count = draw(st.integers(1, 12))
    lowest = draw(st.integers(1, 20))
    dice = list(range(lowest, lowest + count))
    for _ in range(draw(st.integers(0, 2))):
        dice[draw(st.sampled_from([0, -1, count // 2]))] = draw(st.integers(1, lowest + count + 3))
    return list(draw(st.permutations(dice)))


throws = st.one_of(
    st.lists(st.integers(1, 6), min_size=1, max_size=7),
    st.lists(st.integers(1, 100), min_size=1, max_size=10),
    near_straights(),
    near_straights().map(lambda dice: [die + 90 for die in dice]),
)
typed_throws = throws.map(lambda dice: " ".join(map(str, dice)))

exercise.examples("maak_uniek_en_sorteer", points=1)
exercise.agrees_with_reference("maak_uniek_en_sorteer", throws, points=2)

exercise.examples("is_kleine_straat", points=1)
exercise.agrees_with_reference("is_kleine_straat", throws, cases=500, points=3)
exercise.requires_call("is_kleine_straat", "maak_uniek_en_sorteer")

exercise.examples("main", points=1)
exercise.agrees_with_reference("main", typed_throws, cases=60)

exercise.hint(
    {
        "nl": "Een set bevat elke waarde maar één keer, maar heeft geen vaste volgorde.",
        "en": "A set holds each value only once, but it has no fixed order.",
    }
)
exercise.hint(
    {
        "nl": "Overloop de gesorteerde waarden en tel hoe lang de huidige reeks al is. "
        "Wat doe je met die teller als er een waarde ontbreekt?",
        "en": "Go through the sorted values, and count how long the current run is. "
        "What do you do with that count when a value is missing?",
    }
)
exercise.hint(
    {
        "nl": "N is het aantal geworpen stenen, de dubbele inbegrepen.",
        "en": "N is the number of dice thrown, doubles included.",
    }
)
exercise.known_mistake(
    "is_kleine_straat",
    {
        "nl": "De waarden moeten samen één reeks vormen: na een gat begin je opnieuw te tellen.",
        "en": "The values must form a single run: after a gap, start counting again.",
    },
    example="""
    >>> is_kleine_straat([1, 2, 3, 5, 6])
    True
    >>> is_kleine_straat([1, 3, 5, 7, 9])
    False
    """,
)
